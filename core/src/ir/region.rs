//! Reading a region.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::index::{RegionIndex, Span};
use super::storage::RegionData;
use crate::ir::{BlockRef, Module, OpRef, Operation, ValueRange};

/// A list of blocks that an op holds. Its methods are those of [`Region`].
#[derive(Clone, Copy)]
pub struct RegionRef<'m> {
    pub(crate) module: &'m Module,
    pub(crate) index: RegionIndex,
}

/// What can be asked of every region. A dialect may implement it for a typed view of its own, such as a loop body.
pub trait Region<'m>: Copy {
    /// The untyped view.
    fn as_region(self) -> RegionRef<'m>;

    /// The op that holds it.
    #[inline]
    fn parent_op(self) -> OpRef<'m> {
        let region = self.as_region();
        region.module.op_at(region.data().op)
    }

    /// Its index among the regions of its op.
    fn position(self) -> usize {
        Region::parent_op(self).data().regions.position_of(self.as_region().index)
    }

    /// Its blocks, in order.
    #[inline]
    fn blocks(self) -> impl Iterator<Item = BlockRef<'m>> + Clone {
        std::iter::successors(self.entry_block(), |block| block.next_block())
    }

    /// Its first block.
    #[inline]
    fn entry_block(self) -> Option<BlockRef<'m>> {
        let region = self.as_region();
        region.module.maybe_block(region.data().blocks.first)
    }

    /// Its last block.
    fn last_block(self) -> Option<BlockRef<'m>> {
        let region = self.as_region();
        region.module.maybe_block(region.data().blocks.last)
    }

    /// Its block, if it has exactly one.
    #[inline]
    fn single_block(self) -> Option<BlockRef<'m>> {
        self.entry_block().filter(|block| block.next_block().is_none())
    }

    /// Whether it has no block.
    #[inline]
    fn is_empty(self) -> bool {
        self.entry_block().is_none()
    }

    /// The arguments of its first block.
    fn arguments(self) -> ValueRange<'m> {
        self.entry_block().map_or(ValueRange::listed(self.as_region().module, &[]), BlockRef::arguments)
    }

    /// The ops directly in its blocks.
    fn ops(self) -> impl Iterator<Item = OpRef<'m>> + Clone {
        self.blocks().flat_map(BlockRef::ops)
    }

    /// Whether `op` is inside it, at any depth.
    fn contains(self, op: impl Operation<'m>) -> bool {
        let mut around = std::iter::successors(op.parent_region(), |region| region.parent_op().parent_region());
        around.any(|region| region == self.as_region())
    }
}

impl<'m> Region<'m> for RegionRef<'m> {
    #[inline]
    fn as_region(self) -> Self {
        self
    }
}

impl<'m> RegionRef<'m> {
    #[inline]
    pub(crate) fn data(self) -> &'m RegionData {
        &self.module.storage.regions[self.index]
    }

    pub(super) fn is_erased(self) -> bool {
        self.parent_op().is_erased()
    }
}

/// Some regions of one op. The default has none, as for an op that does not exist yet.
#[derive(Clone, Default)]
pub struct RegionRange<'m> {
    module: Option<&'m Module>,
    indices: Range<usize>,
}

impl<'m> RegionRange<'m> {
    /// The region at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<RegionRef<'m>> {
        self.clone().nth(index)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    #[inline]
    pub(super) fn new(module: &'m Module, span: Span<RegionIndex>) -> Self {
        Self { module: Some(module), indices: span.range() }
    }
}

impl<'m> Iterator for RegionRange<'m> {
    type Item = RegionRef<'m>;

    #[inline]
    fn next(&mut self) -> Option<RegionRef<'m>> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<RegionRef<'m>> {
        Some(RegionRef { index: RegionIndex::new(self.indices.nth(skipped)?), module: self.module? })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for RegionRange<'_> {}
