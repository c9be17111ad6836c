//! What the readers of one file share.

use std::any::{Any, TypeId};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use crate::data::{Attribute, Resource};

/// The names that mean one thing throughout a file, whichever thread meets them first.
#[derive(Default)]
pub(crate) struct FileState {
    size: usize,
    /// The bytes that aliases have been written out as.
    copied: AtomicU64,
    opaque: Mutex<OpaqueMentions>,
    distinct: Mutex<HashMap<u64, Attribute>>,
    resources: Mutex<HashMap<Box<[u8]>, Resource>>,
    of_dialects: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

/// What the text of unregistered types and attributes has named.
#[derive(Default)]
struct OpaqueMentions {
    resource_keys: BTreeSet<Box<[u8]>>,
    /// Names that look like aliases but were none yet, each with its first offset.
    unknown_names: HashMap<Box<[u8]>, usize>,
    /// The offset of the first text that holds a `distinct`.
    distinct: Option<usize>,
}

impl FileState {
    /// For a file of `size` bytes.
    pub(crate) fn new(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// Returns the bytes of all copies so far.
    pub(super) fn count_copy(&self, bytes: u64) -> u64 {
        self.copied.fetch_add(bytes, Ordering::Relaxed) + bytes
    }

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

    pub(super) fn keep_resource(&self, key: &[u8]) {
        lock(&self.opaque).resource_keys.insert(key.into());
    }

    pub(crate) fn kept_resources(&self) -> Vec<Resource> {
        lock(&self.opaque).resource_keys.iter().map(|key| self.resource(key)).collect()
    }

    pub(super) fn note_unknown_name(&self, name: &[u8], offset: usize) {
        lock(&self.opaque).unknown_names.entry_ref(name).or_insert(offset);
    }

    /// The first of the unknown names that `is_wanted`, with its offset.
    pub(super) fn first_unknown_name(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Option<(usize, Box<[u8]>)> {
        let names = &lock(&self.opaque).unknown_names;
        names.iter().filter(|(name, _)| is_wanted(name)).map(|(name, &offset)| (offset, name.clone())).min()
    }

    pub(super) fn note_opaque_distinct(&self, offset: usize) {
        lock(&self.opaque).distinct.get_or_insert(offset);
    }

    /// Where unregistered text holds a `distinct`, if the file has others that the printer will number.
    pub(super) fn clashing_distinct(&self) -> Option<usize> {
        lock(&self.opaque).distinct.filter(|_| !lock(&self.distinct).is_empty())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
