//! What the files under `cases/` cannot show of the validation passes: their options, and their use as types.

use mlirs_core::base::Severity;
use mlirs_core::{Diagnostic, Pass, PassManager};
use mlirs_dialect_tosa::{AttachTarget, Extension, Level, Profile, SpecificationVersion, TargetEnv, Validate};
use mlirs_tests::context;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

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

/// A constant of rank 3, whose axes have one element or two.
#[derive(Clone, Debug)]
struct Constant {
    shape: [usize; 3],
    elements: [i32; 8],
}

impl Constant {
    fn any() -> impl Strategy<Value = Self> {
        let element = prop_oneof![6 => Just(0), 2 => Just(1), 1 => Just(i32::MAX)];
        (prop::array::uniform3(1..=2_usize), prop::array::uniform8(element))
            .prop_map(|(shape, elements)| Self { shape, elements })
    }

    /// The element that is broadcast to a position in a tensor of 2x2x2.
    fn at(&self, position: usize) -> i32 {
        let [planes, rows, columns] = self.shape;
        self.elements[(position / 4 % planes * rows + position / 2 % rows) * columns + position % columns]
    }

    fn literal(&self) -> String {
        let bytes = self.elements[..self.shape.iter().product()].iter().flat_map(|element| element.to_le_bytes());
        format!("dense<\"0x{}\">", bytes.map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().concat())
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::with_cases(256) })]

    #[test]
    fn a_sum_is_refused_exactly_if_elements_that_meet_overflow(first in Constant::any(), second in Constant::any()) {
        let broadcast = [0, 1, 2].map(|axis| first.shape[axis].max(second.shape[axis]));
        let [a, b, sum] = [first.shape, second.shape, broadcast].map(|[x, y, z]| format!("tensor<{x}x{y}x{z}xi32>"));
        let model = format!(
            "%a = arith.constant {} : {a}\n%b = arith.constant {} : {b}\n%sum = tosa.add %a, %b : ({a}, {b}) -> {sum}",
            first.literal(),
            second.literal()
        );
        let mut module = context().parse_str(&model).unwrap();
        let verdict = PassManager::new(&context()).add_pass("validate", Validate::new()).run(&mut module);
        let overflows = (0..8).any(|position| first.at(position).checked_add(second.at(position)).is_none());
        prop_assert_eq!(verdict.is_err(), overflows);
    }
}
