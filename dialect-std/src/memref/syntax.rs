//! The custom forms that only memref ops have.

use mlirs_core::{
    Attribute, Enumeration, OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation, OperationState, RegionStyle, Result,
    Syntax, Type, UnresolvedOperand, emit,
};

use super::ops::dma::DmaOperands;
use super::{AllocaScopeReturnOp, AssumeAlignmentOp, AtomicRMWOp, GetGlobalOp, GlobalOp, PrefetchOp, TransposeOp};
use crate::arith::AtomicRMWKind;
use crate::shared::shaped::index_list::IndexListRules;
use crate::shared::shaped::kinds::{AnyMemRef, Kind, RankedMemRef};
use crate::shared::shaped::slices::{SLICE_ATTRIBUTES, parse_slice_lists, print_slice_lists, resolve_slice_lists};
use crate::shared::shaped::syntax::{Indexed, print_conversion_tail, print_indexed, print_tail};

mlirs_core::grammar!("memref/memref.pest");

pub(super) const ALLOC: Syntax = Syntax::new(Rule::alloc.id(), parse_alloc, print_alloc);
pub(super) const REALLOC: Syntax = Syntax::new(Rule::realloc.id(), parse_realloc, print_realloc);
pub(super) const ALLOCA_SCOPE: Syntax = Syntax::new(Rule::alloca_scope.id(), parse_alloca_scope, print_alloca_scope);
pub(super) const COPY: Syntax = Syntax::new(Rule::copy.id(), parse_copy, print_copy);
pub(super) const STORE: Syntax = Syntax::new(Rule::store.id(), parse_store, print_store);
pub(super) const PREFETCH: Syntax = Syntax::new(Rule::prefetch.id(), parse_prefetch, print_prefetch);
pub(super) const ATOMIC_RMW: Syntax = Syntax::new(Rule::atomic_rmw.id(), parse_atomic_rmw, print_atomic_rmw);
pub(super) const GENERIC_ATOMIC_RMW: Syntax =
    Syntax::new(Rule::generic_atomic_rmw.id(), parse_generic_atomic_rmw, print_generic_atomic_rmw);
pub(super) const DMA_START: Syntax = Syntax::new(Rule::dma_start.id(), parse_dma_start, print_dma_start);
pub(super) const DMA_WAIT: Syntax = Syntax::new(Rule::dma_wait.id(), parse_dma_wait, print_dma_wait);
pub(super) const GLOBAL: Syntax = Syntax::new(Rule::global.id(), parse_global, print_global);
pub(super) const GET_GLOBAL: Syntax = Syntax::new(Rule::get_global.id(), parse_get_global, print_get_global);
pub(super) const ASSUME_ALIGNMENT: Syntax =
    Syntax::new(Rule::assume_alignment.id(), parse_assume_alignment, print_assume_alignment);
pub(super) const DISTINCT_OBJECTS: Syntax =
    Syntax::new(Rule::distinct_objects.id(), parse_distinct_objects, print_distinct_objects);
pub(super) const REINTERPRET_CAST: Syntax =
    Syntax::new(Rule::reinterpret_cast.id(), parse_reinterpret_cast, print_reinterpret_cast);
pub(super) const METADATA: Syntax = Syntax::new(Rule::metadata.id(), parse_metadata, print_metadata);
pub(super) const TRANSPOSE: Syntax = Syntax::new(Rule::transpose.id(), parse_transpose, print_transpose);
pub(super) const VIEW: Syntax = Syntax::new(Rule::view.id(), parse_view, print_view);

const INDEX_LIST: IndexListRules = IndexListRules::new(Rule::index_list.id(), Rule::operand.id(), Rule::integer.id());

/// Reads what ends in `: ty to ty`, and makes `source` the first operand.
fn parse_from_to<K: Kind>(
    parser: &mut dyn OpAsmParser,
    source: UnresolvedOperand,
    state: &mut OperationState,
) -> Result<()> {
    parser.parse_attributes(state)?;
    let ty = K::parse(parser)?;
    state.add_result_type(RankedMemRef::parse(parser)?);
    parser.resolve_operand(source, ty, state)
}

