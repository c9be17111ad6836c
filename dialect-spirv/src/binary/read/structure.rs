//! Which selection or loop each block of a function is in.
//!
//! No branch may leave a region, so a selection that holds a `break` or a `continue` cannot be one. It is *flat*: its
//! blocks join the region around it, and marks on two branches keep its merge instruction.

use mlirs_core::base::with_room;
use mlirs_core::load::Importer;
use mlirs_core::{Diagnostic, Result};

use super::functions::{Function, Merge, MergeKind};
use super::input::Place;

/// Stands for the function itself, where a construct is expected.
pub(super) const FUNCTION: usize = 0;

/// A construct is known by the index of its header plus one.
pub(super) struct Structure {
    pub(super) constructs: Vec<Construct>,
    /// The constructs that control can reach, each before those inside it.
    pub(super) reached: Vec<usize>,
    pub(super) blocks: Vec<Role>,
}

#[derive(Clone, Default)]
pub(super) struct Construct {
    pub(super) parent: usize,
    pub(super) is_flat: bool,
    /// The block of a loop that goes back to its header.
    pub(super) latch: Option<usize>,
    /// Its own position in `reached`, and those of the constructs inside it.
    pub(super) span: std::ops::Range<usize>,
    depth: usize,
    /// The depth of the outermost construct that a branch inside it stays in.
    reach: usize,
    is_open: bool,
}

#[derive(Clone, Default)]
pub(super) struct Role {
    /// The construct that it is in, which for a header is the one around its own. A block without one never runs.
    pub(super) home: Option<usize>,
    /// The construct whose merge block it is.
    pub(super) closes: Option<usize>,
    /// How many edges lead to it, and the block of the last.
    pub(super) entries: (usize, usize),
}

struct Walk<'w, 'm> {
    function: &'w Function,
    importer: &'w mut Importer<'m>,
    structurizes: bool,
    found: Structure,
}

impl Structure {
    /// Unless it `structurizes`, it finds no construct.
    pub(super) fn of(function: &Function, structurizes: bool, importer: &mut Importer<'_>) -> Result<Self> {
        let count = function.blocks.len();
        let (constructs, blocks) = (vec![Construct::default(); count + 1], vec![Role::default(); count]);
        let mut walk =
            Walk { function, importer, structurizes, found: Self { constructs, reached: Vec::new(), blocks } };
        for (header, merge) in (0..count).filter_map(|header| Some((header, function.blocks[header].merge?))) {
            if structurizes
                && (walk.found.blocks[merge.block].closes.replace(header + 1).is_some() || merge.block == header)
            {
                return Err(walk.unstructured(merge.place, "names a merge block that has another role"));
            }
        }
        walk.found.blocks[0].home = Some(FUNCTION);
        walk.walk(FUNCTION, vec![0])?;
        walk.finish()
    }

    /// The construct that `block` is the header of.
    pub(super) fn opened_by(&self, block: usize) -> Option<usize> {
        Some(block + 1).filter(|&construct| !self.constructs[construct].span.is_empty())
    }

    /// Whether `inner` is `outer`, or inside it.
    pub(super) fn contains(&self, outer: usize, inner: usize) -> bool {
        self.constructs[outer].span.contains(&self.constructs[inner].span.start)
    }
}

impl Walk<'_, '_> {
    /// Goes through the blocks of `construct`, of which `pending` are known. Those around it are open meanwhile.
    fn walk(&mut self, construct: usize, mut pending: Vec<usize>) -> Result<()> {
        let start = self.found.reached.len();
        self.found.reached.push(construct);
        self.found.constructs[construct].is_open = true;
        if construct != FUNCTION {
            self.follow(construct, construct - 1, &mut pending)?;
        }
        while let Some(block) = pending.pop() {
            match self.function.blocks[block].merge {
                Some(merge) if self.structurizes => self.enter(construct, block, merge, &mut pending)?,
                Some(merge) => {
                    for named in [merge.block].into_iter().chain(continue_target(merge)) {
                        self.claim(named, construct, &mut pending);
                    }
                    self.follow(construct, block, &mut pending)?;
                }
                None => self.follow(construct, block, &mut pending)?,
            }
        }
        let done = &mut self.found.constructs[construct];
        (done.is_open, done.span) = (false, start..self.found.reached.len());
        done.is_flat |= done.reach < done.depth;
        Ok(())
    }

