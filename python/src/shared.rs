//! A module that Python's threads and handles share.
//!
//! No Python code runs while its lock is held, and nobody waits for that lock with the GIL, so neither can block the other.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use mlirs_core::Module;
use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{Failure, Outcome, guarded};

#[derive(Clone)]
pub(crate) struct Shared(Arc<RwLock<Module>>);

impl Shared {
    pub(crate) fn new(module: Module) -> Self {
        Self(Arc::new(RwLock::new(module)))
    }

    /// For a quick look, which keeps the GIL unless it has to wait.
    pub(crate) fn read<T: Send>(&self, py: Python<'_>, read: impl FnOnce(&Module) -> Outcome<T> + Send) -> Outcome<T> {
        guarded(|| match self.0.try_read() {
            Ok(module) => read(&module),
            Err(_) => py.detach(|| read(&*self.0.read().map_err(broken)?)),
        })
    }

    /// For a small edit, likewise.
    pub(crate) fn edit<T: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut Module) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        guarded(|| match self.0.try_write() {
            Ok(mut module) => edit(&mut module),
            Err(_) => py.detach(|| edit(&mut *self.0.write().map_err(broken)?)),
        })
    }

    /// For long work, which releases the GIL and may use threads.
    pub(crate) fn read_long<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&Module) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        detached(py, || {
            let module = &*self.0.read().map_err(broken)?;
            on_pool(|| read(module))
        })
    }

    /// For a long edit, likewise.
    pub(crate) fn edit_long<T: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut Module) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        detached(py, || {
            let module = &mut *self.0.write().map_err(broken)?;
            on_pool(|| edit(module))
        })
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

pub(crate) fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    py.detach(|| guarded(work))
}

/// Does `work` on threads of this very process. A child of `fork` has none of its parent's, and would wait for ever.
pub(crate) fn on_pool<T: Send>(work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let process = std::process::id();
    let slot = || POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let known = slot().filter(|&(owner, _)| owner == process);
    let (_, pool) = match known {
        Some(known) => known,
        None => {
            let no_threads = |error| Failure::new(format_args!("cannot start threads: {error}"));
            let pool: &ThreadPool = Box::leak(Box::new(ThreadPoolBuilder::new().build().map_err(no_threads)?));
            *slot().insert((process, pool))
        }
    };
    pool.install(work)
}

fn broken<T>(_: PoisonError<T>) -> Failure {
    Failure::new("an internal error has left this module half edited; load it again")
}