fn parse_alloc(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (sizes, symbols) = (parser.parse_operands()?, parser.parse_operands()?);
    parser.parse_attributes(state)?;
    state.add_result_type(RankedMemRef::parse(parser)?);
    state.set_operand_segments(&[sizes.len(), symbols.len()]);
    parser.resolve_operands_as(&sizes, Type::index(), state)?;
    parser.resolve_operands_as(&symbols, Type::index(), state)
}

fn print_alloc(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, "(", op.operand_group(0), ")");
    if !op.operand_group(1).is_empty() {
        emit!(printer, "[", op.operand_group(1), "]");
    }
    print_tail(printer, op, &[], op.result_at(0).ty());
    Ok(())
}

fn parse_realloc(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let source = parser.parse_operand()?;
    let size = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    parse_from_to::<RankedMemRef>(parser, source, state)?;
    parser.resolve_operands_as(size.as_slice(), Type::index(), state)
}

fn print_realloc(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    if op.operands().len() > 1 {
        emit!(printer, "(", op.operand_group(1), ")");
    }
    print_conversion_tail(printer, op, &[], " to ");
    Ok(())
}

fn parse_alloca_scope(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.add_result_types(parser.parse_types()?.iter().copied());
    parser.parse_region(state, &[])?;
    parser.ensure_terminator(state, AllocaScopeReturnOp::build(&[]));
    parser.parse_attributes(state)
}

fn print_alloca_scope(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str("  ");
    if !op.results().is_empty() {
        printer.write_str("-> (");
        printer.print_types_of(op.results());
        printer.write_str(") ");
    }
    printer.print_region(op.region_at(0), RegionStyle::BODY.terminator(!op.results().is_empty()));
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_copy(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = [parser.parse_operand()?, parser.parse_operand()?];
    parser.parse_attributes(state)?;
    let types = [AnyMemRef::parse(parser)?, AnyMemRef::parse(parser)?];
    parser.resolve_operands(&operands, &types, state)
}

fn print_copy(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands());
    print_tail(printer, op, &[], op.operand(0).ty());
    emit!(printer, " to ", op.operand(1).ty());
    Ok(())
}

fn parse_store(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (value, element) = (parser.parse_operand()?, Indexed::parse(parser)?);
    parser.parse_attributes(state)?;
    let ty = RankedMemRef::parse(parser)?;
    parser.resolve_operand(value, ty.element_type(), state)?;
    element.resolve(parser, ty, state)
}

fn print_store(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_indexed(printer, ", ", op.operands().slice(1..));
    print_tail(printer, op, &[], op.operand(1).ty());
    Ok(())
}

fn parse_prefetch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let element = Indexed::parse(parser)?;
    state.set("isWrite", Attribute::bool(parser.eat(Rule::write)));
    parser.enter(Rule::bare_attribute)?;
    state.set("localityHint", parser.parse_attribute_of_type(Type::i32())?);
    state.set("isDataCache", Attribute::bool(parser.eat(Rule::data)));
    parser.parse_attributes(state)?;
    let ty = RankedMemRef::parse(parser)?;
    element.resolve(parser, ty, state)
}

fn print_prefetch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let prefetch: PrefetchOp<'_> = op.try_cast()?;
    print_indexed(printer, " ", op.operands());
    let access = if prefetch.is_write() { "write" } else { "read" };
    let cache = if prefetch.is_data_cache() { "data" } else { "instr" };
    write!(printer, ", {access}, locality<{}>, {cache}", prefetch.locality_hint());
    print_tail(printer, op, &["isWrite", "localityHint", "isDataCache"], prefetch.memref().ty());
    Ok(())
}

fn parse_atomic_rmw(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("kind", parser.parse_stripped_attribute(AtomicRMWKind::DEFINITION)?);
    let (value, element) = (parser.parse_operand()?, Indexed::parse(parser)?);
    parser.parse_attributes(state)?;
    let (value_type, ty) = (parser.parse_type()?, RankedMemRef::parse(parser)?);
    state.add_result_type(parser.parse_type()?);
    parser.resolve_operand(value, value_type, state)?;
    element.resolve(parser, ty, state)
}

