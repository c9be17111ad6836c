//! Unrolling, which keeps the order of all that a loop does.

use std::collections::HashMap;

use mlirs_core::affine::{AffineExpr, AffineMap};
use mlirs_core::{Editor, InsertionPoint, OpId, Operation, Result, ValueId};

use super::loops::{
    Body, apply, only_op_in, promote, regular_loop, require_plain_carried_values, set_bounds, set_step,
};
use super::refusal::{Attempt, OVERFLOW, Refusal, require};
use crate::analysis::trips::{are_multiples, least_constant, spans_at_least};
use crate::analysis::{constant_trip_count, trip_counts};
use crate::simplify::composing;
use crate::{AffineForOp, AffineValueMap};

/// The ops that the copies of one body may come to.
const MOST_OPS: usize = 1 << 20;

/// Makes each turn of an `affine.for` do the work of `factor`. A second loop takes the turns that are left over, and
/// a loop that then runs once gives way to its body.
pub fn unroll(editor: &mut Editor<'_>, id: OpId, factor: u64) -> Attempt {
    let Some(plan) = Unrolling::new(regular_loop(editor, id)?, factor)? else { return Ok(()) };
    editor.transaction(|editor| {
        plan.prepare(editor, id)?;
        let body = Body::of(editor, id)?;
        plan.repeat(editor, body, &body.ops(editor)?, true, &mut [HashMap::new()])?;
        promote_if_single(editor, id)
    })
}

/// Puts a copy of its body for each turn in the place of an `affine.for` with a constant trip count.
pub fn unroll_fully(editor: &mut Editor<'_>, id: OpId) -> Attempt {
    let trips = constant_trip_count(regular_loop(editor, id)?);
    unroll(editor, id, trips.ok_or(Refusal::Unsuited("its trip count is not a constant"))?.max(1))
}

/// What unrolling and jamming share.
pub(super) struct Unrolling {
    pub(super) factor: i64,
    step: i64,
    /// The end of the unrolled loop and the start of the one for the rest, if any turns may be left over.
    split: Option<[AffineValueMap; 2]>,
}

impl Unrolling {
    /// `None` if there is nothing to do.
    pub(super) fn new(counted: AffineForOp<'_>, factor: u64) -> Attempt<Option<Self>> {
        require(factor > 0, "the factor is 0")?;
        let (factor, step) = (i64::try_from(factor).map_err(|_| OVERFLOW)?, counted.step());
        let counts = trip_counts(counted).ok_or(Refusal::Unsuited("its trip count cannot be expressed"))?;
        let trips = least_constant(&counts);
        let size = counted.walk().count() - 2;
        if if factor == 1 { trips != Some(1) } else { size == 0 } {
            return Ok(None);
        }
        require(trips.is_none_or(|trips| trips >= factor.unsigned_abs()), "it has fewer turns than the factor")?;
        require(factor == 1 || size.saturating_mul(factor as usize) <= MOST_OPS, "it would grow past a million ops")?;
        require_plain_carried_values(counted)?;
        let stride = step.checked_mul(factor).ok_or(OVERFLOW)?;
        let split = (!are_multiples(&counts, factor)).then(|| split(counted, &counts, factor, stride)).transpose()?;
        Ok(Some(Self { factor, step, split }))
    }

    /// Splits off the turns that are left over, and lengthens the step.
    pub(super) fn prepare(&self, editor: &mut Editor<'_>, id: OpId) -> Attempt {
        editor.locate_like(id)?;
        if let Some([end, start]) = self.split.clone() {
            let counted = regular_loop(editor, id)?;
            let (lower, upper, results) = (counted.lower_bound(), counted.upper_bound(), counted.results().ids());
            let rest = editor.at(InsertionPoint::After(id)).clone_op(id, &mut HashMap::new())?;
            let first_init = editor.op(rest)?.operands().len() - results.len();
            for (position, result) in results.into_iter().enumerate() {
                editor.replace_uses(result, editor.op(rest)?.result_at(position).id())?;
                editor.set_operand(rest, first_init + position, result)?;
            }
            set_bounds(editor, rest, start, upper)?;
            promote_if_single(editor, rest)?;
            set_bounds(editor, id, lower, end)?;
        }
        Ok(set_step(editor, id, self.step * self.factor)?)
    }

    /// Adds a copy of `ops` for each further turn after them. `copies` maps values for each such turn; if there is only
    /// one map, all use it. With `carries`, each copy starts from what the one before it would yield.
    pub(super) fn repeat(
        &self,
        editor: &mut Editor<'_>,
        body: Body,
        ops: &[OpId],
        carries: bool,
        copies: &mut [HashMap<ValueId, ValueId>],
    ) -> Result<()> {
        let Some(&last) = ops.last() else { return Ok(()) };
        let is_counter_used = editor.value(body.variable)?.is_used();
        let carried = editor.block(body.block)?.arguments().slice(1..).ids();
        let yielded = if carries { editor.op(body.end)?.operands().ids() } else { Vec::new() };
        let mut latest = yielded.clone();
        editor.at(InsertionPoint::After(last));
        for turn in 1..self.factor {
            let mapping = &mut copies[(turn as usize - 1) % copies.len()];
            if is_counter_used {
                let shifted = AffineMap::new(1, 0, vec![AffineExpr::dim(0) + turn * self.step]);
                mapping.insert(body.variable, apply(editor, AffineValueMap::new(shifted, [body.variable]))?);
            }
            mapping.extend(carried.iter().copied().zip(latest));
            ops.iter().try_for_each(|&op| editor.clone_op(op, mapping).map(drop))?;
            latest = yielded.iter().map(|value| *mapping.get(value).unwrap_or(value)).collect();
        }
        if latest.is_empty() { Ok(()) } else { editor.set_operands(body.end, &latest) }
    }
}

pub(super) fn promote_if_single(editor: &mut Editor<'_>, id: OpId) -> Attempt {
    if constant_trip_count(regular_loop(editor, id)?) == Some(1) { promote(editor, id) } else { Ok(()) }
}

fn split(counted: AffineForOp<'_>, counts: &AffineValueMap, factor: i64, stride: i64) -> Attempt<[AffineValueMap; 2]> {
    require(counts.map.num_results() == 1, "it has several upper bounds")?;
    if let Some((start, trips)) = counted.lower_bound_map().as_constant().zip(counts.map.as_constant()) {
        let end = (trips / factor).checked_mul(stride).and_then(|span| span.checked_add(start)).ok_or(OVERFLOW)?;
        return Ok([end.into(), end.into()]);
    }
    let both = counted.lower_bound().joined(counts);
    let (start, count) = (&both.map.results()[0], &both.map.results()[1]);
    let end = start + count.floor_div(factor) * stride;
    let bound = |results| composing(counted.module(), |composer| composer.composed(&both.with_results(results)));
    let only_end = bound(vec![end.clone()]);
    // With a negative count, `end` lies before the start, and the second loop must not run from there.
    if count.as_constant().is_some() || spans_at_least(counted, 1 - counted.step()) || is_idle_if_empty(counted) {
        return Ok([only_end.clone(), only_end]);
    }
    Ok([only_end, bound(vec![start.clone(), end])])
}

/// Whether all that `counted` holds is a loop over the same range, which does not run if `counted` should not.
fn is_idle_if_empty(counted: AffineForOp<'_>) -> bool {
    let range = |counted: AffineForOp<'_>| (counted.lower_bound(), counted.upper_bound());
    let inner = only_op_in(counted.as_op()).and_then(Operation::cast::<AffineForOp>);
    counted.results().is_empty() && inner.is_some_and(|inner| range(inner) == range(counted))
}
