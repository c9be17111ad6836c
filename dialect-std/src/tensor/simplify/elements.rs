//! Reading and writing one element.

use std::collections::HashMap;

use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{OpRef, Operation, Region, draft};

use super::update_uncast;
use crate::arith::IndexCastOp;
use crate::shared::shaped::{flat_position, shape_of};
use crate::tensor::{CastOp, ExtractOp, FromElementsOp, GenerateOp, InsertOp};

fn position<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<usize> {
    let indices: Option<Vec<_>> = op.operands().iter().skip(1).map(|index| known.integer(index)).collect();
    flat_position(&indices?, shape_of(op.operand(0).ty()))
}

/// Whether a `tensor.extract` is known to stay inside its tensor.
pub(crate) fn is_inside(op: OpRef<'_>) -> bool {
    position(op, Constants::default()).is_some()
}

fn are_same(left: ValueRange<'_>, right: ValueRange<'_>) -> bool {
    left.iter().zip(right).all(|(left, right)| left.constant().is_some() && left.constant() == right.constant())
}

pub(crate) fn extract<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (tensor, indices) = (op.operand(0), op.operands().slice(1..));
    if let Some(insert) = tensor.defined_by::<InsertOp>().filter(|insert| are_same(insert.indices(), indices)) {
        return Some(insert.scalar().into());
    }
    if let Some(splat) = known.splat(tensor) {
        return Some(splat.into());
    }
    let position = position(op, known)?;
    if let Some(listed) = tensor.defined_by::<FromElementsOp>() {
        return Some(listed.elements().get(position)?.into());
    }
    Some(known.of(tensor)?.element(position)?.into())
}

pub(crate) static EXTRACT: Canonical = Canonical(&[extract_uncast, extract_generated, cast_last]);

fn extract_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    Rewrite::operand(
        0,
        Some(op.operand(0).defined_by::<CastOp>()?.source()).filter(|source| source.ty().rank().is_some())?,
    )
}

fn extract_generated(op: OpRef<'_>) -> Option<Rewrite> {
    // What reads memory may find something else there by now.
    let generate = op.operand(0).defined_by::<GenerateOp>().filter(|it| it.as_op().all_effects(|_| false))?;
    let mut mapping: HashMap<_, _> =
        generate.body().arguments().ids().into_iter().zip(op.operands().slice(1..).ids()).collect();
    let mut ops: Vec<_> = generate.body().ops().collect();
    let element = ops.pop()?.operand(0).id();
    let ops: Vec<_> = ops.into_iter().map(OpRef::id).collect();
    Rewrite::by(move |editor, op| {
        ops.into_iter().try_for_each(|each| editor.clone_op(each, &mut mapping).map(drop))?;
        editor.replace_op(op, &[*mapping.get(&element).unwrap_or(&element)])
    })
}

fn cast_last(op: OpRef<'_>) -> Option<Rewrite> {
    let (cast, extract) = (op.operand(0).defined_by::<IndexCastOp>()?, op.cast::<ExtractOp>()?);
    let element = Draft::copy(extract).group(0, cast.input()).typed(cast.input().ty().element_type());
    Rewrite::to(draft!(IndexCastOp, element))
}

pub(crate) fn insert<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    when(*known.of(op.operand(0))? == known.splat(op.operand(1))?)?;
    Some(known.of(op.operand(1))?.clone().into())
}

pub(crate) static INSERT: Canonical = Canonical(&[|op| update_uncast(op, 1)]);
