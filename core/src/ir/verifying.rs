//! Which threads are verifying a module.
//!
//! A verifier's message may quote an op that is not valid, and that op must not be verified again to be printed.

use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

/// What the printer has worked out for one thread.
type Slot = Option<Box<dyn Any + Send>>;

/// The threads, and their slots.
#[derive(Default)]
pub(crate) struct Verifying(Mutex<Vec<(ThreadId, Slot)>>);

/// Marks a thread as verifying while it lives. It holds no thread if that was marked already.
pub(crate) struct Mark<'m>(&'m Verifying, Option<ThreadId>);

impl Verifying {
    pub(crate) fn mark_this_thread(&self) -> Mark<'_> {
        let (this, mut threads) = (thread::current().id(), self.threads());
        let is_new = threads.iter().all(|&(thread, _)| thread != this);
        threads.extend(is_new.then_some((this, None)));
        Mark(self, is_new.then_some(this))
    }

    pub(crate) fn has_this_thread(&self) -> bool {
        self.with_slot(|_| ()).is_some()
    }

    /// Lends `work` this thread's one `T`, which lasts as long as the thread is marked.
    pub(crate) fn with_cache<T: Default + Any + Send, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let known = self.with_slot(Option::take).flatten().and_then(|cache| cache.downcast().ok());
        let mut cache: Box<T> = known.unwrap_or_default();
        let result = work(&mut cache);
        self.with_slot(|slot| *slot = Some(cache));
        result
    }

    fn with_slot<R>(&self, work: impl FnOnce(&mut Slot) -> R) -> Option<R> {
        let this = thread::current().id();
        self.threads().iter_mut().find(|(thread, _)| *thread == this).map(|(_, slot)| work(slot))
    }

    fn threads(&self) -> MutexGuard<'_, Vec<(ThreadId, Slot)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Mark<'_> {
    fn drop(&mut self) {
        if let Some(this) = self.1 {
            self.0.threads().retain(|&(thread, _)| thread != this);
        }
    }
}
