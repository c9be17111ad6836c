//! The blocks that a function will have in the dialect: their regions, their order, and the values that leave a region.
//!
//! A block of the binary becomes one or more *nodes*, each of which branches to the next. The op of a construct stands
//! at the start of the first node of its merge block, and branches to its header go there instead.

use std::collections::VecDeque;

use hashbrown::HashMap;
use mlirs_core::Result;
use mlirs_core::load::Importer;

use super::functions::Function;
use super::structure::{FUNCTION, Structure, continue_target};

/// About how much text it takes to pass one value on.
const PASSED_BYTES: u64 = 8;

pub(super) struct Plan<'f> {
    pub(super) function: &'f Function,
    pub(super) structure: Structure,
    pub(super) nodes: Vec<Node>,
    /// For each block of the binary.
    pub(super) parts: Vec<Parts>,
    /// For each construct, of which the flat ones have nothing.
    pub(super) regions: Vec<Contents>,
    /// For each construct: itself, or if it is flat, the nearest one around it that is not.
    owners: Vec<usize>,
}

pub(super) struct Node {
    pub(super) block: usize,
    pub(super) kind: Kind,
    pub(super) region: usize,
    /// The construct whose op it starts with.
    pub(super) holds: Option<usize>,
    /// The construct, not a flat one, whose header it is.
    pub(super) heads: Option<usize>,
    /// Its place in an order in which a node follows those that dominate it.
    pub(super) rank: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Passes the values for the phis on. Its branch may be marked.
    Landing {
        closes: Option<usize>,
        is_continue_target: bool,
    },
    /// The phis and the instructions; also the terminator, unless a node follows for that.
    Body,
    Terminator,
}

/// The nodes of one block.
#[derive(Clone, Copy, Default)]
pub(super) struct Parts {
    pub(super) first: usize,
    pub(super) body: usize,
    pub(super) last: usize,
}

#[derive(Clone, Default)]
pub(super) struct Contents {
    /// In the order of the text.
    pub(super) nodes: Vec<usize>,
    /// The ids of the values that are defined inside and used outside.
    pub(super) leaving: Vec<u32>,
}

const UNRANKED: usize = usize::MAX;

impl<'f> Plan<'f> {
    pub(super) fn new(function: &'f Function, structure: Structure, importer: &mut Importer<'_>) -> Result<Self> {
        let count = structure.constructs.len();
        let mut owners = vec![FUNCTION; count];
        for &index in &structure.reached {
            let construct = &structure.constructs[index];
            owners[index] = if construct.is_flat { owners[construct.parent] } else { index };
        }
        let (parts, regions) = (vec![Parts::default(); function.blocks.len()], vec![Contents::default(); count]);
        let mut plan = Self { function, structure, nodes: Vec::new(), parts, regions, owners };
        for (index, block) in function.blocks.iter().enumerate() {
            let Some(home) = plan.structure.blocks[index].home else { continue };
            importer.seek(block.place.offset());
            let passed: usize = block.targets.iter().map(|&target| function.blocks[target].phis.len()).sum();
            importer.count_copy(PASSED_BYTES * passed as u64)?;
            plan.add_nodes(index, home);
        }
        plan.rank_nodes();
        plan.fill_regions();
        plan.find_leaving_values(importer)?;
        Ok(plan)
    }

    /// The nodes that `node` branches to.
    pub(super) fn targets(&self, node: usize) -> impl Iterator<Item = usize> {
        let from = self.nodes[node].block;
        let is_last = node == self.parts[from].last;
        let own = self.function.blocks[from].targets.iter().filter(move |_| is_last).map(move |&target| {
            let goes_back = self.structure.constructs[target + 1].latch == Some(from);
            if goes_back { self.parts[target].body } else { self.parts[target].first }
        });
        own.chain((!is_last).then_some(node + 1))
    }

    /// The node that holds the op of `construct`.
    pub(super) fn holder(&self, construct: usize) -> usize {
        self.function.blocks[construct - 1].merge.map_or(0, |merge| self.parts[merge.block].first)
    }

    /// The ids that the terminator of `from` passes to the phis of `target`.
    pub(super) fn passed(&self, from: usize, target: usize) -> impl Iterator<Item = Option<u32>> {
        self.function.blocks[target].phis.iter().map(move |&(phi, _)| self.function.incoming.get(&(phi, from)).copied())
    }

    fn add_nodes(&mut self, block: usize, home: usize) {
        let (outside, first) = (self.owners[home], self.nodes.len());
        let is_flat = |construct: &usize| self.structure.constructs[*construct].is_flat;
        let (opens, closes) = (self.structure.opened_by(block), self.structure.blocks[block].closes);
        let (heads, holds, closes) =
            (opens.filter(|each| !is_flat(each)), closes.filter(|each| !is_flat(each)), closes.filter(is_flat));
        let (is_loop, is_continue_target) = (self.is_loop(block + 1), self.needs_continue_mark(block, home));

        let mut nodes = Vec::new();
        if holds.is_some() && (is_loop || is_continue_target) {
            nodes.push((Kind::Landing { closes: None, is_continue_target: false }, None));
        }
        if closes.is_some() || is_continue_target {
            nodes.push((Kind::Landing { closes, is_continue_target }, None));
        }
        let body = first + nodes.len();
        if heads.is_none() || is_loop || block == 0 || !self.is_bare(block) {
            nodes.push((Kind::Body, heads.filter(|_| is_loop)));
        }
        // The dialect wants a loop's header and the block that goes back to it to be two.
        if opens.is_some_and(|construct| !is_loop || self.structure.constructs[construct].latch == Some(block)) {
            nodes.push((Kind::Terminator, heads.filter(|_| !is_loop)));
        }
        let mut region = outside;
        for (kind, heads) in nodes {
            region = heads.unwrap_or(region);
            let holds = holds.filter(|_| self.nodes.len() == first);
            self.nodes.push(Node { block, kind, region, holds, heads, rank: UNRANKED });
        }
        self.parts[block] = Parts { first, body, last: self.nodes.len() - 1 };
    }

