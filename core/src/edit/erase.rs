//! Erasing ops, blocks and arguments.

use hashbrown::{HashMap, HashSet};

use super::branches::passed_by;
use crate::base::{Diagnostic, Result};
use crate::edit::Editor;
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, Region, ValueId};

/// Why something cannot go. The message is made once that is back in its place.
enum Refusal {
    Used { value: ValueId, user: OpId },
    BranchedTo { branch: OpId },
    Other(Diagnostic),
}

impl Editor<'_> {
    /// Erases `op` and all that is in it. It fails if an op that stays still uses one of their values.
    pub fn erase(&mut self, op: OpId) -> Result<()> {
        self.erase_together(&[op], &[], &[])
    }

    /// Erases `block` and its ops. It fails if an op that stays uses one of their values or branches to it.
    pub fn erase_block(&mut self, block: BlockId) -> Result<()> {
        self.erase_together(&[], &[block], &[])
    }

    /// Erases block arguments, and the operands that branches pass to them. It fails if anything else uses one. The
    /// op that holds an entry block is not changed to match.
    pub fn erase_arguments(&mut self, arguments: &[ValueId]) -> Result<()> {
        self.erase_together(&[], &[], arguments)
    }

    /// Erases ops, blocks and block arguments that may use one another in any order, as a dead loop does.
    pub fn erase_together(&mut self, ops: &[OpId], blocks: &[BlockId], arguments: &[ValueId]) -> Result<()> {
        ops.iter().try_for_each(|&op| self.non_root(op).map(drop))?;
        blocks.iter().try_for_each(|&block| self.block(block).map(drop))?;
        for &argument in arguments {
            let value = self.value(argument)?;
            if !value.is_argument() {
                return Err(value.emit_error("this value is not the argument of a block"));
            }
        }
        let erased = self.transaction(|editor| {
            let start = editor.journal.len();
            ops.iter().for_each(|&op| editor.destroy_tree(op));
            blocks.iter().for_each(|&block| editor.destroy_block_tree(block));
            if !arguments.is_empty() {
                editor.destroy_arguments(arguments).map_err(Refusal::Other)?;
            }
            match (editor.use_of_erased(start), editor.branch_to_erased(start)) {
                (_, Some(branch)) => Err(Refusal::BranchedTo { branch }),
                (Some((value, user)), _) => Err(Refusal::Used { value, user }),
                (None, None) => Ok(()),
            }
        });
        match erased {
            Ok(()) => Ok(()),
            Err(Refusal::Used { value, user }) => {
                let error = self.value(value)?.emit_error("cannot erase a value that is still used");
                Err(error.with_related(self.op(user)?.emit_op_error("uses it")))
            }
            Err(Refusal::BranchedTo { branch }) => {
                Err(self.op(branch)?.emit_op_error("still branches to the block that was to be erased"))
            }
            Err(Refusal::Other(error)) => Err(error),
        }
    }

    /// Takes `root` apart from the inside, unless it has gone with an op around it.
    fn destroy_tree(&mut self, root: OpId) {
        let Ok(view) = self.op(root) else { return };
        if view.regions().is_empty() {
            return self.destroy_op(root);
        }
        let inside_out: Vec<OpId> = view.walk_post_order().map(OpRef::id).collect();
        for op in inside_out {
            let regions = self.op(op).into_iter().flat_map(Operation::regions);
            let emptied: Vec<BlockId> = regions.flat_map(Region::blocks).map(BlockRef::id).collect();
            emptied.into_iter().for_each(|block| self.destroy_block(block));
            self.destroy_op(op);
        }
    }

    fn destroy_block_tree(&mut self, block: BlockId) {
        let Ok(view) = self.block(block) else { return };
        let ops: Vec<OpId> = view.ops().map(OpRef::id).collect();
        ops.into_iter().for_each(|op| self.destroy_tree(op));
        self.destroy_block(block);
    }

    fn destroy_arguments(&mut self, arguments: &[ValueId]) -> Result<()> {
        let mut positions: HashMap<BlockId, HashSet<usize>> = HashMap::new();
        let (mut blocks, mut branches, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for value in arguments.iter().filter_map(|&argument| self.value(argument).ok()) {
            let Some(block) = value.parent_block() else { continue };
            if !positions.contains_key(&block.id()) {
                blocks.push(block.id());
                branches.extend(block.uses().map(|each| each.user().id()).filter(|&branch| seen.insert(branch)));
            }
            positions.entry(block.id()).or_default().insert(value.position());
        }
        for branch in branches {
            let view = self.op(branch)?;
            let mut passed = passed_by(view)?;
            for (successor, values) in view.successors().zip(&mut passed) {
                let Some(doomed) = positions.get(&successor.id()) else { continue };
                if values.len() != successor.arguments().len() {
                    return Err(view.emit_op_error("does not pass one operand to each argument of its successor"));
                }
                let kept = values.iter().enumerate().filter(|(position, _)| !doomed.contains(position));
                *values = kept.map(|(_, &value)| value).collect();
            }
            self.set_passed(branch, &passed)?;
        }
        for block in blocks {
            self.retain_arguments(block, |position| !positions[&block].contains(&position));
        }
        Ok(())
    }
}
