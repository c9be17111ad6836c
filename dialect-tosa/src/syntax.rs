//! The custom forms of the ops.

use mlirs_core::constraints::StringAttr;
use mlirs_core::{
    Argument, Attribute, AttributeConstraint, Diagnostic, Enumeration, NamedAttribute, OpAsmParser, OpAsmPrinter,
    OpRef, Operands, Operation, OperationState, Region, RegionStyle, Result, Syntax, Type, ValueRange, ensure,
};

use crate::{BlockSize, IfOp, NanPropagationMode, ResizeMode, RoundingMode, VariableOp, WhileOp};

mlirs_core::grammar!("tosa.pest");

/// `%a, %b {axis = 0 : i32} : (type, type) -> type`
pub(crate) const FUNCTIONAL: Syntax = Syntax::new(Rule::functional.id(), parse_plain, print_plain);
/// The same, with enumerations as bare words: `{nan_mode = IGNORE}`.
pub(crate) const WITH_KEYWORDS: Syntax = Syntax::new(Rule::functional.id(), parse_with_keywords, print_with_keywords);
pub(crate) const YIELD: Syntax = Syntax::new(Rule::yield_op.id(), parse_yield, print_yield);
pub(crate) const IF: Syntax = Syntax::new(Rule::cond_if.id(), parse_if, print_if);
pub(crate) const WHILE: Syntax = Syntax::new(Rule::while_loop.id(), parse_while, print_while);
pub(crate) const VARIABLE: Syntax = Syntax::new(Rule::variable.id(), parse_variable, print_variable);
pub(crate) const VARIABLE_READ: Syntax = Syntax::new(Rule::variable_read.id(), parse_read, print_read);
pub(crate) const VARIABLE_WRITE: Syntax = Syntax::new(Rule::variable_write.id(), parse_write, print_write);

fn parse_plain(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    parse_signature(parser, &operands, state).map(drop)
}

fn print_plain(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_operands(op.operands());
    printer.print_attributes(op, &[]);
    print_signature(printer, op);
    Ok(())
}

fn parse_with_keywords(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes_with_keywords(state)?;
    unquote_nan_mode(parser, state);
    refuse_wrong_kinds(state)?;
    parse_signature(parser, &operands, state).map(drop)
}