    fn is_loop(&self, construct: usize) -> bool {
        self.structure.constructs[construct].latch.is_some()
    }

    /// Whether the header of a selection would hold nothing but its terminator, in which case MLIR does not split it.
    fn is_bare(&self, index: usize) -> bool {
        let block = &self.function.blocks[index];
        block.steps.is_empty()
            && block.phis.is_empty()
            && self.structure.blocks[index].closes.is_none()
            && self.used_by_terminator(index).all(|id| self.function.locals.contains_key(&id))
    }

    /// The dialect takes the block that goes back for the continue target. That is as good as the real one if that
    /// has a single way in, which does not depend on its being the continue target.
    fn needs_continue_mark(&self, block: usize, home: usize) -> bool {
        let is_target =
            home != FUNCTION && self.function.blocks[home - 1].merge.and_then(continue_target) == Some(block);
        let role = &self.structure.blocks[block];
        let (count, from) = role.entries;
        let is_plain = count == 1 && (from + 1 == home || self.function.blocks[from].targets.len() == 1);
        is_target && (role.closes.is_some() || (!is_plain && self.structure.constructs[home].latch != Some(block)))
    }

    fn used_by_terminator(&self, index: usize) -> impl Iterator<Item = u32> {
        let block = &self.function.blocks[index];
        let passed = block.targets.iter().flat_map(move |&target| self.passed(index, target)).flatten();
        block.terminator.iter().flat_map(|terminator| terminator.operands.iter().copied()).chain(passed)
    }

    /// Breadth first, which is the order in which MLIR lays out a region. It has by then put the outermost loops
    /// and bare selections into their ops, so each of those counts as one block.
    fn rank_nodes(&mut self) {
        // For each construct: whether it is such a one, and whether it is or is inside one.
        let mut is_whole = vec![(false, false); self.regions.len()];
        for &construct in self.structure.reached.iter().skip(1) {
            let is_inside = is_whole[self.structure.constructs[construct].parent].1;
            let is_early =
                self.owners[construct] == construct && (self.is_loop(construct) || self.is_bare(construct - 1));
            is_whole[construct] = (is_early && !is_inside, is_early || is_inside);
        }
        // What no branch reaches comes last, in the order of the file.
        let mut starts: Vec<usize> = (0..self.nodes.len()).rev().collect();
        starts.sort_by_key(|&node| std::cmp::Reverse(self.function.blocks[self.nodes[node].block].place.position));
        let (mut ranks, mut next, mut queue) = (vec![UNRANKED; self.nodes.len()], 0, VecDeque::new());
        while let Some(node) = queue.pop_front().or_else(|| starts.pop()) {
            if ranks[node] != UNRANKED {
                continue;
            }
            (ranks[node], next) = (next, next + 1);
            for target in self.targets(node) {
                match self.nodes[target].heads.filter(|&construct| is_whole[construct].0 && ranks[target] == UNRANKED) {
                    Some(construct) => {
                        starts.push(target);
                        queue.push_back(self.holder(construct));
                    }
                    None => queue.push_back(target),
                }
            }
        }
        self.nodes.iter_mut().zip(ranks).for_each(|(node, rank)| node.rank = rank);
    }

    /// The blocks of the function itself stay in the order of their first mention.
    fn fill_regions(&mut self) {
        for (index, node) in self.nodes.iter().enumerate() {
            self.regions[node.region].nodes.push(index);
        }
        for (contents, construct) in self.regions.iter_mut().zip(&self.structure.constructs).skip(1) {
            let latch = construct.latch.map(|latch| self.parts[latch].last);
            contents
                .nodes
                .sort_by_key(|&node| (self.nodes[node].heads.is_none(), Some(node) == latch, self.nodes[node].rank));
        }
    }

    fn find_leaving_values(&mut self, importer: &mut Importer<'_>) -> Result<()> {
        let (function, mut leaving) = (self.function, Vec::new());
        let body_of = |block: usize| self.structure.blocks[block].home.map(|_| &self.nodes[self.parts[block].body]);
        // The outermost region that each value has been passed into.
        let mut lifted = HashMap::new();
        for (index, block) in function.blocks.iter().enumerate() {
            let Some(body) = body_of(index) else { continue };
            importer.seek(block.place.offset());
            let operands = block.steps.iter().flat_map(|(step, _)| &step.operands).map(|&id| (id, body.region));
            let last_region = self.nodes[self.parts[index].last].region;
            for (id, user) in operands.chain(self.used_by_terminator(index).map(|id| (id, last_region))) {
                let Some((local, origin)) =
                    function.locals.get(&id).and_then(|local| Some((local, body_of(local.block)?)))
                else {
                    continue;
                };
                if self.structure.contains(origin.region, user) {
                    continue;
                }
                let region = lifted.entry(id).or_insert(origin.region);
                while !self.structure.contains(*region, user) {
                    importer.count_copy(PASSED_BYTES)?;
                    leaving.push((origin.rank, local.order, *region, id));
                    *region = self.owners[self.structure.constructs[*region].parent];
                }
            }
        }
        leaving.sort_unstable();
        leaving.into_iter().for_each(|(.., region, id)| self.regions[region].leaving.push(id));
        Ok(())
    }
}
