//! What the files under `cases/` cannot show of the validation passes: their options, and their use as types.

use mlirs_core::{Pass, PassManager};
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
    let lenient = Validate::new().allow_invalid_op_datatype_combinations(true);
    assert_eq!(refused_lines(Validate::new()), [2]);
    assert_eq!(refused_lines(Validate::new().strict_op_spec_alignment(true)), [2, 4]);
    assert_eq!(refused_lines(lenient.clone().strict_op_spec_alignment(true)), [4]);
    assert_eq!(refused_lines(lenient), [0; 0]);
}

#[test]
fn an_unknown_name_in_a_target_gets_the_known_ones() {
    let error = |options| PassManager::new(&context()).add("tosa-attach-target", options).err().unwrap().to_string();
    let errors = ["profiles=pro_int,float", "extensions=int8", "level=4k", "specification_version=1.1"].map(error);
    insta::assert_snapshot!(errors.join("\n"));
}
