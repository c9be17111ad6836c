//! Whether a way to fuse keeps every dependence.

use mlirs_core::{OpRef, Operation};

use super::plan::{Plan, as_shift};
use crate::analysis::linear::Linear;
use crate::analysis::memory::Touch;
use crate::analysis::model::{Model, Side};
use crate::analysis::order::{Obstacle, SIDES, counters, keep_order, keep_order_of_turns};

/// Where an op is in a body, beside the place that leads to the producer.
const BEFORE: i64 = 0;
const PRODUCER: i64 = 1;
const AFTER: i64 = 2;

pub(super) fn check<'m>(plan: &Plan<'m>, [sources, targets]: &[Vec<Touch<'m>>; 2]) -> Result<(), Obstacle> {
    keep_order(plan.band[0].parent_block(), sources, targets, |model, _, target| {
        let (depth, place) = place_in_chain(plan, target.access.op);
        let mut produced = turn_of_producer(plan, model, Side::Source);
        produced.truncate(depth);
        produced.push(PRODUCER.into());
        let mut consumed = counters(model, Side::Target, &plan.chain[..depth]);
        consumed.push(place.into());
        model.system.require_before(&consumed, &produced);
        true
    })?;
    if keeps_order_of_producer(plan) {
        return Ok(());
    }
    // The loops that stay keep their order within each turn of the consumer.
    keep_order_of_turns(&plan.band, sources, |model, _, _| {
        let [earlier, later] = SIDES.map(|side| turn_of_producer(plan, model, side));
        model.system.require_before(&later, &earlier);
    })
}

/// The counters of the consumer's loops when they run this execution of the producer.
fn turn_of_producer<'m>(plan: &Plan<'m>, model: &mut Model<'m>, side: Side) -> Vec<Linear> {
    let variable = |turns: &Option<super::plan::Turns>| match turns {
        Some(turns) => turns.producer.variable(&mut model.system),
        None => model.system.variable(),
    };
    let turn: Vec<_> = plan.turns.iter().map(variable).collect();
    for (&counted, counter) in plan.band.iter().zip(&plan.counters) {
        if let Some(counter) = counter {
            let same = model.expr(counter, &turn, &[]).equals(model.counter(side, counted));
            model.system.require(same);
        }
    }
    turn
}

/// How many loops of the chain are around `op`, and where it is in the innermost of them.
fn place_in_chain<'m>(plan: &Plan<'m>, op: OpRef<'m>) -> (usize, i64) {
    let depth_of = |part: OpRef<'m>| plan.chain.iter().position(|counted| part.parent_op() == Some(counted.as_op()));
    let found = std::iter::once(op).chain(op.ancestors()).find_map(|part| Some((part, depth_of(part)? + 1)));
    found.map_or((0, BEFORE), |(part, depth)| {
        let is_before = plan.chain.get(depth).is_some_and(|&next| part.is_before(next));
        (depth, if is_before { BEFORE } else { AFTER })
    })
}

/// Whether the loops that go, but for those that run once, are the outermost, and follow the consumer's in order.
fn keeps_order_of_producer(plan: &Plan<'_>) -> bool {
    let varying = plan.counters.iter().filter(|counter| counter.as_ref().is_none_or(|it| it.as_constant().is_none()));
    let dim = |counter: &Option<_>| counter.as_ref().map_or(Some(usize::MAX), |it| Some(as_shift(it)?.0));
    varying.map(dim).collect::<Option<Vec<_>>>().is_some_and(|dims| dims.is_sorted())
}
