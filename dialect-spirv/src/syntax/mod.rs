//! The grammar, and the forms of ops, types and attributes that are written by hand.

pub(crate) mod attributes;
pub(crate) mod constants;
pub(crate) mod memory;
pub(crate) mod structs;
pub(crate) mod switch;
pub(crate) mod types;

use mlirs_core::{AsmParser, Diagnostic, OpRef, Operation, Result};

pub(crate) use grammar::Rule;

mod grammar {
    mlirs_core::grammar!("spirv.pest");
}

/// Reads an `integer` that is one word of a binary.
pub(crate) fn parse_word(parser: &mut dyn AsmParser) -> Result<u32> {
    parser.parse_integer()?.try_into().map_err(|_| parser.emit_error("this number must be between 0 and 4294967295"))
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
