//! The custom forms of the dialect's ops, types and attributes. `spirv.pest` defines them.

pub(crate) mod attributes;
pub(crate) mod control_flow;
mod form;
pub(crate) mod irregular;
pub(crate) mod memory;
pub(crate) mod regular;
mod structs;
pub(crate) mod structure;
pub(crate) mod types;

use mlirs_core::{
    AsmParser, AsmPrinter, Attribute, Diagnostic, Enumeration, OpAsmParser, OpRef, Operation, OperationState, Result,
    Type,
};

pub(crate) use grammar::Rule;

mod grammar {
    mlirs_core::grammar!("spirv.pest");
}

/// Reads an `integer` that is one word of a binary.
pub(crate) fn parse_word(parser: &mut dyn AsmParser) -> Result<u32> {
    parser.parse_integer()?.try_into().map_err(|_| parser.emit_error("this number must be between 0 and 4294967295"))
}

/// Reads a `bare_attribute` that is an `i32`.
fn parse_i32(parser: &mut dyn OpAsmParser) -> Result<Attribute> {
    let attribute = parser.parse_attribute_of_type(Type::i32())?;
    if attribute.as_integer().is_some() { Ok(attribute) } else { Err(parser.emit_error("expected an integer")) }
}

/// Reads the `bare_attribute`s that come next into an array, each with `read`.
fn parse_array(parser: &mut dyn OpAsmParser, read: fn(&mut dyn OpAsmParser) -> Result<Attribute>) -> Result<Attribute> {
    let items = std::iter::from_fn(|| parser.at(Rule::bare_attribute).then(|| read(parser)));
    items.collect::<Result<_>>().map(Attribute::array)
}

/// Reads a `reference` without `::`.
fn parse_reference(parser: &mut dyn OpAsmParser) -> Result<Attribute> {
    let attribute = parser.parse_attribute()?;
    if attribute.as_flat_symbol_ref().is_some() { Ok(attribute) } else { Err(parser.emit_error("expected no '::'")) }
}

/// Sets an attribute that the form gives after its dictionary, which must not have given it too.
#[inline]
fn set_after_dictionary(state: &mut OperationState, name: &'static str, value: impl Into<Attribute>) -> Result<()> {
    if state.attributes().get(name).is_some() {
        return Err(Diagnostic::error(format_args!("attribute '{name}' occurs more than once in the attribute list")));
    }
    state.set(name, value.into());
    Ok(())
}

/// Prints `"Volatile|Aligned"`.
fn print_quoted<E: Enumeration>(printer: &mut dyn AsmPrinter, case: E) {
    printer.write_str("\"");
    match E::CASES.name(case.value()) {
        Some(name) => printer.write_str(name),
        None => write!(printer, "{case}"),
    }
    printer.write_str("\"");
}

/// Makes the op print in generic form, unless its custom form `can_be_read` by MLIR and by us.
#[inline]
fn fall_back_unless(can_be_read: bool) -> Result<()> {
    if can_be_read { Ok(()) } else { Err(Diagnostic::error("the custom form cannot express this op")) }
}

/// For a form without a dictionary: makes the op print in generic form if it has an attribute that it does not declare.
#[inline]
fn fall_back_for_dictionary(op: OpRef<'_>) -> Result<()> {
    fall_back_unless(op.attributes().into_iter().all(|attribute| op.definition().is_inherent(attribute.name())))
}
