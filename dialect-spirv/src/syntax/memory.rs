//! The forms of loads, stores, copies and variables.

use std::sync::LazyLock;

use mlirs_core::constraints::{I32Attr, StringAttr};
use mlirs_core::{
    Attribute, AttributeConstraint, Enumeration, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result,
    Syntax, Type, Value,
};
use smallvec::SmallVec;

use super::form::{print_operands, print_types, print_undeclared_attributes};
use super::{
    Rule, fall_back_for_dictionary, fall_back_unless, parse_i32, parse_reference, print_quoted, set_after_dictionary,
};
use crate::ops::memory::{ACCESS, AccessNames, SOURCE_ACCESS};
use crate::types::expect;
use crate::{GlobalVariableOp, MemoryAccess, PointerType, StorageClass, VariableOp};

/// `"Function" %p ["Aligned", 4] : f32`
pub(crate) const LOAD: Syntax = Syntax::new(Rule::load.id(), parse_load, print_load);
/// `"Function" %p, %v ["Volatile"] : f32`
pub(crate) const STORE: Syntax = Syntax::new(Rule::store.id(), parse_store::<false>, print_store);
/// `"StorageBuffer" %p, %v : vector<2xi32>`, where `%p` points to one element.
pub(crate) const BLOCK_WRITE: Syntax = Syntax::new(Rule::block_write.id(), parse_store::<true>, print_store);
/// `"Function" %to, "Private" %from ["Volatile"], ["Aligned", 4] : f32`
pub(crate) const COPY: Syntax = Syntax::new(Rule::copy.id(), parse_copy, print_copy);
/// `init(%v) : !spirv.ptr<f32, Function>`
pub(crate) const VARIABLE: Syntax = Syntax::new(Rule::variable.id(), parse_variable, print_variable);
/// `@v initializer(@c) bind(0, 1) : !spirv.ptr<f32, Uniform>`
pub(crate) const GLOBAL_VARIABLE: Syntax = Syntax::new(Rule::global_variable.id(), parse_global, print_global);

fn parse_access(parser: &mut dyn OpAsmParser, state: &mut OperationState, names: AccessNames) -> Result<()> {
    if !parser.eat(Rule::memory_access) {
        return Ok(());
    }
    let access = parser.parse_stripped_attribute(MemoryAccess::DEFINITION)?;
    let is_aligned = MemoryAccess::read(&access).is_some_and(|access| access.contains(MemoryAccess::ALIGNED));
    if is_aligned != parser.at(Rule::bare_attribute) {
        return Err(parser.emit_error("an alignment must follow if the access is \"Aligned\", and only then"));
    }
    state.set(names.access, access);
    if is_aligned {
        state.set(names.alignment, parse_i32(parser)?);
    }
    Ok(())
}

#[inline]
fn print_access(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, names: AccessNames) {
    let Some(access) = op.attributes().read::<MemoryAccess>(names.access) else { return };
    printer.write_str(" [");
    print_quoted(printer, access);
    if let Some(alignment) = op.attributes().read::<I32Attr>(names.alignment) {
        printer.write_str(", ");
        printer.print_integer(alignment.into());
    }
    printer.write_str("]");
}

/// Prints ` "Function" %p`.
#[inline]
fn print_pointer(printer: &mut dyn OpAsmPrinter, pointer: Option<Value<'_>>) -> Result<()> {
    let Some(pointer) = pointer else { return fall_back_unless(false) };
    printer.write_str(" ");
    print_quoted(printer, expect::<PointerType>(pointer.ty())?.storage_class());
    printer.write_str(" ");
    printer.print_operand(pointer);
    Ok(())
}

fn parse_load(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (storage_class, pointer) = (parser.parse_enum()?, parser.parse_operand()?);
    parse_access(parser, state, ACCESS)?;
    parser.parse_attributes(state)?;
    let ty = parser.parse_type()?;
    state.add_result_type(ty);
    parser.resolve_operand(pointer, PointerType::new(ty, storage_class).into(), state)
}

fn print_load(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_pointer(printer, op.operands().first())?;
    print_access(printer, op, ACCESS);
    print_undeclared_attributes(printer, op);
    print_types(printer, " : ", op.results());
    Ok(())
}

fn parse_store<const IS_BLOCK: bool>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (storage_class, operands) = (parser.parse_enum()?, [parser.parse_operand()?, parser.parse_operand()?]);
    parse_access(parser, state, ACCESS)?;
    let ty = parser.parse_type()?;
    let pointee = if IS_BLOCK && ty.is_vector() { ty.element_type() } else { ty };
    parser.resolve_operands(&operands, &[PointerType::new(pointee, storage_class).into(), ty], state)
}

