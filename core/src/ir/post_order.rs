//! Walking ops from the inside out.

use crate::ir::{BlockRef, OpRef, Operation, Region};

/// Every op of the tree of `root`, each after those inside it. It needs no stack, however deep they nest.
pub(super) fn post_order(root: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> + Clone {
    std::iter::successors(Some(innermost_first(root)), move |&op| match op == root {
        true => None,
        false => op.next_in_parent().map(innermost_first).or_else(|| op.parent_op()),
    })
}

fn innermost_first(mut op: OpRef<'_>) -> OpRef<'_> {
    while let Some(inner) = op.regions().flat_map(Region::blocks).find_map(BlockRef::first_op) {
        op = inner;
    }
    op
}

impl<'m> OpRef<'m> {
    /// The next op that the same op holds, in this block or a later one.
    #[inline]
    pub(super) fn next_in_parent(self) -> Option<OpRef<'m>> {
        self.next_op().or_else(|| {
            let block = self.parent_block()?;
            let region = block.parent_region()?;
            let later_blocks = std::iter::successors(block.next_block(), |block| block.next_block());
            let later_regions = region.parent_op().regions().skip(region.position() + 1);
            later_blocks.chain(later_regions.flat_map(Region::blocks)).find_map(BlockRef::first_op)
        })
    }
}
