//! Copying ops, within a module or from another.

use std::collections::HashMap;

use crate::base::Result;
use crate::base::stack::with_room;
use crate::edit::Editor;
use crate::ir::index::{BlockIndex, List, OpIndex, Span, ValueIndex, shifted};
use crate::ir::storage::{Origin, Storage};
use crate::ir::{BlockId, Module, OpId, OpRef, Operation, OperationState, Region, ValueId};

impl Editor<'_> {
    /// Copies `op` and all that is in it to the insertion point. The copy uses `mapping[value]` wherever the
    /// original uses a `value` from outside that is in `mapping`; each value that it defines is added to `mapping`.
    pub fn clone_op(&mut self, op: OpId, mapping: &mut HashMap<ValueId, ValueId>) -> Result<OpId> {
        let copy = DetachedCopy::of(self.op(op)?, true);
        self.adopt(copy, mapping)
    }

    /// As [`clone_op`](Self::clone_op), for an op of another module. Every value from outside must be in `mapping`.
    pub fn import_op(&mut self, op: OpRef<'_>, mapping: &mut HashMap<ValueId, ValueId>) -> Result<OpId> {
        self.adopt(DetachedCopy::of(op, false), mapping)
    }

    fn adopt(
        &mut self,
        (mut copy, root): (DetachedCopy, OpIndex),
        mapping: &mut HashMap<ValueId, ValueId>,
    ) -> Result<OpId> {
        let (block, _) = self.resolve(self.insertion_point())?;
        let mut outer_operands = Vec::new();
        for &(slot, original) in &copy.operands {
            match copy.values.get(&original) {
                Some(&value) => copy.storage.operands[slot] = value,
                None => {
                    let value = self.value(mapping.get(&original).copied().unwrap_or(original))?;
                    self.isolation.check_reach(value, self.block_at(block))?;
                    outer_operands.push((slot, value.index));
                }
            }
        }
        let mut outer_successors = Vec::new();
        for &(slot, original) in &copy.successors {
            match copy.blocks.get(&original) {
                Some(&block) => copy.storage.successors[slot] = block,
                None => outer_successors.push((slot, self.block(original)?.index)),
            }
        }

        let Module { storage, stamp, .. } = &mut *self.module;
        let (ops, values) = (storage.ops.len(), storage.values.len());
        let (operands, successors) = (storage.operands.len(), storage.successors.len());
        let empty = copy.storage.create_block();
        storage.absorb(copy.storage, empty, block);
        outer_operands.into_iter().for_each(|(slot, value)| storage.operands[operands + slot] = value);
        outer_successors.into_iter().for_each(|(slot, block)| storage.successors[successors + slot] = block);
        mapping.extend(
            copy.values.iter().map(|(&old, &new)| (old, ValueId { stamp: *stamp, index: shifted(new, values) })),
        );
        Span::of(ops..storage.ops.len()).indices().for_each(|op| self.module.add_uses_by(op));
        self.link_at_point(shifted(root, ops))
    }
}

/// A copy in storage of its own, whose operands and successors still have to be pointed at their targets.
#[derive(Default)]
struct DetachedCopy {
    storage: Storage,
    /// Offsets mean nothing in another module, so there they become locations.
    keeps_offsets: bool,
    values: hashbrown::HashMap<ValueId, ValueIndex>,
    blocks: hashbrown::HashMap<BlockId, BlockIndex>,
    operands: Vec<(usize, ValueId)>,
    successors: Vec<(usize, BlockId)>,
}

impl DetachedCopy {
    fn of(op: OpRef<'_>, keeps_offsets: bool) -> (Self, OpIndex) {
        let mut copy = Self { keeps_offsets, ..Self::default() };
        let root = copy.op(op);
        (copy, root)
    }

    fn op(&mut self, op: OpRef<'_>) -> OpIndex {
        let mut state = OperationState::new(op.definition()).with_result_types(op.results().types());
        for region in op.regions() {
            let mut list = List::default();
            for block in region.blocks() {
                let new = self.storage.create_block();
                self.blocks.insert(block.id(), new);
                self.storage.link_block(&mut list, new, None);
                for argument in block.arguments() {
                    let origin = self.origin(op.module, argument.origin());
                    self.values.insert(argument.id(), self.storage.add_argument(new, argument.ty(), origin));
                }
                for inner in block.ops() {
                    let inner = with_room(|| self.op(inner));
                    self.storage.link_op(new, inner, None);
                }
            }
            state.regions.push(list);
        }
        state
            .operands
            .extend(op.operands().iter().map(|value| ValueId { index: ValueIndex::from_u32(0), ..value.id() }));
        state.successors.extend(op.successors().map(|block| BlockId { index: BlockIndex::from_u32(0), ..block.id() }));
        state.attributes.extend(op.attributes().into_iter().cloned());
        state.properties = op.opaque_properties().cloned();
        let origin = self.origin(op.module, op.data().origin);
        let new = self.storage.create_op(&mut state, origin);

        let data = &self.storage.ops[new];
        self.operands.extend(data.operands.range().zip(op.operands().iter().map(|value| value.id())));
        self.successors.extend(data.successors.range().zip(op.successors().map(|block| block.id())));
        self.values.extend(op.results().iter().map(|value| value.id()).zip(data.results.indices()));
        new
    }

    fn origin(&mut self, from: &Module, origin: Origin) -> Origin {
        if self.keeps_offsets && origin.location.is_none() {
            return origin;
        }
        let offset = if self.keeps_offsets { origin.offset } else { None.into() };
        Origin { offset, location: self.storage.locations.push(from.location(origin)).into() }
    }
}
