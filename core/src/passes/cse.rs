//! `--cse`: merges ops that compute the same, and erases those whose work nothing uses.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use super::equivalence::{are_equivalent, hash_wiring};
use crate::base::{Diagnostic, Result, with_room};
use crate::definition::{Pass, PassDefinition, Traits};
use crate::edit::Editor;
use crate::interfaces::{Effect, EffectKind};
use crate::ir::{
    BlockId, BlockRef, Dominance, Module, OpId, OpRef, Operation, Region, RegionId, RegionRef, Use, Value,
};

pub(crate) static CSE: PassDefinition =
    PassDefinition::new("cse", "Merge ops that compute the same, and erase unused ones", |_| Ok(Box::new(Cse.local())))
        .titled("CSE");

struct Cse;

impl Pass for Cse {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let mut merger = Merger {
            editor: module.edit(),
            hasher: DefaultHashBuilder::default(),
            known: Known::default(),
            doomed: Vec::new(),
        };
        merger.simplify_regions(root)?;
        // Erasing comes last, so an op that only a doomed op uses stays, as it does in MLIR.
        merger.editor.erase_together(&merger.doomed, &[], &[])
    }
}

struct Merger<'m> {
    editor: Editor<'m>,
    hasher: DefaultHashBuilder,
    known: Known,
    doomed: Vec<OpId>,
}

/// What the ops around need to know of some ops, so that no op is looked at again for each level that it is nested in.
#[derive(Clone, Copy, Default)]
struct Contents {
    effects: Effects,
    /// A hash of the ops without their operands.
    outline: u64,
    /// Whether one of them holds data that was left out, and so is not known to equal any other.
    is_elided: bool,
}

/// Each class of memory effects allows less than the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Effects {
    #[default]
    None,
    /// Merged with an earlier op if nothing between them writes.
    Reads,
    /// Erased if unused.
    Allocates,
    /// Kept.
    Frees,
    /// Kept, and may change what is read.
    Writes,
}

/// The ops that dominate the one in hand, by hash. A later one hides an earlier one that is equivalent.
#[derive(Default)]
struct Known {
    entries: Vec<Entry>,
    latest: HashMap<u64, usize>,
    ops: HashSet<OpId>,
    /// The entries before this one are outside an op that no value may enter, or that qualifies its ops.
    first_visible: usize,
}

struct Entry {
    op: OpId,
    hash: u64,
    /// The entry before it that has the same hash.
    previous: Option<usize>,
    /// How many ops that may write come before it in its block.
    writes: usize,
}

impl Merger<'_> {
    /// Returns the contents of the regions of `op`.
    fn simplify_regions(&mut self, op: OpId) -> Result<Contents> {
        let view = self.editor.op(op)?;
        let regions: Vec<RegionId> = view.regions().map(RegionRef::id).collect();
        let (mut contents, first_visible) = (Contents::default(), self.known.first_visible);
        if view.definition().may_have(Traits::ISOLATED_FROM_ABOVE) || view.has(Traits::QUALIFIES_OPS) {
            self.known.first_visible = self.known.entries.len();
        }
        for region in regions {
            with_room(|| self.simplify_region(region, &mut contents))?;
        }
        self.known.first_visible = first_visible;
        Ok(contents)
    }

    fn simplify_region(&mut self, region: RegionId, contents: &mut Contents) -> Result<()> {
        let region = self.editor.region(region)?;
        let (blocks, is_graph) = match region.single_block() {
            Some(block) => (vec![(block.id(), 0)], region.parent_op().definition().may_have(Traits::GRAPH_REGIONS)),
            None => {
                let dominance = Dominance::new(region);
                let unreachable = region.blocks().filter(|&block| !dominance.is_reachable(block));
                contents.effects =
                    unreachable.flat_map(BlockRef::ops).map(Effects::of).fold(contents.effects, Ord::max);
                (in_dominator_order(region, &dominance), false)
            }
        };
        // For each depth in the dominator tree, how many ops are known at the start of a block.
        let mut scopes = vec![self.known.entries.len()];
        for (block, depth) in blocks {
            scopes.truncate(depth + 1);
            self.known.truncate(scopes[depth]);
            self.simplify_block(block, is_graph, contents)?;
            scopes.push(self.known.entries.len());
        }
        self.known.truncate(scopes[0]);
        Ok(())
    }

    fn simplify_block(&mut self, block: BlockId, is_graph: bool, contents: &mut Contents) -> Result<()> {
        let (mut next, mut writes) = (self.editor.block(block)?.first_op().map(OpRef::id), 0);
        while let Some(id) = next {
            let has_regions = !self.editor.op(id)?.regions().is_empty();
            let inner = if has_regions { self.simplify_regions(id)? } else { Contents::default() };
            let op = self.editor.op(id)?;
            next = op.next_op().map(OpRef::id);
            let effects = Effects::around(op, inner.effects);
            let outline = self.outline(op, inner.outline);
            contents.effects = contents.effects.max(effects);
            contents.outline = self.hasher.hash_one((contents.outline, outline));
            let is_elided = inner.is_elided || op.attributes().into_iter().any(|each| each.value().summary().is_elided);
            contents.is_elided |= is_elided;

            if is_dead(op, effects) {
                self.doomed.push(id);
            } else if is_mergeable(op, effects) && !is_elided {
                let mut hash = self.hasher.hash_one((outline, self.hash_operands(op)));
                // Walking the regions pays only once an op of this outline is known, and that one is another.
                if has_regions && self.known.has(hash) && self.known.find(op, hash).is_none() {
                    hash = self.hasher.hash_one((hash, hash_wiring(op, &self.hasher)));
                }
                let is_current = |&(earlier, entry): &(OpRef<'_>, &Entry)| {
                    effects == Effects::None || (entry.writes == writes && earlier.parent_block() == op.parent_block())
                };
                match self.known.find(op, hash).filter(is_current) {
                    Some((earlier, _)) => self.merge(id, earlier.id(), is_graph)?,
                    None => self.known.push(id, hash, writes),
                }
            }
            writes += usize::from(effects == Effects::Writes);
        }
        Ok(())
    }

    fn outline(&self, op: OpRef<'_>, inner: u64) -> u64 {
        let mut state = self.hasher.build_hasher();
        (op.definition(), op.attributes(), inner).hash(&mut state);
        op.regions().for_each(|region| region.arguments().types().for_each(|ty| ty.hash(&mut state)));
        op.results().types().for_each(|ty| ty.hash(&mut state));
        state.finish()
    }

    fn hash_operands(&self, op: OpRef<'_>) -> u64 {
        let step = usize::from(!op.has(Traits::COMMUTATIVE));
        let hashes = op.operands().iter().enumerate().map(|(index, value)| self.hasher.hash_one((index * step, value)));
        hashes.fold(0, u64::wrapping_add)
    }

    fn merge(&mut self, op: OpId, earlier: OpId, is_graph: bool) -> Result<()> {
        let (view, kept) = (self.editor.op(op)?, self.editor.op(earlier)?);
        let location = kept.location().is_unknown_location().then(|| view.location());
        for position in 0..view.results().len() {
            let (old, new) = (self.editor.op(op)?.result_at(position), self.editor.op(earlier)?.result_at(position));
            // In a graph a user may come first, and one that is known must keep the operands that it was hashed by.
            let may_change = |each: Use<'_>| !is_graph || !self.known.ops.contains(&each.user().id());
            self.editor.replace_uses_where(old.id(), new.id(), may_change)?;
        }
        let stays_used = self.editor.op(op)?.results().iter().any(Value::is_used);
        self.doomed.extend((!stays_used).then_some(op));
        location.map_or(Ok(()), |location| self.editor.set_location(earlier, location))
    }
}

