//! The `distinct` attributes and resources of a file, each of which equals only itself.
//!
//! Each reading of a file makes them anew. But a type is never freed, so one that holds such a thing would be one more
//! type for each reading. A file that has such a type therefore gets those of its last reading again.

use std::collections::BTreeMap;
use std::sync::Mutex;

use hashbrown::HashMap;

use super::file_state::lock;
use crate::data::attributes::{WeakAttribute, WeakResource};
use crate::data::types::hash_of;
use crate::data::{Attribute, Resource};

/// Where the text or bytecode entry that numbers it starts, and its number there.
pub(super) type DistinctId = (usize, u64);

#[derive(Default)]
pub(super) struct Identities {
    pub(super) distinct: HashMap<DistinctId, Attribute>,
    pub(super) resources: HashMap<Box<[u8]>, Resource>,
}

/// It keeps nothing alive, so what no type holds is still freed with its module.
struct Remembered {
    distinct: Vec<(DistinctId, WeakAttribute)>,
    resources: Vec<WeakResource>,
}

/// By the length and the hash of the file.
static FILES: Mutex<BTreeMap<(usize, u64), Remembered>> = Mutex::new(BTreeMap::new());

impl Identities {
    /// Those that were [remembered](Self::remember) for `file` and still exist.
    pub(super) fn recall(file: &[u8]) -> Self {
        // Nearly every file is known to be new without hashing it.
        if lock(&FILES).range((file.len(), 0)..=(file.len(), u64::MAX)).next().is_none() {
            return Self::default();
        }
        let key = (file.len(), hash_of(&file));
        let files = lock(&FILES);
        let Some(known) = files.get(&key) else { return Self::default() };
        let resources = known.resources.iter().filter_map(WeakResource::upgrade);
        Self {
            distinct: known.distinct.iter().filter_map(|(id, weak)| Some((*id, weak.upgrade()?))).collect(),
            resources: resources.map(|resource| (resource.key().into(), resource)).collect(),
        }
    }

    pub(super) fn remember(&self, file: &[u8]) {
        let remembered = Remembered {
            distinct: self.distinct.iter().map(|(&id, attribute)| (id, attribute.downgrade())).collect(),
            resources: self.resources.values().map(Resource::downgrade).collect(),
        };
        let key = (file.len(), hash_of(&file));
        lock(&FILES).insert(key, remembered);
    }
}
