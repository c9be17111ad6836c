//! What the readers of one file share.

use std::any::{Any, TypeId};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::identities::{DistinctId, Identities};
use crate::data::{Attribute, Resource, Type};
use crate::releases::Reading;

/// The names that mean one thing throughout a file, whichever thread meets them first.
pub(crate) struct FileState<'a> {
    bytes: &'a [u8],
    pub(crate) reading: &'a Reading,
    /// The bytes that aliases have been written out as.
    copied: AtomicU64,
    opaque: Mutex<OpaqueMentions>,
    identities: Mutex<Identities>,
    /// Whether a type holds one of them.
    is_identity_interned: AtomicBool,
    /// The start of the text that numbers the `distinct` attributes, and whether it has any.
    numbering: usize,
    has_distinct: AtomicBool,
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

impl<'a> FileState<'a> {
    pub(crate) fn new(bytes: &'a [u8], reading: &'a Reading) -> Self {
        Self {
            bytes,
            reading,
            copied: AtomicU64::new(0),
            opaque: Mutex::default(),
            identities: Mutex::new(Identities::recall(bytes)),
            is_identity_interned: AtomicBool::new(false),
            numbering: 0,
            has_distinct: AtomicBool::new(false),
            of_dialects: Mutex::default(),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.bytes.len()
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
        self.has_distinct.store(true, Ordering::Relaxed);
        self.distinct_of((self.numbering, id), referenced)
    }

    /// The attribute that bytecode encodes at `offset`.
    pub(crate) fn distinct_at(&self, offset: usize, referenced: &Attribute) -> Attribute {
        self.distinct_of((offset, 0), referenced)
    }

    fn distinct_of(&self, id: DistinctId, referenced: &Attribute) -> Attribute {
        lock(&self.identities).distinct.entry(id).or_insert_with(|| Attribute::distinct(referenced.clone())).clone()
    }

    /// Each text in bytecode numbers its `distinct` attributes from zero. The next one starts at `offset`.
    pub(crate) fn number_distinct_apart(&mut self, offset: usize) {
        (self.numbering, self.has_distinct) = (offset, AtomicBool::new(false));
    }

    #[inline]
    pub(crate) fn note_type(&self, ty: Type) {
        if ty.summary().has_identity {
            self.is_identity_interned.store(true, Ordering::Relaxed);
        }
    }

    pub(crate) fn resource(&self, key: &[u8]) -> Resource {
        lock(&self.identities).resources.entry_ref(key).or_insert_with(|| Resource::new(key)).clone()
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
        lock(&self.opaque).distinct.filter(|_| self.has_distinct.load(Ordering::Relaxed))
    }
}

impl Drop for FileState<'_> {
    fn drop(&mut self) {
        if *self.is_identity_interned.get_mut() {
            lock(&self.identities).remember(self.bytes);
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
