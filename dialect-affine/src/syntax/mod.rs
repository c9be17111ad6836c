//! The custom forms, and the parts that several of them share.

pub(crate) mod conditional;
pub(crate) mod index;
pub(crate) mod loops;
pub(crate) mod maps;
pub(crate) mod memory;

use mlirs_core::{
    Argument, Diagnostic, Op, OpAsmParser, OpAsmPrinter, Operation, OperationState, Result, Type, ValueRange, emit,
};

use crate::AffineYieldOp;

mlirs_core::grammar!("affine.pest");

/// Reads `(dimensions)[symbols]` into the operands of `state`, and counts both.
fn parse_map_operands(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<(usize, usize)> {
    let (dims, symbols) = (parser.parse_operands()?, parser.parse_operands()?);
    parser.resolve_operands_as(&dims, Type::index(), state)?;
    parser.resolve_operands_as(&symbols, Type::index(), state)?;
    Ok((dims.len(), symbols.len()))
}

/// The same, where `subject` takes as many dimensions and symbols as `wanted` says.
fn parse_exact_operands(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    subject: &str,
    wanted: (usize, usize),
) -> Result<()> {
    let (noun, wanted, found) = match parse_map_operands(parser, state)? {
        (dims, _) if dims != wanted.0 => ("dimension", wanted.0, dims),
        (_, symbols) if symbols != wanted.1 => ("symbol", wanted.1, symbols),
        _ => return Ok(()),
    };
    let plural = if wanted == 1 { "" } else { "s" };
    Err(Diagnostic::error(format_args!("the {subject} takes {wanted} {noun}{plural}, but is given {found}")))
}

fn print_map_operands(printer: &mut dyn OpAsmPrinter, operands: ValueRange<'_>, dims: usize) {
    emit!(printer, "(", operands.slice(..dims), ")");
    if operands.len() > dims {
        emit!(printer, "[", operands.slice(dims..), "]");
    }
}

/// Reads a region, in which an `affine.yield` without operands may be left out.
fn parse_body(parser: &mut dyn OpAsmParser, state: &mut OperationState, arguments: &[Argument]) -> Result<()> {
    parser.parse_region(state, arguments)?;
    parser.ensure_terminator(state, OperationState::new(AffineYieldOp::DEFINITION));
    Ok(())
}

fn print_list<T>(
    printer: &mut dyn OpAsmPrinter,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut dyn OpAsmPrinter, T),
) {
    printer.write_str("(");
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            printer.write_str(", ");
        }
        print(printer, item);
    }
    printer.write_str(")");
}

/// Prints `before`, then a map or set as an attribute, so that it gets an alias.
fn print_named_attribute<'m>(printer: &mut dyn OpAsmPrinter, op: impl Operation<'m>, before: &str, name: &str) {
    printer.write_str(before);
    if let Some(attribute) = op.attribute(name) {
        printer.print_attribute(attribute);
    }
}
