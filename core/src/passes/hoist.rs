//! `--loop-invariant-code-motion`: moves what every turn computes alike out of its loop.

use std::collections::VecDeque;

use hashbrown::HashSet;

use crate::base::{Diagnostic, Result};
use crate::definition::{Pass, PassDefinition, Traits};
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{Module, OpId, OpRef, Operation, Region, Value};

pub(crate) static HOIST: PassDefinition = PassDefinition::new(
    "loop-invariant-code-motion",
    "Move ops without effects out of the loops that they do not depend on",
    |_| Ok(Box::new(Hoist.local())),
)
.titled("LoopInvariantCodeMotion");

struct Hoist;

impl Pass for Hoist {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let loops = module.op(root)?.walk_post_order().filter(|op| op.id() != root && op.as_loop().is_some());
        let loops: Vec<_> = loops.map(OpRef::id).collect();
        let mut editor = module.edit();
        loops.into_iter().try_for_each(|each| hoist_from(&mut editor, each))
    }
}

fn hoist_from(editor: &mut Editor<'_>, id: OpId) -> Result<()> {
    let invariant = invariant_ops(editor.op(id)?);
    editor.at(InsertionPoint::Before(id));
    invariant.into_iter().try_for_each(|op| editor.move_op(op))
}

/// In the order in which MLIR moves them.
fn invariant_ops(owner: OpRef<'_>) -> Vec<OpId> {
    let is_entered = owner.as_loop().and_then(|it| it.trip_count()).is_some_and(|trips| trips > 0);
    let (mut moved, mut order) = (HashSet::new(), Vec::new());
    for region in owner.regions() {
        let mut pending: VecDeque<_> = region.ops().collect();
        while let Some(op) = pending.pop_front() {
            let is_outside = |value: Value<'_>| match value.parent_block().and_then(|block| block.parent_op()) {
                Some(home) if home == owner => value.defining_op().is_some_and(|it| moved.contains(&it.id())),
                _ => true,
            };
            // An op that may trap can move only if it is sure to run.
            let is_safe = || op.is_pure() || (is_entered && op.has(Traits::PURE) && op.regions().is_empty());
            if moved.contains(&op.id())
                || op.has(Traits::TERMINATOR)
                || !op.walk().flat_map(Operation::operands).all(is_outside)
                || !is_safe()
            {
                continue;
            }
            moved.insert(op.id());
            order.push(op.id());
            let users = op.results().iter().flat_map(Value::uses).map(|each| each.user());
            pending.extend(users.filter(|user| user.parent_region() == Some(region)));
        }
    }
    order
}
