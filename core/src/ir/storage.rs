//! The tables behind a module. Everything in them refers to everything else by a typed 32-bit index.
//!
//! Edits only append, so an index that was erased stays recognisably stale until memory is [reclaimed](super::reclaim).

use std::num::NonZeroU32;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, EntitySet, PrimaryMap};

use super::index::{
    BlockIndex, List, LocationIndex, Offset, OpIndex, PropertiesIndex, RegionIndex, Span, ValueIndex, shifted,
};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::OpDefinition;

/// Room between neighbours, so that most insertions renumber nothing.
const ORDER_GAP: u64 = 1 << 24;

/// Where an op or a block argument came from. The default is nowhere.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    pub(crate) offset: PackedOption<Offset>,
    /// Its explicit `loc(...)`.
    pub(crate) location: PackedOption<LocationIndex>,
}

impl Origin {
    /// A `location` from here on counts in the module's `points`, which are far smaller than attributes.
    pub(crate) const FIRST_POINT: usize = 1 << 31;

    #[inline]
    pub(crate) fn at(offset: usize) -> Self {
        Self { offset: Offset::new(offset).into(), ..Self::default() }
    }

    #[inline]
    pub(crate) fn located(location: LocationIndex) -> Self {
        Self { location: location.into(), ..Self::default() }
    }
}

#[derive(Clone)]
pub(crate) struct OpData {
    pub(crate) definition: &'static OpDefinition,
    pub(crate) operands: Span,
    pub(crate) results: Span<ValueIndex>,
    /// Sorted by name. Inherent and discardable attributes are told apart by the definition.
    pub(crate) attributes: Span,
    pub(crate) regions: Span<RegionIndex>,
    pub(crate) successors: Span,
    pub(crate) block: PackedOption<BlockIndex>,
    pub(crate) previous: PackedOption<OpIndex>,
    pub(crate) next: PackedOption<OpIndex>,
    /// An unregistered op's `<...>`.
    pub(crate) properties: PackedOption<PropertiesIndex>,
    /// Grows along a block.
    pub(crate) order: u64,
    pub(crate) origin: Origin,
}