fn print_atomic_rmw(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    write!(printer, " {}", op.try_cast::<AtomicRMWOp<'_>>()?.kind());
    emit!(printer, " ", op.operand(0));
    print_indexed(printer, ", ", op.operands().slice(1..));
    printer.print_attributes(op, &["kind"]);
    printer.write_str(" : ");
    printer.print_functional_type(op.operands().slice(..2), op.results());
    Ok(())
}

fn parse_generic_atomic_rmw(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (element, ty) = (Indexed::parse(parser)?, RankedMemRef::parse(parser)?);
    element.resolve(parser, ty, state)?;
    state.add_result_type(ty.element_type());
    parser.parse_region(state, &[])?;
    parser.parse_attributes(state)
}

fn print_generic_atomic_rmw(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_indexed(printer, " ", op.operands());
    emit!(printer, " : ", op.operand(0).ty(), " ");
    printer.print_region(op.region_at(0), RegionStyle::WHOLE);
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_dma_start(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (source, destination) = (Indexed::parse(parser)?, Indexed::parse(parser)?);
    let (num_elements, tag) = (parser.parse_operand()?, Indexed::parse(parser)?);
    let mut stride = Operands::default();
    while parser.at(Rule::operand) {
        stride.push(parser.parse_operand()?);
    }
    parser.parse_attributes(state)?;
    let types = [parser.parse_type()?, parser.parse_type()?, parser.parse_type()?];
    source.resolve(parser, types[0], state)?;
    destination.resolve(parser, types[1], state)?;
    parser.resolve_operand(num_elements, Type::index(), state)?;
    tag.resolve(parser, types[2], state)?;
    parser.resolve_operands_as(&stride, Type::index(), state)
}

fn print_dma_start(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let DmaOperands { source, destination, num_elements, tag, stride } = DmaOperands::of(op)?;
    print_indexed(printer, " ", source);
    print_indexed(printer, ", ", destination);
    emit!(printer, ", ", num_elements);
    print_indexed(printer, ", ", tag);
    if !stride.is_empty() {
        emit!(printer, ", ", stride);
    }
    printer.print_attributes(op, &[]);
    printer.write_str(" : ");
    printer.print_types(&[source, destination, tag].map(|indexed| indexed.at(0).ty()));
    Ok(())
}

fn parse_dma_wait(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (tag, num_elements) = (Indexed::parse(parser)?, parser.parse_operand()?);
    parser.parse_attributes(state)?;
    let ty = RankedMemRef::parse(parser)?;
    tag.resolve(parser, ty, state)?;
    parser.resolve_operand(num_elements, Type::index(), state)
}

fn print_dma_wait(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let last = op.operands().len() - 1;
    print_indexed(printer, " ", op.operands().slice(..last));
    emit!(printer, ", ", op.operand(last));
    print_tail(printer, op, &[], op.operand(0).ty());
    Ok(())
}

fn parse_global(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.at(Rule::string) {
        state.set("sym_visibility", Attribute::string(parser.parse_string()?));
    }
    if parser.eat(Rule::constant) {
        state.set("constant", Attribute::unit());
    }
    state.set("sym_name", Attribute::string(parser.parse_symbol_name()?));
    let ty = parser.parse_type()?;
    if !(ty.is_memref() && ty.has_static_shape()) {
        return Err(parser.emit_error(format_args!("type should be static shaped memref, but got '{ty}'")));
    }
    state.set("type", ty);
    if parser.eat(Rule::uninitialized) {
        state.set("initial_value", Attribute::unit());
    } else if parser.at(Rule::bare_attribute) {
        let value = parser.parse_attribute_of_type(Type::tensor_with(ty.shape(), ty.element_type(), None))?;
        if !value.is_elements() {
            return Err(parser.emit_error("initial value should be a unit or elements attribute"));
        }
        state.set("initial_value", value);
    }
    parser.parse_attributes(state)
}

fn print_global(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let global: GlobalOp<'_> = op.try_cast()?;
    if let Some(visibility) = global.sym_visibility() {
        printer.write_str(" ");
        printer.print_string(visibility);
    }
    emit!(printer, if global.constant().is_some() { " constant " } else { " " });
    printer.print_symbol_name(global.sym_name());
    emit!(printer, " : ", global.ty());
    match global.initial_value() {
        Some(value) if value.is_unit() => printer.write_str(" = uninitialized"),
        Some(value) => {
            printer.write_str(" = ");
            printer.print_attribute_without_type(value);
        }
        None => {}
    }
    printer.print_attributes(op, &["sym_visibility", "constant", "sym_name", "type", "initial_value"]);
    Ok(())
}

fn parse_get_global(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("name", Attribute::symbol_ref(parser.parse_symbol_name()?));
    state.add_result_type(RankedMemRef::parse(parser)?);
    parser.parse_attributes(state)
}

fn print_get_global(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.try_cast::<GetGlobalOp<'_>>()?.global(), " : ");
    printer.print_types_of(op.results());
    printer.print_attributes(op, &["name"]);
    Ok(())
}

fn parse_assume_alignment(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let memref = parser.parse_operand()?;
    state.set("alignment", parser.parse_attribute_of_type(Type::i32())?);
    parser.parse_attributes(state)?;
    let ty = RankedMemRef::parse(parser)?;
    state.add_result_type(ty);
    parser.resolve_operand(memref, ty, state)
}

fn print_assume_alignment(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands(), ", ");
    printer.print_integer(op.try_cast::<AssumeAlignmentOp<'_>>()?.alignment().into());
    print_tail(printer, op, &["alignment"], op.operand(0).ty());
    Ok(())
}

fn parse_distinct_objects(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    let types = parser.parse_types()?;
    state.add_result_types(types.iter().copied());
    parser.resolve_operands(&operands, &types, state)
}

fn print_distinct_objects(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands());
    printer.print_attributes(op, &[]);
    printer.write_str(" : ");
    printer.print_types_of(op.operands());
    Ok(())
}

fn parse_reinterpret_cast(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (source, lists) = (parser.parse_operand()?, parse_slice_lists(parser, INDEX_LIST, state)?);
    parse_from_to::<AnyMemRef>(parser, source, state)?;
    resolve_slice_lists(parser, &lists, state)
}

fn print_reinterpret_cast(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_slice_lists(printer, op, [" to offset: ", ", sizes: ", ", strides: "])?;
    print_conversion_tail(printer, op, &SLICE_ATTRIBUTES, " to ");
    Ok(())
}

fn parse_metadata(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (source, ty) = (parser.parse_operand()?, AnyMemRef::parse(parser)?);
    state.add_result_types(parser.parse_types()?.iter().copied());
    parser.parse_attributes(state)?;
    parser.resolve_operand(source, ty, state)
}

fn print_metadata(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands(), " : ");
    printer.print_types_of(op.operands());
    printer.write_str(" -> ");
    printer.print_types_of(op.results());
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_transpose(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let source = parser.parse_operand()?;
    state.set("permutation", parser.parse_bare_affine_map()?);
    parse_from_to::<RankedMemRef>(parser, source, state)
}

fn print_transpose(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    write!(printer, " {}", op.try_cast::<TransposeOp<'_>>()?.permutation());
    print_conversion_tail(printer, op, &["permutation"], " to ");
    Ok(())
}

fn parse_view(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (source, shift, sizes) = (parser.parse_operand()?, parser.parse_operand()?, parser.parse_operands()?);
    parse_from_to::<RankedMemRef>(parser, source, state)?;
    parser.resolve_operand(shift, Type::index(), state)?;
    parser.resolve_operands_as(&sizes, Type::index(), state)
}

fn print_view(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_indexed(printer, " ", op.operands().slice(..2));
    emit!(printer, "[", op.operands().slice(2..), "]");
    print_conversion_tail(printer, op, &[], " to ");
    Ok(())
}
