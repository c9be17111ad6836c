//! The slots of the names of values.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::base::short_bytes::{Key, equal};

/// A large function has more names than the processor's cache holds. So the table that is reached at random is kept
/// small, and grows without looking at the text.
#[derive(Default)]
pub(super) struct NameTable<'a> {
    /// The hash of a name, and its position in `all`.
    positions: HashTable<(u32, u32)>,
    all: Vec<(&'a [u8], u32)>,
    hasher: DefaultHashBuilder,
}

impl<'a> NameTable<'a> {
    /// The slot of `name`, which is `fresh` if it had none.
    #[inline]
    pub(super) fn slot_or(&mut self, name: &'a [u8], fresh: u32) -> u32 {
        // The table looks at both ends of a hash.
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let (hash, all) = (self.hasher.hash_one(Key(name)) as u32, &mut self.all);
        let is_it = |&(known, position): &(u32, u32)| known == hash && equal(all[position as usize].0, name);
        let entry = self.positions.entry(widened(hash), is_it, |&(hash, _)| widened(hash));
        let entry = entry.or_insert_with(|| {
            all.push((name, fresh));
            (hash, all.len() as u32 - 1)
        });
        all[entry.get().1 as usize].1
    }

    /// Each name with its slot.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&'a [u8], u32)> + Clone {
        self.all.iter().copied()
    }
}
