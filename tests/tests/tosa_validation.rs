//! What the files under `cases/` cannot show of the validation passes: their options, and their use as types.

use mlirs_core::{Diagnostic, Pass, PassManager, Severity};
use mlirs_dialect_tosa::{AttachTarget, Extension, Level, Profile, SpecificationVersion, TargetEnv, Validate};
use mlirs_tests::context;

const MODEL: &str = "func.func @main(%small: tensor<2xi8>, %wide: tensor<2xi64>, %real: tensor<2xf32>) {
  %0 = tosa.abs %small : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.abs %wide : (tensor<2xi64>) -> tensor<2xi64>
  %2 = tosa.abs %real : (tensor<2xf32>) -> tensor<2xf32>
  return
}";

fn refused_lines(validate: impl Pass + 'static) -> Vec<u32> {
    let target = TargetEnv::new(SpecificationVersion::V1_1Draft, Level::EightK, [Profile::Int], [Extension::Int64]);
    let mut passes = PassManager::new(&context());
    passes.add_pass("attach", AttachTarget::new(target)).add_pass("validate", validate);
    let errors = passes.run(&mut context().parse_str(MODEL).unwrap()).err().into_iter().flatten();
    errors.map(|error| error.position().unwrap().line).collect()
}

#[test]
fn the_typed_passes_take_every_option() {
    let any_combination = Validate::new().allow_invalid_op_datatype_combinations(true);
    assert_eq!(refused_lines(Validate::new()), [2, 4]);
    assert_eq!(refused_lines(Validate::default()), [2, 4]);
    assert_eq!(refused_lines(Validate::new().strict_op_spec_alignment(false)), [2]);
    assert_eq!(refused_lines(any_combination.clone()), [4]);
    assert_eq!(refused_lines(any_combination.strict_op_spec_alignment(false)), [0; 0]);
}

#[test]
fn only_what_mlir_lets_pass_is_a_warning_to_a_lenient_run() {
    // MLIR checks the size of the table when it is strict, and never the divisor.
    let model = "func.func @main(%small: tensor<2xi8>, %wide: tensor<2xi32>) {
      %table = arith.constant dense<0> : tensor<255xi8>
      %0 = tosa.table %small, %table : (tensor<2xi8>, tensor<255xi8>) -> tensor<2xi8>
      %zero = arith.constant dense<0> : tensor<2xi32>
      %1 = tosa.intdiv %wide, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
      return
    }";
    let severities = |is_strict, is_lenient| {
        let mut passes = PassManager::new(&context());
        passes.lenient(is_lenient).add_pass("validate", Validate::new().strict_op_spec_alignment(is_strict));
        let found = passes.run(&mut context().parse_str(model).unwrap()).unwrap_or_else(|errors| errors.to_vec());
        found.iter().map(Diagnostic::severity).collect::<Vec<_>>()
    };
    assert_eq!(severities(true, false), [Severity::Error, Severity::Error]);
    assert_eq!(severities(false, false), [Severity::Error, Severity::Error]);
    assert_eq!(severities(true, true), [Severity::Error, Severity::Warning]);
    assert_eq!(severities(false, true), [Severity::Warning, Severity::Warning]);
}

#[test]
fn an_unknown_name_in_a_target_gets_the_known_ones() {
    let error = |options| PassManager::new(&context()).add("tosa-attach-target", options).err().unwrap().to_string();
    let errors = ["profiles=pro_int,float", "extensions=int8", "level=4k", "specification_version=1.1"].map(error);
    insta::assert_snapshot!(errors.join("\n"));
}
