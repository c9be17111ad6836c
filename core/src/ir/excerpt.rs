//! Copies of a few isolated ops, which one thread can edit while other threads edit others.
//!
//! An excerpt is a module of its own. When it is put back, all that it did not erase has the ids that it had before.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use cranelift_entity::EntityRef;
use hashbrown::HashMap;

use super::changes::Changes;
use super::homes::Homes;
use super::index::{BlockIndex, List, OpIndex, Span, ValueIndex};
use super::storage::{OpData, Origin, RegionData, Storage, ValueData};
use super::surroundings::Surroundings;
use crate::base::stack::with_room;
use crate::definition::Traits;
use crate::ir::{BlockRef, Module, OpId, OpRef, Operation, Region};

/// Each excerpt has stand-ins for all the ops around its roots, so there must be few.
const MOST_ANCESTORS: usize = 64;

pub(crate) struct Excerpt {
    pub(crate) module: Module,
    homes: Homes,
    roots: Vec<OpIndex>,
    /// How many of the first ops only stand in for those around the roots. Each has one region and one block.
    stand_ins: usize,
}

/// What was done with an excerpt.
#[derive(Clone, Copy, Default)]
pub(crate) struct Conduct {
    pub(crate) has_edited: bool,
    /// It has set an attribute or the location of a root, which others can see.
    pub(crate) has_modified_root: bool,
    /// It has looked up a symbol outside its roots.
    pub(crate) has_looked_up: bool,
}

/// Where the values and blocks of a module are in its excerpts. No two share an entry, so all threads fill one table.
pub(crate) struct Copies {
    values: Vec<AtomicU32>,
    blocks: Vec<AtomicU32>,
}

impl Copies {
    /// For the ops that are in `module` now.
    pub(crate) fn new(module: &Module) -> Self {
        let zeros = |count| std::iter::repeat_with(AtomicU32::default).take(count).collect();
        Self { values: zeros(module.storage.values.len()), blocks: zeros(module.storage.blocks.len()) }
    }
}

impl Excerpt {
    /// Copies `roots`, unless one of them is tied to what is around it.
    pub(crate) fn new(whole: &Arc<Module>, roots: &[OpId], copies: &Copies, expected_ops: usize) -> Option<Self> {
        let mut copier = Copier { whole, copies, to: Storage::default(), homes: Homes::default() };
        copier.to.expect_ops(expected_ops);
        let mut known = HashMap::new();
        let mut places = Vec::with_capacity(roots.len());
        for &root in roots {
            let root = whole.op(root).ok().filter(|&root| root.stands_alone())?;
            places.push((root, copier.stand_in(root.parent_block()?, &mut known, MOST_ANCESTORS)?));
        }
        let stand_ins = copier.to.ops.len();
        let roots: Vec<_> = places.into_iter().map(|(root, block)| copier.root(root, block)).collect();
        copier.point_at_copies()?;

        let Copier { to: storage, homes, .. } = copier;
        let originals = (0..stand_ins).map(OpIndex::new).chain(roots.iter().copied());
        let originals = originals.filter_map(|op| Some((op, homes.ops.get(op)?))).collect();
        let mut module = Module::without_root(&whole.context);
        (module.storage, module.root) = (storage, OpIndex::new(0).into());
        (module.lines, module.ranges) = (whole.lines.clone(), whole.ranges.clone());
        module.surroundings = Some(Box::new(Surroundings::new(whole.clone(), originals, stand_ins)));
        module.changes = Some(Changes::default());
        Some(Self { module, homes, roots, stand_ins })
    }

    /// The copies of the ops that it was made of.
    pub(crate) fn roots(&self) -> Vec<OpId> {
        self.roots.iter().map(|&root| self.module.op_at(root).id()).collect()
    }

