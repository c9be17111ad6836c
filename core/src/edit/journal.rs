//! The record of the steps that were taken, from which they are undone and told to listeners.

use super::steps::{BlockPlace, Place};
use crate::base::Name;
use crate::data::{Attribute, Type};
use crate::edit::{Change, Editor};
use crate::ir::index::Span;
use crate::ir::storage::{Origin, Owner};
use crate::ir::{BlockId, OpId, Operation, Value, ValueId};

/// What was changed, and how it was before. A span that an op or a block gives up keeps its contents.
pub(super) enum Step {
    OpCreated(OpId),
    OpMoved(OpId, Place),
    OpErased(OpId, Place),
    BlockCreated(BlockId),
    BlockMoved(BlockId, BlockPlace),
    BlockErased(BlockId, BlockPlace),
    Operand(OpId, usize, ValueId),
    Operands(OpId, Span),
    Successor(OpId, usize, BlockId),
    Attribute(OpId, Name, Option<Attribute>),
    Origin(OpId, Origin),
    Type(ValueId, Type),
    ArgumentAdded(ValueId, BlockId, Span),
    ArgumentsErased(BlockId, Span),
    /// Only for listeners.
    Replaced {
        old: ValueId,
        new: ValueId,
    },
}

/// The steps since the outermost transaction or listener began.
#[derive(Default)]
pub(super) struct Journal {
    steps: Vec<Step>,
    readers: usize,
    /// Grows with every step, kept or not, and with every undoing.
    revision: u64,
}

impl Journal {
    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn is_open(&self) -> bool {
        self.readers > 0
    }

    #[inline]
    pub(super) fn record(&mut self, step: Step) {
        self.revision += 1;
        if self.is_open() {
            self.steps.push(step);
        }
    }

    fn since(&self, start: usize) -> &[Step] {
        self.steps.get(start..).unwrap_or_default()
    }
}

