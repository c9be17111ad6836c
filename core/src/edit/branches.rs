//! The successors of a branch, and the operands that it passes to them.

use crate::base::{Diagnostic, Result};
use crate::definition::Folding;
use crate::edit::Editor;
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, OperationState, ValueId};

impl Editor<'_> {
    /// Changes one successor, to a block of the same region.
    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) -> Result<()> {
        let view = self.op(op)?;
        if index >= view.successors().len() {
            return Err(view.emit_op_error(format_args!("has no successor #{index}")));
        }
        if self.block(block)?.parent_region() != view.parent_region() {
            return Err(view.emit_op_error("cannot branch to a block of another region"));
        }
        self.write_successor(op, index, block);
        Ok(())
    }

    /// Changes the operands that a branch passes to one successor, and the sizes of its groups to match.
    pub fn set_successor_operands(&mut self, op: OpId, index: usize, values: &[ValueId]) -> Result<()> {
        let view = self.op(op)?;
        let mut passed = passed_by(view)?;
        *passed.get_mut(index).ok_or_else(|| view.emit_op_error(format_args!("has no successor #{index}")))? =
            values.to_vec();
        self.set_passed(op, &passed)
    }

    pub(super) fn set_passed(&mut self, op: OpId, passed: &[Vec<ValueId>]) -> Result<()> {
        let view = self.op(op)?;
        let Some(Folding::InPlace { operands, attributes }) = view.passing(passed) else {
            return Err(not_a_branch(view));
        };
        self.set_operands(op, &operands)?;
        attributes.into_iter().for_each(|sizes| self.write_attribute(op, sizes.name(), Some(sizes.into_value())));
        Ok(())
    }

    /// Checks that an op of `state` can be in `block`.
    pub(super) fn check_successors(&self, state: &OperationState, block: BlockRef<'_>) -> Result<()> {
        for &successor in &state.successors {
            if self.block(successor)?.parent_region() != block.parent_region() {
                let name = state.definition.name();
                return Err(Diagnostic::error(format_args!("'{name}' op cannot branch to a block of another region")));
            }
        }
        Ok(())
    }
}

/// The operands for each successor.
pub(super) fn passed_by(branch: OpRef<'_>) -> Result<Vec<Vec<ValueId>>> {
    Ok(branch.successor_operands().ok_or_else(|| not_a_branch(branch))?.map(|values| values.ids()).collect())
}

fn not_a_branch(op: OpRef<'_>) -> Diagnostic {
    op.emit_op_error("does not say which operands it passes to its successors")
}

pub(super) fn check_moved_branch(op: OpRef<'_>) -> Result<()> {
    match op.successors().all(|successor| successor.parent_region() == op.parent_region()) {
        true => Ok(()),
        false => Err(op.emit_op_error("would no longer be in one region with the blocks that it branches to")),
    }
}
