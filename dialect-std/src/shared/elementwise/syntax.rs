//! The custom form that elementwise ops vary: operands, flags, attributes, types.

use mlirs_core::{
    Attribute, AttributeConstraint, Enumeration, OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation, OperationState,
    Presence, Result, Syntax, TypeConstraint, ensure,
};

use super::bool_like;
use crate::arith::{FastMathFlags, IntegerOverflowFlags, RoundingMode};

mlirs_core::grammar!("shared/elementwise/elementwise.pest");

pub(crate) const BINARY: Syntax = same_type(Rule::binary);
pub(crate) const FLOAT_UNARY: Syntax = same_type(Rule::float_unary);
pub(crate) const FLOAT_BINARY: Syntax = same_type(Rule::float_binary);

/// A form with one type, which every operand and result has.
pub(crate) const fn same_type(rule: Rule) -> Syntax {
    Syntax::new(rule.id(), parse_same_type, print_same_type)
}

/// Reads all that stands before the types.
#[inline]
pub(crate) fn parse_head(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<Operands> {
    let mut operands = Operands::default();
    for _ in state.definition().operands() {
        operands.push(parser.parse_operand()?);
    }
    if !parser.at(Rule::attr_dict) {
        parse_flags(parser, state)?;
    }
    parser.parse_attributes(state)?;
    Ok(operands)
}

/// Prints all that stands before the types.
#[inline]
pub(crate) fn print_head(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    printer.write_str(" ");
    printer.print_operands(op.operands());
    print_flags_and_attributes(printer, op);
}

/// Prints all that stands between the operands and the types.
pub(crate) fn print_flags_and_attributes(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    let mut printed = [""; 2];
    for (declared, name) in op.definition().attributes().iter().zip(&mut printed) {
        *name = declared.name();
        if let Some(value) = op.attribute(name) {
            print_flag(printer, name, value, declared.presence() == Presence::Defaulted);
        }
    }
    printer.print_attributes(op, &printed);
    printer.write_str(" : ");
}

pub(crate) fn parse_same_type(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parse_head(parser, state)?;
    let ty = parser.parse_type()?;
    state.add_result_types(state.definition().results().iter().map(|_| ty));
    parser.resolve_operands_as(&operands, ty, state)
}

/// Reads a form whose one type is that of the operands, and whose result has a truth value for each element.
pub(crate) fn parse_test(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parse_head(parser, state)?;
    let ty = parser.parse_type()?;
    let constraint: &TypeConstraint = state.definition().operands()[0].constraint();
    if !constraint.accepts(ty) {
        return Err(
            parser.emit_error(format_args!("the operands must be {}, but got '{ty}'", constraint.description()))
        );
    }
    state.add_result_type(bool_like(ty));
    parser.resolve_operands_as(&operands, ty, state)
}

pub(crate) fn print_same_type(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_head(printer, op);
    print_operand_type(printer, op)
}

/// Fails if the operands differ in a dynamic size, which one type cannot say.
#[inline]
pub(crate) fn print_operand_type(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let ty = op.operand(0).ty();
    ensure!(op, op.operands().types().all(|each| each == ty), "has operands of different types");
    printer.print_type(ty);
    Ok(())
}

fn parse_flags(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.eat(Rule::rounding) {
        state.set("roundingmode", parser.parse_stripped_attribute(RoundingMode::DEFINITION)?);
    }
    if parser.eat(Rule::fast_math) {
        state.set("fastmath", parser.parse_stripped_attribute(FastMathFlags::DEFINITION)?);
    } else if parser.eat(Rule::overflow) {
        state.set("overflowFlags", parser.parse_stripped_attribute(IntegerOverflowFlags::DEFINITION)?);
    } else if parser.eat(Rule::exact) {
        state.set("isExact", Attribute::unit());
    }
    Ok(())
}

#[inline]
fn print_flag(printer: &mut dyn OpAsmPrinter, name: &str, value: &Attribute, is_defaulted: bool) {
    match name {
        "fastmath" if !is_defaulted || FastMathFlags::read(value) != Some(FastMathFlags::NONE) => {
            printer.write_str(" fastmath");
            printer.print_stripped_attribute(value);
        }
        "overflowFlags" if IntegerOverflowFlags::read(value) != Some(IntegerOverflowFlags::NONE) => {
            printer.write_str(" overflow");
            printer.print_stripped_attribute(value);
        }
        "roundingmode" => write!(printer, " {}", RoundingMode::to_keyword(value).unwrap_or_default()),
        "isExact" => printer.write_str(" exact"),
        _ => {}
    }
}
