//! Making, moving, splitting and merging blocks.

use super::branches::check_moved_branch;
use super::steps::{BlockPlace, Place};
use crate::base::{Diagnostic, Result};
use crate::data::Type;
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, Region, RegionId, RegionRef, ValueId};

impl Editor<'_> {
    /// Appends a block with arguments of these types to `region`.
    pub fn add_block(&mut self, region: RegionId, argument_types: &[Type]) -> Result<BlockId> {
        let block = self.create_block(self.block_place(region, None)?);
        for &ty in argument_types {
            self.append_argument(block, ty, self.origin);
        }
        Ok(block)
    }

    /// Appends an argument to `block`. [`set_successor_operands`](Self::set_successor_operands) makes a branch pass it.
    pub fn add_argument(&mut self, block: BlockId, ty: Type) -> Result<ValueId> {
        self.block(block)?;
        Ok(self.append_argument(block, ty, self.origin))
    }

    /// Moves `block` into `region`: before `next`, or to the end.
    pub fn move_block(&mut self, block: BlockId, region: RegionId, next: Option<BlockId>) -> Result<()> {
        self.move_blocks(&[block], region, next)
    }

    /// Moves several blocks in order. Blocks that branch to one another can leave their region only together.
    pub fn move_blocks(&mut self, blocks: &[BlockId], region: RegionId, next: Option<BlockId>) -> Result<()> {
        let (mut place, mut strangers) = (self.block_place(region, next)?, Vec::new());
        self.transaction(|editor| {
            for &block in blocks {
                let (view, target) = (editor.block(block)?, editor.region(region)?);
                if view.parent_region() != Some(target) {
                    check_outside(target, view)?;
                    let function = view.parent_region().and_then(|own| editor.isolation.of(own));
                    strangers.push((block, function != editor.isolation.of(target)));
                }
                if place.next == Some(block) {
                    place.next = view.next_block().map(BlockRef::id);
                }
                editor.relink_block(block, place);
            }
            if strangers.iter().any(|&(_, crosses)| crosses) {
                editor.isolation.forget();
            }
            strangers.iter().try_for_each(|&(block, crosses)| editor.check_moved_block(block, crosses))
        })
    }

    /// Moves all blocks of `source` into `region`: before `next`, or to the end.
    pub fn inline_region(&mut self, source: RegionId, region: RegionId, next: Option<BlockId>) -> Result<()> {
        let blocks: Vec<BlockId> = self.region(source)?.blocks().map(BlockRef::id).collect();
        self.move_blocks(&blocks, region, next)
    }

    /// Moves the ops from `point` on into a new block, which follows theirs. No branch joins the two yet.
    pub fn split_block(&mut self, point: InsertionPoint) -> Result<BlockId> {
        let Place { block, mut next } = self.resolve(point)?;
        let first = self.block(block)?;
        let region = first.parent_region().ok_or_else(|| Diagnostic::error("this block is in no region"))?;
        let second = self.create_block(BlockPlace { region: region.id(), next: first.next_block().map(BlockRef::id) });
        while let Some(op) = next {
            next = self.op(op)?.next_op().map(OpRef::id);
            self.relink_op(op, Place { block: second, next: None });
        }
        Ok(second)
    }

    /// Moves the ops of `block` to the insertion point, puts `arguments` in the place of its own, and erases it.
    /// Nothing may branch to it. Its terminator moves too.
    pub fn inline_block(&mut self, block: BlockId, arguments: &[ValueId]) -> Result<()> {
        let place = self.resolve(self.point)?;
        let (source, target) = (self.block(block)?, self.block(place.block)?);
        if source == target {
            return Err(Diagnostic::error("cannot move a block into itself"));
        }
        target.parent_region().map_or(Ok(()), |region| check_outside(region, source))?;
        let own = source.arguments().ids();
        if own.len() != arguments.len() {
            let (own, given) = (own.len(), arguments.len());
            return Err(Diagnostic::error(format_args!(
                "the block has {own} arguments, but {given} values replace them"
            )));
        }
        for &argument in arguments {
            let value = self.value(argument)?;
            if value.is_argument() && value.parent_block() == Some(source) {
                return Err(value.emit_error("the arguments of a block cannot be replaced by one of themselves"));
            }
        }
        let crosses = !self.isolation.is_shared(Some(source), target);
        let ops: Vec<OpId> = source.ops().map(OpRef::id).collect();
        self.transaction(|editor| {
            for &op in &ops {
                editor.relink_op(op, place);
                editor.step_past(op);
            }
            if crosses {
                editor.isolation.forget();
            }
            own.iter().zip(arguments).try_for_each(|(&old, &new)| editor.replace_uses(old, new))?;
            editor.erase_block(block)?;
            editor.check_moved(&ops, crosses)
        })
    }

    /// Inlines `block` at the end of `into`. Erase the branch between them first.
    pub fn merge_blocks(&mut self, block: BlockId, into: BlockId, arguments: &[ValueId]) -> Result<()> {
        let point = self.point;
        let merged = self.at(InsertionPoint::End(into)).inline_block(block, arguments);
        self.point = point;
        merged
    }

    pub(super) fn block_place(&self, region: RegionId, next: Option<BlockId>) -> Result<BlockPlace> {
        let target = self.region(region)?;
        if next.map(|next| self.block(next)).transpose()?.is_some_and(|next| next.parent_region() != Some(target)) {
            return Err(Diagnostic::error("the block to insert before is not in this region"));
        }
        Ok(BlockPlace { region, next })
    }

    fn check_moved_block(&self, block: BlockId, crosses: bool) -> Result<()> {
        let block = self.block(block)?;
        block.ops().chain(block.uses().map(|each| each.user())).try_for_each(check_moved_branch)?;
        if crosses {
            self.isolation.check_moved_values(block.arguments(), block)?;
            block.ops().try_for_each(|op| self.isolation.check_moved_op(op))?;
        }
        Ok(())
    }
}

/// Checks that `target` is not inside `block`.
fn check_outside(target: RegionRef<'_>, block: BlockRef<'_>) -> Result<()> {
    // The search stops at the level of the block's op.
    let beside = block.parent_op().and_then(Operation::parent_block);
    let around = std::iter::once(target.parent_op()).chain(target.parent_op().ancestors());
    match around.take_while(|op| op.parent_block() != beside).any(|op| op.parent_block() == Some(block)) {
        true => Err(Diagnostic::error("cannot move a block into itself")),
        false => Ok(()),
    }
}
