//! Functions, calls and returns.

use mlirs_core::constraints::{DictionaryArrayAttr, FlatSymbolRefAttr, FunctionTypeAttr, StringAttr};
use mlirs_core::data::FunctionType;
use mlirs_core::interfaces::{CallLike, function};
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Verifier, ensure, ops};

use super::memory::is_physical_buffer_pointer;
use crate::Opcode::*;
use crate::constraints::{LinkageAttributesAttr, VALUE};
use crate::rules::{enclosing_function, in_function, in_module, name_in, require, warn_unless};
use crate::simplify;
use crate::syntax::Rule;
use crate::types::is_in_specification;
use crate::{ArrayType, DECORATION, Decoration, FunctionControl, ModuleOp, PointerType};

ops! {
    pub(super) static OPS;

    {
        /// A function; without a body, one that is imported.
        FuncOp "spirv.func" .interfaces(&[&simplify::INLINABLE]);
    } {
        attributes {
            function_type: FunctionTypeAttr,
            arg_attrs[?]: DictionaryArrayAttr,
            res_attrs[?]: DictionaryArrayAttr,
            sym_name: StringAttr,
            function_control: FunctionControl,
            linkage_attributes[?]: LinkageAttributesAttr,
        }
        regions { body: Any }
        .traits(&[Traits::FUNCTION, Traits::ISOLATED_FROM_ABOVE, Traits::ALLOCATION_SCOPE]).syntax(Rule::function.syntax())
        .preconditions(&[in_module, verify_signature]).verifier(warn_of_function).region_verifier(verify_body)
    }

    {
        /// Calls a `spirv.func` of the nearest symbol table.
        FunctionCallOp "spirv.FunctionCall" .interfaces(&[&OpFunctionCall, &CallLike::new("callee", "arguments")]);
    } {
        operands { arguments[*]: VALUE }
        results { return_value[?]: VALUE }
        attributes { callee: FlatSymbolRefAttr, arg_attrs[?]: DictionaryArrayAttr, res_attrs[?]: DictionaryArrayAttr }
        .syntax(Rule::call.syntax()).checks(&[in_function]).symbol_verifier(verify_call)
    }

    {
        /// Leaves a function that has no result.
        ReturnOp "spirv.Return" .interfaces(&[&OpReturn]);
    } {
        .traits(&[Traits::PURE, Traits::RETURN_LIKE]).syntax(Rule::bare.syntax()).preconditions(&[in_function, verify_return])
    }

    {
        /// Leaves a function, with its result.
        ReturnValueOp "spirv.ReturnValue" .interfaces(&[&OpReturnValue]);
    } {
        operands { value: VALUE }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE]).syntax(Rule::listed.syntax()).preconditions(&[in_function, verify_return_value])
    }
}

#[inline]
pub(super) fn belongs_to_dialect(op: OpRef<'_>) -> bool {
    op.name().starts_with("spirv.")
}

fn verify_signature(op: OpRef<'_>) -> Result<()> {
    use Decoration::{Aliased, AliasedPointer, Restrict, RestrictPointer};
    let ty = op.try_cast::<FuncOp>()?.function_type();
    ensure!(op, ty.results().len() <= 1, "cannot have more than one result");
    for (index, &input) in ty.inputs().iter().enumerate() {
        let Some(pointee) = input.downcast().map(PointerType::pointee) else { continue };
        let decoration =
            mlirs_core::Attributes::from(function::argument_attributes(op, index)).read::<Decoration>(DECORATION);
        if pointee.is::<PointerType>() {
            ensure!(
                op,
                !is_physical_buffer_pointer(pointee) || matches!(decoration, Some(AliasedPointer | RestrictPointer)),
                "with a pointer points to a physical buffer pointer must be decorated either 'AliasedPointer' or \
                 'RestrictPointer'"
            );
        } else if is_physical_buffer_pointer(pointee.downcast().map_or(input, ArrayType::element)) {
            let is_decorated = matches!(decoration, Some(Aliased | Restrict));
            ensure!(op, is_decorated, "with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'");
        }
    }
    Ok(())
}

fn warn_of_function<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let function = op.try_cast::<FuncOp>()?;
    let ty = function.function_type();
    for &part in ty.inputs().iter().chain(ty.results()) {
        warn_unless!(
            verifier,
            op,
            is_in_specification(part),
            "has '{part}' in its signature, which is not a SPIR-V type"
        );
    }
    let both = FunctionControl::INLINE | FunctionControl::DONT_INLINE;
    warn_unless!(verifier, op, !function.function_control().contains(both), "cannot have both controls of '{both}'");
    Ok(())
}

/// This is a rule of the module, but here it runs for each function in parallel.
fn verify_body<'m>(op: OpRef<'m>, _: &mut Verifier<'m>) -> Result<()> {
    if op.parent_op().is_some_and(|parent| parent.is::<ModuleOp>()) {
        for inner in op.region_at(0).ops() {
            require!(inner, belongs_to_dialect(inner), "functions in 'spirv.module' can only contain spirv.* ops");
        }
    }
    Ok(())
}

fn type_of_function(function: Option<OpRef<'_>>) -> Option<&'static FunctionType> {
    function::ty(function.filter(|function| function.is::<FuncOp>())?)
}

fn verify_call(op: OpRef<'_>) -> Result<()> {
    let callee = op.try_cast::<FunctionCallOp>()?.callee();
    let Some(ty) = type_of_function(op.lookup_symbol(callee)) else {
        return Err(
            op.emit_op_error(format_args!("callee function '{}' not found in nearest symbol table", name_in(callee)))
        );
    };
    let (wanted, found) = (ty.inputs().len(), op.operands().len());
    ensure!(
        op,
        found == wanted,
        "has incorrect number of operands for callee: expected {wanted}, but provided {found}"
    );
    for (index, (found, &wanted)) in op.operands().types().zip(ty.inputs()).enumerate() {
        ensure!(
            op,
            found == wanted,
            "operand type mismatch: expected operand type '{wanted}', but provided '{found}' for operand number {index}"
        );
    }
    let (wanted, found) = (ty.results().len(), op.results().len());
    ensure!(
        op,
        found == wanted,
        "has incorrect number of results has for callee: expected {wanted}, but provided {found}"
    );
    for (found, &wanted) in op.results().types().zip(ty.results()) {
        ensure!(op, found == wanted, "result type mismatch: expected '{wanted}', but provided '{found}'");
    }
    Ok(())
}

fn verify_return(op: OpRef<'_>) -> Result<()> {
    let has_result = type_of_function(enclosing_function(op)).is_some_and(|ty| !ty.results().is_empty());
    ensure!(op, !has_result, "cannot be used in functions returning value");
    Ok(())
}

fn verify_return_value(op: OpRef<'_>) -> Result<()> {
    let Some(results) = type_of_function(enclosing_function(op)).map(FunctionType::results) else { return Ok(()) };
    ensure!(op, results.len() == 1, "returns 1 value but enclosing function requires {} results", results.len());
    let (found, wanted) = (op.operand(0).ty(), results[0]);
    ensure!(op, found == wanted, " return value's type ('{found}') mismatch with function's result type ('{wanted}')");
    Ok(())
}
