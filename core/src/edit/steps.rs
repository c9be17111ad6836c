//! The steps that all edits are made of. Nothing here checks anything: every id is good.

use super::journal::Step;
use crate::base::Name;
use crate::data::{Attribute, NamedAttribute, Type};
use crate::edit::{Editor, InsertionPoint};
use crate::ir::index::Span;
use crate::ir::storage::{Origin, ValueData};
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, OperationState, RegionId, ValueId};

/// Where an op is: before `next`, or last.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) block: BlockId,
    pub(super) next: Option<OpId>,
}

/// Where a block is: before `next`, or last.
#[derive(Clone, Copy)]
pub(super) struct BlockPlace {
    pub(super) region: RegionId,
    pub(super) next: Option<BlockId>,
}

/// Ops.
impl Editor<'_> {
    pub(super) fn create_op(&mut self, state: &mut OperationState, origin: Origin, place: Place) -> OpId {
        let op = self.module.storage.create_op(state, origin);
        let op = self.op_at(op).id();
        self.enter_op(op, place);
        self.record(Step::OpCreated(op));
        op
    }

    pub(super) fn relink_op(&mut self, op: OpId, place: Place) {
        let old = self.unlink_op(op);
        self.link_op(op, place);
        self.record(Step::OpMoved(op, old));
    }

    /// Its regions are empty.
    pub(super) fn destroy_op(&mut self, op: OpId) {
        let previous = self.op_at(op.index).previous_op().map(OpRef::id);
        let place = self.unlink_op(op);
        if self.point == InsertionPoint::Before(op) || self.point == InsertionPoint::After(op) {
            self.point = previous.map_or(InsertionPoint::Start(place.block), InsertionPoint::After);
        }
        self.module.remove_uses_by(op.index);
        self.module.storage.erase_op(op.index);
        self.record(Step::OpErased(op, place));
        if !self.journal.is_open() {
            self.release_attributes(op);
        }
    }

    pub(super) fn write_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        let view = self.op_at(op.index);
        let (slot, old) = (view.data().operands.at(index), view.operand(index).id());
        self.module.set_operand_slot(slot, value.index);
        self.record(Step::Operand(op, index, old));
    }

    pub(super) fn write_operands(&mut self, op: OpId, values: &[ValueId]) {
        let span = Span::push(&mut self.module.storage.operands, values.iter().map(|value| value.index));
        self.write_operand_span(op, span);
    }

    pub(super) fn write_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        let view = self.op_at(op.index);
        let (slot, old) = (view.data().successors.at(index), view.successor(index).id());
        self.module.set_successor_slot(slot, block.index);
        self.record(Step::Successor(op, index, old));
    }

    pub(super) fn write_attribute(&mut self, op: OpId, name: Name, value: Option<Attribute>) {
        let renames = name == "sym_name";
        if renames {
            self.module.remove_symbol(op.index);
        }
        let view = self.op_at(op.index);
        let found = view.attributes().as_slice().binary_search_by_key(&name, NamedAttribute::name);
        let start = view.data().attributes.range().start;
        let old = match (found, value.map(|value| NamedAttribute::new(name, value))) {
            (Ok(position), Some(new)) => {
                Some(std::mem::replace(&mut self.module.storage.attributes[start + position], new))
            }
            (Ok(position) | Err(position), new) => {
                let mut attributes = view.attributes().as_slice().to_vec();
                self.release_attributes(op);
                let old = attributes.splice(position..position + usize::from(found.is_ok()), new).next();
                let storage = &mut self.module.storage;
                storage.ops[op.index].attributes = Span::push(&mut storage.attributes, attributes);
                old
            }
        };
        if renames {
            self.module.add_symbol(op.index);
        }
        self.record(Step::Attribute(op, name, old.map(NamedAttribute::into_value)));
    }

    pub(super) fn write_origin(&mut self, op: OpId, origin: Origin) {
        let old = std::mem::replace(&mut self.module.storage.ops[op.index].origin, origin);
        self.record(Step::Origin(op, old));
    }

    pub(super) fn write_type(&mut self, value: ValueId, ty: Type) {
        let old = std::mem::replace(&mut self.module.storage.values[value.index].ty, ty);
        self.record(Step::Type(value, old));
    }

    /// `origin` with this `loc(...)`.
    pub(super) fn located(&mut self, origin: Origin, location: Attribute) -> Origin {
        Origin { location: self.module.storage.locations.push(location).into(), ..origin }
    }

    pub(super) fn enter_op(&mut self, op: OpId, place: Place) {
        self.link_op(op, place);
        self.module.add_uses_by(op.index);
    }

    fn link_op(&mut self, op: OpId, place: Place) {
        self.module.storage.link_op(place.block.index, op.index, place.next.map(|next| next.index));
        self.module.add_symbol(op.index);
    }

    fn unlink_op(&mut self, op: OpId) -> Place {
        let view = self.op_at(op.index);
        let place = Place {
            block: view.parent_block().expect("the root stays where it is").id(),
            next: view.next_op().map(OpRef::id),
        };
        self.module.remove_symbol(op.index);
        self.module.storage.unlink_op(op.index);
        place
    }

    pub(super) fn write_operand_span(&mut self, op: OpId, span: Span) {
        self.module.remove_uses_by(op.index);
        let old = std::mem::replace(&mut self.module.storage.ops[op.index].operands, span);
        self.module.add_uses_by(op.index);
        self.record(Step::Operands(op, old));
    }

    /// Empties the op's slots in the pool, so that tensor data does not outlive its use.
    pub(super) fn release_attributes(&mut self, op: OpId) {
        let span = std::mem::take(&mut self.module.storage.ops[op.index].attributes);
        for slot in &mut self.module.storage.attributes[span.range()] {
            *slot = NamedAttribute::new(slot.name(), Attribute::unit());
        }
    }
}

