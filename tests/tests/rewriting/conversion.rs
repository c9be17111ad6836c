//! The rules of lowering, with and without a change of types.

use insta::assert_snapshot;
use mlirs_core::prelude::*;
use mlirs_core::rewrite::{Conversion, Converted, Converter, TypeConverter};
use mlirs_core::{OpId, OperationState, Result};
use mlirs_dialect_std::arith::{AddIOp, ConstantOp, ExtSIOp, MulIOp, SubIOp, TruncIOp};
use mlirs_dialect_std::{func, scf};

use crate::module;

const SUM: &str = "func.func @f(%x: i64) -> i64 {
      %0 = arith.addi %x, %x : i64
      %1 = arith.addi %0, %x : i64
      %2 = arith.divsi %1, %0 : i64
      return %2 : i64
    }";

/// The module, after the warnings or the error. After an error it must be as it was.
fn converted(conversion: &Conversion, text: &str) -> String {
    let (mut module, mut diagnostics) = (module(text), Vec::new());
    let (root, before) = (module.root().id(), module.to_string());
    let outcome = conversion.run(&mut module.edit(), root, &mut diagnostics);
    module.verify().unwrap();
    match outcome {
        Ok(()) => diagnostics.iter().map(|each| format!("{}\n", each.message())).chain([module.to_string()]).collect(),
        Err(error) => {
            assert_eq!(module.to_string(), before);
            error.to_string()
        }
    }
}

fn narrow() -> TypeConverter {
    TypeConverter::default().rule(|ty| (ty == Type::i64()).then(Type::i32))
}

/// Makes a `T` of the converted operands.
fn becomes<T: Op<'static>>(converter: &mut Converter<'_, '_>, op: OpId) -> Result<Converted> {
    let state = OperationState::new(T::DEFINITION).with_operands(converter.converted_operands(op)?);
    Ok(Converted::Replaced(vec![converter.build_value(state)?]))
}

fn without_addition() -> Conversion {
    Conversion::to(|op, _| !op.is::<AddIOp>() && !op.is::<SubIOp>())
}

#[test]
fn signatures_calls_branches_and_loops_change_together_without_casts() {
    let conversion = Conversion::to(|op, types| !types.changes(op))
        .types(narrow())
        .on(ConstantOp::DEFINITION, |converter, op| {
            let number = converter.op(op)?.try_cast::<ConstantOp>()?.value().as_i64();
            let Some(number) = number.and_then(|number| number.try_into().ok()) else {
                return Ok(Converted::Refused("it is too large"));
            };
            Ok(Converted::Replaced(vec![converter.build_value(ConstantOp::of(Attribute::i32(number)))?]))
        })
        .on_any(|converter, op| converter.retype(op))
        .complete();
    assert_snapshot!(converted(
        &conversion,
        "func.func private @g(i64, f32) -> i64
         func.func @f(%x: i64, %y: f32) -> i64 {
           cf.br ^first
         ^second(%z: i64):
           %sum = scf.for %i = %one to %z step %one iter_args(%so_far = %x) -> i64 : i64 {
             %next = func.call @g(%so_far, %y) : (i64, f32) -> i64
             scf.yield %next : i64
           }
           return %sum : i64
         ^first:
           %one = arith.constant 1 : i64
           cf.br ^second(%one : i64)
         }"
    ));
}

#[test]
fn casts_stand_where_converted_and_other_ops_meet() {
    let conversion = |types| without_addition().types(types).on(AddIOp::DEFINITION, becomes::<MulIOp>);
    assert_snapshot!(converted(&conversion(narrow()), SUM));
    let with_real_casts = narrow().cast_with(|editor, value, ty| {
        let cast = if ty == Type::i64() { ExtSIOp::build(value) } else { TruncIOp::build(value) };
        editor.build_value(cast.with_result_types([ty])).map(Some)
    });
    assert_snapshot!(converted(&conversion(with_real_casts), SUM));
}

#[test]
fn a_function_can_be_the_root() {
    let mut module = module("func.func @f(%x: i64) -> i64 { return %x : i64 }");
    let function = crate::find(&module, "func.func").id();
    let conversion = Conversion::to(|op, types| !types.changes(op)).types(narrow());
    let conversion = [func::FuncOp::DEFINITION, func::ReturnOp::DEFINITION]
        .into_iter()
        .fold(conversion, |conversion, kind| conversion.on(kind, |converter, op| converter.retype(op)));
    conversion.run(&mut module.edit(), function, &mut Vec::new()).unwrap();
    assert_eq!(module.to_string(), self::module("func.func @f(%x: i32) -> i32 { return %x : i32 }").to_string());
}

#[test]
fn new_ops_are_lowered_in_turn_but_not_for_ever() {
    let first_step = || without_addition().without_folding().on(AddIOp::DEFINITION, becomes::<SubIOp>);
    let twice = converted(&first_step().on(SubIOp::DEFINITION, becomes::<MulIOp>).complete(), SUM);
    assert_eq!(twice, module(&SUM.replace("addi", "muli")).to_string());
    assert_snapshot!(converted(&first_step().on(SubIOp::DEFINITION, becomes::<AddIOp>), SUM));
}

#[test]
fn a_refused_op_stays_with_a_warning_or_fails_a_complete_conversion() {
    let conversion = || {
        without_addition().on(AddIOp::DEFINITION, |converter, op| {
            let lowered = becomes::<MulIOp>(converter, op)?;
            Ok(if converter.op(op)?.operand(0).is_argument() { lowered } else { Converted::Refused("it is nested") })
        })
    };
    assert_snapshot!(converted(&conversion(), SUM));
    assert_snapshot!(converted(&conversion().complete(), SUM));
    assert!(converted(&without_addition().complete(), SUM).contains("failed to legalize operation 'arith.addi'"));
}

#[test]
fn a_wrong_number_of_replacements_is_an_error() {
    let conversion = without_addition().on(AddIOp::DEFINITION, |_, _| Ok(Converted::Replaced(Vec::new())));
    assert!(converted(&conversion, SUM).contains("has 1 results, but 0 values replace them"));
}

#[test]
fn what_is_left_inside_a_replaced_op_need_not_be_legal() {
    let conversion = Conversion::to(|op, _| op.definition().dialect_name() == "func")
        .on(scf::IfOp::DEFINITION, |_, _| Ok(Converted::Replaced(Vec::new())))
        .complete();
    let text = "func.func @f(%b: i1) { scf.if %b { vector.print } return }";
    assert_eq!(converted(&conversion, text), module("func.func @f(%b: i1) { return }").to_string());
}

#[test]
fn an_op_folds_only_to_legal_constants() {
    let text = "func.func @f(%t: tensor<4xi8>) -> index { %0 = tensor.rank %t : tensor<4xi8>  return %0 : index }";
    assert!(converted(&Conversion::to(|op, _| op.is::<ConstantOp>()), text).contains("arith.constant 1 : index"));
    assert_eq!(converted(&Conversion::to(|_, _| false), text), module(text).to_string());
}
