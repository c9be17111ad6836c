//! The grammar, and the forms that are written by hand.

use mlirs_core::{Attribute, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type, emit};

use super::GlobalOp;
use super::ops::dma::DmaOperands;

mlirs_core::grammar!("memref/memref.pest");

pub(super) const DMA_START: Syntax = Syntax::new(Rule::dma_start.id(), parse_dma_start, print_dma_start);
pub(super) const GLOBAL: Syntax = Syntax::new(Rule::global.id(), parse_global, print_global);

/// The operands are one list, in the order of the text. Each buffer has a type there, and all others are indices.
fn parse_dma_start(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let mut operands = Vec::new();
    while parser.at(Rule::operand) {
        let operand = parser.parse_operand()?;
        operands.push((operand, parser.at(Rule::operand_list).then(|| parser.parse_operands()).transpose()?));
    }
    parser.parse_attributes(state)?;
    for (operand, indices) in operands {
        let ty = if indices.is_some() { parser.parse_type()? } else { Type::index() };
        parser.resolve_operand(operand, ty, state)?;
        parser.resolve_operands_as(&indices.unwrap_or_default(), Type::index(), state)?;
    }
    Ok(())
}

fn print_dma_start(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let DmaOperands { source, destination, num_elements, tag, stride } = DmaOperands::of(op)?;
    emit!(printer, " ", source.at(0), "[", source.slice(1..), "], ");
    emit!(printer, destination.at(0), "[", destination.slice(1..), "], ", num_elements, ", ");
    emit!(printer, tag.at(0), "[", tag.slice(1..), "]", if stride.is_empty() { "" } else { ", " }, stride);
    printer.print_attributes(op, &[]);
    printer.write_str(" : ");
    printer.print_types(&[source, destination, tag].map(|indexed| indexed.at(0).ty()));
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
