//! The grammar, and the forms that are written by hand.

use mlirs_core::constraints::{AffineMapAttr, Kind};
use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::Enumeration;
use mlirs_core::{
    Attribute, Diagnostic, Op, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, Result, Syntax,
    Type, emit,
};

use super::ops::products::outer_product_type;
use super::ops::transfers::{BoolArrayAttr, RANKED_STORAGE, mask_type, minor_identity};
use super::{
    CombiningKind, ContractionOp, IteratorType, MaskOp, OuterProductOp, TransferReadOp, TransferWriteOp, YieldOp,
};
use crate::shared::shaped::shape_of;

mlirs_core::grammar!("vector/vector.pest");

pub(super) const CONTRACT: Syntax = Syntax::new(Rule::contract.id(), parse_contraction, print_contraction);
pub(super) const OUTER_PRODUCT: Syntax =
    Syntax::new(Rule::outer_product.id(), parse_outer_product, print_outer_product);
pub(super) const MASKED: Syntax = Syntax::new(Rule::masked.id(), parse_mask, print_mask).unless(needs_generic_form);
pub(super) const TRANSFER_READ: Syntax = Syntax::new(Rule::transfer_read.id(), parse_transfer, print_transfer);
pub(super) const TRANSFER_WRITE: Syntax = Syntax::new(Rule::transfer_write.id(), parse_transfer, print_transfer);

const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";
const ITERATORS: &str = "iterator_types";

/// An array of iterator types, some of which may be given by their names.
pub(super) fn named_iterators(list: &Attribute) -> Option<Attribute> {
    let iterator = |each: &Attribute| each.downcast().copied().or_else(|| IteratorType::from_name(each.as_bytes()?));
    let all: Option<Vec<_>> = list.as_array()?.iter().map(|each| iterator(each).map(Attribute::from)).collect();
    all.map(Attribute::array)
}

fn parse_contraction(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let traits = parser.parse_attribute()?;
    let iterators = traits.get(ITERATORS).and_then(named_iterators).ok_or_else(|| {
        parser.emit_error(format_args!("expected a dictionary whose {ITERATORS} are \"parallel\" or \"reduction\""))
    })?;
    for entry in traits.as_dictionary().unwrap_or_default() {
        state.set_attribute(entry.name(), if entry.name() == ITERATORS { &iterators } else { entry.value() }.clone());
    }
    let (factors, acc) = ([parser.parse_operand()?, parser.parse_operand()?], parser.parse_operand()?);
    parser.parse_attributes(state)?;
    let (types, result) = (parser.parse_types()?, parser.parse_type()?);
    state.add_result_type(result);
    parser.resolve_operands(&factors, &types, state)?;
    parser.resolve_operand(acc, result, state)
}

fn print_contraction(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let contraction: ContractionOp<'_> = op.try_cast()?;
    let iterators = contraction.iterator_types().iter().filter_map(Attribute::downcast::<IteratorType>);
    let traits = [
        NamedAttribute::new("indexing_maps", Attribute::array(contraction.indexing_maps().to_vec())),
        NamedAttribute::new(
            ITERATORS,
            Attribute::array(iterators.map(|it| Attribute::string(it.to_string())).collect()),
        ),
        NamedAttribute::new("kind", contraction.kind().into()),
    ];
    printer.print_dictionary(&mut traits.iter());
    emit!(printer, " ", op.operands());
    printer.print_attributes(op, &["indexing_maps", ITERATORS, "kind"]);
    emit!(printer, " : ", contraction.lhs().ty(), ", ", contraction.rhs().ty(), " into ", contraction.result().ty());
    Ok(())
}

fn parse_outer_product(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let factors = [parser.parse_operand()?, parser.parse_operand()?];
    let acc = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    parser.parse_attributes(state)?;
    let (lhs, rhs) = (parser.parse_type()?, parser.parse_type()?);
    let result = outer_product_type(lhs, rhs)?;
    state.add_result_type(result);
    parser.resolve_operands(&factors, &[lhs, rhs], state)?;
    parser.resolve_operands_as(acc.as_slice(), result, state)
}

fn print_outer_product(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let product: OuterProductOp<'_> = op.try_cast()?;
    let (lhs, rhs) = (product.lhs().ty(), product.rhs().ty());
    if outer_product_type(lhs, rhs)? != product.result().ty() {
        return Err(Diagnostic::error("its result is not scalable where its operands are"));
    }
    emit!(printer, " ", op.operands());
    let says_kind = product.acc().is_some() || product.kind() != CombiningKind::Add;
    printer.print_dictionary(&mut op.attributes().into_iter().filter(|each| says_kind || each.name() != "kind"));
    emit!(printer, " : ", lhs, ", ", rhs);
    Ok(())
}

fn parse_mask(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let mask = parser.parse_operand()?;
    let passthru = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    parser.parse_region(state, &[])?;
    let last = parser.last_block_of(state).and_then(|block| block.last_op());
    if !last.is_some_and(|last| last.is::<YieldOp>()) {
        let only = last.filter(|last| last.previous_op().is_none());
        let results = only.map_or(Vec::new(), |only| only.results().ids());
        parser.build_operation(state, YieldOp::build(&results))?;
    }
    parser.parse_attributes(state)?;
    let (mask_type, results) = (parser.parse_type()?, parser.parse_types()?);
    state.add_result_types(results.iter().copied());
    parser.resolve_operand(mask, mask_type, state)?;
    let Some(passthru) = passthru else { return Ok(()) };
    let ty = results.first().ok_or_else(|| Diagnostic::error("expects a result if passthru operand is provided"))?;
    parser.resolve_operand(passthru, *ty, state)
}

/// Whether the custom form of a mask would lose attributes of its terminator, or the type of its `passthru`.
fn needs_generic_form(op: OpRef<'_>) -> bool {
    let is_noted = op.region_at(0).ops().skip(1).any(|end| !end.attributes().as_slice().is_empty());
    is_noted || op.operands().get(1).is_some_and(|passthru| op.results().types().next() != Some(passthru.ty()))
}

fn print_mask(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let mask: MaskOp<'_> = op.try_cast()?;
    emit!(printer, " ", op.operands(), " { ");
    mask.body().ops().take(1).for_each(|first| printer.print_inline_operation(first));
    printer.write_str(" }");
    printer.print_attributes(op, &[]);
    emit!(printer, " : ", mask.mask().ty());
    printer.print_arrow_types(&Vec::from_iter(op.results().types()));
    Ok(())
}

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
