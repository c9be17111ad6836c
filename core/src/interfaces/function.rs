//! What all ops with [`Traits::FUNCTION`] share.
//!
//! A function has one region, which is empty if it is only declared, a [`FUNCTION_TYPE`], and optionally
//! [`ARGUMENT_ATTRIBUTES`] and [`RESULT_ATTRIBUTES`].

use crate::base::{Diagnostic, Result};
use crate::data::{FunctionType, NamedAttribute, Type};
use crate::definition::{Dialect, OpAsmPrinter, Traits};
use crate::ensure;
use crate::ir::{OpRef, Operation, Region};

/// The name of the attribute that holds a function's type.
pub const FUNCTION_TYPE: &str = "function_type";
/// The name of the array that holds a dictionary for each argument.
pub const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
/// The name of the array that holds a dictionary for each result.
pub const RESULT_ATTRIBUTES: &str = "res_attrs";

/// The type of a function.
#[inline]
pub fn ty(op: OpRef<'_>) -> Option<&'static FunctionType> {
    op.attribute(FUNCTION_TYPE)?.as_type()?.as_function()
}

/// The attributes of one argument.
pub fn argument_attributes(op: OpRef<'_>, index: usize) -> &[NamedAttribute] {
    dictionary_at(op, ARGUMENT_ATTRIBUTES, index)
}

/// The attributes of one result.
pub fn result_attributes(op: OpRef<'_>, index: usize) -> &[NamedAttribute] {
    dictionary_at(op, RESULT_ATTRIBUTES, index)
}

/// Prints `(%arg0: i32 {a}) -> f32`, which [`parse_function_signature`](crate::OpAsmParser::parse_function_signature)
/// reads.
pub fn print_signature(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let ty = ty(op).ok_or_else(|| Diagnostic::error("has no function type"))?;
    let entry = op.regions().find_map(Region::entry_block);
    printer.write_str("(");
    for (index, &input) in ty.inputs().iter().enumerate() {
        printer.write_str(if index > 0 { ", " } else { "" });
        match entry.and_then(|entry| entry.arguments().get(index)) {
            Some(argument) => printer.print_argument(argument, argument_attributes(op, index)),
            None => print_attributed_type(printer, input, argument_attributes(op, index)),
        }
    }
    printer.write_str(")");
    if ty.results().len() == 1 && result_attributes(op, 0).is_empty() {
        printer.print_arrow_types(ty.results());
    } else if !ty.results().is_empty() {
        for (index, &result) in ty.results().iter().enumerate() {
            printer.write_str(if index > 0 { ", " } else { " -> (" });
            print_attributed_type(printer, result, result_attributes(op, index));
        }
        printer.write_str(")");
    }
    Ok(())
}

/// Prints ` attributes {...}` without the name, the parts of the signature, and those in `elided`.
pub fn print_attributes(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, elided: &[&str]) {
    let mut all = smallvec::SmallVec::<[&str; 8]>::from_slice(elided);
    all.extend(["sym_name", FUNCTION_TYPE, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES]);
    printer.print_keyword_attributes(op, &all);
}

pub(crate) fn verify(op: OpRef<'_>) -> Result<()> {
    let Some(ty) = ty(op) else { return Err(op.emit_op_error(format_args!("requires attribute '{FUNCTION_TYPE}'"))) };
    verify_attributes(op, ARGUMENT_ATTRIBUTES, "argument", ty.inputs(), |dialect| dialect.argument_attribute_verifier)?;
    verify_attributes(op, RESULT_ATTRIBUTES, "result", ty.results(), |dialect| dialect.result_attribute_verifier)?;
    let entry = op.regions().find_map(Region::entry_block).filter(|_| !op.has(Traits::EXTRA_ARGUMENTS));
    let Some(entry) = entry else { return Ok(()) };
    let count = ty.inputs().len();
    ensure!(
        op,
        entry.arguments().len() == count,
        "entry block must have {count} arguments to match function signature"
    );
    for (index, (found, wanted)) in entry.arguments().types().zip(ty.inputs()).enumerate() {
        ensure!(
            op,
            found == *wanted,
            "type of entry block argument #{index}('{found}') must match the type of the corresponding argument in \
             function signature('{wanted}')"
        );
    }
    Ok(())
}

fn verify_attributes(
    op: OpRef<'_>,
    name: &str,
    noun: &str,
    types: &[Type],
    verifier_of: fn(&Dialect) -> Option<crate::definition::VerifySignatureAttribute>,
) -> Result<()> {
    let Some(dictionaries) = op.attribute(name).and_then(|all| all.as_array()) else { return Ok(()) };
    ensure!(
        op,
        dictionaries.len() == types.len(),
        "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, \
         got {}, but expected {}",
        dictionaries.len(),
        types.len()
    );
    for (dictionary, &ty) in dictionaries.iter().zip(types) {
        for attribute in dictionary.as_dictionary().unwrap_or_default() {
            ensure!(op, attribute.name().is_prefixed(), "{noun}s may only have dialect attributes");
            if let Some(verify) = op.module().context().dialect_of(attribute.name().as_bytes()).and_then(verifier_of) {
                verify(op, ty, attribute)?;
            }
        }
    }
    Ok(())
}

fn dictionary_at<'m>(op: OpRef<'m>, name: &str, index: usize) -> &'m [NamedAttribute] {
    op.attribute(name).and_then(|all| all.as_array()?.get(index)?.as_dictionary()).unwrap_or_default()
}

fn print_attributed_type(printer: &mut dyn OpAsmPrinter, ty: Type, attributes: &[NamedAttribute]) {
    printer.print_type(ty);
    printer.print_dictionary(&mut attributes.iter());
}
