//! The grammar, and the forms of ops that need more than their rule.

use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::{AttributeConstraint, Enumeration, Types};
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle, Result,
    Syntax, Type, emit, ensure,
};

use crate::{BlockSize, IfOp, NanPropagationMode, ResizeMode, RoundingMode, VariableOp};

mlirs_core::grammar!("tosa.pest");

/// `%a, %b {axis = 0 : i32} : (type, type) -> type`
pub(crate) const FUNCTIONAL: Syntax = Rule::functional.syntax();
/// The same, with enumerations as bare words: `{nan_mode = IGNORE}`.
pub(crate) const WITH_KEYWORDS: Syntax = Rule::with_keywords.syntax().then(|parser, state| {
    unquote_nan_mode(parser, state);
    refuse_wrong_kinds(state)
});
pub(crate) const IF: Syntax = Syntax::new(Rule::cond_if.id(), parse_if, print_if);
pub(crate) const VARIABLE: Syntax =
    Syntax::new(Rule::variable.id(), parse_variable, |printer, op| print_variable_without(printer, op, &[]));
/// `"private" @name : type`
pub(crate) const VISIBLE_VARIABLE: Syntax =
    Syntax::new(Rule::visible_variable.id(), parse_visible_variable, print_visible_variable);

const VISIBILITY: &str = "sym_visibility";

/// MLIR 21 wrote `nan_mode = "IGNORE"`. Any other string stays, for the verifier to refuse.
#[inline]
fn unquote_nan_mode(parser: &mut dyn OpAsmParser, state: &mut OperationState) {
    let quoted = state.attributes().get("nan_mode").and_then(Attribute::as_str);
    let Some(mode) = quoted.and_then(NanPropagationMode::from_name) else { return };
    if state.definition().default_value("nan_mode").is_none() {
        return;
    }
    state.remove_attribute("nan_mode");
    parser.doubt_release();
    if mode == NanPropagationMode::Propagate {
        // It is the default, which MLIR 22 does not store after it has read a string.
        state.omit_defaults();
    } else if parser.is_stated_release(22) {
        parser.emit_warning("MLIR 22 ignores a 'nan_mode' in quotes, so NaN propagates");
        state.omit_defaults();
    } else {
        state.set("nan_mode", mode);
    }
}

/// In this form, MLIR takes a required attribute of the wrong kind for none at all, and so refuses it as missing.
#[inline]
fn refuse_wrong_kinds(state: &OperationState) -> Result<()> {
    let is_wrong = |each: &&NamedAttribute| !has_right_kind(each) && state.definition().is_inherent(each.name());
    let Some(wrong) = state.attributes().into_iter().find(is_wrong) else { return Ok(()) };
    let (op, name) = (state.definition().name(), wrong.name().as_str().unwrap_or_default());
    let error = Diagnostic::error(format_args!("'{op}' op requires attribute '{name}'"));
    Err(error.with_note(match wrong.value().as_bytes() {
        Some(_) => format!("'{name}' cannot be a string; since MLIR 22, a case is written without quotes"),
        None => format!("'{name}' holds the wrong kind of attribute"),
    }))
}

#[inline]
fn has_right_kind(attribute: &NamedAttribute) -> bool {
    let value = attribute.value();
    match attribute.name().as_bytes() {
        b"axis" => value.as_integer().is_some(),
        b"kernel" | b"stride" | b"pad" => value.as_i64_array().is_some(),
        b"scale32" | b"per_channel" | b"input_unsigned" | b"output_unsigned" => value.as_bool().is_some(),
        b"mode" => ResizeMode::read(value).is_some(),
        b"rounding_mode" => RoundingMode::read(value).is_some(),
        b"block_size" => BlockSize::read(value).is_some(),
        _ => true,
    }
}