    /// Lets go of the whole. `None` if the excerpt did not hold all that was asked of it, so its edits are void.
    pub(crate) fn finish(&mut self) -> Option<Conduct> {
        let surroundings = self.module.surroundings.take().filter(|it| !it.was_overstepped())?;
        let changes = self.module.changes.as_ref()?;
        changes.all().all(|op| op.index() >= self.stand_ins).then(|| Conduct {
            has_edited: changes.all().next().is_some(),
            has_modified_root: self.roots.iter().any(|&root| changes.modified.contains(root)),
            has_looked_up: surroundings.was_consulted(),
        })
    }

    /// Makes its edits in `whole`. After that it is only good for dropping.
    pub(crate) fn put_back(&mut self, whole: &mut Module) {
        whole.expect_changes();
        whole.uses.take();
        self.homes.house_all(&self.module, &mut whole.storage);
        let (from, homes) = (&mut self.module.storage, &mut self.homes);
        let changes = self.module.changes.take().unwrap_or_default();
        let modified_roots = self.roots.iter().filter(|&&root| changes.modified.contains(root));
        for root in modified_roots.filter_map(|&root| homes.ops.get(root)) {
            let table = whole.op_at(root).parent_region().map(|region| region.index);
            table.into_iter().for_each(|region| whole.forget_symbols_in(region));
        }
        let mut roots = self.roots.iter().peekable();
        for op in from.ops.keys().skip(self.stand_ins) {
            // A root keeps its neighbours, which the excerpt lacks.
            let home = roots.next_if_eq(&&op).and_then(|_| homes.ops.get(op));
            let place = home.map(|home| (home, whole.storage.ops[home].clone()));
            homes.move_op(op, from, &mut whole.storage);
            if let Some((home, OpData { previous, next, order, .. })) = place {
                let data = &mut whole.storage.ops[home];
                (data.previous, data.next, data.order) = (previous, next, order);
            }
        }
        from.blocks.keys().skip(self.stand_ins).for_each(|block| homes.move_block(block, from, &mut whole.storage));
        let regions = from.regions.keys().skip(self.stand_ins);
        regions.filter_map(|region| homes.regions.get(region)).for_each(|region| whole.forget_symbols_in(region));
        if let Some(all) = &mut whole.changes {
            changes.modified.iter().filter_map(|op| homes.ops.get(op)).for_each(|op| _ = all.modified.insert(op));
            changes.holders.iter().filter_map(|op| homes.ops.get(op)).for_each(|op| _ = all.holders.insert(op));
        }
    }
}

impl OpRef<'_> {
    /// Whether no value or branch ties it to another op, in or out.
    pub(crate) fn stands_alone(self) -> bool {
        let data = self.data();
        let is_closed = data.regions.len == 0 || self.has(Traits::ISOLATED_FROM_ABOVE);
        is_closed && data.operands.len == 0 && data.results.len == 0 && data.successors.len == 0
    }
}

struct Copier<'a> {
    whole: &'a Module,
    copies: &'a Copies,
    to: Storage,
    homes: Homes,
}

