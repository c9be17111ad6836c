//! Unrolling a loop, and merging the copies of the loops in it.

use std::collections::HashMap;

use mlirs_core::base::with_room;
use mlirs_core::{Editor, InsertionPoint, OpId, OpRef, Operation, Region, Result, ValueId};

use super::loops::{Body, bound_operands, is_defined_in, regular_loop};
use super::refusal::{Attempt, require};
use super::unroll::{Unrolling, promote_if_single};
use crate::AffineForOp;
use crate::analysis::memory::Aliases;
use crate::analysis::order::{SIDES, counters, keep_order_of_turns};

/// Unrolls an `affine.for` by `factor`, and lets the copies share the loops inside it. Values that it carries pass
/// through the copies in order, so only the ops after its last inner loop may use them.
pub fn unroll_and_jam(editor: &mut Editor<'_>, id: OpId, factor: u64) -> Attempt {
    let counted = regular_loop(editor, id)?;
    let Some(plan) = Unrolling::new(counted, factor)? else { return Ok(()) };
    if plan.factor > 1 {
        check(counted, plan.factor)?;
    }
    editor.transaction(|editor| {
        plan.prepare(editor, id)?;
        let body = Body::of(editor, id)?;
        let mut jam = Jam { plan: &plan, outer: body, copies: vec![HashMap::new(); plan.factor as usize - 1] };
        jam.body(editor, body)?;
        promote_if_single(editor, id)
    })
}

fn check<'m>(outer: AffineForOp<'m>, factor: i64) -> Attempt {
    for inner in outer.walk().skip(1).filter(|op| op.is::<AffineForOp>()) {
        let mut operands = bound_operands(regular_loop(outer.module(), inner.id())?);
        require(!operands.any(|value| is_defined_in(outer, value)), "the bounds of an inner loop vary")?;
        // The counter of a further turn is only worked out beside copies of other ops.
        let mut carried = inner.as_loop().into_iter().flat_map(|it| it.inits.iter().chain(it.yielded));
        require(!carried.any(|it| Some(it) == outer.induction_variable()), "an inner loop carries its counter")?;
    }
    if let Some(last_loop) = outer.region().ops().filter(|op| op.is::<AffineForOp>()).last() {
        let ends_in_loop = last_loop.next_op().is_some_and(|next| next.next_op().is_none());
        require(!ends_in_loop || outer.results().is_empty(), "it carries values straight out of an inner loop")?;
        let mut users = outer.iter_args().iter().flat_map(|value| value.uses()).map(|each| each.user());
        let is_late = |user: OpRef<'m>| std::iter::once(user).chain(user.ancestors()).any(|op| last_loop.is_before(op));
        require(users.all(is_late), "a carried value is needed before the inner loops end")?;
    }
    let parts = parts(outer);
    keep_order_of_turns(&[outer], &Aliases::default().touches(outer), |model, source, target| {
        let [source_group, target_group] = SIDES.map(|side| model.group(side, outer, factor));
        model.system.require(source_group.equals(target_group));
        let (shared, holders) = places(outer, [source.access.op, target.access.op]);
        let [source_part, target_part] = holders.map(|op| parts[&op.id()]);
        let [mut earlier, mut later] = SIDES.map(|side| counters(model, side, &shared));
        earlier.push(source_part.into());
        later.push(target_part.into());
        model.system.require_before(&later, &earlier);
    })?;
    Ok(())
}

/// Numbers the parts of the body of each loop in order. A part is a loop, or all that lies between two loops.
fn parts(outer: AffineForOp<'_>) -> HashMap<OpId, i64> {
    let mut parts = HashMap::new();
    for counted in outer.walk().filter_map(Operation::cast::<AffineForOp>) {
        let mut part = 0;
        for op in counted.region().ops() {
            let is_loop = i64::from(op.is::<AffineForOp>());
            parts.insert(op.id(), part + is_loop);
            part += 2 * is_loop;
        }
    }
    parts
}

/// The jammed loops around both ops, and the ops of the innermost that hold them.
fn places<'m>(outer: AffineForOp<'m>, ops: [OpRef<'m>; 2]) -> (Vec<AffineForOp<'m>>, [OpRef<'m>; 2]) {
    let [first, second] = ops.map(|op| {
        std::iter::once(op).chain(op.ancestors()).take_while(|&around| around != outer.as_op()).collect::<Vec<_>>()
    });
    let mut shared = Vec::new();
    for (&first, &second) in first.iter().rev().zip(second.iter().rev()) {
        match first.cast::<AffineForOp>().filter(|_| first == second) {
            Some(inner) => shared.push(inner),
            None => return (shared, [first, second]),
        }
    }
    (shared, ops)
}

struct Jam<'a> {
    plan: &'a Unrolling,
    outer: Body,
    /// What each value is in each further turn.
    copies: Vec<HashMap<ValueId, ValueId>>,
}

impl Jam<'_> {
    fn body(&mut self, editor: &mut Editor<'_>, body: Body) -> Result<()> {
        let mut run = Vec::new();
        for op in body.ops(editor)? {
            if editor.op(op)?.is::<AffineForOp>() {
                self.plan.repeat(editor, self.outer, &std::mem::take(&mut run), false, &mut self.copies)?;
                with_room(|| self.inner_loop(editor, op))?;
            } else {
                run.push(op);
            }
        }
        self.plan.repeat(editor, self.outer, &run, body.block == self.outer.block, &mut self.copies)
    }

    /// Each further turn gets its own of the values that the loop carries.
    fn inner_loop(&mut self, editor: &mut Editor<'_>, id: OpId) -> Result<()> {
        let (body, old) = (Body::of(editor, id)?, editor.op(id)?.try_cast::<AffineForOp>()?);
        if old.results().is_empty() {
            return self.body(editor, body);
        }
        let (carried, results, inits) = (old.iter_args().ids(), old.results().ids(), old.inits().ids());
        let types: Vec<_> = old.results().types().collect();
        let state =
            AffineForOp::build(old.lower_bound().operands(), old.upper_bound().operands(), &self.of_all(&inits));
        let kept = old.attributes().into_iter().filter(|each| each.name().as_str() != Some("operandSegmentSizes"));
        let state = kept.fold(state, |state, each| state.with_discardable_attribute(each.name(), each.value().clone()));
        let state = state.with_result_types(types.repeat(self.copies.len() + 1)).with_regions(1);
        let new = editor.at(InsertionPoint::Before(id)).insert(state)?;
        editor.move_block(body.block, editor.op(new)?.region_at(0).id(), None)?;
        let all_results = editor.op(new)?.results().ids();
        let (own, others) = all_results.split_at(results.len());
        editor.replace_op(id, own)?;
        for (mapping, results) in self.copies.iter_mut().zip(others.chunks(own.len())) {
            mapping.extend(own.iter().copied().zip(results.iter().copied()));
            for (&value, &ty) in carried.iter().zip(&types) {
                mapping.insert(value, editor.add_argument(body.block, ty)?);
            }
        }
        self.body(editor, body)?;
        editor.set_operands(body.end, &self.of_all(&editor.op(body.end)?.operands().ids()))
    }

    /// `values`, followed by what they are in each further turn.
    fn of_all(&self, values: &[ValueId]) -> Vec<ValueId> {
        let copies = self.copies.iter().flat_map(|mapping| values.iter().map(|it| *mapping.get(it).unwrap_or(it)));
        values.iter().copied().chain(copies).collect()
    }
}
