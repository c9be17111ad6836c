//! `#map(%i)[%n]`

use mlirs_core::{Attribute, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type};

use super::{Rule, parse_exact_operands, parse_map_operands, print_map_operands};
use crate::ops::maps::map_of;

pub(crate) const APPLY: Syntax = Syntax::new(Rule::map_op.id(), parse_apply, print);
pub(crate) const EXTREME: Syntax = Syntax::new(Rule::map_op.id(), parse_extreme, print);

fn parse_apply(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let attribute = parser.parse_attribute()?;
    let map = attribute.as_affine_map().ok_or_else(|| parser.emit_error(NO_MAP))?;
    parse_exact_operands(parser, state, "map", (map.num_dims(), map.num_symbols()))?;
    state.add_result_types(map.results().iter().map(|_| Type::index()));
    finish(parser, state, attribute)
}

/// Unlike `affine.apply`, these leave it to the verifier to count the operands.
fn parse_extreme(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let attribute = parser.parse_attribute()?;
    attribute.as_affine_map().ok_or_else(|| parser.emit_error(NO_MAP))?;
    parse_map_operands(parser, state)?;
    state.add_result_type(Type::index());
    finish(parser, state, attribute)
}

const NO_MAP: &str = "expected an affine map";

fn finish(parser: &mut dyn OpAsmParser, state: &mut OperationState, map: Attribute) -> Result<()> {
    state.set("map", map);
    parser.parse_attributes(state)
}

fn print(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let dims = map_of(op)?.num_dims();
    super::print_named_attribute(printer, op, " ", "map");
    print_map_operands(printer, op.operands(), dims);
    printer.print_attributes(op, &["map"]);
    Ok(())
}
