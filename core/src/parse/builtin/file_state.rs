//! What the readers of one file share.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use crate::{Attribute, Resource};

/// The names that mean one thing throughout a file, whichever thread meets them first.
#[derive(Default)]
pub(crate) struct FileState {
    distinct: Mutex<HashMap<u64, Attribute>>,
    resources: Mutex<HashMap<Box<[u8]>, Resource>>,
    of_dialects: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl FileState {
    /// The file's one value of a type that a dialect defines.
    pub(crate) fn shared(&self, id: TypeId, make: fn() -> Arc<dyn Any + Send + Sync>) -> Arc<dyn Any + Send + Sync> {
        lock(&self.of_dialects).entry(id).or_insert_with(make).clone()
    }

    /// The attribute numbered `id`, which refers to `referenced` if it is new.
    pub(super) fn distinct(&self, id: u64, referenced: &Attribute) -> Attribute {
        lock(&self.distinct).entry(id).or_insert_with(|| Attribute::distinct(referenced.clone())).clone()
    }

    pub(crate) fn forget_distinct(&self) {
        lock(&self.distinct).clear();
    }

    pub(crate) fn resource(&self, key: &[u8]) -> Resource {
        lock(&self.resources).entry_ref(key).or_insert_with(|| Resource::new(key)).clone()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
