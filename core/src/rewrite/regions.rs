//! Erasing the blocks that control never reaches, and the values that only feed one another.

use hashbrown::HashSet;

use crate::base::Result;
use crate::definition::Traits;
use crate::edit::Editor;
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, Region, RegionRef, Value, ValueId};

impl Editor<'_> {
    /// Erases the unreachable blocks inside `root`, and then the ops and block arguments that nothing needs, even if
    /// they use one another. Says whether there were any.
    pub fn simplify_regions(&mut self, root: OpId) -> Result<bool> {
        let had_unreachable = self.erase_unreachable_blocks(root)?;
        let (ops, arguments) = Liveness::of(self.op(root)?).dead();
        self.erase_together(&ops, &[], &arguments)?;
        Ok(had_unreachable || !ops.is_empty() || !arguments.is_empty())
    }

    pub(super) fn erase_unreachable_blocks(&mut self, root: OpId) -> Result<bool> {
        let owners = self.op(root)?.walk().filter(|op| !op.has(Traits::KEEPS_BLOCKS));
        let blocks: Vec<BlockId> = owners.flat_map(Operation::regions).flat_map(unreachable_blocks).collect();
        self.erase_together(&[], &blocks, &[])?;
        Ok(!blocks.is_empty())
    }
}

fn unreachable_blocks(region: RegionRef<'_>) -> Vec<BlockId> {
    let Some(entry) = region.entry_block().filter(|entry| entry.next_block().is_some()) else { return Vec::new() };
    let (mut reached, mut pending) = (HashSet::<_>::from([entry]), vec![entry]);
    while let Some(block) = pending.pop() {
        pending.extend(block.successors().filter(|&next| reached.insert(next)));
    }
    region.blocks().filter(|block| !reached.contains(block)).map(BlockRef::id).collect()
}

/// What is needed, found from the ops that must stay backwards.
struct Liveness<'m> {
    root: OpRef<'m>,
    ops: HashSet<OpRef<'m>>,
    values: HashSet<Value<'m>>,
    pending: Vec<Value<'m>>,
}

impl<'m> Liveness<'m> {
    fn of(root: OpRef<'m>) -> Self {
        // The root's own operands are outside.
        let mut live = Self { root, ops: HashSet::from([root]), values: HashSet::new(), pending: Vec::new() };
        root.walk().skip(1).filter(|op| !op.is_dead_if_unused()).for_each(|op| live.keep(op));
        while let Some(value) = live.pending.pop() {
            match value.defining_op() {
                Some(op) => live.keep(op),
                None => live.need(passed_to(value)),
            }
        }
        live
    }

    /// A branch needs what it passes on only if the successor does.
    fn keep(&mut self, op: OpRef<'m>) {
        if !self.ops.insert(op) {
            return;
        }
        let positions = op.successors().next().and_then(|_| op.successor_operand_positions());
        let Some(positions) = positions else {
            return self.need(op.operands().iter().chain(op.successors().flat_map(BlockRef::arguments)));
        };
        let mut is_own = vec![true; op.operands().len()];
        positions.for_each(|passed| is_own[passed].fill(false));
        self.need(op.operands().iter().zip(is_own).filter_map(|(value, is_own)| is_own.then_some(value)));
    }

    fn need(&mut self, values: impl IntoIterator<Item = Value<'m>>) {
        self.pending.extend(values.into_iter().filter(|&value| self.values.insert(value)));
    }

    /// The arguments of an entry block are for its op to decide.
    fn dead(&self) -> (Vec<OpId>, Vec<ValueId>) {
        let blocks = self.root.walk().flat_map(Operation::regions).flat_map(|region| region.blocks().skip(1));
        let arguments = blocks.flat_map(BlockRef::arguments).filter(|argument| !self.values.contains(argument));
        let ops = self.root.walk().filter(|op| !self.ops.contains(op));
        (ops.map(OpRef::id).collect(), arguments.map(Value::id).collect())
    }
}

/// What branches pass to `argument`.
fn passed_to(argument: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let edges = argument.parent_block().into_iter().flat_map(BlockRef::uses);
    edges.filter_map(move |edge| edge.user().successor_operands()?.nth(edge.position())?.get(argument.position()))
}