impl Editor<'_> {
    /// A number that differs after any change.
    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.journal.revision
    }

    /// Tells the journal of `step`, and the module, which has only what changed verified again.
    #[inline]
    pub(super) fn record(&mut self, step: Step) {
        let module = &mut *self.module;
        match step {
            Step::OpCreated(op) | Step::OpMoved(op, _) => {
                if let Some(block) = module.storage.ops[op.index].block.expand() {
                    module.note_change_in_block(block);
                }
            }
            Step::Operand(op, ..) | Step::Operands(op, _) | Step::Successor(op, ..) => module.note_modified(op.index),
            Step::Attribute(op, ..) | Step::Origin(op, _) => module.note_modified(op.index),
            Step::BlockCreated(block) | Step::BlockMoved(block, _) => module.note_change_in_block(block.index),
            Step::ArgumentAdded(_, block, _) | Step::ArgumentsErased(block, _) => {
                module.note_change_in_block(block.index)
            }
            Step::Type(value, _) => match module.storage.values[value.index].owner {
                Owner::Op(op) => op.expand().into_iter().for_each(|op| module.note_modified(op)),
                Owner::Block(block, _) => module.note_change_in_block(block),
            },
            Step::OpErased(..) | Step::BlockErased(..) | Step::Replaced { .. } => {}
        }
        match step {
            Step::OpMoved(_, left) | Step::OpErased(_, left) => module.note_change_in_block(left.block.index),
            Step::BlockMoved(_, left) | Step::BlockErased(_, left) => module.note_change_in_region(left.region.index),
            _ => {}
        }
        self.journal.record(step);
    }

    #[inline]
    pub(super) fn open_journal(&mut self) -> usize {
        self.journal.readers += 1;
        self.journal.len()
    }

    pub(super) fn close_journal(&mut self) {
        self.journal.readers = self.journal.readers.saturating_sub(1);
        while !self.journal.is_open()
            && let Some(step) = self.journal.steps.pop()
        {
            if let Step::OpErased(op, _) = step {
                self.release_attributes(op);
            }
        }
    }

    pub(super) fn undo_from(&mut self, start: usize) {
        let mut journal = std::mem::take(&mut self.journal);
        for step in journal.steps.drain(start.min(journal.len())..).rev() {
            if matches!(step, Step::OpMoved(..) | Step::BlockMoved(..)) {
                self.isolation.forget();
            }
            match step {
                Step::OpCreated(op) => self.destroy_op(op),
                Step::OpMoved(op, place) => self.relink_op(op, place),
                Step::OpErased(op, place) => self.enter_op(op, place),
                Step::BlockCreated(block) => self.destroy_block(block),
                Step::BlockMoved(block, place) => self.relink_block(block, place),
                Step::BlockErased(block, place) => self.link_block(block, place),
                Step::Operand(op, index, value) => self.write_operand(op, index, value),
                Step::Operands(op, span) => self.write_operand_span(op, span),
                Step::Successor(op, index, block) => self.write_successor(op, index, block),
                Step::Attribute(op, name, value) => self.write_attribute(op, name, value),
                Step::Origin(op, origin) => self.write_origin(op, origin),
                Step::Type(value, ty) => self.write_type(value, ty),
                Step::ArgumentAdded(value, block, span) => {
                    self.module.storage.erase_argument(value.index);
                    self.module.storage.blocks[block.index].arguments = span;
                }
                Step::ArgumentsErased(block, span) => self.write_argument_span(block, span),
                Step::Replaced { .. } => {}
            }
        }
        journal.revision += self.journal.revision;
        self.journal = journal;
    }

    pub(super) fn changes_from(&self, start: usize, tell: &mut dyn FnMut(Change)) {
        let released = |span: Span| {
            self.storage.operands[span.range()].iter().map(|&value| Change::Released(self.value_at(value).id()))
        };
        for step in self.journal.since(start) {
            tell(match *step {
                Step::OpCreated(op) => Change::Inserted(op),
                Step::OpMoved(op, _) => Change::Moved(op),
                Step::OpErased(op, _) => Change::Erased(op),
                Step::Operand(op, ..) | Step::Operands(op, _) | Step::Successor(op, ..) => Change::Modified(op),
                Step::Attribute(op, ..) | Step::Origin(op, _) => Change::Modified(op),
                Step::BlockCreated(block) | Step::BlockMoved(block, _) => Change::BlockChanged(block),
                Step::ArgumentAdded(_, block, _) | Step::ArgumentsErased(block, _) => Change::BlockChanged(block),
                Step::BlockErased(block, _) => Change::BlockErased(block),
                Step::Type(value, _) => Change::Retyped(value),
                Step::Replaced { old, new } => Change::Replaced { old, new },
            });
            match *step {
                Step::OpErased(op, _) => released(self.op_at(op.index).data().operands).for_each(&mut *tell),
                Step::Operands(_, span) => released(span).for_each(&mut *tell),
                Step::Operand(_, _, value) => tell(Change::Released(value)),
                _ => {}
            }
        }
    }

    /// A value that was erased since `start`, and an op that still uses it.
    pub(super) fn use_of_erased(&self, start: usize) -> Option<(ValueId, OpId)> {
        let first_use = |value: Value<'_>| Some((value.id(), value.uses().next()?.user().id()));
        self.journal.since(start).iter().find_map(|step| match *step {
            Step::OpErased(op, _) => self.op_at(op.index).results().iter().find_map(first_use),
            Step::BlockErased(block, _) => self.block_at(block.index).arguments().iter().find_map(first_use),
            Step::ArgumentsErased(_, span) => {
                let before = self.storage.arguments[span.range()].iter().map(|&value| self.value_at(value));
                before.filter(|value| value.data().is_undefined()).find_map(first_use)
            }
            _ => None,
        })
    }

    /// An op that still branches to a block that was erased since `start`.
    pub(super) fn branch_to_erased(&self, start: usize) -> Option<OpId> {
        self.journal.since(start).iter().find_map(|step| match *step {
            Step::BlockErased(block, _) => Some(self.block_at(block.index).uses().next()?.user().id()),
            _ => None,
        })
    }
}
