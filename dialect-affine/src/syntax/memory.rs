//! The ops that hold `%buffer[subscripts]`.

use mlirs_core::constraints::MEMREF;
use mlirs_core::{
    Attribute, OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation, OperationState, Result, Syntax, Type,
    UnresolvedOperand, emit, ensure,
};
use smallvec::SmallVec;

use super::Rule;
use crate::ops::dma::{MapName, START_MAPS, WAIT_MAPS, split};
use crate::{AffineAccess, AffineDmaStartOp, AffinePrefetchOp};

pub(crate) const LOAD: Syntax = Syntax::new(Rule::load_op.id(), parse_load, |printer, op| print_access(printer, op, 0));
pub(crate) const STORE: Syntax = Syntax::new(Rule::store_op.id(), parse_store, print_store);
pub(crate) const VECTOR_LOAD: Syntax = Syntax::new(Rule::vector_load_op.id(), parse_load, print_vector_load);
pub(crate) const VECTOR_STORE: Syntax = Syntax::new(Rule::vector_store_op.id(), parse_store, print_vector_store);
pub(crate) const PREFETCH: Syntax = Syntax::new(Rule::prefetch_op.id(), parse_prefetch, print_prefetch);
pub(crate) const DMA_START: Syntax = Syntax::new(
    Rule::dma_start_op.id(),
    |parser, state| parse_dma(parser, state, &START_MAPS),
    |printer, op| print_dma(printer, op, START_MAPS),
);
pub(crate) const DMA_WAIT: Syntax = Syntax::new(
    Rule::dma_wait_op.id(),
    |parser, state| parse_dma(parser, state, &WAIT_MAPS),
    |printer, op| print_dma(printer, op, WAIT_MAPS),
);

/// `%buffer[subscripts]`, before the type of the buffer is known.
struct UnresolvedAccess {
    memref: UnresolvedOperand,
    indices: Operands,
}

impl UnresolvedAccess {
    /// Sets the attribute called `name` to the map of the subscripts.
    #[inline]
    fn parse(parser: &mut dyn OpAsmParser, state: &mut OperationState, name: &str) -> Result<Self> {
        let memref = parser.parse_operand()?;
        let (map, indices) = parser.parse_affine_map()?;
        state.set(name, map);
        Ok(Self { memref, indices })
    }

    #[inline]
    fn resolve(&self, parser: &mut dyn OpAsmParser, state: &mut OperationState, ty: Type) -> Result<()> {
        parser.resolve_operand(self.memref, ty, state)?;
        parser.resolve_operands_as(&self.indices, Type::index(), state)
    }
}

fn parse_load(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let access = UnresolvedAccess::parse(parser, state, "map")?;
    let (memref, value) = parse_attributes_and_types(parser, state)?;
    state.add_result_type(value);
    access.resolve(parser, state, memref)
}

fn parse_store(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let stored = parser.parse_operand()?;
    let access = UnresolvedAccess::parse(parser, state, "map")?;
    let (memref, value) = parse_attributes_and_types(parser, state)?;
    parser.resolve_operand(stored, value, state)?;
    access.resolve(parser, state, memref)
}

/// Returns the type of the memref, and that of the vector if one follows or else that of an element.
#[inline]
fn parse_attributes_and_types(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<(Type, Type)> {
    parser.parse_attributes(state)?;
    let memref = parser.parse_type()?;
    if !MEMREF.accepts(memref) {
        return Err(parser.emit_error(format_args!("expected a ranked memref type, found '{memref}'")));
    }
    if !parser.at(Rule::ty) {
        return Ok((memref, memref.element_type()));
    }
    match parser.parse_type()? {
        vector if vector.is_vector() => Ok((memref, vector)),
        other => Err(parser.emit_error(format_args!("expected a vector type, found '{other}'"))),
    }
}

/// Prints ` %buffer[subscripts] {attributes} : type`, where the buffer is operand number `position`.
#[inline]
fn print_access(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, position: usize) -> Result<()> {
    let access = AffineAccess::at(op, position)?;
    print_subscripted(printer, access);
    printer.print_attributes(op, &["map"]);
    emit!(printer, " : ", access.memref.ty());
    Ok(())
}

#[inline]
fn print_subscripted(printer: &mut dyn OpAsmPrinter, access: AffineAccess<'_>) {
    emit!(printer, " ", access.memref, "[");
    printer.print_affine_map(access.map, access.indices);
    printer.write_str("]");
}

fn print_store(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands().slice(..1), ",");
    print_access(printer, op, 1)
}

fn print_vector_load(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_access(printer, op, 0)?;
    printer.write_str(", ");
    printer.print_types_of(op.results());
    Ok(())
}

fn print_vector_store(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_store(printer, op)?;
    printer.write_str(", ");
    printer.print_types_of(op.operands().slice(..1));
    Ok(())
}

fn parse_prefetch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let access = UnresolvedAccess::parse(parser, state, "map")?;
    state.set("isWrite", Attribute::bool(parser.at(Rule::write)));
    parser.enter(Rule::locality)?;
    state.set("localityHint", parser.parse_attribute_of_type(Type::i32())?);
    state.set("isDataCache", Attribute::bool(parser.at(Rule::data)));
    let (memref, _) = parse_attributes_and_types(parser, state)?;
    access.resolve(parser, state, memref)
}

fn print_prefetch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<AffinePrefetchOp>()?;
    print_subscripted(printer, AffineAccess::at(op, 0)?);
    let (purpose, cache) =
        (if view.is_write() { "write" } else { "read" }, if view.is_data_cache() { "data" } else { "instr" });
    emit!(printer, ", ", purpose, ", locality<", i64::from(view.locality_hint()), ">, ", cache);
    printer.print_attributes(op, &["map", "isWrite", "localityHint", "isDataCache"]);
    emit!(printer, " : ", view.memref().ty());
    Ok(())
}

fn parse_dma(parser: &mut dyn OpAsmParser, state: &mut OperationState, maps: &[MapName]) -> Result<()> {
    let accesses: SmallVec<[_; 3]> =
        maps.iter().map(|(name, _)| UnresolvedAccess::parse(parser, state, name)).collect::<Result<_>>()?;
    let mut counts = Operands::default();
    while parser.at(Rule::operand) {
        counts.push(parser.parse_operand()?);
    }
    for access in accesses {
        let ty = parser.parse_type()?;
        access.resolve(parser, state, ty)?;
    }
    parser.resolve_operands_as(&counts, Type::index(), state)
}

fn print_dma<const N: usize>(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, maps: [MapName; N]) -> Result<()> {
    let (accesses, counts) = split(op, maps)?;
    let has_plain_counts = counts.types().all(Type::is_index) && (counts.len() == 1 || op.is::<AffineDmaStartOp>());
    let is_plain = op.attributes().as_slice().len() == N && has_plain_counts;
    ensure!(op, is_plain, "has attributes or operands that its custom form cannot hold");
    for access in accesses {
        print_subscripted(printer, access);
        printer.write_str(",");
    }
    emit!(printer, " ", counts, " : ");
    printer.print_types(&accesses.map(|access| access.memref.ty()));
    Ok(())
}
