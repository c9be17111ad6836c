//! The vectors behind a module. Everything in them refers to everything else by a 32-bit index.
//!
//! Slots are never reused, so an index that was erased stays recognisably stale.

use std::ops::Range;

use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::OpDefinition;

/// The index of nothing.
pub(crate) const NONE: u32 = u32::MAX;
/// The parent of something that was erased.
pub(crate) const ERASED: u32 = u32::MAX - 1;
/// Room between neighbours, so that most insertions renumber nothing.
const ORDER_GAP: u64 = 1 << 24;

/// A run of slots in one of the pools.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl Span {
    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    #[inline]
    pub(crate) fn indices(self) -> Range<u32> {
        self.start..self.start + self.len
    }

    /// Appends `items` to `pool`.
    #[inline]
    pub(crate) fn push<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len();
        items.into_iter().for_each(|item| pool.push(item));
        Self { start: start as u32, len: (pool.len() - start) as u32 }
    }
}

/// Where an op or a block argument came from.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// The byte offset in the input text, or `NONE`.
    pub(crate) offset: u32,
    /// The index of its explicit `loc(...)` in `Storage::locations`, or `NONE`.
    pub(crate) location: u32,
}

impl Origin {
    pub(crate) const UNKNOWN: Self = Self { offset: NONE, location: NONE };
    /// A `location` from here on counts in the module's `points`, which are far smaller than attributes.
    pub(crate) const FIRST_POINT: u32 = 1 << 31;

    pub(crate) fn at(offset: usize) -> Self {
        Self { offset: offset as u32, location: NONE }
    }
}

/// The ends of a doubly linked list of ops or blocks.
#[derive(Clone, Copy)]
pub(crate) struct List {
    pub(crate) first: u32,
    pub(crate) last: u32,
}

impl List {
    pub(crate) const EMPTY: Self = Self { first: NONE, last: NONE };
}

#[derive(Clone)]
pub(crate) struct OpData {
    pub(crate) definition: &'static OpDefinition,
    pub(crate) operands: Span,
    pub(crate) results: Span,
    /// Sorted by name. Inherent and discardable attributes are told apart by the definition.
    pub(crate) attributes: Span,
    pub(crate) regions: Span,
    pub(crate) successors: Span,
    pub(crate) block: u32,
    pub(crate) previous: u32,
    pub(crate) next: u32,
    /// The index in `Storage::properties` of an unregistered op's `<...>`, or `NONE`.
    pub(crate) properties: u32,
    /// Grows along a block.
    pub(crate) order: u64,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy)]
pub(crate) struct ValueData {
    pub(crate) ty: Type,
    /// The op or block that defines it.
    pub(crate) owner: u32,
    /// The position among its block's arguments, or `NONE` for a result.
    pub(crate) argument: u32,
}

#[derive(Clone)]
pub(crate) struct BlockData {
    pub(crate) arguments: Span,
    pub(crate) ops: List,
    pub(crate) region: u32,
    pub(crate) previous: u32,
    pub(crate) next: u32,
}

#[derive(Clone)]
pub(crate) struct RegionData {
    pub(crate) blocks: List,
    pub(crate) op: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Storage {
    pub(crate) ops: Vec<OpData>,
    pub(crate) values: Vec<ValueData>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) regions: Vec<RegionData>,
    pub(crate) operands: Vec<u32>,
    pub(crate) successors: Vec<u32>,
    pub(crate) attributes: Vec<NamedAttribute>,
    pub(crate) arguments: Vec<u32>,
    /// One for each slot of `arguments`.
    pub(crate) argument_origins: Vec<Origin>,
    pub(crate) locations: Vec<Attribute>,
    pub(crate) properties: Vec<Attribute>,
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

    #[inline]
    pub(crate) fn op(&self, op: u32) -> &OpData {
        &self.ops[op as usize]
    }

    #[inline]
    pub(crate) fn op_mut(&mut self, op: u32) -> &mut OpData {
        &mut self.ops[op as usize]
    }

    #[inline]
    pub(crate) fn block(&self, block: u32) -> &BlockData {
        &self.blocks[block as usize]
    }

    #[inline]
    pub(crate) fn block_mut(&mut self, block: u32) -> &mut BlockData {
        &mut self.blocks[block as usize]
    }