impl OpData {
    /// An op with no parts, in no block.
    #[inline]
    pub(crate) fn new(definition: &'static OpDefinition, origin: Origin) -> Self {
        Self {
            definition,
            operands: Span::default(),
            results: Span::default(),
            attributes: Span::default(),
            regions: Span::default(),
            successors: Span::default(),
            block: None.into(),
            previous: None.into(),
            next: None.into(),
            properties: None.into(),
            order: 0,
            origin,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ValueData {
    pub(crate) ty: Type,
    pub(crate) owner: Owner,
}

/// What defines a value. It takes eight bytes.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    /// There is no op for a value that was used but not yet defined, or for an argument that was removed.
    Op(PackedOption<OpIndex>),
    /// The number counts the block's arguments from one.
    Block(BlockIndex, NonZeroU32),
}

impl ValueData {
    #[inline]
    pub(crate) fn result(ty: Type, op: OpIndex) -> Self {
        Self { ty, owner: Owner::Op(op.into()) }
    }

    #[inline]
    pub(crate) fn argument(ty: Type, block: BlockIndex, position: u32) -> Self {
        Self { ty, owner: Owner::Block(block, NonZeroU32::MIN.saturating_add(position)) }
    }

    #[inline]
    pub(crate) fn undefined(ty: Type) -> Self {
        Self { ty, owner: Owner::Op(None.into()) }
    }

    #[inline]
    pub(crate) fn is_undefined(&self) -> bool {
        matches!(self.owner, Owner::Op(op) if op.is_none())
    }

    /// The same value, once its op or block has another index.
    #[inline]
    pub(crate) fn moved(self, op: impl Fn(OpIndex) -> OpIndex, block: impl Fn(BlockIndex) -> BlockIndex) -> Self {
        let owner = match self.owner {
            Owner::Op(old) => Owner::Op(old.map(op).into()),
            Owner::Block(old, number) => Owner::Block(block(old), number),
        };
        Self { owner, ..self }
    }
}

#[derive(Clone, Default)]
pub(crate) struct BlockData {
    pub(crate) arguments: Span,
    pub(crate) ops: List<OpIndex>,
    pub(crate) region: PackedOption<RegionIndex>,
    pub(crate) previous: PackedOption<BlockIndex>,
    pub(crate) next: PackedOption<BlockIndex>,
}

#[derive(Clone)]
pub(crate) struct RegionData {
    pub(crate) blocks: List,
    pub(crate) op: OpIndex,
}

#[derive(Clone, Default)]
pub(crate) struct Storage {
    pub(crate) ops: PrimaryMap<OpIndex, OpData>,
    pub(crate) values: PrimaryMap<ValueIndex, ValueData>,
    pub(crate) blocks: PrimaryMap<BlockIndex, BlockData>,
    pub(crate) regions: PrimaryMap<RegionIndex, RegionData>,
    pub(crate) locations: PrimaryMap<LocationIndex, Attribute>,
    pub(crate) properties: PrimaryMap<PropertiesIndex, Attribute>,
    pub(crate) operands: Vec<ValueIndex>,
    pub(crate) successors: Vec<BlockIndex>,
    pub(crate) attributes: Vec<NamedAttribute>,
    pub(crate) arguments: Vec<ValueIndex>,
    /// One for each slot of `arguments`.
    pub(crate) argument_origins: Vec<Origin>,
    /// These tell what was erased from what has no parent yet.
    erased_ops: EntitySet<OpIndex>,
    erased_blocks: EntitySet<BlockIndex>,
}

impl Storage {
    /// An empty one, with room for somewhat more than `other` holds.
    pub(crate) fn sized_like(other: &Self) -> Self {
        let mut storage = Self::default();
        storage.expect_ops(other.ops.len() + other.ops.len() / 4);
        storage
    }

    /// Makes room for about this many ops. Room that is never used costs only address space.
    pub(crate) fn expect_ops(&mut self, count: usize) {
        let count = count.min(1 << 22);
        self.ops.reserve(count);
        self.values.reserve(count + count / 2);
        self.operands.reserve(2 * count);
        self.attributes.reserve(count + count / 2);
    }

    /// Makes an op that is in no block yet, emptying `state`. Its ids must be this module's.
    pub(crate) fn create_op(&mut self, state: &mut super::OperationState, mut origin: Origin) -> OpIndex {
        let op = self.ops.next_key();
        if let Some(location) = state.location.take() {
            origin.location = self.locations.push(location).into();
        }
        if !state.attributes.is_sorted_by_key(NamedAttribute::name) {
            state.attributes.sort_by_key(NamedAttribute::name);
        }
        let regions = Span::add(&mut self.regions, state.regions.iter().map(|&blocks| RegionData { blocks, op }));
        for region in regions.indices() {
            let mut next = self.regions[region].blocks.first;
            while let Some(block) = next.expand() {
                self.blocks[block].region = region.into();
                next = self.blocks[block].next;
            }
        }
        self.ops.push(OpData {
            operands: Span::push(&mut self.operands, state.operands.iter().map(|value| value.index)),
            results: Span::add(&mut self.values, state.result_types.iter().map(|&ty| ValueData::result(ty, op))),
            attributes: Span::push(&mut self.attributes, state.attributes.drain(..)),
            regions,
            successors: Span::push(&mut self.successors, state.successors.iter().map(|block| block.index)),
            properties: state.properties.take().map(|all| self.properties.push(all)).into(),
            ..OpData::new(state.definition, origin)
        })
    }

    /// Makes a block that is in no region yet.
    pub(crate) fn create_block(&mut self) -> BlockIndex {
        self.blocks.push(BlockData::default())
    }

    pub(crate) fn add_argument(&mut self, block: BlockIndex, ty: Type, origin: Origin) -> ValueIndex {
        let span = self.blocks[block].arguments;
        if span.range().end != self.arguments.len() {
            self.arguments.extend_from_within(span.range());
            self.argument_origins.extend_from_within(span.range());
        }
        let start = self.arguments.len() - span.len as usize;
        let value = self.values.push(ValueData::argument(ty, block, span.len));
        self.arguments.push(value);
        self.argument_origins.push(origin);
        self.blocks[block].arguments = Span::of(start..self.arguments.len());
        value
    }

    /// Marks `op`, but nothing in it, as erased.
    pub(crate) fn erase_op(&mut self, op: OpIndex) {
        self.ops[op].block = None.into();
        self.erased_ops.insert(op);
    }

    /// Marks `block`, but nothing in it, as erased.
    pub(crate) fn erase_block(&mut self, block: BlockIndex) {
        self.blocks[block].region = None.into();
        self.erased_blocks.insert(block);
    }

    /// Marks `argument` as erased, but leaves its block's list alone.
    pub(crate) fn erase_argument(&mut self, argument: ValueIndex) {
        self.values[argument] = ValueData::undefined(self.values[argument].ty);
    }

    #[inline]
    pub(crate) fn is_op_erased(&self, op: OpIndex) -> bool {
        self.ops[op].block.is_none() && self.erased_ops.contains(op)
    }

    #[inline]
    pub(crate) fn is_block_erased(&self, block: BlockIndex) -> bool {
        self.blocks[block].region.is_none() && self.erased_blocks.contains(block)
    }

    /// Puts `block` into `list` before `next`, or else last.
    pub(crate) fn link_block(&mut self, list: &mut List, block: BlockIndex, next: Option<BlockIndex>) {
        let previous = next.map_or(list.last, |next| self.blocks[next].previous);
        (self.blocks[block].previous, self.blocks[block].next) = (previous, next.into());
        *previous.expand().map_or(&mut list.first, |previous| &mut self.blocks[previous].next) = block.into();
        *next.map_or(&mut list.last, |next| &mut self.blocks[next].previous) = block.into();
    }

    pub(crate) fn link_block_into_region(&mut self, region: RegionIndex, block: BlockIndex, next: Option<BlockIndex>) {
        let mut list = self.regions[region].blocks;
        self.link_block(&mut list, block, next);
        self.regions[region].blocks = list;
        self.blocks[block].region = region.into();
    }

    pub(crate) fn unlink_block(&mut self, block: BlockIndex) {
        let BlockData { region, previous, next, .. } = self.blocks[block];
        let Some(region) = region.expand() else { return };
        let list = &mut self.regions[region].blocks;
        *previous.expand().map_or(&mut list.first, |previous| &mut self.blocks[previous].next) = next;
        *next.expand().map_or(&mut list.last, |next| &mut self.blocks[next].previous) = previous;
    }

    /// Puts `op` into `block` before `next`, or else last.
    #[inline]
    pub(crate) fn link_op(&mut self, block: BlockIndex, op: OpIndex, next: Option<OpIndex>) {
        let list = &mut self.blocks[block].ops;
        let previous = next.map_or(list.last, |next| self.ops[next].previous);
        *previous.expand().map_or(&mut list.first, |previous| &mut self.ops[previous].next) = op.into();
        *next.map_or(&mut list.last, |next| &mut self.ops[next].previous) = op.into();
        let low = previous.expand().map_or(0, |previous| self.ops[previous].order);
        let order = next.map_or(low + ORDER_GAP, |next| low.midpoint(self.ops[next].order));
        let data = &mut self.ops[op];
        (data.block, data.previous, data.next, data.order) = (block.into(), previous, next.into(), order);
        if order == low {
            self.spread_order(op, low);
        }
    }

    /// Renumbers from `first` to the nearest op that leaves room for the square of their count, which keeps any
    /// pattern of insertions at logarithmic cost (Dietz and Sleator).
    #[cold]
    fn spread_order(&mut self, first: OpIndex, low: u64) {
        let (mut end, mut count) = (self.ops[first].next.expand(), 2u64);
        while let Some(crowded) = end.filter(|&end| self.ops[end].order - low <= count.saturating_mul(count)) {
            (end, count) = (self.ops[crowded].next.expand(), count + 1);
        }
        let step = end.map_or(ORDER_GAP, |end| (self.ops[end].order - low) / count);
        let (mut next, mut order) = (Some(first), low);
        while let Some(op) = next.filter(|_| next != end) {
            order += step;
            self.ops[op].order = order;
            next = self.ops[op].next.expand();
        }
    }

    pub(crate) fn unlink_op(&mut self, op: OpIndex) {
        let data = &mut self.ops[op];
        let (Some(block), previous, next) = (data.block.take(), data.previous.take(), data.next.take()) else { return };
        let list = &mut self.blocks[block].ops;
        *previous.map_or(&mut list.first, |previous| &mut self.ops[previous].next) = next.into();
        *next.map_or(&mut list.last, |next| &mut self.ops[next].previous) = previous.into();
    }

    /// Takes in all of `other`, where nothing was erased. The ops of its block `from` go to the end of our block `to`.
    /// Returns how far its location indices moved.
    pub(crate) fn absorb(&mut self, mut other: Storage, from: BlockIndex, to: BlockIndex) -> usize {
        let (ops, values, blocks, regions) = (self.ops.len(), self.values.len(), self.blocks.len(), self.regions.len());
        let (locations, properties) = (self.locations.len(), self.properties.len());
        let (op, block) = (|op: OpIndex| shifted(op, ops), |block: BlockIndex| shifted(block, blocks));
        let origin = |old: Origin| Origin { location: old.location.map(|it| shifted(it, locations)).into(), ..old };
        let mut next = std::mem::take(&mut other.blocks[from].ops).first.map(op);

        self.ops.extend(Vec::from(other.ops).into_iter().map(|old| OpData {
            operands: old.operands.shifted(self.operands.len()),
            results: old.results.shifted(values),
            attributes: old.attributes.shifted(self.attributes.len()),
            regions: old.regions.shifted(regions),
            successors: old.successors.shifted(self.successors.len()),
            block: old.block.map(block).into(),
            previous: old.previous.map(op).into(),
            next: old.next.map(op).into(),
            properties: old.properties.map(|all| shifted(all, properties)).into(),
            origin: origin(old.origin),
            ..old
        }));
        self.values.extend(other.values.values().map(|old| old.moved(op, block)));
        self.blocks.extend(other.blocks.values().map(|old| BlockData {
            arguments: old.arguments.shifted(self.arguments.len()),
            ops: old.ops.map(op),
            region: old.region.map(|region| shifted(region, regions)).into(),
            previous: old.previous.map(block).into(),
            next: old.next.map(block).into(),
        }));
        let region = |old: &RegionData| RegionData { blocks: old.blocks.map(block), op: op(old.op) };
        self.regions.extend(other.regions.values().map(region));
        self.operands.extend(other.operands.into_iter().map(|value| shifted(value, values)));
        self.successors.extend(other.successors.into_iter().map(block));
        self.arguments.extend(other.arguments.into_iter().map(|value| shifted(value, values)));
        self.argument_origins.extend(other.argument_origins.into_iter().map(origin));
        self.attributes.append(&mut other.attributes);
        self.locations.extend(Vec::from(other.locations));
        self.properties.extend(Vec::from(other.properties));

        while let Some(moved) = next {
            next = self.ops[moved].next.expand();
            self.link_op(to, moved, None);
        }
        locations
    }
}
