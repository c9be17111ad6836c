//! The custom forms that only tensor ops have.

use mlirs_core::constraints::DenseI64ArrayAttr;
use mlirs_core::{
    Attribute, Diagnostic, Op, OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation, OperationState, RegionStyle,
    Result, Syntax, Type, emit, ensure,
};

use super::{ConcatOp, PadOp, YieldOp};
use crate::shared::shaped::count_dynamic;
use crate::shared::shaped::index_list::{IndexListRules, print_index_list};
use crate::shared::shaped::kinds::{Kind, RankedTensor};
use crate::shared::shaped::slices::{SLICE_ATTRIBUTES, parse_slice_lists, print_slice_lists, resolve_slice_lists};
use crate::shared::shaped::syntax::{
    Indexed, parse_signature, print_conversion_tail, print_indexed, print_operands_and_result, print_signature,
    print_tail,
};

mlirs_core::grammar!("tensor/tensor.pest");

pub(super) const EMPTY: Syntax = Syntax::new(Rule::empty.id(), parse_empty, print_empty);
pub(super) const SPLAT: Syntax = Syntax::new(Rule::splat.id(), parse_splat, print_splat);
pub(super) const FROM_ELEMENTS: Syntax =
    Syntax::new(Rule::from_elements.id(), parse_from_elements, print_operands_and_result);
pub(super) const GENERATE: Syntax = Syntax::new(Rule::generate.id(), parse_generate, print_generate);
pub(super) const PAD: Syntax = Syntax::new(Rule::pad.id(), parse_pad, print_pad);
pub(super) const CONCAT: Syntax = Syntax::new(Rule::concat.id(), parse_concat, print_concat);
pub(super) const INSERT: Syntax = Syntax::new(Rule::insert.id(), parse_insert, print_insert);
pub(super) const INSERT_SLICE: Syntax = Syntax::new(Rule::insert_slice.id(), parse_insert_slice, print_insert_slice);
pub(super) const GATHER: Syntax =
    Syntax::new(Rule::gather.id(), |parser, state| parse_picked(parser, "gather_dims", state), print_gather);
pub(super) const SCATTER: Syntax =
    Syntax::new(Rule::scatter.id(), |parser, state| parse_picked(parser, "scatter_dims", state), print_scatter);

const INDEX_LIST: IndexListRules = IndexListRules::new(Rule::index_list.id(), Rule::operand.id(), Rule::integer.id());
const NUMBERS: IndexListRules = IndexListRules::new(Rule::numbers.id(), Rule::operand.id(), Rule::integer.id());

/// Reads `of_type` as the type of the result.
fn parse_result(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<Type> {
    parser.parse_attributes(state)?;
    let ty = RankedTensor::parse(parser)?;
    state.add_result_type(ty);
    Ok(ty)
}

fn print_result(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_tail(printer, op, &[], op.result_at(0).ty());
    Ok(())
}

fn parse_body(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_region(state, &[])?;
    parser.ensure_terminator(state, OperationState::new(YieldOp::DEFINITION));
    Ok(())
}

fn parse_empty(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let sizes = parser.parse_operands()?;
    parse_result(parser, state)?;
    parser.resolve_operands_as(&sizes, Type::index(), state)
}

fn print_empty(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, "(", op.operands(), ")");
    print_result(printer, op)
}

fn parse_splat(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (value_and_sizes, ty) = (Indexed::parse(parser)?, parse_result(parser, state)?);
    value_and_sizes.resolve(parser, ty.element_type(), state)
}

fn print_splat(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    match op.operands().len() {
        1 => emit!(printer, " ", op.operands()),
        _ => print_indexed(printer, " ", op.operands()),
    }
    print_result(printer, op)
}

fn parse_from_elements(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (elements, ty) = (parser.parse_operands()?, parse_result(parser, state)?);
    if !ty.has_static_shape() {
        return Err(parser.emit_error(format_args!("expected a statically shaped tensor type, found '{ty}'")));
    }
    if ty.num_elements() != Some(elements.len() as i64) {
        return Err(Diagnostic::error(format_args!(
            "expected a value for each element of '{ty}', found {}",
            elements.len()
        )));
    }
    parser.resolve_operands_as(&elements, ty.element_type(), state)
}

fn parse_generate(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let sizes = parser.parse_operands()?;
    parse_body(parser, state)?;
    parse_result(parser, state)?;
    parser.resolve_operands_as(&sizes, Type::index(), state)
}