impl Copier<'_> {
    /// An empty block in the place of `block`, in a copy of the op around it.
    fn stand_in(
        &mut self,
        block: BlockRef<'_>,
        known: &mut HashMap<BlockIndex, BlockIndex>,
        levels: usize,
    ) -> Option<BlockIndex> {
        if let Some(&copy) = known.get(&block.index) {
            return Some(copy);
        }
        let owner = block.parent_op().filter(|owner| owner.stands_alone() && owner.regions().len() == 1)?;
        owner.region_at(0).single_block().filter(|block| block.arguments().is_empty())?;
        let outer = match owner.parent_block() {
            Some(outer) => Some(self.stand_in(outer, known, levels.checked_sub(1)?)?),
            None => None,
        };
        let op = self.op_without_blocks(owner);
        self.to.ops[op].block = outer.into();
        let copy = self.to.create_block();
        self.to.link_block_into_region(self.to.ops[op].regions.start, copy, None);
        self.homes.blocks.set(copy, block.index);
        known.insert(block.index, copy);
        Some(copy)
    }

    fn root(&mut self, root: OpRef<'_>, block: BlockIndex) -> OpIndex {
        let copy = self.op(root);
        (self.to.ops[copy].block, self.to.ops[copy].order) = (block.into(), root.data().order);
        copy
    }

    #[inline]
    fn op(&mut self, op: OpRef<'_>) -> OpIndex {
        let copy = self.op_without_blocks(op);
        if op.data().regions.len > 0 {
            with_room(|| self.blocks(op, copy));
        }
        copy
    }

    fn blocks(&mut self, op: OpRef<'_>, op_copy: OpIndex) {
        for (region, region_copy) in op.regions().zip(self.to.ops[op_copy].regions.indices()) {
            for block in region.blocks() {
                let copy = self.to.create_block();
                self.to.link_block_into_region(region_copy, copy, None);
                self.homes.blocks.set(copy, block.index);
                self.copies.blocks[block.index.index()].store(copy.as_u32(), Ordering::Relaxed);
                for argument in block.arguments() {
                    let origin = self.origin(argument.origin());
                    let argument_copy = self.to.add_argument(copy, argument.ty(), origin);
                    self.note_value(argument.index, argument_copy);
                }
                for inner in block.ops() {
                    let inner = self.op(inner);
                    self.to.link_op(copy, inner, None);
                }
            }
        }
    }

    /// Its operands and successors are still those of the whole.
    fn op_without_blocks(&mut self, op: OpRef<'_>) -> OpIndex {
        let (from, data, copy) = (&self.whole.storage, op.data(), self.to.ops.next_key());
        let origin = self.origin(data.origin);
        let to = &mut self.to;
        let results = Span::add(&mut to.values, op.results().types().map(|ty| ValueData::result(ty, copy)));
        let regions =
            Span::add(&mut to.regions, op.regions().map(|_| RegionData { blocks: List::default(), op: copy }));
        let properties = data.properties.map(|all| {
            let copy = to.properties.push(from.properties[all].clone());
            self.homes.properties.set(copy, all);
            copy
        });
        to.ops.push(OpData {
            operands: Span::push(&mut to.operands, from.operands[data.operands.range()].iter().copied()),
            results,
            attributes: Span::push(&mut to.attributes, op.attributes().into_iter().cloned()),
            regions,
            successors: Span::push(&mut to.successors, op.successor_indices().iter().copied()),
            properties: properties.into(),
            ..OpData::new(data.definition, origin)
        });
        self.homes.ops.set(copy, op.index);
        data.results.indices().zip(results.indices()).for_each(|(value, copy)| self.note_value(value, copy));
        regions.indices().zip(data.regions.indices()).for_each(|(copy, region)| self.homes.regions.set(copy, region));
        copy
    }

    #[inline]
    fn note_value(&mut self, value: ValueIndex, copy: ValueIndex) {
        self.homes.values.set(copy, value);
        self.copies.values[value.index()].store(copy.as_u32(), Ordering::Relaxed);
    }

    #[inline]
    fn origin(&mut self, origin: Origin) -> Origin {
        let Some((location, home)) = self.whole.explicit_location(origin).zip(origin.location.expand()) else {
            return origin;
        };
        let copy = self.to.locations.push(location.clone());
        self.homes.locations.set(copy, home);
        Origin { location: copy.into(), ..origin }
    }

    /// Fails if an operand or a successor was not copied, as in IR that is not valid.
    fn point_at_copies(&mut self) -> Option<()> {
        for operand in &mut self.to.operands {
            let copy = ValueIndex::from_u32(self.copies.values.get(operand.index())?.load(Ordering::Relaxed));
            *operand = (self.homes.values.get(copy) == Some(*operand)).then_some(copy)?;
        }
        for successor in &mut self.to.successors {
            let copy = BlockIndex::from_u32(self.copies.blocks.get(successor.index())?.load(Ordering::Relaxed));
            *successor = (self.homes.blocks.get(copy) == Some(*successor)).then_some(copy)?;
        }
        Some(())
    }
}
