//! Which blocks of a region dominate which.

use hashbrown::HashMap;

use crate::ir::{BlockRef, Region, RegionRef};

/// The dominator tree of one region. Queries take constant time.
pub struct Dominance<'m> {
    /// The depth-first number of each reachable block.
    numbers: HashMap<BlockRef<'m>, usize>,
    blocks: Vec<BlockRef<'m>>,
    dominators: Vec<usize>,
    /// Where each block's subtree starts in a preorder of the dominator tree, and its size.
    subtrees: Vec<(usize, usize)>,
}

impl<'m> Dominance<'m> {
    /// Works out the tree for `region`.
    pub fn new(region: RegionRef<'m>) -> Self {
        let (mut numbers, mut blocks, mut parents) = (HashMap::new(), Vec::new(), Vec::new());
        let mut predecessors: Vec<Vec<usize>> = Vec::new();
        let mut pending: Vec<_> = region.entry_block().map(|entry| (entry, 0)).into_iter().collect();
        while let Some((block, from)) = pending.pop() {
            let number = *numbers.entry(block).or_insert(blocks.len());
            if number == blocks.len() {
                blocks.push(block);
                parents.push(from);
                predecessors.push(Vec::new());
                let successors = block.successors().rev().filter(|to| to.parent_region() == Some(region));
                pending.extend(successors.map(|to| (to, number)));
            }
            predecessors[number].push(from);
        }
        let dominators = immediate_dominators(&parents, &predecessors);
        let subtrees = subtrees(&dominators);
        Self { numbers, blocks, dominators, subtrees }
    }

    /// Whether control can get from the entry block to `block`.
    pub fn is_reachable(&self, block: BlockRef<'m>) -> bool {
        self.numbers.contains_key(&block)
    }

    /// Whether every path from the entry block to `later` goes through `earlier`. A block dominates itself, and
    /// every block dominates one that is not reachable.
    pub fn dominates(&self, earlier: BlockRef<'m>, later: BlockRef<'m>) -> bool {
        let Some(&later) = self.numbers.get(&later) else { return true };
        self.numbers.get(&earlier).is_some_and(|&earlier| {
            let (start, size) = self.subtrees[earlier];
            (start..start + size).contains(&self.subtrees[later].0)
        })
    }

    /// The nearest other block that dominates `block`.
    pub fn immediate_dominator(&self, block: BlockRef<'m>) -> Option<BlockRef<'m>> {
        self.numbers.get(&block).filter(|&&number| number != 0).map(|&number| self.blocks[self.dominators[number]])
    }
}

/// Lengauer and Tarjan's algorithm with path compression, on blocks that are numbered depth first.
fn immediate_dominators(parents: &[usize], predecessors: &[Vec<usize>]) -> Vec<usize> {
    let count = parents.len();
    let mut semi: Vec<usize> = (0..count).collect();
    let mut forest = Forest { ancestors: parents.to_vec(), labels: semi.clone(), path: Vec::new() };
    let mut dominators = vec![0; count];
    let mut waiting = vec![Vec::new(); count];
    for block in (1..count).rev() {
        for &from in &predecessors[block] {
            semi[block] = semi[block].min(semi[forest.lowest(from, block + 1, &semi)]);
        }
        waiting[semi[block]].push(block);
        for waiter in std::mem::take(&mut waiting[parents[block]]) {
            let lowest = forest.lowest(waiter, block, &semi);
            dominators[waiter] = if semi[lowest] < semi[waiter] { lowest } else { parents[block] };
        }
    }
    for block in 1..count {
        if dominators[block] != semi[block] {
            dominators[block] = dominators[dominators[block]];
        }
    }
    dominators
}

struct Forest {
    ancestors: Vec<usize>,
    labels: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The block of least semidominator on the way up from `block`, among those numbered from `linked` on.
    fn lowest(&mut self, block: usize, linked: usize, semi: &[usize]) -> usize {
        let mut top = block;
        while top >= linked && self.ancestors[top] >= linked {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            if semi[self.labels[top]] < semi[self.labels[below]] {
                self.labels[below] = self.labels[top];
            }
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.labels[block]
    }
}

/// A dominator is numbered before what it dominates, so two sweeps lay out the tree.
fn subtrees(dominators: &[usize]) -> Vec<(usize, usize)> {
    let mut subtrees = vec![(0, 1); dominators.len()];
    for block in (1..dominators.len()).rev() {
        subtrees[dominators[block]].1 += subtrees[block].1;
    }
    let mut next_free = vec![1; dominators.len()];
    for block in 1..dominators.len() {
        subtrees[block].0 = next_free[dominators[block]];
        next_free[dominators[block]] += subtrees[block].1;
        next_free[block] = subtrees[block].0 + 1;
    }
    subtrees
}
