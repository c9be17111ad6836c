//! The grammar, and the form of `cf.switch`, which is written by hand.

use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type,
};

use super::SwitchOp;

mlirs_core::grammar!("cf/cf.pest");

pub(super) const SWITCH: Syntax = Syntax::new(Rule::switch.id(), parse_switch, print_switch);

/// Reads a block and what is passed to it, and returns how many operands that is.
fn parse_target(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<usize> {
    parser.parse_successor(state)?;
    parser.eat(Rule::passed);
    let (operands, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&operands, &types, state)?;
    Ok(operands.len())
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
        let written = parser.parse_attribute_of_type(Type::integer(width.max(128)))?;
        values.push(case_value(&written, ty, width).map_err(|error| parser.emit_error(error.message()))?);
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

fn case_value(written: &Attribute, ty: Type, width: u32) -> Result<Attribute> {
    let value = written.as_integer().ok_or_else(|| Diagnostic::error("expected an integer"))?;
    // A signless flag has both ranges, and MLIR prints a negative case of any flag as its bits.
    let fits_signed = !ty.is_unsigned_integer() && value.wrapped(width, true) == *value;
    if !fits_signed && value.wrapped(width, false) != *value {
        return Err(Diagnostic::error(format_args!("case {value} does not fit '{ty}'")));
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
