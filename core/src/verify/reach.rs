//! Whether a value reaches its use: dominance, and isolation from above.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use crate::base::{Diagnostic, Result};
use crate::definition::Traits;
use crate::ir::index::{BlockIndex, RegionIndex};
use crate::ir::{BlockRef, Dominance, OpRef, Operation, Region, RegionRef, Value};

/// The regions around the op in hand, outermost first.
#[derive(Clone, Default)]
pub(super) struct Reach<'m> {
    levels: Vec<Level<'m>>,
    /// The position of each region that has [`NEAR`] or more around it.
    deep: HashMap<RegionIndex, usize>,
    /// The position of each block in its region, once a message has needed one of that region.
    block_numbers: Arc<Mutex<HashMap<BlockIndex, usize>>>,
}

/// Searching this many levels is quicker than hashing.
const NEAR: usize = 16;

#[derive(Clone)]
struct Level<'m> {
    owner: OpRef<'m>,
    region: RegionRef<'m>,
    block: Option<BlockRef<'m>>,
    is_reachable: bool,
    is_graph: bool,
    /// The position of the nearest level, this one included, that no value may enter.
    isolated: Option<usize>,
    /// Only a region of several blocks needs it.
    dominance: Option<Arc<Dominance<'m>>>,
}

impl<'m> Reach<'m> {
    pub(super) fn around(op: OpRef<'m>) -> Self {
        let blocks: Vec<_> = std::iter::once(op).chain(op.ancestors()).filter_map(Operation::parent_block).collect();
        let mut reach = Self::default();
        for (block, region) in blocks.into_iter().rev().filter_map(|block| Some((block, block.parent_region()?))) {
            reach.enter(region.parent_op(), region);
            reach.move_to(block);
        }
        reach
    }

    #[inline]
    pub(super) fn enter(&mut self, owner: OpRef<'m>, region: RegionRef<'m>) {
        let dominance = region.blocks().nth(1).map(|_| Arc::new(Dominance::new(region)));
        let is_graph = dominance.is_none() && owner.definition().may_have(Traits::GRAPH_REGIONS);
        let position = self.levels.len();
        let outer = self.levels.last().and_then(|level| level.isolated);
        let isolated = if owner.has(Traits::ISOLATED_FROM_ABOVE) { Some(position) } else { outer };
        if position >= NEAR {
            self.deep.insert(region.index, position);
        }
        self.levels.push(Level { owner, region, block: None, is_reachable: true, is_graph, isolated, dominance });
    }

    #[inline]
    pub(super) fn move_to(&mut self, block: BlockRef<'m>) {
        if let Some(level) = self.levels.last_mut() {
            level.block = Some(block);
            level.is_reachable = level.dominance.as_ref().is_none_or(|dominance| dominance.is_reachable(block));
        }
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        if let Some(level) = self.levels.pop().filter(|_| self.levels.len() >= NEAR) {
            self.deep.remove(&level.region.index);
        }
    }

    #[inline]
    fn position_of(&self, region: RegionIndex) -> Option<usize> {
        let near = &self.levels[..self.levels.len().min(NEAR)];
        near.iter().rposition(|level| level.region.index == region).or_else(|| self.deep.get(&region).copied())
    }

    #[inline]
    pub(super) fn check_operands(&self, op: OpRef<'m>) -> Result<()> {
        op.operands().iter().enumerate().try_for_each(|(index, value)| self.check_operand(op, index, value))
    }

    #[inline]
    fn check_operand(&self, op: OpRef<'m>, index: usize, value: Value<'m>) -> Result<()> {
        let definer = value.defining_op();
        let block = value.parent_block();
        let region = block.and_then(|block| block.data().region.expand());
        let (home, innermost) = (region.and_then(|region| self.position_of(region)), self.levels.last());
        let isolated = innermost.and_then(|level| level.isolated).filter(|&isolated| home < Some(isolated));
        if let Some(level) =
            isolated.map(|isolated| &self.levels[isolated]).filter(|level| !value.is_inside(level.region))
        {
            let error = op.emit_op_error("using value defined outside the region");
            return Err(error.with_related(level.owner.emit_error("required by region isolation constraints")));
        }
        let dominates = block.zip(home).is_some_and(|(block, home)| {
            let level = &self.levels[home];
            // The op that is, or that holds, the user in that region.
            let user = self.levels.get(home + 1).map_or(op, |inner| inner.owner);
            if level.block.is_some_and(|own| own.index == block.index) {
                level.is_graph || definer.is_none_or(|definer| definer.data().order < user.data().order)
            } else {
                level.dominance.as_ref().zip(level.block).is_some_and(|(tree, own)| tree.dominates(block, own))
            }
        });
        // Dominance means nothing where control never comes.
        if dominates || innermost.is_some_and(|level| !level.is_reachable) {
            return Ok(());
        }
        Err(not_dominated(op, index, value, &mut self.block_numbers.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl<'m> Value<'m> {
    fn is_inside(self, region: RegionRef<'m>) -> bool {
        self.parent_region().is_some_and(|own| own == region || region.contains(own.parent_op()))
    }
}

#[cold]
fn not_dominated<'m>(
    op: OpRef<'m>,
    index: usize,
    value: Value<'m>,
    numbers: &mut HashMap<BlockIndex, usize>,
) -> Diagnostic {
    let (own, other) = (op.parent_region(), value.parent_region());
    let place = match () {
        () if value.parent_block() == op.parent_block() => "in the same block",
        () if own == other => "in the same region",
        () if other.is_some_and(|other| other.contains(op)) => "in a parent region",
        () if own.is_some_and(|own| value.is_inside(own)) => "in a child region",
        () if value.is_argument() => "neither in a parent nor in a child region",
        () => "is neither in a parent nor in a child region",
    };
    let note = match value.parent_block().zip(other).filter(|_| value.is_argument()) {
        Some((block, region)) => {
            if !numbers.contains_key(&block.index) {
                numbers.extend(region.blocks().map(|block| block.index).zip(0..));
            }
            let number = numbers[&block.index];
            format!("operand defined as a block argument (block #{number} {place})")
        }
        None => format!("operand defined here (op {place})"),
    };
    op.emit_error(format_args!("operand #{index} does not dominate this use")).with_related(value.emit_error(note))
}
