//! Reading and changing IR through the public API, and what each misuse is told.

use std::collections::HashMap;

use insta::assert_snapshot;
use mlirs_core::InsertionPoint::{After, Before, End, Start};
use mlirs_core::prelude::*;
use mlirs_core::{Diagnostic, Diagnostics, OpId, ValueId};
use mlirs_dialect_std::{arith, cf, func};
use mlirs_tests::context;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const TWO_FUNCTIONS: &str = "\
func.func @first(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %product = arith.muli %sum, %b : i32
  return %product : i32
}
func.func @second(%c: i32) -> i32 {
  %difference = arith.subi %c, %c : i32
  return %c : i32
}";

fn module() -> Module {
    context().parse_str(TWO_FUNCTIONS).unwrap()
}

fn find(module: &Module, name: &str) -> OpId {
    module.walk().find(|op| op.name() == name).unwrap().id()
}

fn result(module: &Module, op: OpId) -> ValueId {
    module.op(op).unwrap().result_at(0).id()
}

#[test]
fn ops_are_inserted_moved_cloned_and_erased() -> Result<(), Diagnostics> {
    let mut module = module();
    let [sum, product, difference] = ["arith.addi", "arith.muli", "arith.subi"].map(|name| find(&module, name));
    let (a, old) = (module.op(sum)?.operand(0).id(), result(&module, sum));
    let editor = &mut module.edit();
    let two = editor.at(After(sum)).build(arith::ConstantOp::build().with_attribute("value", Attribute::i32(2)))?;
    let new = editor.build_value(arith::ShLIOp::build(a, result(editor, two)))?;
    editor.at(Before(sum)).move_op(two)?;
    editor.replace_op(sum, &[new])?;
    let copy = editor.at(After(product)).clone_op(product, &mut HashMap::from([(new, a)]))?;
    editor.set_attribute(copy, "note", Attribute::string("a \"copy\"\n"))?;
    editor.erase(difference)?;
    assert!(editor.value(old).is_err() && editor.value(new)?.uses().count() == 1);
    module.verify()?;
    assert_snapshot!(module);
    Ok(())
}

#[test]
fn a_function_is_built_from_nothing_and_copied_into_another_module() -> Result<(), Diagnostics> {
    let mut built = Module::new(&context());
    let editor = &mut built.edit();
    let function = func::FuncOp::build()
        .with_attribute("sym_name", Attribute::string("pass on"))
        .with_attribute("function_type", Type::function(&[Type::f32()], &[Type::f32()]));
    let function = editor.build(function)?;
    let body = editor.op(function)?.region_at(0).id();
    let (entry, exit) = (editor.add_block(body, &[Type::f32()])?, editor.add_block(body, &[Type::f32()])?);
    let (given, passed) = (editor.block(entry)?.arguments().ids(), editor.block(exit)?.arguments().ids());
    editor.at(End(entry)).build(cf::BranchOp::build(&given).with_successors([exit]))?;
    editor.at(Start(exit)).build(func::ReturnOp::build(&passed))?;

    let mut other = Module::new(&context());
    other.edit().import_op(built.op(function)?, &mut HashMap::new())?;
    other.verify()?;
    assert_eq!(other.to_string(), built.to_string());
    assert_snapshot!(other);
    Ok(())
}

#[test]
fn misuse_is_an_error_and_changes_nothing() {
    let (mut module, foreign) = (module(), find(&module(), "arith.addi"));
    let [function, sum, difference] = ["func.func", "arith.addi", "arith.subi"].map(|name| find(&module, name));
    let (inner, outer) = (result(&module, sum), module.op(difference).unwrap().operand(0).id());
    let root = module.root().id();
    module.edit().erase(difference).unwrap();
    let other_return = module.walk().last().unwrap().id();
    let before = module.to_string();
    let editor = &mut module.edit();
    let attempts = [
        editor.erase(sum),
        editor.erase(difference),
        editor.erase(foreign),
        editor.erase(root),
        editor.replace_uses(inner, outer),
        editor.set_operand(sum, 0, outer),
        editor.set_operand(sum, 2, inner),
        editor.replace_op(sum, &[]),
        editor.replace_op(sum, &[inner]),
        editor.at(Before(other_return)).move_op(sum),
        editor.at(Before(other_return)).clone_op(sum, &mut HashMap::new()).map(drop),
        editor.at(Before(sum)).move_op(function),
        editor.at(After(sum)).build(arith::AddFOp::build(inner, inner)).map(drop),
        editor.at(After(sum)).build(arith::CmpIOp::build(inner, inner)).map(drop),
        editor.at(After(difference)).build(arith::AddIOp::build(outer, outer)).map(drop),
    ];
    assert_snapshot!(attempts.map(|attempt| attempt.unwrap_err().to_string()).join("\n"));
    assert_eq!(module.to_string(), before);
}

