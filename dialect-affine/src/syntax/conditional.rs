//! `affine.if` and `affine.yield`.

use mlirs_core::{
    OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle, Result, Syntax, Types, emit,
};

use super::{Rule, parse_body, parse_exact_operands, print_map_operands, print_named_attribute};
use crate::AffineIfOp;

pub(crate) const IF: Syntax = Syntax::new(Rule::if_op.id(), parse_if, print_if);
pub(crate) const YIELD: Syntax = Syntax::new(Rule::yield_op.id(), parse_yield, print_yield);

fn parse_if(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_attribute()?;
    let set = condition.as_integer_set().ok_or_else(|| parser.emit_error("expected an integer set"))?;
    parse_exact_operands(parser, state, "set", (set.num_dims(), set.num_symbols()))?;
    state.set("condition", condition);
    state.add_result_types(parser.parse_types()?.iter().copied());
    parse_body(parser, state, &[])?;
    if parser.at(Rule::region) {
        parse_body(parser, state, &[])?;
    } else {
        state.add_region();
    }
    parser.parse_attributes(state)
}

fn print_if(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<AffineIfOp>()?;
    print_named_attribute(printer, op, " ", "condition");
    print_map_operands(printer, op.operands(), view.condition().num_dims());
    printer.print_arrow_types(&op.results().types().collect::<Types>());
    let style = RegionStyle::BODY.terminator(!op.results().is_empty());
    printer.write_str(" ");
    printer.print_region(view.then_region(), style);
    if !view.else_region().is_empty() {
        printer.write_str(" else ");
        printer.print_region(view.else_region(), style);
    }
    printer.print_attributes(op, &["condition"]);
    Ok(())
}

fn parse_yield(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_attributes(state)?;
    let (operands, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&operands, &types, state)
}

fn print_yield(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &[]);
    if !op.operands().is_empty() {
        emit!(printer, " ", op.operands(), " : ");
        printer.print_types_of(op.operands());
    }
    Ok(())
}
