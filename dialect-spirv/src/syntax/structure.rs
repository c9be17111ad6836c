//! The forms of modules, functions, entry points and constants.

use mlirs_core::{
    Attribute, Diagnostic, Enumeration, NamedAttribute, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState,
    Region, RegionStyle, Result, Syntax, Type, function,
};

use super::form::print_types;
use super::{Rule, fall_back_for_dictionary, fall_back_unless, parse_array, parse_i32, parse_reference, print_quoted};
use crate::enums::name_of;
use crate::{
    AddressingModel, ArrayType, ConstantOp, ExecutionMode, ExecutionModeOp, ExecutionModel, FuncOp, FunctionControl,
    MemoryModel, ModuleOp, SpecConstantOp, SpecConstantOperationOp, TensorArmType, VerCapExt, YieldOp,
};

/// `@m Logical GLSL450 requires #spirv.vce<...> { ... }`
pub(crate) const MODULE: Syntax = Syntax::new(Rule::module.id(), parse_module, print_module);
/// `@f(%x: i32) -> i32 "None" { ... }`
pub(crate) const FUNCTION: Syntax = Syntax::new(Rule::function.id(), parse_function, print_function);
/// As [`FUNCTION`], without the control.
pub(crate) const GRAPH: Syntax = Syntax::new(Rule::graph.id(), parse_function, print_function);
/// `"GLCompute" @f, @variable`
pub(crate) const ENTRY_POINT: Syntax = Syntax::new(Rule::entry_point.id(), parse_entry_point, print_entry_point);
/// As [`ENTRY_POINT`], without the model.
pub(crate) const GRAPH_ENTRY_POINT: Syntax =
    Syntax::new(Rule::graph_entry_point.id(), parse_entry_point, print_entry_point);
/// `@f "LocalSize", 8, 8, 1`
pub(crate) const EXECUTION_MODE: Syntax = Syntax::new(Rule::execution_mode.id(), parse_mode, print_mode);
/// `1 : i32`, or `[1 : i32] : !spirv.array<1 x i32>`
pub(crate) const CONSTANT: Syntax = Syntax::new(Rule::constant.id(), parse_constant, print_constant);
/// `@c spec_id(3) = 1 : i32`
pub(crate) const SPEC_CONSTANT: Syntax =
    Syntax::new(Rule::spec_constant.id(), parse_spec_constant, print_spec_constant);
/// `@c (@x, @y) : vector<2xi32>`
pub(crate) const SPEC_COMPOSITE: Syntax =
    Syntax::new(Rule::spec_composite.id(), parse_spec_composite::<false>, print_spec_composite);
/// `@c (@x) : vector<2xi32>`
pub(crate) const SPEC_REPLICATE: Syntax =
    Syntax::new(Rule::spec_replicate.id(), parse_spec_composite::<true>, print_spec_composite);
/// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`
pub(crate) const SPEC_OPERATION: Syntax =
    Syntax::new(Rule::spec_operation.id(), parse_spec_operation, print_spec_operation);

fn parse_name(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.at(Rule::symbol) {
        state.set("sym_name", Attribute::string(parser.parse_symbol_name()?));
    }
    Ok(())
}

fn print_name(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    if let Some(name) = op.symbol_name() {
        printer.write_str(" ");
        printer.print_symbol_name(name);
    }
}

fn print_each(printer: &mut dyn OpAsmPrinter, first_separator: &str, items: &[Attribute]) {
    for (index, item) in items.iter().enumerate() {
        printer.write_str(if index == 0 { first_separator } else { ", " });
        printer.print_attribute_without_type(item);
    }
}

fn parse_module(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_name(parser, state)?;
    state.set("addressing_model", parser.parse_stripped_attribute(AddressingModel::DEFINITION)?);
    state.set("memory_model", parser.parse_stripped_attribute(MemoryModel::DEFINITION)?);
    if parser.at(Rule::attribute) {
        let triple = Some(parser.parse_attribute()?).filter(Attribute::is::<VerCapExt>);
        state.set("vce_triple", triple.ok_or_else(|| parser.emit_error("expected a #spirv.vce"))?);
    }
    parser.parse_attributes(state)?;
    parser.parse_region(state, &[])?;
    parser.ensure_block(state);
    Ok(())
}

fn print_module(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let module = op.try_cast::<ModuleOp>()?;
    print_name(printer, op);
    let models = [" ", name_of(module.addressing_model()), " ", name_of(module.memory_model())];
    models.into_iter().for_each(|text| printer.write_str(text));
    if let Some(triple) = op.attribute("vce_triple") {
        printer.write_str(" requires ");
        printer.print_attribute(triple);
    }
    printer.print_keyword_attributes(op, &["sym_name", "addressing_model", "memory_model", "vce_triple"]);
    printer.write_str(" ");
    printer.print_region(module.body(), RegionStyle::WHOLE);
    Ok(())
}

fn parse_function(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_name(parser, state)?;
    let arguments = parser.parse_function_signature(state)?;
    if parser.at(Rule::string) {
        state.set("function_control", parser.parse_stripped_attribute(FunctionControl::DEFINITION)?);
    }
    parser.parse_attributes(state)?;
    if parser.at(Rule::region) {
        parser.parse_region(state, &arguments)?;
    } else {
        state.add_region();
    }
    Ok(())
}