/// Blocks.
impl Editor<'_> {
    pub(super) fn create_block(&mut self, place: BlockPlace) -> BlockId {
        let block = self.module.storage.create_block();
        let block = self.block_at(block).id();
        self.link_block(block, place);
        self.record(Step::BlockCreated(block));
        block
    }

    pub(super) fn relink_block(&mut self, block: BlockId, place: BlockPlace) {
        let old = self.unlink_block(block);
        self.link_block(block, place);
        self.module.forget_symbols_in(old.region.index);
        self.module.forget_symbols_in(place.region.index);
        self.record(Step::BlockMoved(block, old));
    }

    /// It is empty.
    pub(super) fn destroy_block(&mut self, block: BlockId) {
        let place = self.unlink_block(block);
        self.module.storage.erase_block(block.index);
        self.record(Step::BlockErased(block, place));
    }

    pub(super) fn append_argument(&mut self, block: BlockId, ty: Type, origin: Origin) -> ValueId {
        let old = self.block_at(block.index).data().arguments;
        let value = self.module.storage.add_argument(block.index, ty, origin);
        let value = self.value_at(value).id();
        self.record(Step::ArgumentAdded(value, block, old));
        value
    }

    pub(super) fn retain_arguments(&mut self, block: BlockId, keeps: impl Fn(usize) -> bool) {
        let storage = &mut self.module.storage;
        let (old, start) = (storage.blocks[block.index].arguments, storage.arguments.len());
        for (position, slot) in old.range().enumerate() {
            if keeps(position) {
                storage.arguments.push(storage.arguments[slot]);
                storage.argument_origins.push(storage.argument_origins[slot]);
            } else {
                storage.erase_argument(storage.arguments[slot]);
            }
        }
        let kept = Span::of(start..storage.arguments.len());
        self.write_argument_span(block, kept);
        self.record(Step::ArgumentsErased(block, old));
    }

    pub(super) fn write_argument_span(&mut self, block: BlockId, span: Span) {
        let storage = &mut self.module.storage;
        storage.blocks[block.index].arguments = span;
        for (position, &value) in storage.arguments[span.range()].iter().enumerate() {
            storage.values[value] = ValueData::argument(storage.values[value].ty, block.index, position as u32);
        }
    }

    pub(super) fn link_block(&mut self, block: BlockId, place: BlockPlace) {
        let next = place.next.map(|next| next.index);
        self.module.storage.link_block_into_region(place.region.index, block.index, next);
    }

    fn unlink_block(&mut self, block: BlockId) -> BlockPlace {
        let view = self.block_at(block.index);
        let region = view.parent_region().expect("every block of a module is in a region").id();
        let place = BlockPlace { region, next: view.next_block().map(BlockRef::id) };
        self.module.storage.unlink_block(block.index);
        place
    }
}
