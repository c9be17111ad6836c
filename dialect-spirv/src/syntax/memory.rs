//! The forms of loads, stores, copies and variables.

use mlirs_core::constraints::I32Attr;
use mlirs_core::definition::{AttributeConstraint, Enumeration};
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type, Value,
    emit,
};

use super::{Rule, fall_back_for_dictionary, fall_back_unless};
use crate::enums::name_of;
use crate::ops::memory::{ACCESS, AccessNames, SOURCE_ACCESS};
use crate::types::expect;
use crate::{MemoryAccess, PointerType, StorageClass, VariableOp};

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
        state.set(names.alignment, parser.parse_attribute_of_type(Type::i32())?);
    }
    Ok(())
}

#[inline]
fn print_access(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, names: AccessNames) {
    let Some(access) = op.attributes().read::<MemoryAccess>(names.access) else { return };
    write!(printer, " [\"{access}\"");
    if let Some(alignment) = op.attributes().read::<I32Attr>(names.alignment) {
        printer.write_str(", ");
        printer.print_integer(alignment.into());
    }
    printer.write_str("]");
}

/// Prints ` "Function" %p`.
#[inline]
fn print_pointer(printer: &mut dyn OpAsmPrinter, pointer: Value<'_>) -> Result<()> {
    emit!(printer, " \"", name_of(expect::<PointerType>(pointer.ty())?.storage_class()), "\" ", pointer);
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
    print_pointer(printer, op.operand(0))?;
    print_access(printer, op, ACCESS);
    printer.print_attributes(op, &[ACCESS.access, ACCESS.alignment]);
    emit!(printer, " : ", op.result_at(0).ty());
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
    print_pointer(printer, op.operand(0))?;
    emit!(printer, ", ", op.operand(1));
    print_access(printer, op, ACCESS);
    emit!(printer, " : ", op.operand(1).ty());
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
    print_pointer(printer, op.operand(0))?;
    printer.write_str(", ");
    print_pointer(printer, op.operand(1))?;
    print_access(printer, op, ACCESS);
    printer.write_str(", ");
    // One access applies to both pointers.
    print_access(printer, op, if op.attribute(SOURCE_ACCESS.access).is_some() { SOURCE_ACCESS } else { ACCESS });
    printer.write_str(" : ");
    printer.print_type(expect::<PointerType>(op.operand(0).ty())?.pointee());
    printer.print_attributes(op, &[ACCESS.access, ACCESS.alignment, SOURCE_ACCESS.access, SOURCE_ACCESS.alignment]);
    Ok(())
}

fn parse_variable(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let initializer = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    // The verifier refuses these in MLIR's words.
    if parser.eat(Rule::bind) {
        state.set("descriptor_set", parser.parse_attribute_of_type(Type::i32())?);
        state.set("binding", parser.parse_attribute_of_type(Type::i32())?);
    } else if parser.eat(Rule::built_in) {
        state.set("built_in", Attribute::string(parser.parse_string()?));
    }
    parser.parse_attributes(state)?;
    if state.attributes().get("storage_class").is_some() {
        return Err(Diagnostic::error("attribute 'storage_class' occurs more than once in the attribute list"));
    }
    let ty = parser.parse_type()?;
    let pointer = expect::<PointerType>(ty).map_err(|error| parser.emit_error(error.message()))?;
    let storage_class = match pointer.storage_class() {
        StorageClass::Function => parser.shared_attribute(0, |_| StorageClass::Function.into()),
        other => other.into(),
    };
    state.set("storage_class", storage_class);
    state.add_result_type(ty);
    parser.resolve_operands_as(initializer.as_slice(), pointer.pointee(), state)
}

fn print_variable(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let variable = op.try_cast::<VariableOp>()?;
    if let Some(initializer) = variable.initializer() {
        fall_back_unless(initializer.ty() == expect::<PointerType>(variable.pointer().ty())?.pointee())?;
        emit!(printer, " init(", initializer, ")");
    }
    printer.print_attributes(op, &["storage_class"]);
    emit!(printer, " : ", variable.pointer().ty());
    Ok(())
}
