//! The grammar, and the form of the transfers, which is written by hand.

use mlirs_core::constraints::{AffineMapAttr, Kind};
use mlirs_core::{
    Attribute, Diagnostic, Op, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type, emit,
};

use super::ops::transfers::{BoolArrayAttr, RANKED_STORAGE, mask_type, minor_identity};
use super::{TransferReadOp, TransferWriteOp};
use crate::shared::shaped::shape_of;

mlirs_core::grammar!("vector/vector.pest");

pub(super) const TRANSFER_READ: Syntax = Syntax::new(Rule::transfer_read.id(), parse_transfer, print_transfer);
pub(super) const TRANSFER_WRITE: Syntax = Syntax::new(Rule::transfer_write.id(), parse_transfer, print_transfer);

const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

/// Only a write has a value before its base, and only a read has a padding after it.
fn parse_transfer(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let is_write = state.definition() == TransferWriteOp::DEFINITION;
    let value = is_write.then(|| parser.parse_operand()).transpose()?;
    let (base, indices) = (parser.parse_operand()?, parser.parse_operands()?);
    let padding = (!is_write).then(|| parser.parse_operand()).transpose()?;
    let mask = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    parser.parse_attributes(state)?;

    let (from, to) = (parser.parse_type()?, parser.parse_type()?);
    let (base_type, vector) = if is_write { (to, from) } else { (from, to) };
    if !RANKED_STORAGE.accepts(base_type) {
        return Err(parser.emit_error(format_args!("expected a ranked memref or tensor type, found '{base_type}'")));
    }
    Kind::Vector.check(vector)?;
    add_implied_attributes(base_type, vector, state).map_err(|error| parser.emit_error(error.message()))?;
    state.add_result_types((!is_write || to.is_tensor()).then_some(to));

    let masks = mask.iter().len();
    state.set_operand_segments(&if is_write { [1, 1, indices.len(), masks] } else { [1, indices.len(), 1, masks] });
    parser.resolve_operands_as(value.as_slice(), vector, state)?;
    parser.resolve_operand(base, base_type, state)?;
    parser.resolve_operands_as(&indices, Type::index(), state)?;
    parser.resolve_operands_as(padding.as_slice(), base_type.element_type(), state)?;
    let Some(mask) = mask else { return Ok(()) };
    parser.resolve_operand(mask, implied_mask_type(base_type, vector, state)?, state)
}

/// A transfer runs along the last dimensions of its base and may leave its bounds, unless it says otherwise.
fn add_implied_attributes(base: Type, vector: Type, state: &mut OperationState) -> Result<()> {
    if state.attributes().get(MAP).is_none() {
        let count = shape_of(vector)
            .len()
            .saturating_sub(base.element_type().as_vector().map_or(0, |inner| inner.shape().len()));
        let map = minor_identity(shape_of(base).len(), count).ok_or_else(|| {
            Diagnostic::error(format_args!("expected a {MAP}, since '{vector}' has more dimensions than '{base}'"))
        })?;
        state.set(MAP, map);
    }
    if state.attributes().get(IN_BOUNDS).is_none() {
        let count = state.attributes().require::<AffineMapAttr>(MAP)?.num_results();
        state.set(IN_BOUNDS, Attribute::array(vec![Attribute::bool(false); count]));
    }
    Ok(())
}

fn implied_mask_type(base: Type, vector: Type, state: &OperationState) -> Result<Type> {
    if base.element_type().is_vector() {
        return Err(Diagnostic::error("does not support masks with vector element type"));
    }
    let map = state.attributes().require::<AffineMapAttr>(MAP)?;
    if vector.rank() != Some(map.num_results()) {
        return Err(Diagnostic::error(format_args!("expected a {MAP} with a result for each dimension of '{vector}'")));
    }
    Ok(mask_type(vector, map))
}

fn print_transfer(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let (mask, from, to) = if let Some(write) = op.cast::<TransferWriteOp<'_>>() {
        emit!(printer, " ", write.value(), ", ", write.base(), "[", write.indices(), "]");
        (write.mask(), write.value(), write.base())
    } else {
        let read: TransferReadOp<'_> = op.try_cast()?;
        emit!(printer, " ", read.base(), "[", read.indices(), "], ", read.padding());
        (read.mask(), read.base(), read.result())
    };
    if let Some(mask) = mask {
        emit!(printer, ", ", mask);
    }
    let (map, flags) =
        (op.attributes().require::<AffineMapAttr>(MAP)?, op.attributes().require::<BoolArrayAttr>(IN_BOUNDS)?);
    let implied = [
        if minor_identity(map.num_dims(), map.num_results()).as_ref() == Some(map) { MAP } else { "" },
        if flags.iter().all(|flag| flag.as_bool() == Some(false)) { IN_BOUNDS } else { "" },
    ];
    printer.print_attributes(op, &implied);
    emit!(printer, " : ", from.ty(), ", ", to.ty());
    Ok(())
}
