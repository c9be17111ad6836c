//! Moving what lives in one store to given places in another. Excerpts come back this way, and memory is reclaimed.

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use hashbrown::HashMap;

use super::index::{BlockIndex, List, LocationIndex, OpIndex, PropertiesIndex, RegionIndex, Span, ValueIndex};
use super::storage::{BlockData, OpData, Origin, RegionData, Storage, ValueData};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::ir::Module;

/// For the entries of each table of the store that is left, their indices in the store that they go to.
#[derive(Default)]
pub(super) struct Homes {
    pub(super) ops: Places<OpIndex>,
    pub(super) values: Places<ValueIndex>,
    pub(super) blocks: Places<BlockIndex>,
    pub(super) regions: Places<RegionIndex>,
    pub(super) locations: Places<LocationIndex>,
    pub(super) properties: Places<PropertiesIndex>,
}

pub(super) struct Places<K: EntityRef + ReservedValue> {
    homes: SecondaryMap<K, PackedOption<K>>,
    /// Which of the first indices are free to be given out. All from `end` on are.
    is_vacant: Vec<bool>,
    end: usize,
    /// For each length, how far it is known that no vacant run has it.
    searched: HashMap<u32, usize>,
}

impl<K: EntityRef + ReservedValue> Default for Places<K> {
    fn default() -> Self {
        Self { homes: SecondaryMap::new(), is_vacant: Vec::new(), end: 0, searched: HashMap::new() }
    }
}

impl<K: EntityRef + ReservedValue> Places<K> {
    #[inline]
    pub(super) fn get(&self, index: K) -> Option<K> {
        self.homes[index].expand()
    }

    #[inline]
    pub(super) fn set(&mut self, index: K, home: K) {
        self.homes[index] = home.into();
    }

    /// Keeps `index` where it is, and leaves the gap before it to others. Indices must come in order.
    pub(super) fn pin(&mut self, index: K) {
        self.set(index, index);
        self.is_vacant.resize(index.index(), true);
        self.is_vacant.push(false);
        self.end = self.is_vacant.len();
    }

    /// The indices that nothing was given.
    pub(super) fn vacancies(&self) -> impl Iterator<Item = K> {
        self.is_vacant.iter().enumerate().filter(|&(_, &is_vacant)| is_vacant).map(|(index, _)| K::new(index))
    }

    #[inline]
    fn of(&self, index: K) -> K {
        self.homes[index].expect("what lives refers only to what lives")
    }

    #[inline]
    fn of_link(&self, link: PackedOption<K>) -> PackedOption<K> {
        link.map(|index| self.of(index)).into()
    }

    #[inline]
    fn of_span(&self, span: Span<K>) -> Span<K> {
        if span.len == 0 { Span::default() } else { Span { start: self.of(span.start), ..span } }
    }

    /// Gives neighbouring homes to `span`, unless it has them.
    #[inline]
    fn house(&mut self, span: Span<K>) {
        if span.len > 0 && self.get(span.start).is_none() {
            let start = self.take_vacant(span.len).unwrap_or(self.end);
            self.end = self.end.max(start + span.len as usize);
            span.indices().zip(start..).for_each(|(index, home)| self.set(index, K::new(home)));
        }
    }

    #[inline]
    fn take_vacant(&mut self, len: u32) -> Option<usize> {
        if self.is_vacant.is_empty() {
            return None;
        }
        let (searched, mut run) = (self.searched.entry(len).or_default(), 0);
        while run < len as usize {
            run = if *self.is_vacant.get(*searched)? { run + 1 } else { 0 };
            *searched += 1;
        }
        self.is_vacant[*searched - run..*searched].fill(false);
        Some(*searched - run)
    }

    /// The home of an attribute, which is added to `to` if it has none.
    #[inline]
    fn of_attribute(&mut self, index: K, from: &PrimaryMap<K, Attribute>, to: &mut PrimaryMap<K, Attribute>) -> K {
        // A location past the table is a point, which stays with the module.
        let home = self.get(index).or_else(|| {
            let home = to.push(from.get(index)?.clone());
            self.set(index, home);
            Some(home)
        });
        home.unwrap_or(index)
    }
}

impl Homes {
    /// Finds a home in `to` for all that lives in `from` and has none, and makes the tables of `to` long enough.
    pub(super) fn house_all(&mut self, from: &Module, to: &mut Storage) {
        self.ops.end = self.ops.end.max(to.ops.len());
        self.values.end = self.values.end.max(to.values.len());
        self.blocks.end = self.blocks.end.max(to.blocks.len());
        self.regions.end = self.regions.end.max(to.regions.len());
        let storage = &from.storage;
        for (op, data) in storage.ops.iter().filter(|&(op, _)| !storage.is_op_erased(op)) {
            self.ops.house(Span { start: op, len: 1 });
            self.values.house(data.results);
            self.regions.house(data.regions);
        }
        for (block, data) in storage.blocks.iter().filter(|&(block, _)| !storage.is_block_erased(block)) {
            self.blocks.house(Span { start: block, len: 1 });
            for &argument in &storage.arguments[data.arguments.range()] {
                self.values.house(Span { start: argument, len: 1 });
            }
        }
        grow(&mut to.ops, self.ops.end, OpData::new(from.context.module_op, Origin::default()));
        grow(&mut to.values, self.values.end, ValueData::undefined(Type::none()));
        grow(&mut to.blocks, self.blocks.end, BlockData::default());
        grow(&mut to.regions, self.regions.end, RegionData { blocks: List::default(), op: OpIndex::new(0) });
    }