fn parse_if(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    // Each region names its own arguments, so the names here bind nothing.
    let (_, inputs) = parser.parse_assignments()?;
    let condition_type = parser.parse_type()?;
    parser.resolve_operand(condition, condition_type, state)?;
    if parser.at(Rule::function_type) {
        let signature = parser.parse_function_type()?;
        state.add_result_types(signature.results().iter().copied());
        parser.resolve_operands(&inputs, signature.inputs(), state)?;
    } else {
        state.add_result_types(parser.parse_types()?.iter().copied());
    }
    parser.parse_region(state, &[])?;
    if parser.at(Rule::region) {
        parser.parse_region(state, &[])?;
    } else {
        state.add_region();
    }
    parser.parse_attributes(state)
}

fn print_if(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let branch = op.try_cast::<IfOp>()?;
    emit!(printer, " ", branch.condition());
    if !branch.input_list().is_empty() {
        printer.write_str(" ");
        printer.print_assignments(branch.then_graph().arguments(), branch.input_list());
    }
    emit!(printer, " : ", branch.condition().ty());
    if !branch.input_list().is_empty() {
        printer.write_str(" (");
        printer.print_types_of(branch.input_list());
        printer.write_str(")");
    }
    if op.results().is_empty() {
        printer.write_str(" -> ()");
    }
    printer.print_arrow_types(&op.results().types().collect::<Types>());
    printer.write_str(" ");
    printer.print_region(branch.then_graph(), RegionStyle::WHOLE);
    printer.write_str(" else ");
    printer.print_region(branch.else_graph(), RegionStyle::WHOLE);
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_variable(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("sym_name", Attribute::string(parser.parse_symbol_name()?));
    parser.parse_attributes(state)?;
    let ty = if parser.at(Rule::attribute) {
        let value = parser.parse_attribute()?;
        let ty = value.ty().ok_or_else(|| parser.emit_error("expected an initial value that has a type"))?;
        state.set("initial_value", value);
        ty
    } else {
        let ty = parser.parse_type()?;
        if ty.shape().is_some_and(|shape| ty != Type::tensor(shape, ty.element_type())) {
            return Err(parser.emit_error(format_args!("expected a tensor type without an encoding, not '{ty}'")));
        }
        ty
    };
    let shape = ty.shape().and_then(crate::sizes::to_attribute);
    let shape = shape.ok_or_else(|| parser.emit_error(format_args!("expected a ranked type, not '{ty}'")))?;
    state.set("var_shape", shape);
    state.set("type", ty.element_type());
    Ok(())
}

fn print_variable_without(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, elided: &[&str]) -> Result<()> {
    let variable = op.try_cast::<VariableOp>()?;
    let ty = variable.tensor_type()?;
    let implies_type = |own: Type| own.shape() == ty.shape() && own.element_type() == ty.element_type();
    let reads_back = variable.initial_value().is_none_or(|value| value.ty().is_some_and(implies_type));
    ensure!(op, reads_back, "has no custom form for an initial value of another type");
    let is_list = ty.shape().and_then(crate::sizes::to_attribute).as_ref() == Some(variable.var_shape());
    ensure!(op, is_list, "has no custom form for a shape that is not a plain list of sizes");
    let is_plain = op.attribute("sym_name") == Some(&Attribute::string(variable.sym_name()));
    ensure!(op, is_plain, "has no custom form for a name with a type");
    printer.write_str(" ");
    printer.print_symbol_name(variable.sym_name());
    printer.print_attributes(op, &[&["sym_name", "var_shape", "type", "initial_value"], elided].concat());
    if let Some(value) = variable.initial_value() {
        printer.write_str(" = ");
        printer.print_attribute(value);
    } else {
        printer.write_str(" : ");
        printer.print_type(ty);
    }
    Ok(())
}

fn parse_visible_variable(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.at(Rule::string) {
        state.set(VISIBILITY, Attribute::string(parser.parse_string()?));
    }
    parse_variable(parser, state)
}

fn print_visible_variable(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    if let Some(visibility) = op.attribute(VISIBILITY) {
        emit!(printer, " ", visibility);
    }
    print_variable_without(printer, op, &[VISIBILITY])
}
