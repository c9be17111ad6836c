//! Fusing nests that touch the same memory.
//!
//! The earlier nest, the producer, moves into a loop of the later one, the consumer, whose counters then give some of
//! its own. Every turn of both still runs exactly once: nothing is computed again, and no buffer is made.

mod alignment;
mod legality;
mod merge;
mod plan;

use hashbrown::HashSet;
use mlirs_core::base::with_room;
use mlirs_core::interfaces::EffectKind;
use mlirs_core::{BlockId, Diagnostic, Editor, InsertionPoint, Module, OpId, OpRef, Operation, Region, Result, Value};

use super::loops::{move_ops, perfect_loops, regular_loop};
use super::refusal::{Attempt, Refusal, require};
use crate::AffineForOp;
use crate::analysis::conflict::Rivals;
use crate::analysis::memory::{Aliases, Footprint, Memory};
use crate::analysis::order::Obstacle;

/// How many ops before a consumer a producer is looked for, and how many producers are tried.
const FARTHEST: usize = 512;
const MOST_CANDIDATES: usize = 16;
/// A nest of more ops takes in no more, since each fusion looks at all of both.
const LARGEST_NEST: usize = 2048;

const BLOCKED: &str = "other ops must stay between them";

/// Which nests [`fuse_all`] tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FusionMode {
    /// Both kinds.
    #[default]
    Greedy,
    /// Those of which the first writes what the second touches.
    Producer,
    /// Those that read the same memory.
    Sibling,
}

/// How far fusion goes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FusionOptions {
    /// Which nests are tried.
    pub mode: FusionMode,
    /// Nests of different shapes need an `affine.if`. This is the share of their work that may be added by testing it in
    /// vain; 0.3 by default.
    pub compute_tolerance: f64,
    /// Whether to save as many loops as possible, whatever the tests cost.
    pub is_maximal: bool,
}

impl Default for FusionOptions {
    fn default() -> Self {
        Self { mode: FusionMode::default(), compute_tolerance: 0.3, is_maximal: false }
    }
}

/// Moves the nest `producer` into `consumer`, a later nest of the same block.
pub fn fuse(editor: &mut Editor<'_>, producer: OpId, consumer: OpId, options: &FusionOptions) -> Attempt {
    let (first, last) = (editor.op(producer)?, editor.op(consumer)?);
    require(first.is_before(last), "the producer is not before the consumer in its block")?;
    let mut fuser = Fuser { options, aliases: Aliases::default(), refusals: None };
    let ops = std::iter::successors(Some(first), |&op| op.next_op().filter(|_| op != last));
    let items: Vec<_> = ops.map(|op| fuser.item(op)).collect();
    fuser.fuse(editor, &items, Round::Producers).map(drop)
}

/// Fuses nests in every block within `root`, outer ones first.
pub fn fuse_all(editor: &mut Editor<'_>, root: OpId, options: &FusionOptions) -> Result<()> {
    fuse_reporting(editor, root, options, None)
}

pub(crate) fn fuse_reporting(
    editor: &mut Editor<'_>,
    root: OpId,
    options: &FusionOptions,
    refusals: Option<&mut Vec<Diagnostic>>,
) -> Result<()> {
    Fuser { options, aliases: Aliases::default(), refusals }.within(editor, root)
}

/// One sweep over a block.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    /// Only fusions that share all of the consumer's perfect nest. They come first because they spoil no other.
    WholeProducers,
    Producers,
    Siblings,
}

/// An op of a block.
struct Item {
    op: OpId,
    is_nest: bool,
    footprint: Footprint,
}

struct Fuser<'a> {
    options: &'a FusionOptions,
    aliases: Aliases,
    refusals: Option<&'a mut Vec<Diagnostic>>,
}