fn print_generate(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands(), " ");
    printer.print_region(op.region_at(0), RegionStyle::WHOLE);
    print_result(printer, op)
}

fn parse_pad(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let source = parser.parse_operand()?;
    if parser.eat(Rule::nofold) {
        state.set("nofold", Attribute::unit());
    }
    let (low, high) = (INDEX_LIST.parse(parser, "static_low", state)?, INDEX_LIST.parse(parser, "static_high", state)?);
    state.set_operand_segments(&[1, low.len(), high.len()]);
    parse_body(parser, state)?;
    parser.parse_attributes(state)?;
    let ty = RankedTensor::parse(parser)?;
    state.add_result_type(RankedTensor::parse(parser)?);
    parser.resolve_operand(source, ty, state)?;
    [low, high].iter().try_for_each(|list| parser.resolve_operands_as(list, Type::index(), state))
}

fn print_pad(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let pad: PadOp<'_> = op.try_cast()?;
    let shown = count_dynamic(pad.static_low()) + count_dynamic(pad.static_high());
    ensure!(op, pad.low().len() + pad.high().len() == shown, "has operands that its custom form has no place for");
    emit!(printer, " ", pad.source(), if pad.nofold().is_some() { " nofold" } else { "" });
    print_index_list(printer, " low[", pad.static_low(), pad.low(), "]");
    print_index_list(printer, " high[", pad.static_high(), pad.high(), "] ");
    printer.print_region(pad.body(), RegionStyle::WHOLE);
    print_conversion_tail(printer, op, &["nofold", "static_low", "static_high"], " to ");
    Ok(())
}

fn parse_concat(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("dim", parser.parse_attribute_of_type(Type::i64())?);
    let inputs = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    parse_signature(parser, &inputs, state)
}

fn print_concat(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " dim(", op.try_cast::<ConcatOp<'_>>()?.dim(), ") ", op.operands());
    print_signature(printer, op, &["dim"]);
    Ok(())
}

fn parse_insert(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (scalar, element, ty) = (parser.parse_operand()?, Indexed::parse(parser)?, parse_result(parser, state)?);
    parser.resolve_operand(scalar, ty.element_type(), state)?;
    element.resolve(parser, ty, state)
}

fn print_insert(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_indexed(printer, " into ", op.operands().slice(1..));
    print_result(printer, op)
}

fn parse_insert_slice(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = [parser.parse_operand()?, parser.parse_operand()?];
    let lists = parse_slice_lists(parser, INDEX_LIST, state)?;
    parser.parse_attributes(state)?;
    let types = [RankedTensor::parse(parser)?, RankedTensor::parse(parser)?];
    state.add_result_types(state.definition().results().iter().map(|_| types[1]));
    parser.resolve_operands(&operands, &types, state)?;
    resolve_slice_lists(parser, &lists, state)
}

fn print_insert_slice(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0), " into ", op.operand(1));
    print_slice_lists(printer, op, ["", " ", " "])?;
    print_tail(printer, op, &SLICE_ATTRIBUTES, op.operand(0).ty());
    emit!(printer, " into ", op.operand(1).ty());
    Ok(())
}

/// Reads a gather or a scatter, whose dimensions go into the attribute `name`.
fn parse_picked(parser: &mut dyn OpAsmParser, name: &str, state: &mut OperationState) -> Result<()> {
    let mut operands = Operands::default();
    while parser.at(Rule::operand) {
        operands.push(parser.parse_operand()?);
    }
    NUMBERS.parse(parser, name, state)?;
    if parser.eat(Rule::unique) {
        state.set("unique", Attribute::unit());
    }
    parser.parse_attributes(state)?;
    parse_signature(parser, &operands, state)
}

fn print_gather(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_indexed(printer, " ", op.operands());
    print_dims(printer, op, "gather_dims")
}

fn print_scatter(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_indexed(printer, " into ", op.operands().slice(1..));
    print_dims(printer, op, "scatter_dims")
}

fn print_dims(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, name: &str) -> Result<()> {
    emit!(printer, " ", name);
    print_index_list(
        printer,
        "([",
        op.attributes().require::<DenseI64ArrayAttr>(name)?,
        op.operands().slice(..0),
        "])",
    );
    printer.write_str(if op.attribute("unique").is_some() { " unique" } else { "" });
    print_signature(printer, op, &[name, "unique"]);
    Ok(())
}
