//! Whether two ops compute the same.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashMap};

use crate::definition::Traits;
use crate::ir::{BlockRef, OpRef, Operation, Region, RegionRef, Value, ValueRange};

/// Whether the ops, and all that is in them, differ only in their locations, in the values that they define, and in
/// the order of their own commutative operands. As in MLIR, the ops in them must have theirs in the same order.
pub(super) fn are_equivalent<'m>(left: OpRef<'m>, right: OpRef<'m>) -> bool {
    let (mut pairing, commutes) = (Pairing::default(), left.has(Traits::COMMUTATIVE));
    if left.regions().is_empty() {
        return pairing.ops_match(left, right, commutes);
    }
    // Blocks pair only if they are equally long, so the two walks stay in step.
    left.walk()
        .zip(right.walk())
        .all(|(one, other)| pairing.ops_match(one, other, commutes && one == left) && pairing.pair_parts(one, other))
}

/// A hash of which value each op inside `op` uses, and of how they nest. It is the same for equivalent ops.
pub(super) fn hash_wiring(op: OpRef<'_>, hasher: &DefaultHashBuilder) -> u64 {
    let (mut state, mut numbers) = (hasher.build_hasher(), HashMap::new());
    for inner in op.walk() {
        for value in inner.operands().iter().filter(|_| inner != op) {
            numbers.get(&value).ok_or(value).hash(&mut state);
        }
        inner.operands().len().hash(&mut state);
        let blocks = || inner.regions().flat_map(Region::blocks);
        inner.regions().for_each(|region| region.ops().count().hash(&mut state));
        for value in inner.results().iter().chain(blocks().flat_map(BlockRef::arguments)) {
            numbers.insert(value, numbers.len());
        }
    }
    state.finish()
}

/// What the values and blocks that the left op has defined so far are called in the right one.
#[derive(Default)]
struct Pairing<'m> {
    values: HashMap<Value<'m>, Value<'m>>,
    blocks: HashMap<BlockRef<'m>, BlockRef<'m>>,
}

impl<'m> Pairing<'m> {
    fn ops_match(&self, left: OpRef<'m>, right: OpRef<'m>, commutes: bool) -> bool {
        left.definition() == right.definition()
            && left.attributes() == right.attributes()
            && left.opaque_properties() == right.opaque_properties()
            && left.results().types().eq(right.results().types())
            && left.regions().len() == right.regions().len()
            && left.successors().map(|block| self.blocks.get(&block).copied().unwrap_or(block)).eq(right.successors())
            && self.operands_match(left.operands(), right.operands(), commutes)
    }

    fn operands_match(&self, left: ValueRange<'m>, right: ValueRange<'m>, in_any_order: bool) -> bool {
        let left = left.iter().map(|value| self.values.get(&value).copied().unwrap_or(value));
        left.clone().eq(right) || (in_any_order && counts(left) == counts(right.iter()))
    }

    fn pair_parts(&mut self, left: OpRef<'m>, right: OpRef<'m>) -> bool {
        self.values.extend(left.results().iter().zip(right.results()));
        left.regions().zip(right.regions()).all(|(left, right)| self.pair_regions(left, right))
    }

    fn pair_regions(&mut self, left: RegionRef<'m>, right: RegionRef<'m>) -> bool {
        left.blocks().count() == right.blocks().count()
            && left.blocks().zip(right.blocks()).all(|(left, right)| {
                self.blocks.insert(left, right);
                self.values.extend(left.arguments().iter().zip(right.arguments()));
                left.arguments().types().eq(right.arguments().types()) && left.ops().count() == right.ops().count()
            })
    }
}

fn counts<'m>(values: impl Iterator<Item = Value<'m>>) -> HashMap<Value<'m>, usize> {
    let mut counts = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}
