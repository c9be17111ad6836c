//! Showing that a new order of execution keeps every dependence.

use mlirs_core::{BlockRef, OpId, Operation};

use super::DependenceKind;
use super::conflict::{Rivals, is_renewed_by, meetings};
use super::linear::Linear;
use super::memory::{Aliases, Touch};
use super::model::{Model, Side};
use crate::AffineForOp;

/// The pairs of accesses that one transformation may compare.
const MOST_PAIRS: usize = 50_000;

/// Whether the turns of `counted` may run in any order, or at once: it carries no values, and no turn may touch an
/// element that another writes.
pub fn is_parallel(counted: AffineForOp<'_>) -> bool {
    counted.results().is_empty() && keep_turns_apart(counted, &mut Aliases::default()).is_ok()
}

/// Why a new order could not be shown to be legal.
pub(crate) enum Obstacle {
    Dependence { source: OpId, target: OpId, kind: DependenceKind },
    TooManyPairs,
}

impl Obstacle {
    /// `None` if both only read.
    pub(crate) fn between(source: Touch<'_>, target: Touch<'_>) -> Option<Self> {
        let kind = DependenceKind::between(source.access, target.access)?;
        Some(Self::Dependence { source: source.access.op.id(), target: target.access.op.id(), kind })
    }

    /// For the first source and target that may be of one memory, whatever the elements.
    pub(crate) fn among<'m>(sources: &[Touch<'m>], targets: &Rivals<'m>) -> Option<Self> {
        sources.iter().find_map(|&source| {
            Self::between(source, targets.of(source).find(|target| target.access != source.access)?)
        })
    }
}

/// Refuses if a source and a target can touch one element in executions that `reversed` leaves in the model. That
/// requires of them that the source came first, and now would not. It returns `false` to skip a pair.
pub(crate) fn keep_order<'m>(
    frame: Option<BlockRef<'m>>,
    sources: &[Touch<'m>],
    targets: &[Touch<'m>],
    mut reversed: impl FnMut(&mut Model<'m>, Touch<'m>, Touch<'m>) -> bool,
) -> Result<(), Obstacle> {
    let rivals = Rivals::new(targets);
    let pairs = sources.iter().flat_map(|&source| rivals.of(source).map(move |target| (source, target)));
    for (count, (source, target)) in pairs.enumerate() {
        if count == MOST_PAIRS {
            return Err(Obstacle::TooManyPairs);
        }
        let mut model = meetings(frame, source, target);
        let is_kept = model.system.is_plainly_empty()
            || !reversed(&mut model, source, target)
            || model.system.is_empty() == Some(true);
        if let Some(obstacle) = Obstacle::between(source, target).filter(|_| !is_kept) {
            return Err(obstacle);
        }
    }
    Ok(())
}

/// As [`keep_order`], for a source in an earlier turn of a perfect nest than the target. `touches` are the nest's.
pub(crate) fn keep_order_of_turns<'m>(
    band: &[AffineForOp<'m>],
    touches: &[Touch<'m>],
    mut reversed: impl FnMut(&mut Model<'m>, Touch<'m>, Touch<'m>),
) -> Result<(), Obstacle> {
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

/// Refuses if `counted` carries a dependence.
pub(crate) fn keep_turns_apart(counted: AffineForOp<'_>, aliases: &mut Aliases) -> Result<(), Obstacle> {
    keep_order_of_turns(&[counted], &aliases.touches(counted), |_, _, _| {})
}

pub(crate) const SIDES: [Side; 2] = [Side::Source, Side::Target];

pub(crate) fn counters<'m>(model: &mut Model<'m>, side: Side, loops: &[AffineForOp<'m>]) -> Vec<Linear> {
    loops.iter().map(|&counted| model.counter(side, counted)).collect()
}
