//! Reading a block.

use super::index::BlockIndex;
use super::storage::BlockData;
use crate::definition::Traits;
use crate::ir::{Module, OpRef, Operation, Region, RegionRef, ValueRange};

/// A list of ops, with arguments.
#[derive(Clone, Copy)]
pub struct BlockRef<'m> {
    pub(crate) module: &'m Module,
    pub(crate) index: BlockIndex,
}

impl<'m> BlockRef<'m> {
    /// Its arguments.
    #[inline]
    pub fn arguments(self) -> ValueRange<'m> {
        ValueRange::listed(self.module, &self.module.storage.arguments[self.data().arguments.range()])
    }

    /// The ops directly in it, in order.
    #[inline]
    pub fn ops(self) -> Ops<'m> {
        Ops { ends: self.first_op().zip(self.last_op()) }
    }

    /// Its first op.
    #[inline]
    pub fn first_op(self) -> Option<OpRef<'m>> {
        self.module.op_in(self.index.into(), self.data().ops.first)
    }

    /// Its last op.
    #[inline]
    pub fn last_op(self) -> Option<OpRef<'m>> {
        self.module.op_in(self.index.into(), self.data().ops.last)
    }

    /// Its last op, if that is a terminator or may be one because it is not registered.
    pub fn terminator(self) -> Option<OpRef<'m>> {
        self.last_op().filter(|op| op.definition().may_have(Traits::TERMINATOR))
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self) -> impl DoubleEndedIterator<Item = BlockRef<'m>> + Clone {
        self.last_op().into_iter().flat_map(Operation::successors)
    }

    /// The blocks that may branch to it, once for each edge. It looks at every block of the region.
    pub fn predecessors(self) -> impl Iterator<Item = BlockRef<'m>> {
        let edges_here = move |from: Self| from.successors().filter(move |&to| to == self).map(move |_| from);
        self.parent_region().into_iter().flat_map(Region::blocks).flat_map(edges_here)
    }

    /// The region that holds it. Only a block that is still being parsed has none.
    #[inline]
    pub fn parent_region(self) -> Option<RegionRef<'m>> {
        self.data().region.map(|index| RegionRef { module: self.module, index })
    }

    /// The op that holds it.
    #[inline]
    pub fn parent_op(self) -> Option<OpRef<'m>> {
        self.parent_region().map(Region::parent_op)
    }

    /// The block after it in its region.
    #[inline]
    pub fn next_block(self) -> Option<BlockRef<'m>> {
        self.module.maybe_block(self.data().next)
    }

    /// The block before it in its region.
    #[inline]
    pub fn previous_block(self) -> Option<BlockRef<'m>> {
        self.module.maybe_block(self.data().previous)
    }

    /// Whether it is the first block of its region.
    #[inline]
    pub fn is_entry(self) -> bool {
        self.previous_block().is_none()
    }

    #[inline]
    pub(crate) fn data(self) -> &'m BlockData {
        &self.module.storage.blocks[self.index]
    }

    pub(super) fn is_erased(self) -> bool {
        self.module.storage.is_block_erased(self.index)
    }
}

/// Neighbouring ops of one block.
#[derive(Clone)]
pub struct Ops<'m> {
    pub(crate) ends: Option<(OpRef<'m>, OpRef<'m>)>,
}

impl<'m> Iterator for Ops<'m> {
    type Item = OpRef<'m>;

    #[inline]
    fn next(&mut self) -> Option<OpRef<'m>> {
        let (first, last) = self.ends?;
        self.ends = first.next_op().filter(|_| first.index != last.index).map(|next| (next, last));
        Some(first)
    }
}

impl DoubleEndedIterator for Ops<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (first, last) = self.ends?;
        self.ends = last.previous_op().filter(|_| first.index != last.index).map(|previous| (first, previous));
        Some(last)
    }
}
