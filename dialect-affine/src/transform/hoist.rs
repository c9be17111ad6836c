//! Moving what every turn does alike out of its loop.

use std::cell::OnceCell;

use hashbrown::HashSet;
use mlirs_core::{Diagnostic, Editor, InsertionPoint, OpId, OpRef, Operation, Region, Traits, Value};

use super::loops::{has_safe_bounds, move_ops, regular_loop};
use super::refusal::{Attempt, Refusal};
use crate::analysis::conflict::Rivals;
use crate::analysis::memory::{Aliases, Footprint, Memory};
use crate::analysis::order::Obstacle;
use crate::analysis::trips::spans_at_least;
use crate::{AffineAccess, AffineForOp, AffineIfOp, AffineParallelOp, AffinePrefetchOp};

/// Moves the ops of an `affine.for` that do the same in every turn before it, and says how many there were.
///
/// An affine access moves if nothing else in the loop may conflict with it. What touches memory or may trap moves only
/// out of a loop that is sure to run.
pub fn hoist_invariants(editor: &mut Editor<'_>, id: OpId) -> Attempt<usize> {
    hoist_knowing(editor, id, &mut Aliases::default(), None)
}

/// `remarks` gets one for each op that stays although its operands do not vary.
pub(crate) fn hoist_knowing(
    editor: &mut Editor<'_>,
    id: OpId,
    aliases: &mut Aliases,
    remarks: Option<&mut Vec<Diagnostic>>,
) -> Attempt<usize> {
    let invariant = invariant_ops(regular_loop(editor, id)?, aliases, remarks);
    if !invariant.is_empty() {
        editor.transaction(|editor| move_ops(editor, &invariant, InsertionPoint::Before(id)))?;
    }
    Ok(invariant.len())
}

fn invariant_ops(
    counted: AffineForOp<'_>,
    aliases: &mut Aliases,
    mut remarks: Option<&mut Vec<Diagnostic>>,
) -> Vec<OpId> {
    let (runs, footprint, rivals) = (OnceCell::new(), OnceCell::new(), OnceCell::new());
    let (mut moved, mut order) = (HashSet::new(), Vec::new());
    let body = counted.region().entry_block();
    for op in counted.region().ops().filter(|op| !op.has(Traits::TERMINATOR)) {
        let varies = |value: Value<'_>| {
            value.parent_block() == body && value.defining_op().is_none_or(|maker| !moved.contains(&maker.id()))
        };
        let Some(need) = op.walk().try_fold(Need::Nothing, |need, part| {
            if part.operands().iter().any(varies) { None } else { Some(need.max(Need::of(part)?)) }
        }) else {
            continue;
        };
        if need != Need::Nothing {
            let reason = match *runs.get_or_init(|| spans_at_least(counted, 1)) {
                true => {
                    hindrance(op, need, footprint.get_or_init(|| Footprint::new(&aliases.touches(counted))), aliases)
                }
                false => Some("its loop may not run"),
            };
            if let Some(reason) = reason {
                if let Some(remarks) = &mut remarks {
                    let rivals = rivals.get_or_init(|| Rivals::new(&aliases.touches(counted)));
                    let obstacle = Obstacle::among(&aliases.touches(op), rivals);
                    remarks.push(obstacle.map_or(Refusal::Unsuited(reason), Refusal::from).remark(op, "hoisted"));
                }
                continue;
            }
        }
        moved.insert(op.id());
        order.push(op.id());
    }
    order
}

/// What keeps `op` in a loop that runs, and that touches `all`.
fn hindrance(op: OpRef<'_>, need: Need, all: &Footprint, aliases: &mut Aliases) -> Option<&'static str> {
    // An op that may do anything may also end the program before the trap, or show something first.
    if need == Need::QuietLoop && all.of(Memory::Unknown).writes > 0 {
        return Some("it may trap, and its loop has unknown effects");
    }
    let is_alone = aliases.touches(op).iter().all(|touch| {
        let rivals = all.overlapping(touch.memory);
        if touch.access.writes { rivals.reads + rivals.writes == 1 } else { rivals.writes == 0 }
    });
    (!is_alone).then_some("its loop touches the same memory")
}

/// What must hold for an op to leave a loop. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Nothing,
    RunningLoop,
    QuietLoop,
}

impl Need {
    /// For `op` without the ops in it. `None` if it never can.
    fn of(op: OpRef<'_>) -> Option<Self> {
        if let Some(inner) = op.cast::<AffineForOp>() {
            return Some(if inner.step() > 0 && has_safe_bounds(inner) { Self::Nothing } else { Self::QuietLoop });
        }
        if let Some(branch) = op.cast::<AffineIfOp>() {
            let is_safe = branch.condition().constraints().iter().all(|each| each.expr().is_pure_affine());
            return Some(if is_safe { Self::Nothing } else { Self::QuietLoop });
        }
        if let Some(nest) = op.cast::<AffineParallelOp>() {
            let is_safe = [nest.lower_bounds_map(), nest.upper_bounds_map()].map(crate::simplify::divides_safely);
            return Some(if is_safe == [true; 2] { Self::Nothing } else { Self::QuietLoop });
        }
        if AffineAccess::of(op).is_some() {
            return (!op.is::<AffinePrefetchOp>()).then_some(Self::RunningLoop);
        }
        if op.is_pure() { Some(Self::Nothing) } else { op.all_effects(|_| false).then_some(Self::QuietLoop) }
    }
}
