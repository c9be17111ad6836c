//! Custom forms that ops of several dialects have.

use mlirs_core::{OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax};

mlirs_core::grammar!("shared/shared.pest");

/// Nothing but attributes.
pub(crate) const BARE: Syntax = Syntax::new(Rule::bare.id(), parse_bare, print_bare);
/// `%x : i32 to i64`
pub(crate) const CAST: Syntax = Syntax::new(Rule::cast.id(), parse_cast, print_cast);
/// `%x, %y : i32, f32`, or nothing.
pub(crate) const RETURN: Syntax = Syntax::new(Rule::return_like.id(), parse_return, print_return);

fn parse_bare(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_attributes(state)
}

fn print_bare(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_cast(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operand = parser.parse_operand()?;
    parser.parse_attributes(state)?;
    let ty = parser.parse_type()?;
    state.add_result_type(parser.parse_type()?);
    parser.resolve_operand(operand, ty, state)
}

fn print_cast(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_operands(op.operands());
    printer.print_attributes(op, &[]);
    printer.write_str(" : ");
    printer.print_types_of(op.operands());
    printer.write_str(" to ");
    printer.print_types_of(op.results());
    Ok(())
}

fn parse_return(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_attributes(state)?;
    let (operands, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&operands, &types, state)
}

fn print_return(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &[]);
    if !op.operands().is_empty() {
        printer.write_str(" ");
        printer.print_operands(op.operands());
        printer.write_str(" : ");
        printer.print_types_of(op.operands());
    }
    Ok(())
}
