//! The custom forms that only `arith` has.

use mlirs_core::{Enumeration, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type};

use super::{CmpFPredicate, CmpIPredicate, ConstantOp};
use crate::shared::elementwise::syntax::{Rule, parse_head, parse_test, print_head, print_same_type, same_type};

pub(super) const CONSTANT: Syntax = Syntax::new(Rule::constant.id(), parse_constant, print_constant);
pub(super) const OVERFLOWING_BINARY: Syntax = same_type(Rule::overflowing_binary);
pub(super) const EXACT_BINARY: Syntax = same_type(Rule::exact_binary);
pub(super) const ADD_WITH_CARRY: Syntax =
    Syntax::new(Rule::add_with_carry.id(), parse_add_with_carry, print_add_with_carry);
pub(super) const INTEGER_COMPARISON: Syntax = comparison::<CmpIPredicate>(Rule::integer_comparison);
pub(super) const FLOAT_COMPARISON: Syntax = comparison::<CmpFPredicate>(Rule::float_comparison);
pub(super) const SELECT: Syntax = Syntax::new(Rule::select.id(), parse_select, print_select);
pub(super) const INTEGER_TRUNCATION: Syntax = cast(Rule::integer_truncation);
pub(super) const FLOAT_EXTENSION: Syntax = cast(Rule::float_extension);
pub(super) const FLOAT_TRUNCATION: Syntax = cast(Rule::float_truncation);
pub(super) const SCALING_EXTENSION: Syntax = cast(Rule::scaling_extension);
pub(super) const SCALING_TRUNCATION: Syntax = cast(Rule::scaling_truncation);

const fn comparison<P: Enumeration>(rule: Rule) -> Syntax {
    Syntax::new(rule.id(), parse_comparison::<P>, print_comparison::<P>)
}

const fn cast(rule: Rule) -> Syntax {
    Syntax::new(rule.id(), parse_cast, print_cast)
}

fn parse_constant(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_attributes(state)?;
    let value = parser.parse_attribute()?;
    state.add_result_type(value.ty().ok_or_else(|| parser.emit_error("expected a value that has a type"))?);
    state.set("value", value);
    Ok(())
}

fn print_constant(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &["value"]);
    printer.write_str(" ");
    printer.print_attribute(op.try_cast::<ConstantOp>()?.value());
    Ok(())
}

fn parse_add_with_carry(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parse_head(parser, state)?;
    let sum = parser.parse_type()?;
    state.add_result_types([sum, parser.parse_type()?]);
    parser.resolve_operands_as(&operands, sum, state)
}

fn print_add_with_carry(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_head(printer, op);
    printer.print_types_of(op.results());
    Ok(())
}

fn parse_comparison<P: Enumeration>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("predicate", parser.parse_stripped_attribute(P::DEFINITION)?);
    parse_test(parser, state)
}

fn print_comparison<P: Enumeration>(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    write!(printer, " {},", op.attributes().require::<P>("predicate")?);
    print_same_type(printer, op)
}

fn parse_select(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parse_head(parser, state)?;
    let first = parser.parse_type()?;
    let (condition, ty) = if parser.at(Rule::ty) { (first, parser.parse_type()?) } else { (Type::i1(), first) };
    state.add_result_type(ty);
    parser.resolve_operands(&operands, &[condition, ty, ty], state)
}

fn print_select(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_head(printer, op);
    let first_printed = usize::from(!op.operand(0).ty().is_shaped());
    printer.print_types_of(op.operands().slice(first_printed..2));
    Ok(())
}

fn parse_cast(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    for &operand in parse_head(parser, state)?.iter() {
        let ty = parser.parse_type()?;
        parser.resolve_operand(operand, ty, state)?;
    }
    state.add_result_type(parser.parse_type()?);
    Ok(())
}

fn print_cast(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_head(printer, op);
    printer.print_types_of(op.operands());
    printer.write_str(" to ");
    printer.print_types_of(op.results());
    Ok(())
}
