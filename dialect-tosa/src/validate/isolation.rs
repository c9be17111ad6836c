//! The regions of a branch or a loop get their values as arguments, and use none from outside.

use std::cell::OnceCell;

use hashbrown::{HashMap, HashSet};
use mlirs_core::{OpRef, Operation, Region, RegionRef, Result, Value};

use crate::{IfOp, WhileOp};

pub(super) struct Isolation<'m> {
    root: OpRef<'m>,
    /// Found for all regions at once, since a search of each would visit a nested op once for every op around it.
    captures: OnceCell<HashMap<RegionRef<'m>, OpRef<'m>>>,
}

impl<'m> Isolation<'m> {
    pub(super) fn within(root: OpRef<'m>) -> Self {
        Self { root, captures: OnceCell::new() }
    }

    pub(super) fn check(&self, op: OpRef<'m>) -> Result<()> {
        let names = if op.is::<IfOp>() {
            ["then", "else"]
        } else if op.is::<WhileOp>() {
            ["cond", "body"]
        } else {
            return Ok(());
        };
        let captures = self.captures.get_or_init(|| find_captures(self.root));
        let captured =
            names.into_iter().zip(op.regions()).find_map(|(name, region)| Some((name, captures.get(&region)?)));
        let Some((name, user)) = captured else { return Ok(()) };
        let error = op.emit_op_error(format_args!(
            "is not conformant to the TOSA specification. It requires the '{name}' region is isolated from above."
        ));
        Err(error.with_related(user.emit_error("this op uses a value from outside the region")))
    }
}

/// For each region that uses a value from outside, the first op in it that does.
fn find_captures(root: OpRef<'_>) -> HashMap<RegionRef<'_>, OpRef<'_>> {
    let (mut captures, mut crossed) = (HashMap::new(), HashSet::new());
    for user in root.walk() {
        for home in user.operands().iter().filter_map(Value::parent_region) {
            let around = std::iter::successors(user.parent_region(), |region| region.parent_op().parent_region());
            for region in around.take_while(|&region| region != home && crossed.insert((region, home))) {
                captures.entry(region).or_insert(user);
            }
        }
    }
    captures
}