impl Known {
    fn has(&self, hash: u64) -> bool {
        self.latest.get(&hash).is_some_and(|&index| index >= self.first_visible)
    }

    fn find<'m>(&self, op: OpRef<'m>, hash: u64) -> Option<(OpRef<'m>, &Entry)> {
        std::iter::successors(self.latest.get(&hash).copied(), |&index| self.entries[index].previous)
            .take_while(|&index| index >= self.first_visible)
            .filter_map(|index| Some((op.module().op(self.entries[index].op).ok()?, &self.entries[index])))
            .find(|&(earlier, _)| are_equivalent(earlier, op))
    }

    fn push(&mut self, op: OpId, hash: u64, writes: usize) {
        let previous = self.latest.insert(hash, self.entries.len());
        self.entries.push(Entry { op, hash, previous, writes });
        self.ops.insert(op);
    }

    fn truncate(&mut self, count: usize) {
        for entry in self.entries.drain(count..).rev() {
            match entry.previous {
                Some(previous) => self.latest.insert(entry.hash, previous),
                None => self.latest.remove(&entry.hash),
            };
            self.ops.remove(&entry.op);
        }
    }
}

impl Effects {
    fn of(op: OpRef<'_>) -> Self {
        let mut worst = Self::None;
        if op.all_effects(|effect| worst.admit(effect)) { worst } else { Self::Writes }
    }

    /// Those of `op`, given those of the ops in it.
    fn around(op: OpRef<'_>, inner: Self) -> Self {
        let mut worst = if op.has(Traits::RECURSIVE_EFFECTS) { inner } else { Self::None };
        if op.all_own_effects(&mut |effect| worst.admit(effect)) { worst } else { Self::Writes }
    }

    /// Takes in `effect`, and says whether a worse one could follow.
    fn admit(&mut self, effect: Effect<'_>) -> bool {
        *self = (*self).max(match effect.kind {
            EffectKind::Read => Self::Reads,
            EffectKind::Allocate if effect.is_unseen() => Self::Allocates,
            EffectKind::Allocate | EffectKind::Free => Self::Frees,
            EffectKind::Write => Self::Writes,
        });
        *self != Self::Writes
    }
}

fn is_dead(op: OpRef<'_>, effects: Effects) -> bool {
    effects <= Effects::Allocates && !op.is_anchored() && !op.results().iter().any(Value::is_used)
}

fn is_mergeable(op: OpRef<'_>, effects: Effects) -> bool {
    (effects == Effects::None || (effects == Effects::Reads && !op.has(Traits::RECURSIVE_EFFECTS)))
        && !op.has(Traits::TERMINATOR)
        && op.regions().all(|region| region.blocks().nth(1).is_none())
}

/// The reachable blocks with their depths in the dominator tree, each just before those that it dominates.
fn in_dominator_order<'m>(region: RegionRef<'m>, dominance: &Dominance<'m>) -> Vec<(BlockId, usize)> {
    let mut children: HashMap<BlockRef<'m>, Vec<BlockRef<'m>>> = HashMap::new();
    for block in region.blocks() {
        if let Some(dominator) = dominance.immediate_dominator(block) {
            children.entry(dominator).or_default().push(block);
        }
    }
    let mut order = Vec::new();
    let mut pending: Vec<_> = region.entry_block().map(|entry| (entry, 0)).into_iter().collect();
    while let Some((block, depth)) = pending.pop() {
        order.push((block.id(), depth));
        pending.extend(children.remove(&block).into_iter().flatten().rev().map(|child| (child, depth + 1)));
    }
    order
}
