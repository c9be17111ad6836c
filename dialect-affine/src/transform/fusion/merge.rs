//! Carrying out a fusion.

use mlirs_core::affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};
use mlirs_core::{Editor, InsertionPoint, OpId, Operation, Result, ValueId};

use super::plan::{Plan, Range};
use crate::AffineValueMap;
use crate::simplify::composing;
use crate::transform::loops::{Body, apply, branch, constant, dissolve, move_ops, set_bounds};
use crate::transform::refusal::Attempt;

/// A plan that no longer looks at the module.
pub(super) struct Merger {
    band: Vec<(OpId, Option<AffineExpr>)>,
    /// Each with its new range, if it grows.
    chain: Vec<(OpId, Option<Range>)>,
    producer_guard: Vec<AffineConstraint>,
    consumer_guard: Vec<AffineConstraint>,
}

impl Merger {
    pub(super) fn new(plan: Plan<'_>) -> Self {
        let grown = plan.chain.iter().zip(&plan.turns).map(|(&counted, turns)| {
            (counted.as_op().id(), turns.map(|turns| turns.all).filter(|&all| Some(all) != Range::of(counted)))
        });
        Self {
            chain: grown.collect(),
            producer_guard: plan.producer_guard(),
            consumer_guard: plan.consumer_guard(),
            band: plan.band.iter().map(|counted| counted.as_op().id()).zip(plan.counters).collect(),
        }
    }

    /// The fused nest goes before `next`, which may be the consumer itself.
    pub(super) fn run(self, editor: &mut Editor<'_>, next: OpId) -> Attempt {
        let (producer, consumer) = (self.band[0].0, self.chain[0].0);
        move_ops(editor, &[consumer], InsertionPoint::Before(next))?;
        let bodies = self.chain.iter().map(|&(id, _)| Body::of(editor, id)).collect::<Result<Vec<_>>>()?;
        let (body, dims) = (bodies[bodies.len() - 1], bodies.iter().map(|body| body.variable).collect::<Vec<_>>());
        for (id, range) in self.chain.iter().filter_map(|&(id, range)| Some((id, range?))) {
            set_bounds(editor, id, range.first.into(), (range.last + 1).into())?;
        }
        if !self.consumer_guard.is_empty() {
            let work = body.ops(editor)?;
            let inside = guarded(editor.locate_like(consumer)?, body, self.consumer_guard, &dims)?;
            move_ops(editor, &work, inside)?;
        }
        let inside = guarded(editor.locate_like(producer)?, body, self.producer_guard, &dims)?;
        move_ops(editor, &[producer], inside)?;
        for (id, counter) in self.band.into_iter().filter_map(|(id, counter)| Some((id, counter?))) {
            let is_used = editor.value(Body::of(editor, id)?.variable)?.is_used();
            let value = is_used.then(|| counter_value(editor.at(inside), counter, &dims)).transpose()?;
            dissolve(editor, id, value)?;
        }
        Ok(())
    }
}

/// The start of `body`, or of a new `affine.if` there if there are any constraints.
fn guarded(
    editor: &mut Editor<'_>,
    body: Body,
    constraints: Vec<AffineConstraint>,
    dims: &[ValueId],
) -> Result<InsertionPoint> {
    if constraints.is_empty() {
        return Ok(InsertionPoint::Start(body.block));
    }
    let condition = IntegerSet::new(dims.len() as u32, 0, constraints);
    let ends = branch(editor.at(InsertionPoint::Start(body.block)), condition, dims, false)?;
    Ok(editor.op(ends[0])?.parent_block().map_or(InsertionPoint::Before(ends[0]), |it| InsertionPoint::Start(it.id())))
}

fn counter_value(editor: &mut Editor<'_>, counter: AffineExpr, dims: &[ValueId]) -> Result<ValueId> {
    match counter.kind() {
        AffineExprKind::Constant(only) => constant(editor, only),
        AffineExprKind::Dim(dim) => Ok(dims[dim as usize]),
        _ => {
            let applied = AffineValueMap::new(AffineMap::new(dims.len() as u32, 0, vec![counter]), dims.to_vec());
            let composed = composing(editor, |composer| composer.composed(&applied));
            apply(editor, composed)
        }
    }
}