#[test]
fn ir_that_is_not_valid_is_reported_and_prints_in_generic_form() {
    let mut module = module();
    let (sum, difference) = (result(&module, find(&module, "arith.addi")), find(&module, "arith.subi"));
    module.edit().set_type(sum, Type::f32()).unwrap();
    module.edit().set_operands(difference, &[]).unwrap();
    assert!(module.op(difference).unwrap().cast::<arith::SubIOp>().is_none());
    assert_snapshot!(format!("{}\n{module:?}", module.verify().unwrap_err()));
}

#[test]
fn tensor_data_reads_the_same_from_every_storage() {
    let text = r#"module attributes {
        t.listed = dense<[1, -2]> : tensor<2xi16>, t.hex = dense<"0x0100FEFF"> : tensor<2xi16>,
        t.resource = dense_resource<blob> : tensor<2xi16>, t.splat = dense<7> : tensor<3xi16>,
        t.misfit = dense_resource<blob> : tensor<3xi16>, t.elided = dense_resource<__elided__> : tensor<2xi16>
    } {}
    {-# dialect_resources: { builtin: { blob: "0x020000000100FEFF" } } #-}"#;
    let module = context().parse_str(text).unwrap();
    let data = |name| module.root().attribute(name).unwrap();
    let values = |name| data(name).tensor_values::<i32>().map(Vec::from_iter);
    for name in ["t.listed", "t.hex", "t.resource"] {
        assert_eq!((values(name), data(name).tensor_bytes()), (Some(vec![1, -2]), Some(&[1, 0, 0xFE, 0xFF][..])));
    }
    assert_eq!(["t.splat", "t.misfit", "t.elided"].map(values), [Some(vec![7; 3]), None, None]);
    assert!(data("t.hex").tensor_values::<i8>().is_none() && data("t.hex").tensor_values::<f32>().is_none());
}

#[test]
fn modules_cross_threads_and_errors_are_errors() {
    let (context, module) = (context(), module());
    let printed = std::thread::scope(|scope| scope.spawn(|| (context.parse_str("oops"), module.to_string())).join());
    let (failure, text) = printed.unwrap();
    let errors: [Box<dyn std::error::Error + Send + Sync>; 2] =
        [failure.unwrap_err().into(), Diagnostic::error("built").into()];
    assert_eq!(
        errors.map(|error| error.to_string()),
        ["<string>:1:1: error: custom op 'oops' is unknown", "error: built"]
    );
    assert_eq!(std::thread::spawn(move || module.to_string()).join().unwrap(), text);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::with_cases(200) })]

    /// Ids are kept after what they name is gone, so many of these edits are misuse.
    #[test]
    fn any_edits_keep_the_use_lists_true(edits in prop::collection::vec(any::<(u8, u8, u8)>(), 0..30)) {
        let mut module = module();
        let mut ops: Vec<OpId> = module.walk().map(OpRef::id).collect();
        let mut values: Vec<ValueId> = module.walk().flat_map(|op| op.operands().ids()).collect();
        for (kind, first, second) in edits {
            let [op, other] = [first, second].map(|index| ops[usize::from(index) % ops.len()]);
            let [value, new] = [first, second].map(|index| values[usize::from(index) % values.len()]);
            let before = module.to_string();
            let editor = &mut module.edit();
            let outcome = match kind % 7 {
                0 => editor.erase(op),
                1 => editor.at(Before(other)).move_op(op),
                2 => editor.at(After(other)).clone_op(op, &mut HashMap::new()).map(|copy| ops.push(copy)),
                3 => editor.replace_uses(value, new),
                4 => editor.replace_op(op, &[new]),
                5 => editor.set_operands(op, &[value, new]),
                _ => editor.at(Before(op)).build_value(arith::AddIOp::build(value, new)).map(|sum| values.push(sum)),
            };
            prop_assert!(outcome.is_ok() || module.to_string() == before);
            let operands: Vec<Value<'_>> = module.walk().flat_map(Operation::operands).collect();
            for &operand in &operands {
                prop_assert!(module.value(operand.id()).is_ok());
                prop_assert_eq!(operand.uses().count(), operands.iter().filter(|&&each| each == operand).count());
            }
        }
    }
}
