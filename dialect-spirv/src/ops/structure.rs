//! Modules, their entry points and their variables.

use hashbrown::HashSet;
use mlirs_core::constraints::{FlatSymbolRefAttr, I32ArrayAttr, I32Attr, StringAttr, TypeAttr};
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Value, Verifier, ensure, ops};

use super::constant::type_of_spec_constant;
use super::function::belongs_to_dialect;
use crate::Opcode::*;
use crate::constraints::{LinkageAttributesAttr, POINTER, SymbolRefArrayAttr, VerCapExtAttr};
use crate::rules::{PURE, in_function, in_module, name_in, require, result_type, warn_unless};
use crate::syntax::Rule;
use crate::{
    AddressingModel, ExecutionMode, ExecutionModel, FuncOp, LinkageType, MemoryModel, PointerType, StorageClass,
};

ops! {
    pub(super) static OPS;

    {
        /// What one SPIR-V binary holds.
        ModuleOp "spirv.module";
    } {
        attributes {
            addressing_model: AddressingModel,
            memory_model: MemoryModel,
            vce_triple[?]: VerCapExtAttr,
            sym_name[?]: StringAttr,
        }
        regions { body: Any }
        .traits(&[Traits::ISOLATED_FROM_ABOVE, Traits::SYMBOL_TABLE, Traits::SYMBOL])
        .traits(&[Traits::SINGLE_BLOCK, Traits::NO_REGION_ARGUMENTS, Traits::NO_TERMINATOR])
        .syntax(Rule::module.syntax()).region_verifier(verify_module)
    }

    {
        /// Lets a pipeline start at a function, and lists the global variables that it shares with it.
        EntryPointOp "spirv.EntryPoint" .interfaces(&[&OpEntryPoint]);
    } {
        attributes { execution_model: ExecutionModel, function "fn": FlatSymbolRefAttr, interface: SymbolRefArrayAttr }
        .syntax(Rule::entry_point.syntax()).checks(&[in_module])
    }

    {
        /// A setting of an entry point, such as the size of its workgroups.
        ExecutionModeOp "spirv.ExecutionMode" .interfaces(&[&OpExecutionMode]);
    } {
        attributes { function "fn": FlatSymbolRefAttr, execution_mode: ExecutionMode, values: I32ArrayAttr }
        .syntax(Rule::execution_mode.syntax()).checks(&[in_module]).verifier(warn_of_mode)
    }

    {
        /// A variable of the whole module. Its type is that of a pointer to it.
        GlobalVariableOp "spirv.GlobalVariable";
    } {
        attributes {
            ty "type": TypeAttr,
            sym_name: StringAttr,
            initializer[?]: FlatSymbolRefAttr,
            interface_location "location"[?]: I32Attr,
            binding[?]: I32Attr,
            descriptor_set[?]: I32Attr,
            built_in[?]: StringAttr,
            linkage_attributes[?]: LinkageAttributesAttr,
        }
        .traits(&[Traits::SYMBOL]).syntax(Rule::global_variable.syntax()).preconditions(&[in_module]).verifier(verify_global)
    }

    {
        /// The pointer to a global variable.
        AddressOfOp "spirv.mlir.addressof";
    } {
        results { pointer: POINTER }
        attributes { variable: FlatSymbolRefAttr }
        .traits(PURE).syntax(Rule::address_of.syntax()).checks(&[in_function, verify_address]).result_names(name_address)
    }
}