fn print_store(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_for_dictionary(op)?;
    print_pointer(printer, op.operands().first())?;
    print_operands(printer, ", ", op.operands().slice(1..));
    print_access(printer, op, ACCESS);
    print_types(printer, " : ", op.operands().slice(1..));
    Ok(())
}

fn parse_copy(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let target = (parser.parse_enum()?, parser.parse_operand()?);
    let source = (parser.parse_enum()?, parser.parse_operand()?);
    parse_access(parser, state, ACCESS)?;
    if parser.eat(Rule::source_access) {
        parse_access(parser, state, SOURCE_ACCESS)?;
    }
    let ty = parser.parse_type()?;
    parser.parse_attributes(state)?;
    [target, source].into_iter().try_for_each(|(storage_class, pointer)| {
        parser.resolve_operand(pointer, PointerType::new(ty, storage_class).into(), state)
    })
}

fn print_copy(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    // The doubled spaces are MLIR's.
    printer.write_str(" ");
    print_pointer(printer, op.operands().first())?;
    printer.write_str(", ");
    print_pointer(printer, op.operands().get(1))?;
    print_access(printer, op, ACCESS);
    printer.write_str(", ");
    // One access applies to both pointers.
    print_access(printer, op, if op.attribute(SOURCE_ACCESS.access).is_some() { SOURCE_ACCESS } else { ACCESS });
    printer.write_str(" : ");
    printer.print_type(expect::<PointerType>(op.operand(0).ty())?.pointee());
    print_undeclared_attributes(printer, op);
    Ok(())
}

/// Reads what ends both kinds of variable, and returns the pointer's type.
fn parse_declaration(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<(Type, &'static PointerType)> {
    if parser.eat(Rule::bind) {
        state.set("descriptor_set", parse_i32(parser)?);
        state.set("binding", parse_i32(parser)?);
    } else if parser.eat(Rule::built_in) {
        state.set("built_in", Attribute::string(parser.parse_string()?));
    }
    parser.parse_attributes(state)?;
    let ty = parser.parse_type()?;
    Ok((ty, expect(ty).map_err(|error| parser.emit_error(error.message()))?))
}

fn parse_variable(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    static FUNCTION: LazyLock<Attribute> = LazyLock::new(|| StorageClass::Function.into());

    let initializer = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    let (ty, pointer) = parse_declaration(parser, state)?;
    let storage_class = pointer.storage_class();
    let is_usual = storage_class == StorageClass::Function;
    set_after_dictionary(state, "storage_class", if is_usual { FUNCTION.clone() } else { storage_class.into() })?;
    state.add_result_type(ty);
    parser.resolve_operands_as(initializer.as_slice(), pointer.pointee(), state)
}

fn print_variable(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let variable = op.try_cast::<VariableOp>()?;
    if let Some(initializer) = variable.initializer() {
        fall_back_unless(initializer.ty() == expect::<PointerType>(variable.pointer().ty())?.pointee())?;
        print_operands(printer, " init(", op.operands());
        printer.write_str(")");
    }
    print_undeclared_attributes(printer, op);
    print_types(printer, " : ", op.results());
    Ok(())
}

fn parse_global(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("sym_name", Attribute::string(parser.parse_symbol_name()?));
    if parser.eat(Rule::initializer) {
        state.set("initializer", parse_reference(parser)?);
    }
    let (ty, _) = parse_declaration(parser, state)?;
    set_after_dictionary(state, "type", ty)
}

fn print_global(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let variable = op.try_cast::<GlobalVariableOp>()?;
    printer.write_str(" ");
    printer.print_symbol_name(variable.sym_name());
    if let Some(initializer) = variable.initializer() {
        printer.write_str(" initializer(");
        printer.print_attribute(initializer);
        printer.write_str(")");
    }
    let mut elided = SmallVec::<[&str; 5]>::from_slice(&["sym_name", "type", "initializer"]);
    if let Some((set, binding)) = variable.descriptor_set().zip(variable.binding()) {
        write!(printer, " bind({set}, {binding})");
        elided.extend(["descriptor_set", "binding"]);
    } else if let Some(name) = op.attributes().read::<StringAttr>("built_in") {
        printer.write_str(" built_in(");
        printer.print_string(name);
        printer.write_str(")");
        elided.push("built_in");
    }
    printer.print_attributes(op, &elided);
    printer.write_str(" : ");
    printer.print_type(variable.ty());
    Ok(())
}
