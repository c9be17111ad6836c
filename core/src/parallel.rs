//! Sharing the ops of a large block among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError, mpsc};
use std::thread::{Builder, Scope, ScopedJoinHandle};

use crate::{BlockRef, OpRef, Operation, Ops, Region};

/// Starting a thread costs as much as handling a few hundred ops.
const FEWEST_OPS: u32 = 4096;
const PIECES_PER_THREAD: usize = 16;

/// What an option that asks for `wanted` threads gets.
pub(crate) fn thread_count(wanted: usize) -> usize {
    // Asking reads several files of the system.
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    match wanted {
        _ if !cfg!(feature = "parallel") => 1,
        0 => *CORES,
        _ => wanted,
    }
}

/// Starts a thread for each of `jobs`, if the system has one to give. The caller does whatever work no thread takes.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    jobs: impl IntoIterator<Item = impl FnOnce() -> T + Send + 'scope>,
) -> Vec<ScopedJoinHandle<'scope, T>> {
    let (not_started, all_started) = mpsc::channel::<()>();
    let jobs = jobs.into_iter().zip(std::iter::repeat(not_started)).map(|(job, not_started)| {
        move || {
            drop(not_started);
            job()
        }
    });
    let threads = jobs.filter_map(|job| Builder::new().spawn_scoped(scope, job).ok()).collect();
    // Linux often queues a new thread behind its parent for milliseconds, but moves a parent that wakes to an idle core.
    let _ = all_started.recv();
    threads
}

/// Whether `work` succeeds on all `items`, which up to `threads` take in turn.
pub(crate) fn all<T>(
    items: impl ExactSizeIterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> bool + Sync,
) -> bool {
    let (helpers, items) = (thread_count(threads).min(items.len()).saturating_sub(1), Mutex::new(items));
    let take_items = || std::iter::from_fn(|| items.lock().unwrap_or_else(PoisonError::into_inner).next()).all(&work);
    std::thread::scope(|scope| {
        let others = spawn(scope, (0..helpers).map(|_| take_items));
        take_items() && others.into_iter().all(join)
    })
}

fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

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
        let is_large = threads != 1 && last.index.saturating_sub(first.index) >= FEWEST_OPS;
        is_large.then(|| Self::cut(first, last, thread_count(threads))).flatten()
    }

    fn cut(first: OpRef<'m>, last: OpRef<'m>, threads: usize) -> Option<Self> {
        let first_inside = |op: &OpRef<'m>| op.regions().flat_map(Region::blocks).find_map(BlockRef::first_op);
        let lowest = std::iter::successors(Some(first), first_inside).last()?.index.min(first.index);
        let total = (last.index - lowest) as usize;
        // Looking at the ops that are stored at even distances is far quicker than walking the block.
        let stored = (lowest..last.index).step_by(total.div_ceil(threads.saturating_mul(PIECES_PER_THREAD))).skip(1);
        let ends = stored.map(|index| first.module.op_at(index)).filter_map(|op| {
            let neighbour = std::iter::once(op).chain(op.ancestors()).find(|op| op.data().block == first.data().block);
            neighbour.filter(|neighbour| neighbour.data().order < last.data().order)
        });
        let (mut runs, mut start, mut reached) = (Vec::new(), first, lowest);
        for end in ends.chain([last]) {
            if threads == 1 || end.index.saturating_sub(reached) as usize > total / 3 * 2 {
                return None;
            }
            if end.data().order >= start.data().order {
                runs.push(Ops { ends: Some((start, end)) });
                (start, reached) = (end.next_op().unwrap_or(end), reached.max(end.index));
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
        map(&self.runs, self.threads, start, |state, run| work(state, run.clone())).into_iter()
    }
}

/// The result of `work` on each of `ops`, in order. They are shared among threads if they hold enough to repay that.
pub(crate) fn map_ops<'m, R: Send>(ops: &[OpRef<'m>], threads: usize, work: impl Fn(OpRef<'m>) -> R + Sync) -> Vec<R> {
    let is_large =
        ops.first().zip(ops.last()).is_some_and(|(first, last)| last.index.abs_diff(first.index) >= FEWEST_OPS);
    map(ops, if is_large { thread_count(threads) } else { 1 }, || (), |(), &op| work(op))
}

fn map<T: Sync, S, R: Send>(
    items: &[T],
    threads: usize,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_items = || {
        let mut state = start();
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(&mut state, items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let others = spawn(scope, (1..threads.min(items.len())).map(|_| take_items));
        let mut results = take_items();
        for thread in others {
            results.extend(join(thread));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
