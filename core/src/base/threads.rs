//! Sharing work with the threads of a rayon pool: the one that the caller runs in, or else the global one.
//!
//! The caller always works too, and does whatever no other thread takes, so a busy pool only costs time. While it
//! waits for the others it may run any job of the pool, so no thread-local state may be in force across these calls.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whether `work` succeeds on all `items`, which up to `threads` take in turn. 0 stands for all of the pool's.
pub fn all<T>(items: impl ExactSizeIterator<Item = T> + Send, threads: usize, work: impl Fn(T) -> bool + Sync) -> bool {
    map(items, threads, || (), |(), item| work(item)).into_iter().all(|has_succeeded| has_succeeded)
}

/// What an option that asks for `wanted` threads gets. This starts the pool, so ask only with much work in hand.
pub(crate) fn thread_count(wanted: usize) -> usize {
    match wanted {
        1 => 1,
        0 => pool::size(),
        _ => wanted.min(pool::size()),
    }
}

/// Offers `jobs` to the pool, does `own`, and waits for them. There must be fewer than [`thread_count`] allows.
pub(crate) fn beside<R>(jobs: impl IntoIterator<Item = impl FnOnce() + Send>, own: impl FnOnce() -> R) -> R {
    let mut jobs = jobs.into_iter().peekable();
    if jobs.peek().is_some() { pool::beside(jobs, own) } else { own() }
}

/// The result of `work` on each of `items`, in order. Each thread has a state of its own, which `start` makes.
pub(crate) fn map<T, S, R: Send>(
    items: impl ExactSizeIterator<Item = T> + Send,
    threads: usize,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let threads = if items.len() > 1 { thread_count(threads).min(items.len()) } else { 1 };
    let (items, results) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let take_items = || {
        let mut state = None;
        for (position, item) in std::iter::from_fn(|| lock(&items).next()) {
            let result = work(state.get_or_insert_with(&start), item);
            lock(&results).push((position, result));
        }
    };
    beside((1..threads).map(|_| take_items), take_items);
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_by_key(|&(position, _)| position);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The panic that poisons a lock reaches the caller anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "parallel")]
mod pool {
    use std::error::Error;
    use std::sync::LazyLock;

    pub(super) fn size() -> usize {
        // Left to start its pool itself, rayon panics if the system has no thread to give. An error without a source
        // only says that the pool has been started.
        static HAS_GLOBAL: LazyLock<bool> = LazyLock::new(|| {
            rayon::ThreadPoolBuilder::new().build_global().err().is_none_or(|error| error.source().is_none())
        });
        if rayon::current_thread_index().is_some() || *HAS_GLOBAL { rayon::current_num_threads() } else { 1 }
    }

    pub(super) fn beside<R>(jobs: impl Iterator<Item = impl FnOnce() + Send>, own: impl FnOnce() -> R) -> R {
        rayon::in_place_scope(|scope| {
            jobs.for_each(|job| scope.spawn(|_| job()));
            own()
        })
    }
}

#[cfg(not(feature = "parallel"))]
mod pool {
    pub(super) fn size() -> usize {
        1
    }

    pub(super) fn beside<R>(jobs: impl Iterator<Item = impl FnOnce()>, own: impl FnOnce() -> R) -> R {
        jobs.for_each(|job| job());
        own()
    }
}
