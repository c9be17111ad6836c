//! Showing that a new order of execution keeps every dependence.

use mlirs_core::{BlockRef, Operation};

use super::refusal::{Attempt, Refusal, require};
use crate::AffineForOp;
use crate::analysis::DependenceKind;
use crate::analysis::conflict::{Rivals, is_renewed_by, meetings};
use crate::analysis::linear::Linear;
use crate::analysis::memory::Touch;
use crate::analysis::model::{Model, Side};

/// The pairs of accesses that one transformation may compare.
const MOST_PAIRS: usize = 50_000;

/// Refuses if a source and a target can touch one element in executions that `reversed` leaves in the model. That
/// requires of them that the source came first, and now would not. It returns `false` to skip a pair.
pub(super) fn keep_order<'m>(
    frame: Option<BlockRef<'m>>,
    sources: &[Touch<'m>],
    targets: &[Touch<'m>],
    mut reversed: impl FnMut(&mut Model<'m>, Touch<'m>, Touch<'m>) -> bool,
) -> Attempt {
    let rivals = Rivals::new(targets);
    let pairs = sources.iter().flat_map(|&source| rivals.of(source).map(move |target| (source, target)));
    for (count, (source, target)) in pairs.enumerate() {
        require(count < MOST_PAIRS, "it has too many accesses to compare")?;
        let mut model = meetings(frame, source, target);
        let is_kept = model.system.is_plainly_empty()
            || !reversed(&mut model, source, target)
            || model.system.is_empty() == Some(true);
        if let Some(kind) = DependenceKind::between(source.access, target.access).filter(|_| !is_kept) {
            return Err(Refusal::Dependence { source: source.access.op.id(), target: target.access.op.id(), kind });
        }
    }
    Ok(())
}

/// As [`keep_order`], for a source in an earlier turn of a perfect nest than the target. `touches` are the nest's.
pub(super) fn keep_order_of_turns<'m>(
    band: &[AffineForOp<'m>],
    touches: &[Touch<'m>],
    mut reversed: impl FnMut(&mut Model<'m>, Touch<'m>, Touch<'m>),
) -> Attempt {
    let Some(outermost) = band.first() else { return Ok(()) };
    keep_order(outermost.parent_block(), touches, touches, |model, source, target| {
        if is_renewed_by(outermost.as_op(), source, target) {
            return false;
        }
        reversed(model, source, target);
        let [earlier, later] = SIDES.map(|side| counters(model, side, band));
        model.system.require_before(&earlier, &later);
        true
    })
}

pub(super) const SIDES: [Side; 2] = [Side::Source, Side::Target];

pub(super) fn counters<'m>(model: &mut Model<'m>, side: Side, loops: &[AffineForOp<'m>]) -> Vec<Linear> {
    loops.iter().map(|&counted| model.counter(side, counted)).collect()
}
