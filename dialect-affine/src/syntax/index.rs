//! `affine.delinearize_index` and `affine.linearize_index`.

use mlirs_core::{
    Attribute, DYNAMIC, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type, ValueRange,
    emit, ensure,
};
use smallvec::SmallVec;

use super::{Rule, print_list};
use crate::ops::index::{Size, basis};
use crate::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp};

pub(crate) const DELINEARIZE: Syntax = Syntax::new(Rule::delinearize_op.id(), parse_delinearize, print_delinearize);
pub(crate) const LINEARIZE: Syntax = Syntax::new(Rule::linearize_op.id(), parse_linearize, print_linearize);

fn parse_delinearize(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let index = parser.parse_operand()?;
    parser.resolve_operand(index, Type::index(), state)?;
    parse_basis(parser, state)?;
    state.add_result_types(parser.parse_types()?.iter().copied());
    Ok(())
}

fn print_delinearize(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<AffineDelinearizeIndexOp>()?;
    ensure!(op, !op.results().is_empty(), "has no custom form without results");
    emit!(printer, " ", view.linear_index(), " into ");
    print_basis(printer, op, view.static_basis(), view.dynamic_basis());
    Ok(())
}

fn parse_linearize(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.eat(Rule::disjoint) {
        state.set("disjoint", Attribute::unit());
    }
    let indices = parser.parse_operands()?;
    parser.resolve_operands_as(&indices, Type::index(), state)?;
    parse_basis(parser, state)?;
    state.set_operand_segments(&[indices.len(), state.operands().len() - indices.len()]);
    let ty = parser.parse_type()?;
    state.add_result_type(ty);
    if ty.is_index() { Ok(()) } else { Err(parser.emit_error(format_args!("expected 'index', found '{ty}'"))) }
}

fn print_linearize(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<AffineLinearizeIndexOp>()?;
    emit!(printer, if view.disjoint() { " disjoint [" } else { " [" }, view.multi_index(), "] by ");
    print_basis(printer, op, view.static_basis(), view.dynamic_basis());
    Ok(())
}

/// Reads `(4, %n) {attributes}`.
fn parse_basis(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let mut sizes = SmallVec::<[i64; 8]>::new();
    while !parser.at(Rule::attr_dict) {
        sizes.push(if parser.at(Rule::integer) {
            parser.parse_integer()?
        } else {
            let size = parser.parse_operand()?;
            parser.resolve_operand(size, Type::index(), state)?;
            DYNAMIC
        });
    }
    state.set("static_basis", Attribute::i64_array(&sizes));
    parser.parse_attributes(state)
}

/// Prints `(4, %n) {attributes} : types`.
fn print_basis(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, sizes: &[i64], values: ValueRange<'_>) {
    print_list(printer, basis(sizes, values), |printer, size| match size {
        Size::Static(size) => printer.print_integer(size),
        Size::Dynamic(size) => printer.print_operand(size),
    });
    printer.print_attributes(
        op,
        if op.is::<AffineLinearizeIndexOp>() { &["static_basis", "disjoint"] } else { &["static_basis"] },
    );
    printer.write_str(" : ");
    printer.print_types_of(op.results());
}
