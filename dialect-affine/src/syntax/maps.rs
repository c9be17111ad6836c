//! `#map(%i)[%n]` and `#set(%i)[%n]`, and the ops that start so.

use mlirs_core::definition::Types;
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, Diagnostic, Op, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle,
    Result, Syntax, Type, emit,
};

use super::Rule;
use crate::{AffineApplyOp, AffineIfOp};

pub(crate) const MAP_OP: Syntax = Syntax::new(Rule::map_op.id(), parse_map_op, |printer, op| {
    printer.write_str(" ");
    print_applied(printer, op, "map", op.operands())?;
    printer.print_attributes(op, &["map"]);
    Ok(())
});
pub(crate) const IF: Syntax = Syntax::new(Rule::if_op.id(), parse_if, print_if);

/// What a map or a set is called in a message, and how many dimensions and symbols it takes.
fn inputs_of(attribute: &Attribute) -> Option<(&'static str, usize, usize)> {
    match attribute.as_affine_map() {
        Some(map) => Some(("map", map.num_dims(), map.num_symbols())),
        None => attribute.as_integer_set().map(|set| ("set", set.num_dims(), set.num_symbols())),
    }
}

/// Reads `(dimensions)[symbols]` into the operands of `state`. They must be as many as `applied` takes, if it is given.
pub(super) fn parse_map_operands(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    applied: Option<&Attribute>,
) -> Result<()> {
    let (dims, symbols) = (parser.parse_operands()?, parser.parse_operands()?);
    parser.resolve_operands_as(&dims, Type::index(), state)?;
    parser.resolve_operands_as(&symbols, Type::index(), state)?;
    let (subject, noun, wanted, found) = match applied.and_then(inputs_of) {
        Some((subject, wanted, _)) if dims.len() != wanted => (subject, "dimension", wanted, dims.len()),
        Some((subject, _, wanted)) if symbols.len() != wanted => (subject, "symbol", wanted, symbols.len()),
        _ => return Ok(()),
    };
    let plural = if wanted == 1 { "" } else { "s" };
    Err(Diagnostic::error(format_args!("the {subject} takes {wanted} {noun}{plural}, but is given {found}")))
}

/// Prints the map or set called `name` as an attribute, so that it gets an alias, and then its operands.
pub(super) fn print_applied(
    printer: &mut dyn OpAsmPrinter,
    op: OpRef<'_>,
    name: &str,
    operands: ValueRange<'_>,
) -> Result<()> {
    let applied = op.attribute(name).and_then(|attribute| Some((attribute, inputs_of(attribute)?)));
    let (attribute, (_, dims, _)) = applied.ok_or_else(|| op.emit_op_error(format_args!("has no '{name}'")))?;
    emit!(printer, attribute, "(", operands.slice(..dims), ")");
    if operands.len() > dims {
        emit!(printer, "[", operands.slice(dims..), "]");
    }
    Ok(())
}

fn parse_map_op(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let attribute = parser.parse_attribute()?;
    let map = attribute.as_affine_map().ok_or_else(|| parser.emit_error("expected an affine map"))?;
    // `affine.min` and `affine.max` leave it to the verifier to count their operands.
    let is_apply = state.definition() == AffineApplyOp::DEFINITION;
    parse_map_operands(parser, state, is_apply.then_some(&attribute))?;
    state.add_result_types(std::iter::repeat_n(Type::index(), if is_apply { map.num_results() } else { 1 }));
    state.set("map", attribute);
    parser.parse_attributes(state)
}

fn parse_if(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_attribute()?;
    condition.as_integer_set().ok_or_else(|| parser.emit_error("expected an integer set"))?;
    parse_map_operands(parser, state, Some(&condition))?;
    state.set("condition", condition);
    state.add_result_types(parser.parse_types()?.iter().copied());
    parser.parse_region(state, &[])?;
    if parser.at(Rule::body) {
        parser.parse_region(state, &[])?;
    } else {
        state.add_region();
    }
    parser.parse_attributes(state)
}

fn print_if(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<AffineIfOp>()?;
    printer.write_str(" ");
    print_applied(printer, op, "condition", op.operands())?;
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
