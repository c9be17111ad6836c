//! Whether a value reaches its use: dominance, and isolation from above.

use std::sync::Arc;

use crate::ir::storage::NONE;
use crate::{BlockRef, Diagnostic, Dominance, OpRef, Operation, Region, RegionRef, Result, Traits, Value};

/// The regions around the op in hand, outermost first.
#[derive(Clone, Default)]
pub(super) struct Reach<'m>(Vec<Level<'m>>);

#[derive(Clone)]
struct Level<'m> {
    owner: OpRef<'m>,
    region: RegionRef<'m>,
    block: u32,
    is_reachable: bool,
    is_graph: bool,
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
        self.0.push(Level { owner, region, block: NONE, is_reachable: true, is_graph, dominance });
    }

    #[inline]
    pub(super) fn move_to(&mut self, block: BlockRef<'m>) {
        if let Some(level) = self.0.last_mut() {
            level.block = block.index;
            level.is_reachable = level.dominance.as_ref().is_none_or(|dominance| dominance.is_reachable(block));
        }
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.0.pop();
    }

    #[inline]
    pub(super) fn check_operands(&self, op: OpRef<'m>) -> Result<()> {
        op.operands().iter().enumerate().try_for_each(|(index, value)| self.check_operand(op, index, value))
    }

    #[inline]
    fn check_operand(&self, op: OpRef<'m>, index: usize, value: Value<'m>) -> Result<()> {
        let definer = value.defining_op();
        let block = op.module.maybe_block(definer.map_or(value.data().owner, |definer| definer.data().block));
        let region = block.map_or(NONE, |block| block.data().region);
        // The op that is, or that holds, the user at each level.
        let mut user = op;
        let mut dominates = false;
        for level in self.0.iter().rev() {
            if let Some(block) = block.filter(|_| level.region.index == region) {
                dominates = if level.block == block.index {
                    level.is_graph || definer.is_none_or(|definer| definer.data().order < user.data().order)
                } else {
                    level.dominance.as_ref().is_some_and(|tree| tree.dominates(block, op.module.block_at(level.block)))
                };
                break;
            }
            if level.owner.has(Traits::ISOLATED_FROM_ABOVE) && !value.is_inside(level.region) {
                let error = op.emit_op_error("using value defined outside the region");
                return Err(error.with_related(level.owner.emit_error("required by region isolation constraints")));
            }
            user = level.owner;
        }
        // Dominance means nothing where control never comes.
        if dominates || self.0.last().is_some_and(|level| !level.is_reachable) {
            return Ok(());
        }
        Err(not_dominated(op, index, value))
    }
}

impl<'m> Value<'m> {
    fn is_inside(self, region: RegionRef<'m>) -> bool {
        self.parent_region().is_some_and(|own| own == region || region.contains(own.parent_op()))
    }
}

#[cold]
fn not_dominated<'m>(op: OpRef<'m>, index: usize, value: Value<'m>) -> Diagnostic {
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
            let number = region.blocks().take_while(|&earlier| earlier != block).count();
            format!("operand defined as a block argument (block #{number} {place})")
        }
        None => format!("operand defined here (op {place})"),
    };
    op.emit_error(format_args!("operand #{index} does not dominate this use")).with_related(value.emit_error(note))
}
