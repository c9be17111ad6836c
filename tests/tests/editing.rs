//! Reading and changing IR through the public API, and what each misuse is told.

use std::collections::HashMap;

use insta::assert_snapshot;
use mlirs_core::InsertionPoint::{After, Before, End, Start};
use mlirs_core::edit::{Change, SymbolUses};
use mlirs_core::prelude::*;
use mlirs_core::{BlockId, Diagnostic, Diagnostics, OpId, Source, ValueId};
use mlirs_dialect_affine::AffineEditor;
use mlirs_dialect_std::{arith, cf, func};
use mlirs_tests::{context, parse};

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

const BRANCHES: &str = "\
func.func @count(%n: i32, %go: i1) -> i32 {
  cf.br ^loop(%n, %n : i32, i32)
^loop(%idle: i32, %total: i32):
  %next = arith.addi %total, %n : i32
  cf.switch %n : i32, [default: ^exit(%next : i32), 1: ^loop(%idle, %next : i32, i32), 2: ^test]
^test:
  cf.cond_br %go, ^loop(%n, %total : i32, i32), ^exit(%n : i32)
^exit(%result: i32):
  return %result : i32
}
func.func @twice(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}";

const SYMBOLS: &str = r#"
func.func private @f()
func.func private @g()
func.func private @hidden() attributes {t.in = #t.wrap<@hidden>}
func.func @main() attributes {t.all = [@f, {deep = @inner::@f}]} {
  call @f() : () -> ()
  return
}
module @inner {
  func.func private @f()
  func.func private @taken() attributes {t.own = @f, t.outer = @g}
}"#;

fn module() -> Module {
    context().parse_str(TWO_FUNCTIONS).unwrap()
}

fn find(module: &Module, name: &str) -> OpId {
    module.walk().find(|op| op.name() == name).unwrap().id()
}

fn result(module: &Module, op: OpId) -> ValueId {
    module.op(op).unwrap().result_at(0).id()
}

fn blocks<const N: usize>(module: &Module) -> [BlockId; N] {
    let functions = module.walk().skip(1).flat_map(Operation::regions);
    functions.flat_map(Region::blocks).map(|block| block.id()).collect::<Vec<_>>().try_into().unwrap()
}

fn messages<const N: usize>(attempts: [Result<(), Diagnostic>; N]) -> String {
    attempts.map(|attempt| attempt.unwrap_err().to_string()).join("\n")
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
    editor.set_discardable_attribute(copy, "note", Attribute::string("a \"copy\"\n"))?;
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
    assert_snapshot!(messages(attempts));
    assert_eq!(module.to_string(), before);
}

#[test]
fn a_misspelt_attribute_is_refused() {
    let mut module = module();
    let (function, sum) = (find(&module, "func.func"), find(&module, "arith.addi"));
    let value = result(&module, sum);
    let (add, unit) = (|| arith::AddIOp::build(value, value), Attribute::unit);
    let editor = &mut module.edit();
    editor.at(After(sum));
    assert_snapshot!(messages([
        editor.build(add().with_attribute("overflow_flags", unit())).map(drop),
        editor.build(add().with_attribute("note", unit())).map(drop),
        editor.build(arith::ConstantOp::build().with_attribute("vaule", Attribute::i32(1))).map(drop),
        editor.set_attribute(function, "sym_visiblity", Attribute::string("private")),
        editor.remove_attribute(sum, "overflowflags"),
    ]));
    let marked = editor.build(add().with_attribute("my.note", unit()).with_discardable_attribute("note", unit()));
    assert!(editor.op(marked.unwrap()).unwrap().attribute("note").is_some());
}

#[test]
fn blocks_are_split_merged_and_lose_arguments() -> Result<(), Diagnostics> {
    let mut module = context().parse_str(BRANCHES)?;
    let [_, body, _, exit, callee] = blocks(&module);
    let (sum, before) = (find(&module, "arith.addi"), module.to_string());
    let editor = &mut module.edit();
    let rest = editor.split_block(After(sum))?;
    let jump = editor.at(End(body)).build(cf::BranchOp::build(&[]).with_successors([rest]))?;
    editor.verify()?;
    editor.erase(jump)?;
    editor.merge_blocks(rest, body, &[])?;
    assert_eq!(editor.to_string(), before);

    // The only use of this argument passes it to itself.
    editor.erase_arguments(&[editor.block(body)?.arguments().at(0).id()])?;

    // As an inliner does: a copy of another function's body goes before the return.
    let [source, region] = [callee, exit].map(|block| editor.block(block).unwrap().parent_region().unwrap().id());
    let copy = editor.clone_region(source, region, None, &mut HashMap::new())?[0];
    let [old_return, new_return] = [exit, copy].map(|block| editor.block(block).unwrap().last_op().unwrap().id());
    let returned = editor.op(old_return)?.operands().ids();
    editor.at(Before(old_return)).inline_block(copy, &returned)?;
    editor.erase(old_return)?;
    assert_eq!(editor.block(exit)?.last_op().map(OpRef::id), Some(new_return));
    module.verify()?;
    assert_snapshot!(module);
    Ok(())
}

#[test]
fn a_branch_stays_with_its_successors() -> Result<(), Diagnostics> {
    let mut module = context().parse_str(BRANCHES)?;
    let [entry, body, test, exit, other] = blocks(&module);
    let [own, region] = [entry, other].map(|block| module.block(block).unwrap().parent_region().unwrap().id());
    let total = module.block(body)?.arguments().at(1).id();
    let editor = &mut module.edit();
    // It uses no value, and it is not the last op of its block.
    let lone = editor.add_block(own, &[])?;
    let jump = editor.at(Start(exit)).build(cf::BranchOp::build(&[]).with_successors([lone]))?;
    let before = format!("{:?}", **editor);
    assert_snapshot!(messages([
        editor.at(End(other)).move_op(jump),
        editor.at(End(other)).clone_op(jump, &mut HashMap::new()).map(drop),
        editor.at(End(other)).build(cf::BranchOp::build(&[]).with_successors([lone])).map(drop),
        editor.set_successor(jump, 0, other),
        editor.move_block(lone, region, None),
        editor.erase_block(lone),
        editor.merge_blocks(test, body, &[]),
        editor.erase_arguments(&[total]),
    ]));
    assert_eq!(format!("{:?}", **editor), before);
    editor.inline_region(own, region, None)?;
    assert!(editor.region(own)?.is_empty() && editor.region(region)?.blocks().count() == 6);
    Ok(())
}

#[test]
fn a_failing_closure_loses_no_op() {
    let mut module = module();
    let (difference, before) = (find(&module, "arith.subi"), module.to_string());
    let failure = module.edit().at(After(difference)).affine_for(0, 4, 1, |editor, _| {
        editor.affine_for(0, 4, 1, |editor, _| editor.move_op(difference))?;
        Err(Diagnostic::error("no"))
    });
    assert_eq!((failure.unwrap_err().message(), module.to_string()), ("no", before));
}

#[test]
fn a_listener_hears_what_stays() -> Result<(), Diagnostics> {
    let mut module = module();
    let [sum, product, difference] = ["arith.addi", "arith.muli", "arith.subi"].map(|name| find(&module, name));
    let (old, [a, b]) = (result(&module, sum), [0, 1].map(|index| module.op(sum).unwrap().operand(index).id()));
    let mut heard = Vec::new();
    module.edit().listen(
        |_, change| heard.push(change),
        |editor| {
            editor.transaction(|editor| editor.erase(difference).and_then(|()| editor.erase(sum))).unwrap_err();
            editor.replace_op(sum, &[a])
        },
    )?;
    use Change::{Erased, Modified, Released, Replaced};
    assert_eq!(heard, [Modified(product), Replaced { old, new: a }, Erased(sum), Released(a), Released(b)]);
    Ok(())
}

#[test]
fn symbols_are_found_renamed_and_replaced() -> Result<(), Diagnostics> {
    let mut module = parse(&Source::new("symbols.mlir", SYMBOLS.as_bytes()))?;
    let [f, g, hidden, main, inner] =
        ["f", "g", "hidden", "main", "inner"].map(|name| module.root().symbol(name).unwrap().id());
    let [inner_f, taken] = ["f", "taken"].map(|name| module.op(inner).unwrap().symbol(name).unwrap().id());
    let uses = SymbolUses::new(module.root());
    assert_eq!(uses.users(f), [main, find(&module, "func.call")]);
    assert_eq!(
        (uses.users(inner_f), uses.users(hidden), uses.users(main)),
        (&[main, taken][..], &[hidden][..], &[][..])
    );

    let editor = &mut module.edit();
    let refusals = messages([
        editor.rename_symbol(f, "g"),
        editor.rename_symbol(g, "taken"),
        editor.rename_symbol(inner_f, "g"),
        editor.rename_symbol(hidden, "shown"),
        editor.replace_symbol_uses(f, inner_f),
    ]);
    editor.rename_symbol(inner_f, "a \"name\"")?;
    editor.rename_symbol(inner, "nested")?;
    editor.replace_symbol_uses(f, g)?;
    module.verify()?;
    assert_snapshot!(format!("{refusals}\n{module}"));
    Ok(())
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
