//! The custom forms.

use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type,
};

use super::{AssertOp, CondBranchOp, SwitchOp};

mlirs_core::grammar!("cf/cf.pest");

pub(super) const ASSERTION: Syntax = Syntax::new(Rule::assertion.id(), parse_assertion, print_assertion);
pub(super) const BRANCH: Syntax = Syntax::new(Rule::branch.id(), parse_branch, print_branch);
pub(super) const CONDITIONAL_BRANCH: Syntax =
    Syntax::new(Rule::conditional_branch.id(), parse_conditional_branch, print_conditional_branch);
pub(super) const SWITCH: Syntax = Syntax::new(Rule::switch.id(), parse_switch, print_switch);

fn parse_assertion(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    state.set("msg", Attribute::string(parser.parse_string()?));
    parser.parse_attributes(state)?;
    parser.resolve_operand(condition, Type::i1(), state)
}

fn print_assertion(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_operands(op.operands());
    printer.write_str(", ");
    printer.print_string(op.try_cast::<AssertOp>()?.message());
    printer.print_attributes(op, &["msg"]);
    Ok(())
}

/// Reads a block and what is passed to it, and returns how many operands that is.
fn parse_target(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<usize> {
    parser.parse_successor(state)?;
    if !parser.eat(Rule::passed) {
        return Ok(0);
    }
    let (operands, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&operands, &types, state)?;
    Ok(operands.len())
}

fn parse_branch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_target(parser, state)?;
    parser.parse_attributes(state)
}

fn print_branch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_successor_with(op.successor(0), op.operands());
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_conditional_branch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    parser.resolve_operand(condition, Type::i1(), state)?;
    if parser.eat(Rule::weights) {
        let mut weights = Vec::new();
        while parser.at(Rule::integer) {
            let weight = i32::try_from(parser.parse_integer()?);
            weights.push(weight.map_err(|_| parser.emit_error("this weight is too large for a 32-bit integer"))?);
        }
        state.set("branch_weights", Attribute::i32_array(&weights));
    }
    let sizes = [1, parse_target(parser, state)?, parse_target(parser, state)?];
    state.set_operand_segments(&sizes);
    parser.parse_attributes(state)
}

fn print_conditional_branch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let branch = op.try_cast::<CondBranchOp>()?;
    printer.write_str(" ");
    printer.print_operand(branch.condition());
    if let Some(weights) = branch.branch_weights() {
        write!(printer, " weights({weights:?})");
    }
    printer.write_str(", ");
    printer.print_successor_with(branch.true_dest(), branch.true_dest_operands());
    printer.write_str(", ");
    printer.print_successor_with(branch.false_dest(), branch.false_dest_operands());
    printer.print_attributes(op, &["branch_weights"]);
    Ok(())
}

fn parse_switch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (flag, ty) = (parser.parse_operand()?, parser.parse_type()?);
    let Some(width) = ty.bit_width().filter(|_| ty.is_integer()) else {
        return Err(parser.emit_error(format_args!("expected an integer type, found '{ty}'")));
    };
    parser.resolve_operand(flag, ty, state)?;
    let default_size = parse_target(parser, state)?;
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    while parser.eat(Rule::case) {
        values.push(parse_case_value(parser, ty, width)?);
        sizes.push(i32::try_from(parse_target(parser, state)?).map_err(Diagnostic::error)?);
    }
    if !values.is_empty() {
        let values = Attribute::dense_from_attributes(Type::vector(&[values.len() as i64], ty), &values);
        state.set("case_values", values.ok_or_else(|| Diagnostic::error(format_args!("'{ty}' has no cases")))?);
    }
    state.set("case_operand_segments", Attribute::i32_array(&sizes));
    state.set_operand_segments(&[1, default_size, state.operands().len() - 1 - default_size]);
    parser.parse_attributes(state)
}

fn parse_case_value(parser: &mut dyn OpAsmParser, ty: Type, width: u32) -> Result<Attribute> {
    let written = parser.parse_attribute_of_type(Type::integer(width.max(128)))?;
    let value = written.as_integer().ok_or_else(|| parser.emit_error("expected an integer"))?;
    // A signless flag has both ranges, and MLIR prints a negative case of any flag as its bits.
    let fits_signed = !ty.is_unsigned_integer() && value.wrapped(width, true) == *value;
    if !fits_signed && value.wrapped(width, false) != *value {
        return Err(parser.emit_error(format_args!("case {value} does not fit '{ty}'")));
    }
    Ok(Attribute::integer(ty, value.clone()))
}

fn print_switch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let switch = op.try_cast::<SwitchOp>()?;
    let ty = switch.flag().ty();
    printer.write_str(" ");
    printer.print_operand(switch.flag());
    printer.write_str(" : ");
    printer.print_type(ty);
    printer.write_str(", [");
    printer.print_newline(1);
    printer.write_str("default: ");
    printer.print_successor_with(switch.default_destination(), switch.default_operands());
    if let Some(values) = switch.case_values() {
        let values = (0..values.len()).filter_map(|index| values.integer(index));
        for (value, (block, operands)) in values.zip(switch.case_destinations().zip(switch.operands_by_case())) {
            printer.write_str(",");
            printer.print_newline(1);
            write!(printer, "{}: ", value.wrapped(ty.bit_width().unwrap_or(64), false));
            printer.print_successor_with(block, operands);
        }
        printer.print_newline(0);
    }
    printer.write_str("]");
    printer.print_attributes(op, &["case_values", "case_operand_segments"]);
    Ok(())
}
