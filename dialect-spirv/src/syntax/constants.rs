//! The forms of constants.

use mlirs_core::data::NamedAttribute;
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type, emit,
};

use super::{Rule, fall_back_for_dictionary, fall_back_unless};
use crate::{ArrayType, ConstantOp, SpecConstantOp, SpecConstantOperationOp, TensorArmType, YieldOp};

/// `1 : i32`, or `[1 : i32] : !spirv.array<1 x i32>`
pub(crate) const CONSTANT: Syntax = Syntax::new(Rule::constant.id(), parse_constant, print_constant);
/// `@c spec_id(3) = 1 : i32`
pub(crate) const SPEC_CONSTANT: Syntax =
    Syntax::new(Rule::spec_constant.id(), parse_spec_constant, print_spec_constant);
/// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`
pub(crate) const SPEC_OPERATION: Syntax =
    Syntax::new(Rule::spec_operation.id(), parse_spec_operation, print_spec_operation);

/// The type of a constant of this value, unless that must be written after it.
#[inline]
fn implied_type(value: &Attribute) -> Option<Type> {
    value.ty().filter(|ty| !ty.is_none() && !ty.is_tensor())
}

fn parse_constant(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let value = parser.parse_attribute()?;
    let ty = match (implied_type(&value), parser.at(Rule::ty)) {
        (Some(ty), false) => ty,
        (None, false) => return Err(parser.emit_error("expected ':' and the constant's type after this value")),
        (Some(ty), true) if !ty.is::<TensorArmType>() => return Err(parser.emit_error("this value takes one type")),
        (_, true) => parser.parse_type()?,
    };
    state.add_result_type(ty);
    state.set("value", value);
    Ok(())
}

fn print_constant(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    let constant = op.try_cast::<ConstantOp>()?;
    printer.write_str(" ");
    printer.print_attribute(constant.value());
    if constant.constant().ty().is::<ArrayType>() {
        fall_back_unless(implied_type(constant.value()).is_none_or(Type::is::<TensorArmType>))?;
        emit!(printer, " : ", constant.constant().ty());
    }
    Ok(())
}

fn parse_spec_constant(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("sym_name", Attribute::string(parser.parse_symbol_name()?));
    if parser.eat(Rule::spec_id) {
        let id = Some(parser.parse_attribute()?).filter(|id| id.as_integer().is_some());
        state.set("spec_id", id.ok_or_else(|| parser.emit_error("expected an integer"))?);
    }
    // The verifier reports a value without a type as missing.
    if let Some(value) = Some(parser.parse_attribute()?).filter(|value| value.ty().is_some()) {
        state.set("default_value", value);
    }
    Ok(())
}

fn print_spec_constant(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let is_id = |each: &NamedAttribute| {
        each.name() == "spec_id" && each.value().as_integer().is_some() && each.value().as_bool().is_none()
    };
    fall_back_unless(op.attributes().into_iter().all(|each| op.definition().is_inherent(each.name()) || is_id(each)))?;
    let constant = op.try_cast::<SpecConstantOp>()?;
    printer.write_str(" ");
    printer.print_symbol_name(constant.sym_name());
    if let Some(id) = op.attribute("spec_id").and_then(Attribute::as_integer) {
        write!(printer, " spec_id({id})");
    }
    emit!(printer, " = ", constant.default_value());
    Ok(())
}

fn parse_spec_operation(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let wrapped = parser.parse_wrapped_operation(state)?;
    let result = parser.module().op(wrapped)?.results().first();
    let result = result.ok_or_else(|| Diagnostic::error("the wrapped op must have a result"))?;
    state.add_result_type(result.ty());
    let terminator = YieldOp::build(result.id());
    parser.build_operation(state, terminator).map(drop)
}

fn print_spec_operation(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let Some(wrapped) = op.try_cast::<SpecConstantOperationOp>()?.yielded_op() else { return fall_back_unless(false) };
    // Its yield is not shown.
    [op].into_iter().chain(wrapped.next_op()).try_for_each(fall_back_for_dictionary)?;
    printer.write_str(" wraps ");
    printer.print_wrapped_operation(wrapped);
    Ok(())
}
