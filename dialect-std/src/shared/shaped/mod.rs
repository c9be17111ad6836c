//! Constraints, rules and inference that the ops on memrefs, tensors and vectors share.

pub(crate) mod indices;
pub(crate) mod regrouping;
pub(crate) mod releases;
pub(crate) mod reshapes;
#[cfg(feature = "run")]
pub(crate) mod run;
pub(crate) mod slices;

use mlirs_core::constraints::{I64Attr, Kind};
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Constants, Folding};
use mlirs_core::{
    Attribute, DYNAMIC, Diagnostic, InferenceInput, OpRef, Operation, Result, Type, TypeConstraint, Value,
    attribute_constraints, ensure,
};

mlirs_core::grammar!("shared/shaped/shaped.pest");

pub(crate) const ANY_MEMREF: TypeConstraint =
    TypeConstraint::new("ranked or unranked memref of any type values", Type::is_memref).of_kind(Kind::MemRef);
pub(crate) const ANY_VECTOR: TypeConstraint =
    TypeConstraint::new("vector of any type values", Type::is_vector).of_kind(Kind::Vector);

/// The argument of `result_names` for an op whose one result is called `$name`.
macro_rules! named {
    ($name:literal) => {
        |op, name| name(mlirs_core::Operation::result_at(op, 0), format_args!($name))
    };
}

pub(crate) use {mlirs_core::ensure_bare, named};

attribute_constraints! {
    /// An alignment in bytes.
    pub AlignmentAttr:
        "64-bit signless integer attribute whose value is positive and whose value is a power of two > 0" =
        |attribute| -> u64 { u64::try_from(I64Attr::read(attribute)?).ok().filter(|bytes| bytes.is_power_of_two()) }
}

/// The sizes of a type that its op's constraints require to be ranked.
#[inline]
pub(crate) fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

/// The sizes of the operand at `index`, which must be ranked for a result type to be inferred.
pub(crate) fn operand_shape(input: &InferenceInput<'_>, index: usize) -> Result<&'static [i64]> {
    let ty = input.operands.ty(index)?;
    ty.shape().ok_or_else(|| Diagnostic::error(format_args!("needs a ranked operand #{index}, but got '{ty}'")))
}

pub(crate) fn count_dynamic(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// The sum of two sizes, strides or offsets. It is dynamic if one is, or if it overflows.
pub(crate) fn sum(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.checked_add(right).unwrap_or(DYNAMIC) }
}

/// As [`sum`], except that a product with 0 is always 0.
pub(crate) fn product(left: i64, right: i64) -> i64 {
    match (left, right) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.checked_mul(right).unwrap_or(DYNAMIC),
    }
}

pub(crate) fn constant_integer(value: Value<'_>) -> Option<i64> {
    value.constant().and_then(Attribute::as_i64)
}

pub(crate) fn is_signless_integer_or_index(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_index()
}

/// The op is given `count` sizes for the `?` dimensions of its result.
pub(crate) fn verify_dynamic_sizes(op: OpRef<'_>, count: usize) -> Result<()> {
    let expected = count_dynamic(shape_of(op.result_at(0).ty()));
    ensure!(op, count == expected, "incorrect number of dynamic sizes, has {count}, expected {expected}");
    Ok(())
}

/// `scalar` has the element type of `shaped`; `rule` says so in the op's terms.
#[inline]
pub(crate) fn verify_element_type(op: OpRef<'_>, scalar: Value<'_>, shaped: Value<'_>, rule: &str) -> Result<()> {
    ensure!(op, scalar.ty() == shaped.ty().element_type(), "failed to verify that {rule}");
    Ok(())
}

/// The op casts its operand to a type that `can_cast` allows.
pub(crate) fn verify_cast(op: OpRef<'_>, can_cast: fn(Type, Type) -> bool) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    ensure!(op, can_cast(from, to), "operand type '{from}' and result type '{to}' are cast incompatible");
    Ok(())
}

/// Asking for the size of a dimension is safe where that dimension is known to exist.
pub(crate) fn is_dimension_in_range(op: OpRef<'_>) -> bool {
    asked_dimension(op).is_some()
}

/// Infers that the one result is an element of the first operand.
pub(crate) fn infer_element(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(vec![input.operands.ty(0)?.element_type()])
}

/// The dimension that a `dim` op asks for and its size, if the op's operands tell which it is.
pub(crate) fn asked_dimension(op: OpRef<'_>) -> Option<(usize, i64)> {
    let axis = usize::try_from(constant_integer(op.operand(1))?).ok()?;
    Some((axis, *op.operand(0).ty().shape()?.get(axis)?))
}

/// Folds a `dim` op. `dynamic_sizes` finds the operands that give the `?` sizes of another op's result.
pub(crate) fn fold_dim<'m>(
    op: OpRef<'m>,
    constants: Constants<'m>,
    dynamic_sizes: fn(OpRef<'m>) -> Option<ValueRange<'m>>,
) -> Option<Folding> {
    let (source, axis) = (op.operand(0), usize::try_from(constants.integer(op.operand(1))?).ok()?);
    let size = *source.ty().shape()?.get(axis)?;
    if size != DYNAMIC {
        return Some(Attribute::index(size).into());
    }
    let size = dynamic_sizes(source.defining_op()?)?.get(count_dynamic(&shape_of(source.ty())[..axis]))?;
    Some(size.into())
}

/// The number of the element at `indices` in row-major order, if they are inside `shape`.
pub(crate) fn flat_position(indices: &[i64], shape: &[i64]) -> Option<usize> {
    let step = |before: i64, (&index, &size): (&i64, &i64)| {
        before.checked_mul(size)?.checked_add(Some(index).filter(|index| (0..size).contains(index))?)
    };
    indices.iter().zip(shape).try_fold(0, step)?.try_into().ok()
}

pub(crate) fn fold_rank(op: OpRef<'_>, _: Constants<'_>) -> Option<Folding> {
    Some(Attribute::index(op.operand(0).ty().rank()? as i64).into())
}

/// The result at `index` has the type of the operand at `position`, which it is an updated copy of.
pub(crate) fn verify_updated_type(op: OpRef<'_>, position: usize, index: usize) -> Result<()> {
    let (operand, result) = (op.operand(position).ty(), op.result_at(index).ty());
    ensure!(
        op,
        operand == result,
        "expected type of operand #{position} ('{operand}') to match type of corresponding result ('{result}')"
    );
    Ok(())
}

/// The list of `noun`s, such as `[4, %n]`, has `length` entries, and an operand for each that is dynamic.
pub(crate) fn verify_index_list(
    op: OpRef<'_>,
    noun: &str,
    length: usize,
    numbers: &[i64],
    operands: ValueRange<'_>,
) -> Result<()> {
    ensure_bare!(op, numbers.len() == length, "expected {length} {noun} values, got {}", numbers.len());
    let dynamic = count_dynamic(numbers);
    ensure_bare!(op, operands.len() == dynamic, "expected {dynamic} dynamic {noun} values");
    Ok(())
}
