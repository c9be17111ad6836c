//! The custom forms of the ops.

use mlirs_core::constraints::StringAttr;
use mlirs_core::{
    Argument, Attribute, AttributeConstraint, NamedAttribute, OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation,
    OperationState, Region, RegionStyle, Result, Syntax, Type, ValueRange, ensure,
};

use crate::{BlockSize, IfOp, NanPropagationMode, ResizeMode, RoundingMode, VariableOp, WhileOp};

mlirs_core::grammar!("tosa.pest");

/// `%a, %b {axis = 0 : i32} : (type, type) -> type`
pub(crate) const FUNCTIONAL: Syntax = Syntax::new(Rule::functional.id(), parse_plain, print_plain);
/// The same, with enumerations as bare words: `{nan_mode = IGNORE}`.
pub(crate) const WITH_KEYWORDS: Syntax = Syntax::new(Rule::functional.id(), parse_with_keywords, print_with_keywords);
pub(crate) const CONST_SHAPE: Syntax = Syntax::new(Rule::functional.id(), parse_const_shape, print_plain);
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

/// MLIR reads operands here, and drops them unseen.
fn parse_const_shape(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    let signature = parser.parse_function_type()?;
    state.add_result_types(signature.results().iter().copied());
    if !operands.is_empty() || !signature.inputs().is_empty() {
        parser.emit_warning("'tosa.const_shape' takes no operands, so these are ignored");
    }
    Ok(())
}

fn parse_with_keywords(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes_with_keywords(state)?;
    drop_wrong_kinds(parser, state);
    parse_signature(parser, &operands, state).map(drop)
}

/// In this form, MLIR reads an attribute of the wrong kind as none at all: MLIR 21's `nan_mode = "IGNORE"`, for one.
#[inline]
fn drop_wrong_kinds(parser: &mut dyn OpAsmParser, state: &mut OperationState) {
    let is_dropped = |each: &&NamedAttribute| !has_right_kind(each) && state.definition().is_inherent(each.name());
    let dropped: Vec<NamedAttribute> = state.attributes().into_iter().filter(is_dropped).cloned().collect();
    for attribute in dropped {
        let name = attribute.name().as_str().unwrap_or_default();
        state.remove_attribute(name);
        if name == "nan_mode" {
            state.omit_defaults();
        }
        parser.emit_warning(&match attribute.value().as_bytes() {
            Some(_) => format!("the string in '{name}' is ignored; since MLIR 22, write it without quotes"),
            None => format!("'{name}' is ignored, since it holds the wrong kind of attribute"),
        });
    }
}

#[inline]
fn has_right_kind(attribute: &NamedAttribute) -> bool {
    let value = attribute.value();
    match attribute.name().as_bytes() {
        b"axis" => value.as_integer().is_some(),
        b"kernel" | b"stride" | b"pad" => value.as_i64_array().is_some(),
        b"scale32" | b"per_channel" | b"input_unsigned" | b"output_unsigned" => value.as_bool().is_some(),
        b"nan_mode" => NanPropagationMode::read(value).is_some(),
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
    // The custom form gives the condition's arguments the types of the operands, which its ops would contradict.
    let reads_back = arguments.iter().zip(op.operands().types()).all(|(each, ty)| each.ty() == ty || !each.is_used());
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
        parser.parse_type()?
    };
    let shape = ty.shape().and_then(crate::sizes::to_attribute);
    state.set("var_shape", shape.ok_or_else(|| parser.emit_error(format_args!("expected a ranked type, not '{ty}'")))?);
    state.set("type", ty.element_type());
    Ok(())
}

fn print_variable(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let variable = op.try_cast::<VariableOp>()?;
    let ty = variable.tensor_type()?;
    let implies_type = |own: Type| own.shape() == ty.shape() && own.element_type() == ty.element_type();
    let reads_back = variable.initial_value().is_none_or(|value| value.ty().is_some_and(implies_type));
    ensure!(op, reads_back, "has no custom form for an initial value of another type");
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
    printer.write_str(" ");
    printer.print_symbol_name(op.attributes().require::<StringAttr>(elided[0])?);
    printer.print_attributes(op, elided);
    Ok(())
}