impl Fuser<'_> {
    fn within(&mut self, editor: &mut Editor<'_>, owner: OpId) -> Result<()> {
        let blocks: Vec<_> = editor.op(owner)?.regions().flat_map(Region::blocks).map(|block| block.id()).collect();
        for block in blocks {
            if editor.block(block)?.ops().filter(|op| op.is::<AffineForOp>()).nth(1).is_some() {
                self.block(editor, block)?;
            }
            let owners = editor.block(block)?.ops().filter(|op| !op.regions().is_empty());
            let owners: Vec<_> = owners.map(OpRef::id).collect();
            owners.into_iter().try_for_each(|owner| with_room(|| self.within(editor, owner)))?;
        }
        Ok(())
    }

    fn block(&mut self, editor: &mut Editor<'_>, block: BlockId) -> Result<()> {
        let rounds: &[Round] = match self.options.mode {
            FusionMode::Greedy => &[Round::WholeProducers, Round::Producers, Round::Siblings],
            FusionMode::Producer => &[Round::WholeProducers, Round::Producers],
            FusionMode::Sibling => &[Round::Siblings],
        };
        let mut items: Vec<_> = editor.block(block)?.ops().map(|op| self.item(op)).collect();
        for &round in rounds {
            for item in std::mem::take(&mut items) {
                let mut consumer = item.is_nest.then_some(items.len());
                items.push(item);
                while let Some(position) = consumer {
                    consumer = self.take_in_one(editor, &mut items, position, round)?;
                }
            }
        }
        Ok(())
    }

    fn item(&mut self, op: OpRef<'_>) -> Item {
        Item { op: op.id(), is_nest: op.is::<AffineForOp>(), footprint: Footprint::new(&self.aliases.touches(op)) }
    }

    /// Fuses the nearest nest that it can into the one at `consumer`, and says where that is then.
    fn take_in_one(
        &mut self,
        editor: &mut Editor<'_>,
        items: &mut Vec<Item>,
        consumer: usize,
        round: Round,
    ) -> Result<Option<usize>> {
        let earlier = (consumer.saturating_sub(FARTHEST)..consumer).rev();
        let related = earlier.filter(|&at| items[at].is_nest && are_related(&items[at], &items[consumer], round));
        for producer in related.take(MOST_CANDIDATES).collect::<Vec<_>>() {
            match self.fuse(editor, &items[producer..=consumer], round) {
                Ok(offset) => {
                    let mut fused = items.remove(consumer);
                    fused.footprint.absorb(items.remove(producer).footprint);
                    items.insert(producer + offset - 1, fused);
                    return Ok(Some(producer + offset - 1));
                }
                Err(Refusal::Failed(error)) => return Err(error),
                Err(refusal) => {
                    if let Some(remarks) = self.refusals.as_mut().filter(|_| round != Round::WholeProducers) {
                        remarks.push(refusal.remark(editor.op(items[producer].op)?, "fused with a later nest"));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Fuses the first of `items` into the last, and returns the position of the item that they are then before.
    fn fuse(&mut self, editor: &mut Editor<'_>, items: &[Item], round: Round) -> Attempt<usize> {
        let producer = regular_loop(editor, items[0].op)?;
        let consumer = regular_loop(editor, items[items.len() - 1].op)?;
        require(producer.results().is_empty(), "the producer carries values")?;
        require(producer.walk().chain(consumer.walk()).nth(LARGEST_NEST).is_none(), "the nests are too large")?;
        let (place, needed) = meeting_place(editor, items, &mut self.aliases)?;
        let touches = [producer, consumer].map(|nest| self.aliases.touches(nest));
        let mut plans = alignment::plans(producer, consumer, &touches);
        if round == Round::WholeProducers {
            plans.retain(|plan| plan.chain.len() >= perfect_loops(consumer).count() && !plan.is_guarded());
        }
        if !self.options.is_maximal {
            plans.retain(|plan| !plan.is_guarded() || plan.waste() <= self.options.compute_tolerance);
            plans.sort_by_key(plan::Plan::is_guarded);
        }
        let mut refusal = None;
        for plan in plans {
            match legality::check(&plan, &touches) {
                Ok(()) => {
                    let merger = merge::Merger::new(plan);
                    return editor.transaction(|editor| {
                        move_ops(editor, &needed, InsertionPoint::Before(items[place].op))?;
                        merger.run(editor, items[place].op).map(|()| place)
                    });
                }
                Err(reason) => refusal = refusal.or(Some(reason.into())),
            }
        }
        Err(refusal.unwrap_or(Refusal::Unsuited("their loops do not match")))
    }
}

/// The producer sinks as far as it can, and the consumer rises to meet it. Gives the position of the item that they
/// meet before, and the constants and allocations that must rise too.
fn meeting_place(module: &Module, items: &[Item], aliases: &mut Aliases) -> Attempt<(usize, Vec<OpId>)> {
    let last = items.len() - 1;
    let (producer, consumer) = (&items[0], &items[last]);
    let Some(place) = (1..last).find(|&at| items[at].footprint.conflicts_with(&producer.footprint)) else {
        return Ok((last, Vec::new()));
    };
    let (next, nest) = (module.op(items[place].op)?, module.op(consumer.op)?);
    if let Some(item) = items[place..last].iter().find(|item| item.footprint.conflicts_with(&consumer.footprint)) {
        let obstacle = Obstacle::among(&aliases.touches(module.op(item.op)?), &Rivals::new(&aliases.touches(nest)));
        return Err(obstacle.map_or(Refusal::Unsuited(BLOCKED), Refusal::from));
    }
    let makers = nest.walk().flat_map(Operation::operands).filter_map(Value::defining_op);
    let (mut needed, mut seen) = (Vec::new(), HashSet::new());
    for maker in makers.filter(|&maker| (maker == next || next.is_before(maker)) && seen.insert(maker.id())) {
        let only_allocates = maker.all_effects(|effect| effect.kind == EffectKind::Allocate);
        require(only_allocates && maker.operands().is_empty() && maker.regions().is_empty(), BLOCKED)?;
        needed.push(maker.id());
    }
    Ok((place, needed))
}

fn are_related(earlier: &Item, later: &Item, round: Round) -> bool {
    earlier.footprint.memories().filter(|(memory, _)| *memory != Memory::Unknown).any(|(memory, first)| {
        let second = later.footprint.of(memory);
        match round {
            Round::Siblings => first.reads > 0 && second.reads > 0,
            _ => first.writes > 0 && second.reads + second.writes > 0,
        }
    })
}