    /// Writes `op`, its results and its regions over what is at their homes, or erases that if `op` is erased.
    pub(super) fn move_op(&mut self, op: OpIndex, from: &mut Storage, to: &mut Storage) {
        let Some(home) = self.ops.get(op) else { return };
        let (data, old) = (from.ops[op].clone(), to.ops[home].clone());
        let attributes = exchange(&mut to.attributes, old.attributes, &mut from.attributes[data.attributes.range()]);
        if from.is_op_erased(op) {
            to.ops[home].attributes = attributes;
            return to.erase_op(home);
        }
        data.results.indices().for_each(|result| self.move_value(result, from, to));
        for region in data.regions.indices() {
            let blocks = from.regions[region].blocks.map(|block| self.blocks.of(block));
            to.regions[self.regions.of(region)] = RegionData { blocks, op: home };
        }
        let operands = from.operands[data.operands.range()].iter().map(|&value| self.values.of(value));
        let successors = from.successors[data.successors.range()].iter().map(|&block| self.blocks.of(block));
        let properties =
            data.properties.map(|all| self.properties.of_attribute(all, &from.properties, &mut to.properties));
        to.ops[home] = OpData {
            operands: overwrite(&mut to.operands, old.operands, operands),
            results: self.values.of_span(data.results),
            attributes,
            regions: self.regions.of_span(data.regions),
            successors: overwrite(&mut to.successors, old.successors, successors),
            block: self.blocks.of_link(data.block),
            previous: self.ops.of_link(data.previous),
            next: self.ops.of_link(data.next),
            properties: properties.into(),
            origin: self.origin(data.origin, from, to),
            ..data
        };
    }

    /// As [`move_op`](Self::move_op), for a block and its arguments.
    pub(super) fn move_block(&mut self, block: BlockIndex, from: &Storage, to: &mut Storage) {
        let Some(home) = self.blocks.get(block) else { return };
        if from.is_block_erased(block) {
            return to.erase_block(home);
        }
        let (data, old) = (&from.blocks[block], to.blocks[home].arguments);
        // Those that stay come back below.
        old.range().for_each(|slot| to.erase_argument(to.arguments[slot]));
        let values = &from.arguments[data.arguments.range()];
        let arguments = overwrite(&mut to.arguments, old, values.iter().map(|&value| self.values.of(value)));
        to.argument_origins.resize(to.arguments.len(), Origin::default());
        for (slot, new_slot) in data.arguments.range().zip(arguments.range()) {
            self.move_value(from.arguments[slot], from, to);
            to.argument_origins[new_slot] = self.origin(from.argument_origins[slot], from, to);
        }
        to.blocks[home] = BlockData {
            arguments,
            ops: data.ops.map(|op| self.ops.of(op)),
            region: self.regions.of_link(data.region),
            previous: self.blocks.of_link(data.previous),
            next: self.blocks.of_link(data.next),
        };
    }

    #[inline]
    fn move_value(&self, value: ValueIndex, from: &Storage, to: &mut Storage) {
        to.values[self.values.of(value)] = from.values[value].moved(|op| self.ops.of(op), |it| self.blocks.of(it));
    }

    #[inline]
    fn origin(&mut self, origin: Origin, from: &Storage, to: &mut Storage) -> Origin {
        let location = origin.location.map(|it| self.locations.of_attribute(it, &from.locations, &mut to.locations));
        Origin { location: location.into(), ..origin }
    }
}

fn grow<K: EntityRef, T: Clone>(table: &mut PrimaryMap<K, T>, length: usize, filler: T) {
    table.extend(std::iter::repeat_n(filler, length - table.len()));
}

/// Puts `items` in the place of `old` if they fit there, and else at the end.
#[inline]
fn overwrite<T>(pool: &mut Vec<T>, old: Span, items: impl ExactSizeIterator<Item = T>) -> Span {
    if items.len() > old.len as usize {
        return Span::push(pool, items);
    }
    let span = Span { len: items.len() as u32, ..old };
    pool[span.range()].iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
    span
}

/// As [`overwrite`], but it takes `new` away and counts few references, and nothing that was in `old` stays.
#[inline]
fn exchange(pool: &mut Vec<NamedAttribute>, old: Span, new: &mut [NamedAttribute]) -> Span {
    if new.len() == old.len as usize {
        pool[old.range()].swap_with_slice(new);
        return old;
    }
    let take = |slot: &mut NamedAttribute| std::mem::replace(slot, NamedAttribute::new(slot.name(), Attribute::unit()));
    pool[old.range()].iter_mut().for_each(|slot| drop(take(slot)));
    overwrite(pool, old, new.iter_mut().map(take))
}
