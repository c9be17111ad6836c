//! The indices by which the parts of a store refer to one another. Each table has a type of its own.

use std::ops::Range;

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityRef, IterEntityRange, PrimaryMap, entity_impl, iter_entity_range};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);
        entity_impl!($name);
    )*};
}

indices! {
    OpIndex,
    ValueIndex,
    BlockIndex,
    RegionIndex,
    LocationIndex,
    PropertiesIndex,
    /// A place in one of the pools, which hold the lists of ops and blocks end to end.
    Slot,
    /// A byte of the input.
    Offset,
}

/// Neighbouring entries of a table, or slots of a pool.
#[derive(Clone, Copy)]
pub(crate) struct Span<K = Slot> {
    pub(crate) start: K,
    pub(crate) len: u32,
}

impl<K: EntityRef> Span<K> {
    #[inline]
    pub(crate) fn of(range: Range<usize>) -> Self {
        Self { start: K::new(range.start), len: (range.end - range.start) as u32 }
    }

    /// Appends `items` to `table`.
    #[inline]
    pub(crate) fn add<T>(table: &mut PrimaryMap<K, T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = table.len();
        for item in items {
            table.push(item);
        }
        Self::of(start..table.len())
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start.index()..self.start.index() + self.len as usize
    }

    #[inline]
    pub(crate) fn indices(self) -> IterEntityRange<K> {
        iter_entity_range(self.start..self.at(self.len as usize))
    }

    #[inline]
    pub(crate) fn at(self, position: usize) -> K {
        shifted(self.start, position)
    }

    #[inline]
    pub(crate) fn position_of(self, index: K) -> usize {
        index.index() - self.start.index()
    }

    /// All but the first `count`.
    #[inline]
    pub(crate) fn skip(self, count: u32) -> Self {
        Self { start: self.at(count as usize), len: self.len - count }
    }

    #[inline]
    pub(crate) fn shifted(self, distance: usize) -> Self {
        Self { start: self.at(distance), ..self }
    }
}

impl Span {
    /// Appends `items` to `pool`.
    #[inline]
    pub(crate) fn push<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len();
        items.into_iter().for_each(|item| pool.push(item));
        Self::of(start..pool.len())
    }
}

impl<K: EntityRef> Default for Span<K> {
    #[inline]
    fn default() -> Self {
        Self::of(0..0)
    }
}

/// The ends of a doubly linked list of ops or blocks.
#[derive(Clone, Copy)]
pub(crate) struct List<K: ReservedValue = BlockIndex> {
    pub(crate) first: PackedOption<K>,
    pub(crate) last: PackedOption<K>,
}

impl<K: ReservedValue> List<K> {
    #[inline]
    pub(crate) fn map(self, change: impl Fn(K) -> K) -> Self {
        Self { first: self.first.map(&change).into(), last: self.last.map(&change).into() }
    }
}

impl<K: ReservedValue> Default for List<K> {
    #[inline]
    fn default() -> Self {
        Self { first: None.into(), last: None.into() }
    }
}

/// Where `index` is once `distance` entries have been put before it.
#[inline]
pub(crate) fn shifted<K: EntityRef>(index: K, distance: usize) -> K {
    K::new(index.index() + distance)
}
