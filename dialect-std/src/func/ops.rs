//! The ops.

use mlirs_core::constraints::{ANY, DictionaryArrayAttr, FlatSymbolRefAttr, FunctionTypeAttr, StringAttr, UnitAttr};
use mlirs_core::interfaces::CallLike;
use mlirs_core::interfaces::function::{self, FUNCTION_TYPE};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, Diagnostic, InferenceInput, OpRef, Operation, OperationState, Region, Result, Traits, Type,
    TypeConstraint, checks, ensure,
};

use crate::func::simplify;
use crate::func::syntax::{FUNCTION, INDIRECT_CALL, Rule};
use crate::shared::Rule as Shared;

mlirs_core::ops! {
    pub(super) static OPS;

    {
        /// A function; without a body, the declaration of one.
        FuncOp "func.func" .interfaces(&[&simplify::INLINABLE]);
    } {
        attributes {
            sym_name: StringAttr,
            function_type: FunctionTypeAttr,
            sym_visibility[?]: StringAttr,
            arg_attrs[?]: DictionaryArrayAttr,
            res_attrs[?]: DictionaryArrayAttr,
            no_inline[?]: UnitAttr,
        }
        regions { body: Any }
        .traits(&[Traits::FUNCTION, Traits::ISOLATED_FROM_ABOVE, Traits::AFFINE_SCOPE, Traits::ALLOCATION_SCOPE])
        .default_dialect("func")
        .declaration_when(|op| op.regions().all(Region::is_empty))
        .syntax(FUNCTION)
    }

    {
        /// Leaves the function, with its results.
        ReturnOp "func.return";
    } {
        operands { operands[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .parents(&["func.func"])
        .syntax(Shared::return_like.syntax())
        .checks(&[verify_return])
    }

    {
        /// Calls a function of the nearest symbol table.
        CallOp "func.call" .interfaces(&[&CallLike::new("callee", "arguments")]);
    } {
        operands { arguments[*]: ANY }
        results { results[*]: ANY }
        attributes {
            callee: FlatSymbolRefAttr,
            arg_attrs[?]: DictionaryArrayAttr,
            res_attrs[?]: DictionaryArrayAttr,
            no_inline[?]: UnitAttr,
        }
        .syntax(Rule::call.syntax())
        .symbol_verifier(verify_call)
    }

    {
        /// Calls a function that is a value.
        CallIndirectOp "func.call_indirect"
            .interfaces(&[&simplify::CALL_INDIRECT, &CallLike::new("callee", "arguments")]);
    } {
        operands { callee: CALLABLE, arguments[*]: ANY }
        results { results[*]: ANY }
        attributes { arg_attrs[?]: DictionaryArrayAttr, res_attrs[?]: DictionaryArrayAttr }
        .syntax(INDIRECT_CALL)
        .checks(&[verify_indirect_call])
        .infer_types(infer_from_callee)
    }

    {
        /// A function as a value.
        ConstantOp "func.constant";
    } {
        results { result: ANY }
        attributes { value: FlatSymbolRefAttr }
        .constant("value")
        .syntax(Rule::constant.syntax())
        .symbol_verifier(verify_constant)
        .result_names(|op, name| op.results().iter().for_each(|result| name(result, format_args!("f"))))
    }
}

impl FuncOp<'_> {
    /// Starts a function with this name and signature, for `Editor::build`. `Editor::add_block` then gives it a body.
    pub fn named(name: impl AsRef<[u8]>, inputs: &[Type], results: &[Type]) -> OperationState {
        Self::build()
            .with_attribute("sym_name", Attribute::string(name))
            .with_attribute(FUNCTION_TYPE, Type::function(inputs, results))
    }
}

const CALLABLE: TypeConstraint = TypeConstraint::new("function type", |ty| ty.as_function().is_some());

pub(super) fn materialize(value: &Attribute, ty: Type) -> Option<OperationState> {
    let fits = value.as_flat_symbol_ref().is_some() && ty.as_function().is_some();
    fits.then(|| ConstantOp::build().with_attribute("value", value.clone()).with_result_types([ty]))
}

/// The first value whose type is not the one beside it: its index, its type and that one.
fn first_mismatch(values: ValueRange<'_>, types: &[Type]) -> Option<(usize, Type, Type)> {
    let mut pairs = values.types().zip(types).enumerate();
    pairs.find(|&(_, (found, &wanted))| found != wanted).map(|(index, (found, &wanted))| (index, found, wanted))
}

fn verify_return(op: OpRef<'_>) -> Result<()> {
    let Some((parent, ty)) = op.parent_op().and_then(|parent| Some((parent, function::ty(parent)?))) else {
        return Ok(());
    };
    let name = || String::from_utf8_lossy(parent.symbol_name().unwrap_or_default());
    let (found, wanted) = (op.operands().len(), ty.results().len());
    ensure!(op, found == wanted, "has {found} operands, but enclosing function (@{}) returns {wanted}", name());
    match first_mismatch(op.operands(), ty.results()) {
        Some((index, found, wanted)) => Err(op.emit_error(format_args!(
            "type of return operand {index} ('{found}') doesn't match function result type ('{wanted}') in function @{}",
            name()
        ))),
        None => Ok(()),
    }
}

/// The type of the function that `op` names with `reference`.
fn type_of_function(op: OpRef<'_>, reference: &Attribute) -> Option<Type> {
    op.lookup_symbol(reference).filter(|symbol| symbol.is::<FuncOp>())?.attribute(FUNCTION_TYPE)?.as_type()
}

fn name_in(reference: &Attribute) -> impl std::fmt::Display {
    String::from_utf8_lossy(reference.as_flat_symbol_ref().unwrap_or_default())
}

fn verify_call(op: OpRef<'_>) -> Result<()> {
    let callee = op.try_cast::<CallOp>()?.callee();
    let Some(ty) = type_of_function(op, callee).and_then(Type::as_function) else {
        return Err(op.emit_op_error(format_args!("'{}' does not reference a valid function", name_in(callee))));
    };
    ensure!(op, op.operands().len() == ty.inputs().len(), "incorrect number of operands for callee");
    if let Some((index, found, wanted)) = first_mismatch(op.operands(), ty.inputs()) {
        return Err(op.emit_op_error(format_args!(
            "operand type mismatch: expected operand type '{wanted}', but provided '{found}' for operand number {index}"
        )));
    }
    ensure!(op, op.results().len() == ty.results().len(), "incorrect number of results for callee");
    match first_mismatch(op.results(), ty.results()) {
        Some((index, ..)) => Err(op
            .emit_op_error(format_args!("result type mismatch at index {index}"))
            .with_note(format_args!("      op result types: {}", checks::quoted(op.results().types())))
            .with_note(format_args!("function result types: {}", checks::quoted(ty.results().iter().copied())))),
        None => Ok(()),
    }
}

fn verify_indirect_call(op: OpRef<'_>) -> Result<()> {
    let Some(ty) = op.operand(0).ty().as_function() else { return Ok(()) };
    let inputs_match = op.operands().types().skip(1).eq(ty.inputs().iter().copied());
    ensure!(op, inputs_match, "failed to verify that callee input types match argument types");
    let results_match = op.results().types().eq(ty.results().iter().copied());
    ensure!(op, results_match, "failed to verify that callee result types match result types");
    Ok(())
}

fn infer_from_callee(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let ty = input.operands.ty(0)?;
    let callee =
        ty.as_function().ok_or_else(|| Diagnostic::error(format_args!("cannot call a value of type '{ty}'")))?;
    Ok(callee.results().to_vec())
}

fn verify_constant(op: OpRef<'_>) -> Result<()> {
    let constant = op.try_cast::<ConstantOp>()?;
    let ty = type_of_function(op, constant.value());
    ensure!(op, ty.is_some(), "reference to undefined function '{}'", name_in(constant.value()));
    ensure!(op, ty == Some(constant.result().ty()), "reference to function with mismatched type");
    Ok(())
}
