//! Sharing work among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError, mpsc};
use std::thread::{Builder, Scope, ScopedJoinHandle};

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

pub(crate) fn map<T: Sync, S, R: Send>(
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