/// MLIR 21 wrote `nan_mode = "IGNORE"`. Any other string stays, for the verifier to refuse.
#[inline]
fn unquote_nan_mode(parser: &mut dyn OpAsmParser, state: &mut OperationState) {
    let quoted = state.attributes().get("nan_mode").and_then(Attribute::as_str);
    let Some(mode) = quoted.and_then(NanPropagationMode::from_name) else { return };
    if state.definition().default_value("nan_mode").is_none() {
        return;
    }
    state.remove_attribute("nan_mode");
    if mode == NanPropagationMode::Propagate {
        // It is the default, which MLIR 22 does not store after it has read a string.
        state.omit_defaults();
    } else if parser.input_release() == Some(22) {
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

fn print_with_keywords(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_operands(op.operands());
    printer.print_attributes_with_keywords(op, &[]);
    print_signature(printer, op);
    Ok(())
}

/// Returns the types of `operands`.
fn parse_signature(
    parser: &mut dyn OpAsmParser,
    operands: &Operands,
    state: &mut OperationState,
) -> Result<&'static [Type]> {
    let signature = parser.parse_function_type()?;
    state.add_result_types(signature.results().iter().copied());
    parser.resolve_operands(operands, signature.inputs(), state)?;
    Ok(signature.inputs())
}

fn print_signature(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    printer.write_str(" : ");
    printer.print_functional_type(op.operands(), op.results());
}

fn parse_yield(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    let types = parser.parse_types()?;
    parser.resolve_operands(&operands, &types, state)
}

fn print_yield(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    ensure!(op, !op.operands().is_empty(), "has no custom form without operands");
    printer.write_str(" ");
    printer.print_operands(op.operands());
    printer.print_attributes(op, &[]);
    printer.write_str(" : ");
    printer.print_types_of(op.operands());
    Ok(())
}

fn parse_if(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    let has_inputs = parser.eat(Rule::if_with_inputs);
    // Each region names its own arguments, so the names here bind nothing.
    let (_, inputs) = parse_assignments(parser)?;
    let condition_type = parser.parse_type()?;
    parser.resolve_operand(condition, condition_type, state)?;
    if has_inputs {
        parse_signature(parser, &inputs, state)?;
    } else {
        state.add_result_types(parser.parse_types()?.iter().copied());
    }
    parser.parse_region(state, &[])?;
    if parser.eat(Rule::else_region) {
        parser.parse_region(state, &[])?;
    } else {
        state.add_region();
    }
    parser.parse_attributes(state)
}

fn print_if(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let branch = op.try_cast::<IfOp>()?;
    printer.write_str(" ");
    printer.print_operand(branch.condition());
    print_assignments(printer, branch.then_graph().arguments(), branch.input_list());
    printer.write_str(" : ");
    printer.print_type(branch.condition().ty());
    if !branch.input_list().is_empty() {
        printer.write_str(" (");
        printer.print_types_of(branch.input_list());
        printer.write_str(")");
    }
    if op.results().is_empty() {
        printer.write_str(" -> ()");
    }
    printer.print_arrow_types(&op.results().types().collect::<Vec<_>>());
    printer.write_str(" ");
    printer.print_region(branch.then_graph(), RegionStyle::WHOLE);
    printer.write_str(" else ");
    printer.print_region(branch.else_graph(), RegionStyle::WHOLE);
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_while(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (names, inputs) = parse_assignments(parser)?;
    let types = parse_signature(parser, &inputs, state)?;
    let arguments: Vec<Argument> = names.iter().zip(types).map(|(&name, &ty)| Argument::new(name, ty)).collect();
    parser.parse_region(state, &arguments)?;
    parser.parse_region(state, &[])?;
    parser.parse_attributes(state)
}

fn print_while(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let repeat = op.try_cast::<WhileOp>()?;
    let arguments = repeat.cond_graph().arguments();
    // The custom form gives the condition's arguments the types of the operands.
    let reads_back = arguments.types().eq(op.operands().types());
    ensure!(op, reads_back, "has no custom form for a condition that sees other types than its operands have");
    print_assignments(printer, arguments, op.operands());
    print_signature(printer, op);
    printer.write_str(" ");
    printer.print_region(repeat.cond_graph(), RegionStyle::BODY);
    printer.write_str(" do ");
    printer.print_region(repeat.body_graph(), RegionStyle::WHOLE);
    printer.print_keyword_attributes(op, &[]);
    Ok(())
}

/// `(%name = %value, ...)`: returns the names and the values.
fn parse_assignments(parser: &mut dyn OpAsmParser) -> Result<(Operands, Operands)> {
    let (mut names, mut values) = (Operands::default(), Operands::default());
    while parser.eat(Rule::assignment) {
        names.push(parser.parse_operand()?);
        values.push(parser.parse_operand()?);
    }
    Ok((names, values))
}

fn print_assignments(printer: &mut dyn OpAsmPrinter, names: ValueRange<'_>, values: ValueRange<'_>) {
    for (index, (name, value)) in names.iter().zip(values).enumerate() {
        printer.write_str(if index == 0 { " (" } else { ", " });
        printer.print_operand(name);
        printer.write_str(" = ");
        printer.print_operand(value);
    }
    if !values.is_empty() {
        printer.write_str(")");
    }
}

fn parse_variable(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_name(parser, "sym_name", state)?;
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

fn print_variable(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let variable = op.try_cast::<VariableOp>()?;
    let ty = variable.tensor_type()?;
    let implies_type = |own: Type| own.shape() == ty.shape() && own.element_type() == ty.element_type();
    let reads_back = variable.initial_value().is_none_or(|value| value.ty().is_some_and(implies_type));
    ensure!(op, reads_back, "has no custom form for an initial value of another type");
    let is_list = ty.shape().and_then(crate::sizes::to_attribute).as_ref() == Some(variable.var_shape());
    ensure!(op, is_list, "has no custom form for a shape that is not a plain list of sizes");
    print_name(printer, op, &["sym_name", "var_shape", "type", "initial_value"])?;
    if let Some(value) = variable.initial_value() {
        printer.write_str(" = ");
        printer.print_attribute(value);
    } else {
        printer.write_str(" : ");
        printer.print_type(ty);
    }
    Ok(())
}

fn parse_read(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_name(parser, "name", state)?;
    state.add_result_type(parser.parse_type()?);
    Ok(())
}

fn print_read(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_name(printer, op, &["name"])?;
    printer.write_str(" : ");
    printer.print_types_of(op.results());
    Ok(())
}

fn parse_write(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_name(parser, "name", state)?;
    let (operand, ty) = (parser.parse_operand()?, parser.parse_type()?);
    parser.resolve_operand(operand, ty, state)
}

fn print_write(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_name(printer, op, &["name"])?;
    printer.write_str(", ");
    printer.print_operands(op.operands());
    printer.write_str(" : ");
    printer.print_types_of(op.operands());
    Ok(())
}

/// `@name {attributes}`
fn parse_name(parser: &mut dyn OpAsmParser, attribute: &str, state: &mut OperationState) -> Result<()> {
    state.set(attribute, Attribute::string(parser.parse_symbol_name()?));
    parser.parse_attributes(state)
}

/// The first of `elided` holds the name.
fn print_name(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, elided: &[&str]) -> Result<()> {
    let name = op.attributes().require::<StringAttr>(elided[0])?;
    ensure!(op, op.attribute(elided[0]) == Some(&Attribute::string(name)), "has no custom form for a name with a type");
    printer.write_str(" ");
    printer.print_symbol_name(name);
    printer.print_attributes(op, elided);
    Ok(())
}
