//! Casts, copies and sizes.

use mlirs_core::rewrite::{Canonical, Folding, Rewrite, when};
use mlirs_core::{InsertionPoint, OpRef, Operation, Type, draft};

use super::{taking, uncast, unchanged, without_casts};
use crate::arith::IndexCastOp;
use crate::memref::{AssumeAlignmentOp, LoadOp, MemorySpaceCastOp, ReshapeOp};

pub(crate) fn cast(op: OpRef<'_>) -> Option<Folding> {
    unchanged(op).or_else(|| without_casts(op))
}

pub(crate) fn space_cast(op: OpRef<'_>) -> Option<Folding> {
    unchanged(op).or_else(|| taking(op, op.operand(0).defined_by::<MemorySpaceCastOp>()?.source()))
}

pub(crate) fn assume_alignment(op: OpRef<'_>) -> Option<Folding> {
    let earlier = op.operand(0).defined_by::<AssumeAlignmentOp>()?;
    (earlier.attribute("alignment") == op.attribute("alignment")).then(|| op.operand(0).into())
}

pub(crate) static COPY: Canonical =
    Canonical(&[|op| (0..2).find_map(|at| Rewrite::operand(at, uncast(op.operand(at))?)), drop_idle_copy]);

fn drop_idle_copy(op: OpRef<'_>) -> Option<Rewrite> {
    let is_empty = op.operands().types().any(|ty| ty.shape().is_some_and(|shape| shape.contains(&0)));
    when(is_empty || op.operand(0) == op.operand(1))?;
    Rewrite::erase()
}

pub(crate) static DIM: Canonical = Canonical(&[size_from_shape]);

/// The shape is read just after the reshape, since it may change later.
fn size_from_shape(op: OpRef<'_>) -> Option<Rewrite> {
    let (reshape, axis) = (op.operand(0).defined_by::<ReshapeOp>()?, op.operand(1));
    let is_known_by_then = match axis.parent_block() == reshape.parent_block() {
        true => axis.defining_op().is_none_or(|maker| maker.is_before(reshape)),
        false => {
            op.parent_block() == reshape.parent_block()
                || reshape.ancestors().any(|outer| {
                    outer.parent_region() == axis.parent_region()
                        && axis
                            .defining_op()
                            .is_none_or(|maker| maker.parent_block() == outer.parent_block() && maker.is_before(outer))
                })
        }
    };
    when(is_known_by_then)?;
    let element = reshape.shape().ty().element_type();
    let size = draft!(LoadOp, reshape.shape(), axis).typed(element);
    let size = if element.is_index() { size } else { draft!(IndexCastOp, size).typed(Type::index()) };
    let reshape = reshape.as_op().id();
    Rewrite::by(move |editor, op| {
        let size = editor.at(InsertionPoint::After(reshape)).make(size)?;
        editor.replace_op(op, &[size])
    })
}
