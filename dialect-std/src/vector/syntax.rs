//! The custom forms that only vector ops have.

use mlirs_core::constraints::AffineMapAttr;
use mlirs_core::{
    Attribute, Diagnostic, Enumeration, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax,
    Type, UnresolvedOperand, ValueRange, emit,
};

use super::ops::transfers::{BoolArrayAttr, mask_type, minor_identity};
use super::{
    CombiningKind, ConstantMaskOp, ExtractOp, InsertOp, PrintOp, PrintPunctuation, ReductionOp, TransferReadOp,
    TransferWriteOp,
};
use crate::arith::FastMathFlags;
use crate::shared::shaped::index_list::{IndexListRules, print_index_list};
use crate::shared::shaped::kinds::{AnyVector, Kind, RankedMemRef, RankedMemRefOrTensor};
use crate::shared::shaped::shape_of;
use crate::shared::shaped::syntax::{
    Indexed, print_conversion_tail, print_indexed, print_operands_and_result, print_tail,
};

mlirs_core::grammar!("vector/vector.pest");

pub(super) const CONSTANT_MASK: Syntax =
    Syntax::new(Rule::constant_mask.id(), parse_constant_mask, print_constant_mask);
pub(super) const CREATE_MASK: Syntax =
    Syntax::new(Rule::create_mask.id(), parse_create_mask, print_operands_and_result);
pub(super) const LOAD: Syntax = Syntax::new(Rule::load.id(), parse_load, print_load);
pub(super) const STORE: Syntax = Syntax::new(Rule::store.id(), parse_store, print_store);
pub(super) const TRANSFER_READ: Syntax = Syntax::new(Rule::transfer_read.id(), parse_read, print_read);
pub(super) const TRANSFER_WRITE: Syntax = Syntax::new(Rule::transfer_write.id(), parse_write, print_write);
pub(super) const PRINT: Syntax = Syntax::new(Rule::print.id(), parse_print, print_print);
pub(super) const EXTRACT: Syntax = Syntax::new(Rule::extract.id(), parse_extract, print_extract);
pub(super) const INSERT: Syntax = Syntax::new(Rule::insert.id(), parse_insert, print_insert);
pub(super) const FMA: Syntax = Syntax::new(Rule::fma.id(), parse_fma, print_operands_and_result);
pub(super) const REDUCTION: Syntax = Syntax::new(Rule::reduction.id(), parse_reduction, print_reduction);

pub(super) const POSITION: &str = "static_position";
const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

const INDEX_LIST: IndexListRules = IndexListRules::new(Rule::index_list.id(), Rule::operand.id(), Rule::integer.id());
const NUMBERS: IndexListRules = IndexListRules::new(Rule::numbers.id(), Rule::operand.id(), Rule::integer.id());

fn parse_optional_operand(parser: &mut dyn OpAsmParser) -> Result<Option<UnresolvedOperand>> {
    parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()
}

/// `text`, then the attribute `name` without the name of its kind.
fn print_case(printer: &mut dyn OpAsmPrinter, text: &str, op: OpRef<'_>, name: &str) {
    if let Some(case) = op.attribute(name) {
        printer.write_str(text);
        printer.print_stripped_attribute(case);
    }
}

fn parse_constant_mask(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    NUMBERS.parse(parser, "mask_dim_sizes", state)?;
    parser.parse_attributes(state)?;
    state.add_result_type(parser.parse_type()?);
    Ok(())
}

