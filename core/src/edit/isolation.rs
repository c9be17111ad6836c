//! Which function an edit happens in, and whether values stay within it.

use std::cell::RefCell;

use hashbrown::HashMap;

use crate::base::Result;
use crate::definition::Traits;
use crate::ir::index::{OpIndex, RegionIndex};
use crate::ir::{BlockRef, OpRef, Operation, Region, RegionRef, Value, ValueRange};

/// Climbing this many levels is quicker than remembering.
const NEAR: usize = 8;

/// Remembers the op that isolates each deep region, so that an edit costs the same at any depth.
#[derive(Default)]
pub(super) struct Isolation(RefCell<HashMap<RegionIndex, Option<OpIndex>>>);

impl Isolation {
    /// The index of the nearest op around `region` that no value may enter.
    pub(super) fn of(&self, region: RegionRef<'_>) -> Option<OpIndex> {
        let mut passed = Vec::new();
        let mut found = None;
        let around = std::iter::successors(Some(region), |region| region.parent_op().parent_region());
        for (level, region) in around.enumerate() {
            if region.parent_op().has(Traits::ISOLATED_FROM_ABOVE) {
                found = Some(region.parent_op().index);
                break;
            }
            if level >= NEAR {
                if let Some(&known) = self.0.borrow().get(&region.index) {
                    found = known;
                    break;
                }
                passed.push(region.index);
            }
        }
        self.0.borrow_mut().extend(passed.into_iter().map(|region| (region, found)));
        found
    }

    /// To be called when regions move into another function.
    pub(super) fn forget(&mut self) {
        self.0.get_mut().clear();
    }

    pub(super) fn is_shared(&self, first: Option<BlockRef<'_>>, second: BlockRef<'_>) -> bool {
        let (first, second) = (first.and_then(BlockRef::parent_region), second.parent_region());
        first == second || first.and_then(|first| self.of(first)) == second.and_then(|second| self.of(second))
    }

    pub(super) fn check_reach(&self, value: Value<'_>, user_block: BlockRef<'_>) -> Result<()> {
        if self.is_shared(value.parent_block(), user_block) {
            return Ok(());
        }
        Err(value.emit_error("this value belongs to another function, or to another op that is isolated from above"))
    }

    /// Checks that all that `op` uses and all that uses it is in reach.
    pub(super) fn check_moved_op(&self, op: OpRef<'_>) -> Result<()> {
        for (op, block) in op.walk().filter_map(|op| Some((op, op.parent_block()?))) {
            op.operands().iter().try_for_each(|value| self.check_reach(value, block))?;
            self.check_moved_values(op.results(), block)?;
            let mut inner = op.regions().flat_map(Region::blocks);
            inner.try_for_each(|block| self.check_moved_values(block.arguments(), block))?;
        }
        Ok(())
    }

    /// Checks that all that uses `values`, which `block` defines, can reach them.
    pub(super) fn check_moved_values(&self, values: ValueRange<'_>, block: BlockRef<'_>) -> Result<()> {
        match values.iter().flat_map(Value::uses).find(|each| !self.is_shared(each.user().parent_block(), block)) {
            Some(each) => Err(each.user().emit_op_error("still uses a value that was to move into another function")),
            None => Ok(()),
        }
    }
}

/// Whether `block` is in `region`, at any depth.
pub(super) fn holds(region: RegionRef<'_>, block: BlockRef<'_>) -> bool {
    // The search stops at the level of the region's op.
    let beside = region.parent_op().parent_region();
    let around = std::iter::successors(block.parent_region(), |inner| inner.parent_op().parent_region());
    around.take_while(|&inner| Some(inner) != beside).any(|inner| inner == region)
}
