//! The ops that make a tensor.

use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Type, draft};

use super::{recast, refines};
use crate::shared::shaped::indices::{Index, fix_constants, mixed, numbers, values};
use crate::shared::shaped::{shape_of, sum};
use crate::tensor::{CastOp, ConcatOp, EmptyOp};

/// The sizes of the result of an op whose operands are the dynamic ones.
pub(super) fn sizes_of(op: OpRef<'_>) -> Option<Vec<Index<'_>>> {
    mixed(shape_of(op.result_at(0).ty()), op.operands())
}

pub(crate) static SIZED: Canonical = Canonical(&[fix_sizes]);

fn fix_sizes(op: OpRef<'_>) -> Option<Rewrite> {
    let mut sizes = sizes_of(op)?;
    when(fix_constants(&mut sizes, 0))?;
    let ty = op.result_at(0).ty().with_shape(Some(&numbers(&sizes)));
    recast(Draft::copy(op).group(0, values(&sizes)).with_regions_of(op), ty)
}

/// For a `tensor.cast` that learns sizes.
pub(super) fn cast_empty(op: OpRef<'_>) -> Option<Rewrite> {
    let (empty, ty) = (op.operand(0).defined_by::<EmptyOp>()?, op.result_at(0).ty());
    when(refines(ty, empty.result().ty()))?;
    let open = sizes_of(empty.as_op())?.into_iter().zip(shape_of(ty)).filter(|it| *it.1 == DYNAMIC);
    Rewrite::to(draft!(EmptyOp, Vec::from_iter(open.filter_map(|it| it.0.value()))))
}

pub(crate) fn splat<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    Some(Attribute::dense_from_attributes(op.result_at(0).ty(), &[known.of(op.operand(0))?.clone()])?.into())
}

pub(crate) fn from_elements<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let elements: Vec<_> = op.operands().iter().map(|element| known.of(element).cloned()).collect::<Option<_>>()?;
    Some(Attribute::dense_from_attributes(op.result_at(0).ty(), &elements)?.into())
}

pub(crate) static CONCAT: Canonical = Canonical(&[only_input, share_sizes, learn_sizes]);

fn only_input(op: OpRef<'_>) -> Option<Rewrite> {
    when(op.operands().len() == 1)?;
    Rewrite::to(draft!(CastOp, op.operand(0)))
}

/// The axis, and the sizes that the inputs give the result.
fn joined_shape(op: OpRef<'_>) -> Option<(usize, Vec<i64>)> {
    let axis = usize::try_from(op.cast::<ConcatOp>()?.dim()).ok()?;
    let size = |at| {
        let mut sizes = op.operands().types().map(|ty| shape_of(ty)[at]);
        if at == axis { sizes.fold(0, sum) } else { sizes.find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC) }
    };
    Some((axis, (0..op.result_at(0).ty().rank()?).map(size).collect()))
}

fn share_sizes(op: OpRef<'_>) -> Option<Rewrite> {
    let (axis, mut shape) = joined_shape(op)?;
    let (at, ty): (_, Type) = op.operands().types().enumerate().find_map(|(at, ty)| {
        shape[axis] = shape_of(ty)[axis];
        (shape != shape_of(ty)).then(|| (at, ty.with_shape(Some(&shape))))
    })?;
    Rewrite::operand(at, draft!(CastOp, op.operand(at)).typed(ty))
}

fn learn_sizes(op: OpRef<'_>) -> Option<Rewrite> {
    let own = op.result_at(0).ty();
    let learnt =
        joined_shape(op)?.1.into_iter().zip(shape_of(own)).map(|(size, &own)| if own == DYNAMIC { size } else { own });
    let ty = Some(own.with_shape(Some(&Vec::from_iter(learnt)))).filter(|&ty| ty != own)?;
    recast(Draft::copy(op), ty)
}