fn print_function(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_name(printer, op);
    function::print_signature(printer, op)?;
    if op.is::<FuncOp>() {
        printer.write_str(" ");
        print_quoted(printer, op.attributes().require::<FunctionControl>("function_control")?);
    }
    function::print_attributes(printer, op, if op.is::<FuncOp>() { &["function_control"] } else { &[] });
    if let Some(body) = op.regions().find(|body| !body.is_empty()) {
        printer.write_str(" ");
        printer.print_region(body, RegionStyle::BODY);
    }
    Ok(())
}

fn parse_entry_point(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.at(Rule::string) {
        state.set("execution_model", parser.parse_stripped_attribute(ExecutionModel::DEFINITION)?);
    }
    state.set("fn", parse_reference(parser)?);
    state.set("interface", parse_array(parser, parse_reference)?);
    Ok(())
}

fn print_entry_point(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    if op.is::<crate::EntryPointOp>() {
        printer.write_str(" ");
        print_quoted(printer, op.attributes().require::<ExecutionModel>("execution_model")?);
    }
    print_each(printer, " ", op.attribute("fn").map_or(&[], std::slice::from_ref));
    print_each(printer, ", ", op.attribute("interface").and_then(Attribute::as_array).unwrap_or_default());
    Ok(())
}

fn parse_mode(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("fn", parse_reference(parser)?);
    state.set("execution_mode", parser.parse_stripped_attribute(ExecutionMode::DEFINITION)?);
    state.set("values", parse_array(parser, parse_i32)?);
    Ok(())
}

fn print_mode(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    let mode = op.try_cast::<ExecutionModeOp>()?;
    printer.write_str(" ");
    printer.print_attribute(mode.function());
    printer.write_str(" ");
    print_quoted(printer, mode.execution_mode());
    print_each(printer, ", ", mode.values());
    Ok(())
}

/// The type of a constant of this value, unless that must be written after it.
#[inline]
fn implied_type(value: &Attribute) -> Option<Type> {
    value.ty().filter(|ty| !ty.is_none() && !ty.is_tensor())
}

fn parse_constant(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let value = parser.parse_attribute()?;
    let ty = match (implied_type(&value), parser.at(Rule::ty)) {
        (Some(ty), false) => ty,
        (None, false) => return Err(parser.emit_error("expected ':' and the constant's type after this value")),
        (Some(ty), true) if !ty.is::<TensorArmType>() => return Err(parser.emit_error("this value takes one type")),
        (_, true) => parser.parse_type()?,
    };
    state.add_result_type(ty);
    state.set("value", value);
    Ok(())
}

fn print_constant(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    let constant = op.try_cast::<ConstantOp>()?;
    printer.write_str(" ");
    printer.print_attribute(constant.value());
    if constant.constant().ty().is::<ArrayType>() {
        fall_back_unless(implied_type(constant.value()).is_none_or(Type::is::<TensorArmType>))?;
        print_types(printer, " : ", op.results());
    }
    Ok(())
}

fn parse_spec_constant(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_name(parser, state)?;
    if parser.eat(Rule::spec_id) {
        let id = Some(parser.parse_attribute()?).filter(|id| id.as_integer().is_some());
        state.set("spec_id", id.ok_or_else(|| parser.emit_error("expected an integer"))?);
    }
    // The verifier reports a value without a type as missing.
    if let Some(value) = Some(parser.parse_attribute()?).filter(|value| value.ty().is_some()) {
        state.set("default_value", value);
    }
    Ok(())
}

fn print_spec_constant(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let is_id = |each: &NamedAttribute| {
        each.name() == "spec_id" && each.value().as_integer().is_some() && each.value().as_bool().is_none()
    };
    fall_back_unless(op.attributes().into_iter().all(|each| op.definition().is_inherent(each.name()) || is_id(each)))?;
    print_name(printer, op);
    if let Some(id) = op.attribute("spec_id").and_then(Attribute::as_integer) {
        write!(printer, " spec_id({id})");
    }
    printer.write_str(" = ");
    printer.print_attribute(op.try_cast::<SpecConstantOp>()?.default_value());
    Ok(())
}

fn parse_spec_composite<const REPEATS: bool>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_name(parser, state)?;
    if REPEATS {
        state.set("constituent", parse_reference(parser)?);
    } else {
        state.set("constituents", parse_array(parser, parse_reference)?);
    }
    state.set("type", parser.parse_type()?);
    Ok(())
}

fn print_spec_composite(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    let several = || op.attribute("constituents")?.as_array();
    let constituents = op.attribute("constituent").map(std::slice::from_ref).or_else(several).unwrap_or_default();
    fall_back_unless(!constituents.is_empty() && constituents.iter().all(|each| each.as_flat_symbol_ref().is_some()))?;
    print_name(printer, op);
    print_each(printer, " (", constituents);
    print_each(printer, ") : ", op.attribute("type").map_or(&[], std::slice::from_ref));
    Ok(())
}

fn parse_spec_operation(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let wrapped = parser.parse_wrapped_operation(state)?;
    let result = parser.module().op(wrapped)?.results().first();
    let result = result.ok_or_else(|| Diagnostic::error("the wrapped op must have a result"))?;
    state.add_result_type(result.ty());
    let terminator = YieldOp::build(result.id());
    parser.ensure_terminator(state, terminator);
    Ok(())
}

fn print_spec_operation(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let Some(wrapped) = op.try_cast::<SpecConstantOperationOp>()?.yielded_op() else { return fall_back_unless(false) };
    // Its yield is not shown.
    [op].into_iter().chain(wrapped.next_op()).try_for_each(fall_back_for_dictionary)?;
    printer.write_str(" wraps ");
    printer.print_wrapped_operation(wrapped);
    Ok(())
}
