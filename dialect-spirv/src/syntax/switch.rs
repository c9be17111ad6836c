//! The form of `spirv.Switch`.

use mlirs_core::constraints::Kind;
use mlirs_core::data::DenseElements;
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type, emit,
};

use super::{Rule, fall_back_unless};
use crate::SwitchOp;

/// `%x : i32, [default: ^bb1, 4: ^bb2]`
pub(crate) const SWITCH: Syntax = Syntax::new(Rule::switch.id(), parse_switch, print_switch);

/// Returns how many operands the target gets.
fn parse_target(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<usize> {
    parser.parse_successor(state)?;
    parser.eat(Rule::passed);
    let (operands, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&operands, &types, state).map(|()| operands.len())
}

fn parse_switch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (selector, ty) = (parser.parse_operand()?, parser.parse_type()?);
    Kind::Integer.check(ty)?;
    parser.resolve_operand(selector, ty, state)?;
    let default_count = parse_target(parser, state)?;
    let (mut literals, mut counts) = (Vec::new(), Vec::new());
    while parser.at(Rule::integer) {
        let (literal, width) = (parser.parse_integer()?, ty.bit_width().unwrap_or(64).clamp(1, 64));
        if !(-(1 << (width - 1))..1 << width).contains(&i128::from(literal)) {
            return Err(parser.emit_error(format_args!("{literal} does not fit in '{ty}'")));
        }
        literals.push(Attribute::integer(ty, literal));
        counts.push(i32::try_from(parse_target(parser, state)?).unwrap_or(i32::MAX));
    }
    if !literals.is_empty() {
        let dense = Attribute::dense_from_attributes(Type::vector(&[literals.len() as i64], ty), &literals);
        state.set("literals", dense.ok_or_else(|| Diagnostic::error(format_args!("cannot switch on '{ty}'")))?);
    }
    state.set("case_operand_segments", Attribute::i32_array(&counts));
    state.set_operand_segments(&[1, default_count, state.operands().len() - 1 - default_count]);
    parser.parse_attributes(state)
}

fn print_switch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let switch = op.try_cast::<SwitchOp>()?;
    // MLIR cannot read a `%x#1` there.
    let mut sources = switch.default_operands().iter().filter_map(|operand| operand.defining_op());
    fall_back_unless(sources.all(|source| source.results().len() == 1))?;
    let cases = switch.targets().len();
    let is_listed = |literals: &DenseElements| literals.ty() == Type::vector(&[cases as i64], switch.selector().ty());
    fall_back_unless(switch.literals().is_none_or(is_listed) && switch.case_operand_segments().len() == cases)?;
    let unused_bits = 64 - switch.selector().ty().bit_width().unwrap_or(64).clamp(1, 64);
    emit!(printer, " ", switch.selector(), " : ", switch.selector().ty(), ", [");
    printer.print_newline(1);
    printer.write_str("default: ");
    printer.print_successor_with(switch.default_target(), switch.default_operands());
    for (literal, target, operands) in switch.cases() {
        printer.write_str(",");
        printer.print_newline(1);
        // Unsigned, unless that is more than MLIR can read.
        printer.print_integer((literal.cast_unsigned() << unused_bits >> unused_bits).cast_signed());
        printer.write_str(": ");
        printer.print_successor_with(target, operands);
    }
    if switch.literals().is_some() {
        printer.print_newline(0);
    }
    printer.write_str("]");
    printer.print_attributes(op, &["literals", "case_operand_segments"]);
    Ok(())
}
