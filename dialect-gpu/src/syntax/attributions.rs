//! `workgroup(%a : memref<4xf32>) private(...)`: the buffers that a kernel gets as further arguments.

use mlirs_core::definition::Arguments;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, emit};

use super::Rule;
use crate::ops::attributions::{Attributions, WORKGROUP_COUNT};

/// The arrays in which a function keeps a dictionary for each buffer.
pub(super) const NOTES: [&str; 2] = ["workgroup_attrib_attrs", "private_attrib_attrs"];

pub(super) fn parse(parser: &mut dyn OpAsmParser, state: &mut OperationState, arguments: &mut Arguments) -> Result<()> {
    let count = parse_list(parser, state, Rule::workgroup, NOTES[0], arguments)?;
    state.set_attribute(WORKGROUP_COUNT, Attribute::i64(count as i64));
    parse_list(parser, state, Rule::private, NOTES[1], arguments).map(drop)
}

fn parse_list(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    list: Rule,
    name: &str,
    arguments: &mut Arguments,
) -> Result<usize> {
    let (is_there, blank, mut notes) = (parser.eat(list), Attribute::dictionary(Vec::new()), Vec::new());
    while is_there && parser.at(Rule::argument) {
        arguments.push(parser.parse_argument()?);
        notes.push(if parser.at(Rule::bare_attribute) { parser.parse_attribute()? } else { blank.clone() });
    }
    let count = notes.len();
    if notes.iter().any(|note| *note != blank) {
        if !state.definition().is_inherent(name.into()) {
            return Err(parser.emit_error("only the buffers of a 'gpu.func' can have attributes"));
        }
        state.set(name, Attribute::array(notes));
    }
    Ok(count)
}

pub(super) fn print(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, buffers: Attributions<'_>) -> Result<()> {
    let notes = NOTES.map(|name| op.attribute(name).filter(|_| op.definition().is_inherent(name.into())));
    print_list(printer, " workgroup(", buffers.workgroup, notes[0])?;
    print_list(printer, " private(", buffers.private, notes[1])
}

fn print_list(
    printer: &mut dyn OpAsmPrinter,
    open: &str,
    buffers: ValueRange<'_>,
    notes: Option<&Attribute>,
) -> Result<()> {
    let notes = notes.and_then(Attribute::as_array).unwrap_or_default();
    if notes.len() > buffers.len() {
        return Err(Diagnostic::error("it has attributes for more buffers than there are"));
    }
    for (index, buffer) in buffers.iter().enumerate() {
        emit!(printer, if index == 0 { open } else { ", " }, buffer, " : ", buffer.ty());
        printer.print_dictionary(&mut notes.get(index).and_then(Attribute::as_dictionary).into_iter().flatten());
    }
    printer.write_str(if buffers.is_empty() { "" } else { ")" });
    Ok(())
}