fn print_constant_mask(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_index_list(printer, " [", op.try_cast::<ConstantMaskOp<'_>>()?.sizes(), op.operands(), "]");
    print_tail(printer, op, &["mask_dim_sizes"], op.result_at(0).ty());
    Ok(())
}

fn parse_create_mask(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let sizes = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    state.add_result_type(parser.parse_type()?);
    parser.resolve_operands_as(&sizes, Type::index(), state)
}

fn parse_load(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let place = Indexed::parse(parser)?;
    parser.parse_attributes(state)?;
    let base = RankedMemRef::parse(parser)?;
    state.add_result_type(AnyVector::parse(parser)?);
    place.resolve(parser, base, state)
}

fn print_load(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_indexed(printer, " ", op.operands());
    print_conversion_tail(printer, op, &[], ", ");
    Ok(())
}

fn parse_store(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (value, place) = (parser.parse_operand()?, Indexed::parse(parser)?);
    parser.parse_attributes(state)?;
    let (base, vector) = (RankedMemRef::parse(parser)?, AnyVector::parse(parser)?);
    parser.resolve_operand(value, vector, state)?;
    place.resolve(parser, base, state)
}

fn print_store(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_indexed(printer, ", ", op.operands().slice(1..));
    print_tail(printer, op, &[], op.operand(1).ty());
    emit!(printer, ", ", op.operand(0).ty());
    Ok(())
}

fn parse_read(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (place, padding, mask) = (Indexed::parse(parser)?, parser.parse_operand()?, parse_optional_operand(parser)?);
    parser.parse_attributes(state)?;
    let (base, vector) = (RankedMemRefOrTensor::parse(parser)?, AnyVector::parse(parser)?);
    add_implied_attributes(parser, base, vector, state)?;
    state.add_result_type(vector);
    state.set_operand_segments(&[1, place.index_count(), 1, mask.iter().len()]);
    place.resolve(parser, base, state)?;
    parser.resolve_operand(padding, base.element_type(), state)?;
    mask.map_or(Ok(()), |mask| resolve_mask(parser, mask, base, vector, state))
}

fn print_read(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let read: TransferReadOp<'_> = op.try_cast()?;
    emit!(printer, " ", read.base(), "[", read.indices(), "], ", read.padding());
    print_transfer_tail(printer, op, op.operand_group(3), [read.base().ty(), read.result().ty()])
}

fn parse_write(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (value, place, mask) = (parser.parse_operand()?, Indexed::parse(parser)?, parse_optional_operand(parser)?);
    parser.parse_attributes(state)?;
    let (vector, base) = (AnyVector::parse(parser)?, RankedMemRefOrTensor::parse(parser)?);
    add_implied_attributes(parser, base, vector, state)?;
    state.add_result_types(base.is_tensor().then_some(base));
    state.set_operand_segments(&[1, 1, place.index_count(), mask.iter().len()]);
    parser.resolve_operand(value, vector, state)?;
    place.resolve(parser, base, state)?;
    mask.map_or(Ok(()), |mask| resolve_mask(parser, mask, base, vector, state))
}

fn print_write(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let write: TransferWriteOp<'_> = op.try_cast()?;
    emit!(printer, " ", write.value(), ", ", write.base(), "[", write.indices(), "]");
    print_transfer_tail(printer, op, op.operand_group(3), [write.value().ty(), write.base().ty()])
}

/// A transfer runs along the last dimensions of its base and may leave its bounds, unless it says otherwise.
fn add_implied_attributes(
    parser: &dyn OpAsmParser,
    base: Type,
    vector: Type,
    state: &mut OperationState,
) -> Result<()> {
    if state.attributes().get(MAP).is_none() {
        let count = shape_of(vector)
            .len()
            .saturating_sub(base.element_type().as_vector().map_or(0, |inner| inner.shape().len()));
        let map = minor_identity(shape_of(base).len(), count).ok_or_else(|| {
            parser.emit_error(format_args!("expected a {MAP}, since '{vector}' has more dimensions than '{base}'"))
        })?;
        state.set(MAP, map);
    }
    if state.attributes().get(IN_BOUNDS).is_none() {
        let count = state.attributes().require::<AffineMapAttr>(MAP)?.num_results();
        state.set(IN_BOUNDS, Attribute::array(vec![Attribute::bool(false); count]));
    }
    Ok(())
}

fn resolve_mask(
    parser: &mut dyn OpAsmParser,
    mask: UnresolvedOperand,
    base: Type,
    vector: Type,
    state: &mut OperationState,
) -> Result<()> {
    if base.element_type().is_vector() {
        return Err(Diagnostic::error("does not support masks with vector element type"));
    }
    let map = state.attributes().require::<AffineMapAttr>(MAP)?;
    if vector.rank() != Some(map.num_results()) {
        return Err(parser.emit_error(format_args!("expected a {MAP} with a result for each dimension of '{vector}'")));
    }
    parser.resolve_operand(mask, mask_type(vector, map), state)
}

fn print_transfer_tail(
    printer: &mut dyn OpAsmPrinter,
    op: OpRef<'_>,
    mask: ValueRange<'_>,
    types: [Type; 2],
) -> Result<()> {
    let (map, flags) =
        (op.attributes().require::<AffineMapAttr>(MAP)?, op.attributes().require::<BoolArrayAttr>(IN_BOUNDS)?);
    let implied = [
        if minor_identity(map.num_dims(), map.num_results()).as_ref() == Some(map) { MAP } else { "" },
        if flags.iter().all(|flag| flag.as_bool() == Some(false)) { IN_BOUNDS } else { "" },
    ];
    emit!(printer, if mask.is_empty() { "" } else { ", " }, mask);
    print_tail(printer, op, &implied, types[0]);
    emit!(printer, ", ", types[1]);
    Ok(())
}

fn parse_print(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if let Some(source) = parse_optional_operand(parser)? {
        let ty = parser.parse_type()?;
        parser.resolve_operand(source, ty, state)?;
    }
    loop {
        if parser.eat(Rule::text) {
            state.set("stringLiteral", parser.parse_attribute()?);
        } else if parser.eat(Rule::punctuation) {
            state.set("punctuation", parser.parse_stripped_attribute(PrintPunctuation::DEFINITION)?);
        } else {
            return parser.parse_attributes(state);
        }
    }
}

fn print_print(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let print: PrintOp<'_> = op.try_cast()?;
    if let Some(source) = print.source() {
        emit!(printer, " ", source, " : ", source.ty());
    }
    if let Some(text) = print.text() {
        emit!(printer, " str ", text);
    }
    if print.punctuation() != PrintPunctuation::NewLine {
        print_case(printer, " punctuation ", op, "punctuation");
    }
    printer.print_attributes(op, &["stringLiteral", "punctuation"]);
    Ok(())
}

fn parse_extract(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (source, position) = (parser.parse_operand()?, INDEX_LIST.parse(parser, POSITION, state)?);
    parser.parse_attributes(state)?;
    state.add_result_type(parser.parse_type()?);
    let ty = AnyVector::parse(parser)?;
    parser.resolve_operand(source, ty, state)?;
    parser.resolve_operands_as(&position, Type::index(), state)
}

fn print_extract(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let extract: ExtractOp<'_> = op.try_cast()?;
    emit!(printer, " ", extract.source());
    print_index_list(printer, "[", extract.static_position(), extract.dynamic_position(), "]");
    print_tail(printer, op, &[POSITION], extract.result().ty());
    emit!(printer, " from ", extract.source().ty());
    Ok(())
}

fn parse_insert(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = [parser.parse_operand()?, parser.parse_operand()?];
    let position = INDEX_LIST.parse(parser, POSITION, state)?;
    parser.parse_attributes(state)?;
    let types = [parser.parse_type()?, AnyVector::parse(parser)?];
    state.add_result_type(types[1]);
    parser.resolve_operands(&operands, &types, state)?;
    parser.resolve_operands_as(&position, Type::index(), state)
}

fn print_insert(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let insert: InsertOp<'_> = op.try_cast()?;
    emit!(printer, " ", insert.value(), ", ", insert.dest());
    print_index_list(printer, " [", insert.static_position(), insert.dynamic_position(), "]");
    print_conversion_tail(printer, op, &[POSITION], " into ");
    Ok(())
}

fn parse_fma(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = [parser.parse_operand()?, parser.parse_operand()?, parser.parse_operand()?];
    parser.parse_attributes(state)?;
    let ty = AnyVector::parse(parser)?;
    state.add_result_type(ty);
    parser.resolve_operands_as(&operands, ty, state)
}

fn parse_reduction(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("kind", parser.parse_stripped_attribute(CombiningKind::DEFINITION)?);
    let (vector, acc) = (parser.parse_operand()?, parse_optional_operand(parser)?);
    if parser.eat(Rule::fastmath) {
        state.set("fastmath", parser.parse_stripped_attribute(FastMathFlags::DEFINITION)?);
    }
    parser.parse_attributes(state)?;
    let (ty, result) = (AnyVector::parse(parser)?, parser.parse_type()?);
    state.add_result_type(result);
    parser.resolve_operand(vector, ty, state)?;
    parser.resolve_operands_as(acc.as_slice(), result, state)
}

fn print_reduction(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_case(printer, " ", op, "kind");
    emit!(printer, ", ", op.operands());
    if op.try_cast::<ReductionOp<'_>>()?.fastmath() != FastMathFlags::NONE {
        print_case(printer, " fastmath", op, "fastmath");
    }
    print_conversion_tail(printer, op, &["kind", "fastmath"], " into ");
    Ok(())
}
