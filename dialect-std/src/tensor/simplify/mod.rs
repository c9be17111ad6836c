//! The folders and the canonical rules.

mod creation;
mod elements;
mod padding;
mod shapes;
mod slices;

pub(crate) use creation::*;
pub(crate) use elements::*;
use mlirs_core::rewrite::{Constants, Draft, Folding, Rewrite};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Type, Value, draft};
pub(crate) use padding::*;
pub(crate) use shapes::*;
pub(crate) use slices::*;

use super::CastOp;

/// Whether `exact` has the rank of `vague`, and every size that this has.
pub(crate) fn refines(exact: Type, vague: Type) -> bool {
    let encoding = |ty: Type| ty.as_tensor().and_then(|tensor| tensor.encoding());
    let Some((sizes, others)) = exact.shape().zip(vague.shape()) else { return false };
    sizes.len() == others.len()
        && encoding(exact) == encoding(vague)
        && sizes.iter().zip(others).all(|(&size, &other)| size != DYNAMIC || other == DYNAMIC)
}

/// The source of `value`, if that is a cast which only forgets sizes.
pub(crate) fn uncast(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_by::<CastOp>()?.source()).filter(|source| refines(source.ty(), value.ty()))
}

/// Replaces an op by `new`, which gives a `ty`, through a cast.
fn recast(new: Draft, ty: Type) -> Option<Rewrite> {
    Rewrite::to(draft!(CastOp, new.typed(ty)))
}

/// For an op that only picks or moves the elements of its first operand.
pub(crate) fn keep_splat<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    Some(Attribute::splat(op.result_at(0).ty(), known.splat(op.operand(0))?)?.into())
}

/// For an op whose result is an updated copy of the operand at `position`.
pub(crate) fn update_uncast(op: OpRef<'_>, position: usize) -> Option<Rewrite> {
    let source = uncast(op.operand(position))?;
    recast(Draft::copy(op).group(position, source), source.ty())
}
