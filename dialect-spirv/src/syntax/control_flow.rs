//! The forms of branches, calls, selections and loops.

use std::sync::LazyLock;

use mlirs_core::{
    Attribute, DenseElements, Diagnostic, Enumeration, Op, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState,
    Region, RegionStyle, Result, Syntax, Type,
};

use super::form::{parse_type_that, print_operands, print_types, print_undeclared_attributes};
use super::{Rule, fall_back_for_dictionary, fall_back_unless, parse_array, parse_i32, parse_reference};
use crate::{BranchConditionalOp, BranchOp, FunctionCallOp, LoopControl, LoopOp, SelectionControl, SwitchOp};

/// `^bb1(%x : i32)`
pub(crate) const BRANCH: Syntax = Syntax::new(Rule::branch.id(), parse_branch, print_branch);
/// `%c [1, 9], ^bb1(%x : i32), ^bb2`
pub(crate) const CONDITIONAL: Syntax = Syntax::new(Rule::branch_conditional.id(), parse_conditional, print_conditional);
/// `%x : i32, [default: ^bb1, 4: ^bb2]`
pub(crate) const SWITCH: Syntax = Syntax::new(Rule::switch.id(), parse_switch, print_switch);
/// `@f(%x) : (i32) -> i32`
pub(crate) const CALL: Syntax = Syntax::new(Rule::call.id(), parse_call, print_call);
/// `control(Flatten) -> i32 { ... }`
pub(crate) const STRUCTURED: Syntax = Syntax::new(Rule::structured.id(), parse_structured, print_structured);

/// Returns how many operands the target gets.
fn parse_target(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<usize> {
    parser.parse_successor(state)?;
    let (operands, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&operands, &types, state).map(|()| operands.len())
}

fn parse_branch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_target(parser, state)?;
    parser.parse_attributes(state)
}

fn print_branch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_successor_with(op.try_cast::<BranchOp>()?.target(), op.operands());
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_conditional(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    parser.resolve_operand(condition, Type::i1(), state)?;
    if parser.eat(Rule::weights) {
        state.set("branch_weights", parse_array(parser, parse_i32)?);
    }
    let sizes = [1, parse_target(parser, state)?, parse_target(parser, state)?];
    state.set_operand_segments(&sizes);
    Ok(())
}

fn print_conditional(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    let branch = op.try_cast::<BranchConditionalOp>()?;
    print_operands(printer, " ", op.operands().slice(..1));
    if let Some(weights) = branch.branch_weights() {
        for (index, weight) in weights.iter().enumerate() {
            printer.write_str(if index == 0 { " [" } else { ", " });
            printer.print_attribute_without_type(weight);
        }
        printer.write_str("]");
    }
    printer.write_str(", ");
    printer.print_successor_with(branch.true_target(), branch.true_operands());
    printer.write_str(", ");
    printer.print_successor_with(branch.false_target(), branch.false_operands());
    Ok(())
}

fn parse_switch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (selector, ty) = (parser.parse_operand()?, parse_type_that(parser, Type::is_integer, "an integer")?);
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
    print_operands(printer, " ", op.operands().slice(..1));
    print_types(printer, " : ", op.operands().slice(..1));
    printer.write_str(", [");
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
    print_undeclared_attributes(printer, op);
    Ok(())
}

fn parse_call(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("callee", parse_reference(parser)?);
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    let ty = parser.parse_function_type()?;
    state.add_result_types(ty.results().iter().copied());
    parser.resolve_operands(&operands, ty.inputs(), state)
}

fn print_call(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_attribute(op.try_cast::<FunctionCallOp>()?.callee());
    printer.write_str("(");
    printer.print_operands(op.operands());
    printer.write_str(")");
    printer.print_attributes(op, &["callee"]);
    printer.write_str(" : ");
    printer.print_functional_type(op.operands(), op.results());
    Ok(())
}

fn parse_structured(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    static NO_CONTROL: LazyLock<[Attribute; 2]> =
        LazyLock::new(|| [SelectionControl::NONE.into(), LoopControl::NONE.into()]);

    let is_loop = state.definition() == LoopOp::DEFINITION;
    let (name, kind) = if is_loop {
        ("loop_control", LoopControl::DEFINITION)
    } else {
        ("selection_control", SelectionControl::DEFINITION)
    };
    let is_given = parser.at(Rule::keyword);
    state.set(
        name,
        if is_given { parser.parse_stripped_attribute(kind)? } else { NO_CONTROL[usize::from(is_loop)].clone() },
    );
    state.add_result_types(parser.parse_types()?.iter().copied());
    parser.parse_region(state, &[]).map(drop)
}

fn print_structured(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    let Some(body) = op.regions().get(0).filter(|body| body.arguments().is_empty()) else {
        return fall_back_unless(false);
    };
    print_control(printer, op.attributes().read::<LoopControl>("loop_control"))?;
    print_control(printer, op.attributes().read::<SelectionControl>("selection_control"))?;
    print_types(printer, " -> ", op.results());
    printer.write_str(" ");
    printer.print_region(body, RegionStyle::BODY);
    Ok(())
}

fn print_control(printer: &mut dyn OpAsmPrinter, control: Option<impl Enumeration>) -> Result<()> {
    if let Some(control) = control.filter(|control| control.value() != 0) {
        fall_back_unless(control.value().is_power_of_two())?;
        write!(printer, " control({control})");
    }
    Ok(())
}
