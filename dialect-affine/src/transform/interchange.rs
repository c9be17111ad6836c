//! Changing the order of the loops of a nest.

use std::cmp::Reverse;

use mlirs_core::{Editor, InsertionPoint, OpId, Operation, Value};

use super::loops::{Body, bound_operands, has_safe_bounds, move_ops, plain_band};
use super::refusal::{Attempt, require};
use crate::analysis::memory::Aliases;
use crate::analysis::order::{SIDES, counters, keep_order_of_turns};
use crate::simplify::composing;
use crate::{AffineAccess, AffineForOp};

/// Reorders `band`, a [perfect nest](super::perfect_nest). `order` lists the positions of its loops from the new
/// outermost to the new innermost. No loop can move out of one that its bounds depend on.
pub fn interchange(editor: &mut Editor<'_>, band: &[OpId], order: &[usize]) -> Attempt {
    let loops = plain_band(editor, band)?;
    require(order.len() == band.len() && is_permutation(order), "the order does not name each loop once")?;
    if order.is_sorted() {
        return Ok(());
    }
    let reordered: Vec<_> = order.iter().map(|&position| loops[position]).collect();
    for (position, &counted) in reordered.iter().enumerate() {
        let is_inner = |value| reordered[position..].iter().any(|inner| inner.induction_variable() == Some(value));
        require(!bound_operands(counted).any(is_inner), "the bounds of a loop depend on another")?;
        require(order[position] == 0 || has_safe_bounds(counted), "a bound may divide by zero")?;
    }
    keep_order_of_turns(&loops, &Aliases::default().touches(loops[0]), |model, _, _| {
        let [earlier, later] = SIDES.map(|side| counters(model, side, &reordered));
        model.system.require_before(&later, &earlier);
    })?;
    let ids: Vec<_> = order.iter().map(|&position| band[position]).collect();
    editor.transaction(|editor| {
        let work = Body::of(editor, band[band.len() - 1])?.ops(editor)?;
        move_ops(editor, &band[1..], InsertionPoint::After(band[0]))?;
        for pair in ids.windows(2) {
            move_ops(editor, &pair[1..], InsertionPoint::Before(Body::of(editor, pair[0])?.end))?;
        }
        Ok(move_ops(editor, &work, InsertionPoint::Before(Body::of(editor, ids[ids.len() - 1])?.end))?)
    })
}

/// An order for [`interchange`] in which the loops that take the most accesses from one row to another are outermost.
pub fn order_for_locality(band: &[AffineForOp<'_>]) -> Vec<usize> {
    let mut jumps = vec![0usize; band.len()];
    for access in band.first().into_iter().flat_map(|outermost| outermost.walk()).filter_map(AffineAccess::of) {
        let rows = access.map.results().split_last().map_or(&[][..], |(_, rows)| rows);
        let rows = access.subscripts().with_results(rows.to_vec());
        let used = composing(access.memref.module(), |composer| composer.composed(&rows)).operands;
        for (count, counted) in jumps.iter_mut().zip(band) {
            *count += usize::from(counted.induction_variable().map(Value::id).is_some_and(|it| used.contains(&it)));
        }
    }
    let mut order: Vec<_> = (0..band.len()).collect();
    order.sort_by_key(|&position| Reverse(jumps[position]));
    order
}

pub(crate) fn is_permutation(order: &[usize]) -> bool {
    let mut unused = vec![true; order.len()];
    order.iter().all(|&position| unused.get_mut(position).is_some_and(std::mem::take))
}
