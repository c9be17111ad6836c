//! Sharing the ops of a large block among threads.

use cranelift_entity::EntityRef;

use super::index::OpIndex;
use crate::base::threads::{map, thread_count};
use crate::ir::{BlockRef, OpRef, Operation, Ops, Region};

/// Waking a thread costs as much as handling a few hundred ops.
pub(crate) const FEWEST_OPS: usize = 4096;
const PIECES_PER_THREAD: usize = 16;

/// Runs of neighbouring ops of about equal size, and the threads that will take them.
pub(crate) struct Pieces<'m> {
    runs: Vec<Ops<'m>>,
    threads: usize,
}

impl<'m> Pieces<'m> {
    /// Cuts up `ops`, unless they are few or one of them holds most of the work, which is then shared inside it.
    ///
    /// An op is stored just after those inside it, so the distance between two neighbours tells the size of the
    /// later one. Edits make that a guess, which only costs time.
    #[inline]
    pub(crate) fn of(ops: &Ops<'m>, threads: usize) -> Option<Self> {
        let (first, last) = ops.ends?;
        let is_large = threads != 1 && last.index.index().saturating_sub(first.index.index()) >= FEWEST_OPS;
        is_large.then(|| Self::cut(first, last, thread_count(threads))).flatten()
    }

    fn cut(first: OpRef<'m>, last: OpRef<'m>, threads: usize) -> Option<Self> {
        let first_inside = |op: &OpRef<'m>| op.regions().flat_map(Region::blocks).find_map(BlockRef::first_op);
        let lowest = std::iter::successors(Some(first), first_inside).last()?.index.min(first.index).index();
        let total = last.index.index() - lowest;
        // Looking at the ops that are stored at even distances is far quicker than walking the block.
        let stored =
            (lowest..last.index.index()).step_by(total.div_ceil(threads.saturating_mul(PIECES_PER_THREAD))).skip(1);
        let ends = stored.map(|index| first.module.op_at(OpIndex::new(index))).filter_map(|op| {
            let neighbour = std::iter::once(op).chain(op.ancestors()).find(|op| op.data().block == first.data().block);
            neighbour.filter(|neighbour| neighbour.data().order < last.data().order)
        });
        let (mut runs, mut start, mut reached) = (Vec::new(), first, lowest);
        for end in ends.chain([last]) {
            if threads == 1 || end.index.index().saturating_sub(reached) > total / 3 * 2 {
                return None;
            }
            if end.data().order >= start.data().order {
                runs.push(Ops { ends: Some((start, end)) });
                (start, reached) = (end.next_op().unwrap_or(end), reached.max(end.index.index()));
            }
        }
        Some(Self { runs, threads })
    }

    /// The result of `work` on each run, in order. Each thread has a state of its own, which `start` makes.
    pub(crate) fn map<S, R: Send>(
        self,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Ops<'m>) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        map(self.runs.into_iter(), self.threads, start, work).into_iter()
    }
}

/// Whether `op` seems to hold most of its module, so that other threads would have little to do.
pub(crate) fn holds_most_ops(op: OpRef<'_>) -> bool {
    let (total, ends) =
        (op.module.storage.ops.len(), op.regions().flat_map(Region::blocks).flat_map(|block| block.ops().ends));
    let span = ends.map(|(first, last)| last.index.index().saturating_sub(first.index.index())).max();
    span.is_some_and(|span| span > total / 4 * 3)
}