fn verify_module<'m>(module: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    ensure!(module, !module.region_at(0).is_empty(), "Operations with a 'SymbolTable' must have exactly one block");
    let mut entry_points = HashSet::new();
    for op in module.region_at(0).ops() {
        require!(op, belongs_to_dialect(op), "'spirv.module' can only contain spirv.* ops");
        if let Some(entry) = op.cast::<EntryPointOp>() {
            verify_entry_point(entry, verifier)?;
            let is_new = entry_points.insert((entry.function(), entry.execution_model()));
            require!(op, is_new, "duplicate of a previous EntryPointOp");
        } else if let Some(function) = op.cast::<FuncOp>() {
            let linkage = function.linkage_attributes().map(|linkage| *linkage.linkage_type());
            let (is_imported, has_body) = (linkage == Some(LinkageType::Import), !function.body().is_empty());
            require!(
                op,
                has_body || is_imported,
                "'spirv.module' cannot contain external functions without 'Import' linkage_attributes (LinkageAttributes)"
            );
            warn_unless!(verifier, op, !has_body || !is_imported, "is imported, so it cannot have a body");
        }
    }
    let functions: HashSet<_> = entry_points.into_iter().map(|(function, _)| function).collect();
    for mode in module.region_at(0).ops().filter_map(Operation::cast::<ExecutionModeOp>) {
        let function = mode.function();
        warn_unless!(verifier, mode, functions.contains(function), "is for {function}, which is not an entry point");
    }
    Ok(())
}

fn verify_entry_point<'m>(entry: EntryPointOp<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let name = entry.function();
    let Some(function) = entry.lookup_symbol(name).and_then(Operation::cast::<FuncOp>) else {
        return Err(entry.emit_error(format_args!("function '{}' not found in 'spirv.module'", name_in(name))));
    };
    for variable in entry.interface() {
        let is_flat = variable.as_flat_symbol_ref().is_some();
        require!(entry, is_flat, "expected symbol reference for interface specification instead of '{variable}");
        let is_variable = entry.lookup_symbol(variable).is_some_and(|symbol| symbol.is::<GlobalVariableOp>());
        require!(entry, is_variable, "expected spirv.GlobalVariable symbol reference instead of'{variable}'");
    }
    let ty = function.function_type();
    warn_unless!(verifier, entry, ty.results().is_empty(), "names {name}, which must not have a result");
    let may_take_arguments = entry.execution_model() == ExecutionModel::Kernel;
    warn_unless!(
        verifier,
        entry,
        may_take_arguments || ty.inputs().is_empty(),
        "names {name}, which must not take arguments"
    );
    Ok(())
}

fn warn_of_mode<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let setting = op.try_cast::<ExecutionModeOp>()?;
    let mode = setting.execution_mode();
    let (wanted, found) = (mode.operand_count(), setting.values().len());
    warn_unless!(verifier, op, found == wanted, "has {found} value(s), but '{mode}' takes {wanted}");
    Ok(())
}

fn verify_global<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let variable = op.try_cast::<GlobalVariableOp>()?;
    let Some(pointer) = variable.ty().downcast::<PointerType>() else {
        return Err(op.emit_op_error("result must be of a !spv.ptr type"));
    };
    let (class, pointee) = (pointer.storage_class(), pointer.pointee());
    ensure!(op, !matches!(class, StorageClass::Generic | StorageClass::Function), "storage class cannot be '{class}'");
    let Some(initializer) = variable.initializer() else { return Ok(()) };
    let Some(found) = op.lookup_symbol(initializer).and_then(type_of_spec_constant) else {
        return Err(
            op.emit_op_error("initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op")
        );
    };
    warn_unless!(verifier, op, found == pointee, "holds a '{pointee}', but its initializer is a '{found}'");
    Ok(())
}

fn verify_address(op: OpRef<'_>) -> Result<()> {
    let variable = op.attribute("variable").and_then(|name| op.lookup_symbol(name));
    let Some(variable) = variable.filter(|variable| variable.is::<GlobalVariableOp>()) else {
        return Err(op.emit_op_error("expected spirv.GlobalVariable symbol"));
    };
    let is_same = variable.attributes().read::<TypeAttr>("type") == Some(result_type(op));
    ensure!(op, is_same, "result type mismatch with the referenced global variable's type");
    Ok(())
}

fn name_address<'m>(op: OpRef<'m>, name: &mut dyn FnMut(Value<'m>, std::fmt::Arguments<'_>)) {
    if let Some((variable, result)) = op.attribute("variable").zip(op.results().first()) {
        name(result, format_args!("{}_addr", name_in(variable)));
    }
}
