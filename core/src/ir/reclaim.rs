//! Giving back the memory of what was erased, between the passes of a pipeline.
//!
//! What was there before the pipeline stays in its place, since its ids may be held. What the passes have made moves
//! into the gaps. Every place that is vacated or filled gets a new stamp, so no stale id comes to name something else.

use cranelift_entity::EntityRef;

use super::homes::Homes;
use super::ids::{Stamps, new_stamp};
use super::storage::Storage;
use crate::ir::{Module, RegionRef, Value};

/// Fewer entries than this are not worth looking at.
const SMALLEST_GROWTH: usize = 1 << 12;

/// How many ops, values, blocks and regions a module had when a pipeline began.
#[derive(Clone, Copy)]
pub(crate) struct Pinned([usize; 4]);

impl Module {
    pub(crate) fn pin(&mut self) -> Pinned {
        let storage = &self.storage;
        self.settled_size.get_or_insert(storage.size());
        Pinned([storage.ops.len(), storage.values.len(), storage.blocks.len(), storage.regions.len()])
    }

    /// Does so only once the store has doubled and half of it is dead, so the edits have paid for the time.
    pub(crate) fn reclaim(&mut self, pinned: Pinned) {
        let size = self.storage.size();
        if size > 2 * self.settled_size.unwrap_or(0) + SMALLEST_GROWTH && size > 2 * self.storage.live_size() {
            self.rebuild(pinned);
            self.settled_size = Some(self.storage.size());
        }
    }

    fn rebuild(&mut self, Pinned([ops, values, blocks, regions]): Pinned) {
        let (mut homes, mut stamps, old) = (Homes::default(), Stamps::default(), &self.storage);
        let newest = new_stamp();
        let keep = |stamps: &mut Vec<u32>, index: usize, stamp: u32| {
            stamps.resize(index, newest);
            stamps.push(stamp);
        };
        for op in old.ops.keys().take(ops).map(|op| self.op_at(op)).filter(|op| !op.is_erased()) {
            homes.ops.pin(op.index);
            keep(&mut stamps.op, op.index.index(), op.id().stamp);
        }
        // The results or the regions of one op stay together.
        let first_of = |value: Value<'_>| value.defining_op().map_or(value.index, |op| op.data().results.start);
        let live_values = old.values.keys().map(|value| self.value_at(value)).filter(|value| !value.is_erased());
        for value in live_values.filter(|&value| first_of(value).index() < values) {
            homes.values.pin(value.index);
            keep(&mut stamps.value, value.index.index(), value.id().stamp);
        }
        for block in old.blocks.keys().take(blocks).map(|block| self.block_at(block)).filter(|it| !it.is_erased()) {
            homes.blocks.pin(block.index);
            keep(&mut stamps.block, block.index.index(), block.id().stamp);
        }
        let live_regions = old.regions.keys().map(|index| RegionRef { module: self, index }).filter(|it| it.is_alive());
        for region in live_regions.filter(|region| old.ops[region.data().op].regions.start.index() < regions) {
            homes.regions.pin(region.index);
            keep(&mut stamps.region, region.index.index(), region.id().stamp);
        }

        let mut new = Storage::default();
        homes.house_all(self, &mut new);
        let mut old = std::mem::take(&mut self.storage);
        old.ops.keys().for_each(|op| homes.move_op(op, &mut old, &mut new));
        old.blocks.keys().for_each(|block| homes.move_block(block, &old, &mut new));
        homes.ops.vacancies().for_each(|op| new.erase_op(op));
        homes.blocks.vacancies().for_each(|block| new.erase_block(block));

        self.root = self.root.expand().and_then(|root| homes.ops.get(root)).into();
        stamps.former = std::mem::take(&mut self.stamps.former);
        stamps.former.push(self.stamp);
        (self.storage, self.stamp, self.stamps) = (new, newest, stamps);
        self.forget_indexes();
    }
}

impl RegionRef<'_> {
    /// A gap that an earlier rebuild left names some op, which does not name it back.
    fn is_alive(self) -> bool {
        !self.is_erased() && self.module.storage.ops[self.data().op].regions.range().contains(&self.index.index())
    }
}

impl Storage {
    /// The entries of all tables and pools.
    fn size(&self) -> usize {
        let tables = self.ops.len() + self.values.len() + self.blocks.len() + self.regions.len() + self.locations.len();
        tables + self.operands.len() + self.successors.len() + self.attributes.len() + self.arguments.len()
    }

    /// How many of them are in use.
    fn live_size(&self) -> usize {
        let ops = self.ops.iter().filter(|&(op, _)| !self.is_op_erased(op)).map(|(_, op)| {
            let has_location = op.origin.location.expand().is_some_and(|it| self.locations.is_valid(it));
            let lists = op.operands.len + op.results.len + op.attributes.len + op.regions.len + op.successors.len;
            1 + usize::from(has_location) + lists as usize
        });
        let blocks = self.blocks.iter().filter(|&(block, _)| !self.is_block_erased(block));
        ops.chain(blocks.map(|(_, block)| 1 + 2 * block.arguments.len as usize)).sum()
    }
}