    #[inline]
    pub(crate) fn value(&self, value: u32) -> &ValueData {
        &self.values[value as usize]
    }

    pub(crate) fn add_location(&mut self, location: Attribute) -> u32 {
        Span::push(&mut self.locations, [location]).start
    }

    /// Makes an op that is in no block yet, emptying `state`. Its ids must be this module's.
    pub(crate) fn create_op(&mut self, state: &mut super::OperationState, mut origin: Origin) -> u32 {
        let op = self.ops.len() as u32;
        if let Some(location) = state.location.take() {
            origin.location = self.add_location(location);
        }
        if !state.attributes.is_sorted_by_key(NamedAttribute::name) {
            state.attributes.sort_by_key(NamedAttribute::name);
        }
        let regions = Span::push(&mut self.regions, state.regions.iter().map(|&blocks| RegionData { blocks, op }));
        for region in regions.indices() {
            let mut block = self.regions[region as usize].blocks.first;
            while block != NONE {
                self.block_mut(block).region = region;
                block = self.block(block).next;
            }
        }
        let result = |&ty| ValueData { ty, owner: op, argument: NONE };
        let properties = state.properties.take().map_or(NONE, |all| Span::push(&mut self.properties, [all]).start);
        self.ops.push(OpData {
            definition: state.definition,
            operands: Span::push(&mut self.operands, state.operands.iter().map(|value| value.index)),
            results: Span::push(&mut self.values, state.result_types.iter().map(result)),
            attributes: Span::push(&mut self.attributes, state.attributes.drain(..)),
            regions,
            successors: Span::push(&mut self.successors, state.successors.iter().map(|block| block.index)),
            block: NONE,
            previous: NONE,
            next: NONE,
            properties,
            order: 0,
            origin,
        });
        op
    }

    /// Makes a block that is in no region yet.
    pub(crate) fn create_block(&mut self) -> u32 {
        let block =
            BlockData { arguments: Span::default(), ops: List::EMPTY, region: NONE, previous: NONE, next: NONE };
        Span::push(&mut self.blocks, [block]).start
    }

    pub(crate) fn add_argument(&mut self, block: u32, ty: Type, origin: Origin) -> u32 {
        let mut span = self.block(block).arguments;
        if span.range().end != self.arguments.len() {
            let start = self.arguments.len() as u32;
            self.arguments.extend_from_within(span.range());
            self.argument_origins.extend_from_within(span.range());
            span.start = start;
        }
        let value = Span::push(&mut self.values, [ValueData { ty, owner: block, argument: span.len }]).start;
        self.arguments.push(value);
        self.argument_origins.push(origin);
        self.block_mut(block).arguments = Span { len: span.len + 1, ..span };
        value
    }

    /// Puts `block` into `list` before `next`, or last if that is `NONE`.
    pub(crate) fn link_block(&mut self, list: &mut List, block: u32, next: u32) {
        let previous = if next == NONE { list.last } else { self.block(next).previous };
        (self.block_mut(block).previous, self.block_mut(block).next) = (previous, next);
        *(if previous == NONE { &mut list.first } else { &mut self.block_mut(previous).next }) = block;
        *(if next == NONE { &mut list.last } else { &mut self.block_mut(next).previous }) = block;
    }

    pub(crate) fn link_block_into_region(&mut self, region: u32, block: u32, next: u32) {
        let mut list = self.regions[region as usize].blocks;
        self.link_block(&mut list, block, next);
        self.regions[region as usize].blocks = list;
        self.block_mut(block).region = region;
    }

    pub(crate) fn unlink_block(&mut self, block: u32) {
        let BlockData { region, previous, next, .. } = *self.block(block);
        let list = &mut self.regions[region as usize].blocks;
        *(if previous == NONE { &mut list.first } else { &mut self.blocks[previous as usize].next }) = next;
        *(if next == NONE { &mut list.last } else { &mut self.blocks[next as usize].previous }) = previous;
    }

    /// Puts `op` into `block` before `next`, or last if that is `NONE`.
    #[inline]
    pub(crate) fn link_op(&mut self, block: u32, op: u32, next: u32) {
        let previous = if next == NONE { self.block(block).ops.last } else { self.op(next).previous };
        *(if previous == NONE { &mut self.block_mut(block).ops.first } else { &mut self.op_mut(previous).next }) = op;
        *(if next == NONE { &mut self.block_mut(block).ops.last } else { &mut self.op_mut(next).previous }) = op;
        let low = if previous == NONE { 0 } else { self.op(previous).order };
        let order = if next == NONE { low + ORDER_GAP } else { low.midpoint(self.op(next).order) };
        let data = self.op_mut(op);
        (data.block, data.previous, data.next, data.order) = (block, previous, next, order);
        if order == low {
            self.spread_order(op, low);
        }
    }

