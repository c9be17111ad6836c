//! What `arith` and `math` ask of ops that work on scalars, or on each element of vectors and tensors.

pub(crate) mod fold;

use mlirs_core::{InferenceInput, OpRef, Operation, Result, Type, TypeConstraint, checks, ensure};

mlirs_core::grammar!("shared/elementwise/elementwise.pest");

pub(crate) const INTEGER_LIKE: TypeConstraint =
    TypeConstraint::new("signless-integer-like", |ty| is_signless_or_index(scalar_of(ty)));
pub(crate) const FLOAT_LIKE: TypeConstraint = TypeConstraint::new("floating-point-like", |ty| scalar_of(ty).is_float());
pub(crate) const BOOL_LIKE: TypeConstraint = TypeConstraint::new("bool-like", |ty| scalar_of(ty) == Type::i1());

/// A truth value for each element of the operand called `part`.
pub(crate) const fn truth_of(part: &'static str) -> TypeConstraint {
    BOOL_LIKE.derived_from(part, |ty| Some(bool_like(ty)))
}

/// The element type of a vector or a tensor. Any other type, a memref too, is its own.
#[inline]
pub(crate) fn scalar_of(ty: Type) -> Type {
    if ty.is_vector() || ty.is_tensor() { ty.element_type() } else { ty }
}

#[inline]
pub(crate) fn is_signless_or_index(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_index()
}

/// The type of a truth value for each element of `ty`.
#[inline]
pub(crate) fn bool_like(ty: Type) -> Type {
    ty.with_element_type(Type::i1())
}

/// The result has the type of the first operand, and the other operands differ from it in dynamic sizes at most.
pub(crate) fn one_type(op: OpRef<'_>) -> Result<()> {
    if has_one_type(op) {
        return Ok(());
    }
    checks::same_operands_and_result_type(op)?;
    checks::elementwise(op)?;
    checks::inferred_result_types(op)
}

/// The result has a truth value for each element of the first operand.
pub(crate) fn bool_result(op: OpRef<'_>) -> Result<()> {
    let fits = op.result_at(0).ty() == bool_like(op.operand(0).ty());
    ensure!(op, fits, "failed to verify that result type has i1 element type and same shape as operands");
    Ok(())
}

/// The parts called `names`, which are all operands and results, have one type.
pub(crate) fn all_parts_match(op: OpRef<'_>, names: &str) -> Result<()> {
    ensure!(op, has_one_type(op), "failed to verify that all of {{{names}}} have same type");
    Ok(())
}

/// Infers two results of the first operand's type.
pub(crate) fn infer_pair(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(vec![input.operands.ty(0)?; 2])
}

#[inline]
fn has_one_type(op: OpRef<'_>) -> bool {
    let mut types = op.results().types().chain(op.operands().types());
    types.next().is_none_or(|first| types.all(|ty| ty == first))
}