    fn enter(&mut self, parent: usize, header: usize, merge: Merge, pending: &mut Vec<usize>) -> Result<()> {
        let (inner, depth) = (header + 1, self.found.constructs[parent].depth + 1);
        self.importer.seek(merge.place.offset());
        // The module and the function are levels too.
        self.importer.check_size(depth + 2, 0)?;
        let mut inside = Vec::new();
        let is_nested = self.claim(merge.block, parent, pending) == parent
            && continue_target(merge)
                .is_none_or(|target| target == header || self.claim(target, inner, &mut inside) == inner);
        if !is_nested {
            return Err(self.unstructured(merge.place, "names a block of another construct"));
        }
        let construct = &mut self.found.constructs[inner];
        (construct.parent, construct.depth, construct.reach) = (parent, depth, depth);
        with_room(|| self.walk(inner, inside))?;
        self.found.constructs[parent].reach =
            self.found.constructs[parent].reach.min(self.found.constructs[inner].reach);
        Ok(())
    }

    /// Puts `block` into `construct` unless it has a home, and returns its home.
    fn claim(&mut self, block: usize, construct: usize, pending: &mut Vec<usize>) -> usize {
        *self.found.blocks[block].home.get_or_insert_with(|| {
            pending.push(block);
            construct
        })
    }

    fn follow(&mut self, construct: usize, from: usize, pending: &mut Vec<usize>) -> Result<()> {
        let block = &self.function.blocks[from];
        let place = block.terminator.as_ref().map_or(block.place, |terminator| terminator.place);
        for &target in &block.targets {
            let role = &mut self.found.blocks[target];
            role.entries = (role.entries.0 + 1, from);
            let is_loop = self.function.blocks[target].merge.and_then(continue_target).is_some();
            let stays_in = match role.closes {
                _ if is_loop && self.found.constructs[target + 1].is_open => {
                    if self.found.constructs[target + 1].latch.replace(from).is_some_and(|other| other != from) {
                        return Err(self.unstructured(place, "is a second way back to the header of its loop"));
                    }
                    target + 1
                }
                Some(closed) if self.found.constructs[closed].is_open => closed,
                closes => {
                    // The end of a region can be reached only from inside it.
                    closes.into_iter().for_each(|closed| self.found.constructs[closed].is_flat = true);
                    self.claim(target, construct, pending)
                }
            };
            if !self.found.constructs[stays_in].is_open {
                return Err(self.unstructured(place, "leads into the middle of a selection or a loop"));
            }
            self.found.constructs[construct].reach =
                self.found.constructs[construct].reach.min(self.found.constructs[stays_in].depth);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Structure> {
        for (index, block) in self.function.blocks.iter().enumerate() {
            self.found.blocks[index].closes =
                self.found.blocks[index].closes.and_then(|closed| self.found.opened_by(closed - 1));
            if self.found.blocks[index].home.is_none() && !block.steps.is_empty() {
                self.importer.seek(block.place.offset());
                self.importer.warn(block.place.error("starts a block that nothing leads to, so it is left out"));
            }
            let construct = &self.found.constructs[index + 1];
            match block.merge.filter(|&merge| continue_target(merge).is_some() && !construct.span.is_empty()) {
                Some(merge) if construct.is_flat => {
                    return Err(
                        self.unstructured(merge.place, "starts a loop that is not left through its merge block")
                    );
                }
                Some(merge) if construct.latch.is_none() => {
                    return Err(self.unstructured(merge.place, "starts a loop that never goes back"));
                }
                _ => {}
            }
        }
        Ok(self.found)
    }

    fn unstructured(&mut self, place: Place, fault: &str) -> Diagnostic {
        place
            .blame(self.importer, fault)
            .with_note("--spirv-structurize-control-flow=false reads a function as plain blocks")
    }
}

pub(super) fn continue_target(merge: Merge) -> Option<usize> {
    match merge.kind {
        MergeKind::Loop { continue_target, .. } => Some(continue_target),
        MergeKind::Selection(_) => None,
    }
}
