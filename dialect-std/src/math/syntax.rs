//! The custom forms that only `math` has.

use mlirs_core::{OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax};

use crate::shared::elementwise::syntax::{
    Rule, parse_head, parse_same_type, parse_test, print_flags_and_attributes, print_head, print_operand_type,
    same_type,
};

pub(super) const UNARY: Syntax = same_type(Rule::unary);
pub(super) const FLOAT_TERNARY: Syntax = same_type(Rule::float_ternary);
pub(super) const CLAMP: Syntax = Syntax::new(Rule::clamp.id(), parse_same_type, print_clamp);
pub(super) const INTEGER_POWER: Syntax = Syntax::new(Rule::integer_power.id(), parse_power, print_power);
pub(super) const CLASSIFICATION: Syntax = Syntax::new(Rule::unary.id(), parse_test, print_classification);

fn print_clamp(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_operand(op.operand(0));
    printer.write_str(" to [");
    printer.print_operands(op.operands().slice(1..));
    printer.write_str("]");
    print_flags_and_attributes(printer, op);
    print_operand_type(printer, op)
}

fn parse_power(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parse_head(parser, state)?;
    let types = [parser.parse_type()?, parser.parse_type()?];
    state.add_result_type(types[0]);
    parser.resolve_operands(&operands, &types, state)
}

fn print_power(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_head(printer, op);
    printer.print_types_of(op.operands());
    Ok(())
}

/// Unlike those of other ops, its flags stand among its attributes.
fn print_classification(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_operands(op.operands());
    printer.print_attributes(op, &[]);
    printer.write_str(" : ");
    print_operand_type(printer, op)
}