    /// Renumbers from `first` to the nearest op that leaves room for the square of their count, which keeps any
    /// pattern of insertions at logarithmic cost (Dietz and Sleator).
    #[cold]
    fn spread_order(&mut self, first: u32, low: u64) {
        let (mut end, mut count) = (self.op(first).next, 2u64);
        while end != NONE && self.op(end).order - low <= count.saturating_mul(count) {
            (end, count) = (self.op(end).next, count + 1);
        }
        let step = if end == NONE { ORDER_GAP } else { (self.op(end).order - low) / count };
        let (mut op, mut order) = (first, low);
        while op != end {
            order += step;
            self.op_mut(op).order = order;
            op = self.op(op).next;
        }
    }

    pub(crate) fn unlink_op(&mut self, op: u32) {
        let OpData { block, previous, next, .. } = *self.op(op);
        *(if previous == NONE { &mut self.block_mut(block).ops.first } else { &mut self.op_mut(previous).next }) = next;
        *(if next == NONE { &mut self.block_mut(block).ops.last } else { &mut self.op_mut(next).previous }) = previous;
        let data = self.op_mut(op);
        (data.block, data.previous, data.next) = (NONE, NONE, NONE);
    }

    /// Moves everything out of `other`, which keeps its capacity. The ops of its block `from` go to the end of our
    /// block `to`. Returns how far its location indices moved.
    pub(crate) fn absorb(&mut self, other: &mut Storage, from: u32, to: u32) -> u32 {
        let [ops, values, blocks, regions, locations] =
            [self.ops.len(), self.values.len(), self.blocks.len(), self.regions.len(), self.locations.len()]
                .map(|length| length as u32);
        let by = |index: u32, base: u32| if index >= ERASED { index } else { index + base };
        let span = |span: Span, base: usize| Span { start: span.start + base as u32, ..span };
        let list = |list: List, base| List { first: by(list.first, base), last: by(list.last, base) };
        let origin = |origin: Origin| Origin { location: by(origin.location, locations), ..origin };
        let mut moved = by(other.block(from).ops.first, ops);
        other.block_mut(from).ops = List::EMPTY;

        self.ops.extend(other.ops.drain(..).map(|op| OpData {
            operands: span(op.operands, self.operands.len()),
            results: span(op.results, values as usize),
            attributes: span(op.attributes, self.attributes.len()),
            regions: span(op.regions, regions as usize),
            successors: span(op.successors, self.successors.len()),
            block: by(op.block, blocks),
            previous: by(op.previous, ops),
            next: by(op.next, ops),
            properties: by(op.properties, self.properties.len() as u32),
            origin: origin(op.origin),
            ..op
        }));
        self.values.extend(other.values.drain(..).map(|value| ValueData {
            owner: by(value.owner, if value.argument == NONE { ops } else { blocks }),
            ..value
        }));
        self.blocks.extend(other.blocks.drain(..).map(|block| BlockData {
            arguments: span(block.arguments, self.arguments.len()),
            ops: list(block.ops, ops),
            region: by(block.region, regions),
            previous: by(block.previous, blocks),
            next: by(block.next, blocks),
        }));
        let region = |region: RegionData| RegionData { blocks: list(region.blocks, blocks), op: region.op + ops };
        self.regions.extend(other.regions.drain(..).map(region));
        self.operands.extend(other.operands.drain(..).map(|value| value + values));
        self.successors.extend(other.successors.drain(..).map(|block| block + blocks));
        self.arguments.extend(other.arguments.drain(..).map(|value| value + values));
        self.argument_origins.extend(other.argument_origins.drain(..).map(origin));
        self.attributes.append(&mut other.attributes);
        self.locations.append(&mut other.locations);
        self.properties.append(&mut other.properties);

        while moved != NONE {
            let next = self.op(moved).next;
            self.link_op(to, moved, NONE);
            moved = next;
        }
        locations
    }
}
