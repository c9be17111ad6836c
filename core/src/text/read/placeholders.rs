//! The ops that stand for what could not be read.
//!
//! With them, a file with errors gives a module like any other that is not valid: every op and block has its parent,
//! and every operand its definition.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::file::Parser;
use crate::ir::OperationState;
use crate::ir::index::{BlockIndex, List, OpIndex};
use crate::ir::storage::Origin;

/// The builtin dialect has no op of this name, so a module that holds one never verifies.
pub(super) const PLACEHOLDER: &str = "builtin.unreadable";

impl Parser<'_> {
    /// Appends to `block` an op that stands for `text`. It adopts the regions that were read of that text, whose blocks
    /// were made from `first_block` on.
    pub(super) fn stand_in_for_text(&mut self, block: BlockIndex, text: Range<usize>, first_block: BlockIndex) {
        let mut state = self.placeholder();
        let storage = &mut self.module.storage;
        let last_offset = storage.blocks[block].ops.last.expand().and_then(|op| storage.ops[op].origin.offset.expand());
        // An op whose only fault is in the names of its results is there already.
        if last_offset.is_some_and(|offset| offset.index() >= text.start) {
            return;
        }
        for first in (first_block.index()..storage.blocks.len()).map(BlockIndex::new) {
            let data = &storage.blocks[first];
            // An empty one may be a successor that the region around is yet to define.
            let is_empty = data.ops.first.is_none() && data.arguments.len == 0 && data.next.is_none();
            if data.region.is_none() && data.previous.is_none() && !is_empty {
                let last = std::iter::successors(Some(first), |&block| storage.blocks[block].next.expand()).last();
                state.regions.push(List { first: first.into(), last: last.into() });
            }
        }
        let op = storage.create_op(&mut state, Origin::at(text.start));
        storage.link_op(block, op, None);
        self.note_text(op, text);
    }

    /// Puts before each op one that defines each value and block that it names in vain.
    pub(super) fn stand_in_for_undefined(&mut self) {
        for user in self.module.storage.ops.keys() {
            for slot in self.module.storage.ops[user].operands.range() {
                let value = self.module.storage.values[self.module.storage.operands[slot]];
                if value.is_undefined() {
                    let op = self.insert_before(user, self.placeholder().with_result_types([value.ty]));
                    self.module.storage.operands[slot] = self.module.storage.ops[op].results.start;
                }
            }
            for slot in self.module.storage.ops[user].successors.range() {
                let block = self.module.storage.successors[slot];
                if self.module.storage.blocks[block].region.is_none() {
                    let mut state = self.placeholder();
                    state.regions.push(List { first: block.into(), last: block.into() });
                    self.insert_before(user, state);
                }
            }
        }
    }

    fn placeholder(&self) -> OperationState {
        OperationState::new(self.reader.context.op_or_unregistered(PLACEHOLDER))
    }

    fn insert_before(&mut self, user: OpIndex, mut state: OperationState) -> OpIndex {
        let storage = &mut self.module.storage;
        let op = storage.create_op(&mut state, storage.ops[user].origin);
        if let Some(block) = storage.ops[user].block.expand() {
            storage.link_op(block, op, Some(user));
        }
        op
    }
}
