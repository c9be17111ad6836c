//! Which memrefs may share memory.

use hashbrown::HashMap;
use mlirs_core::interfaces::{EffectKind, RegionBranch};
use mlirs_core::{OpId, OpRef, Operation, Region, Traits, Type, Value, ValueId};
use mlirs_dialect_std::{memref, scf};

use super::MemoryAccess;
use crate::{AffineDmaStartOp, AffinePrefetchOp};

/// Whether two memrefs of one function may share memory.
///
/// Views and casts share that of their source, and all handles of a global share the global's. An argument of the
/// function may be a global, but is taken not to overlap another argument. A memref of unknown origin may be any,
/// except for an allocation that is only ever viewed and accessed.
pub fn may_alias(first: Value<'_>, second: Value<'_>) -> bool {
    let mut aliases = Aliases::default();
    aliases.memory(Some(first)).may_overlap(aliases.memory(Some(second)))
}

/// Where the memory behind a memref comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Memory {
    /// An allocation that only its own views can reach.
    Private(ValueId),
    /// An allocation that is handed on.
    Escaped(ValueId),
    Argument(ValueId),
    Global(OpId),
    /// A global that nothing writes.
    Constant(OpId),
    Unknown,
}

impl Memory {
    pub(crate) fn may_overlap(self, other: Self) -> bool {
        self == other || self.class().may_overlap(other.class())
    }

    pub(crate) fn allocation(self) -> Option<ValueId> {
        if let Self::Private(value) | Self::Escaped(value) = self { Some(value) } else { None }
    }

    pub(super) fn class(self) -> Class {
        match self {
            Self::Private(_) | Self::Constant(_) => Class::Apart,
            Self::Escaped(_) => Class::Escaped,
            Self::Argument(_) => Class::Argument,
            Self::Global(_) => Class::Global,
            Self::Unknown => Class::Unknown,
        }
    }
}

/// What decides whether two different memories may overlap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Apart,
    Escaped,
    Argument,
    Global,
    Unknown,
}

impl Class {
    pub(super) const ALL: [Self; 5] = [Self::Apart, Self::Escaped, Self::Argument, Self::Global, Self::Unknown];

    pub(super) fn may_overlap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Apart, _) | (_, Self::Apart) => false,
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            pair => matches!(pair, (Self::Argument, Self::Global) | (Self::Global, Self::Argument)),
        }
    }
}

/// An access with the memory that it touches.
#[derive(Clone, Copy)]
pub(crate) struct Touch<'m> {
    pub(crate) access: MemoryAccess<'m>,
    pub(crate) memory: Memory,
}

/// Remembers the memory of each memref. Moving and copying loops does not change it.
#[derive(Default)]
pub(crate) struct Aliases(HashMap<ValueId, Memory>);

impl Aliases {
    pub(crate) fn memory(&mut self, memref: Option<Value<'_>>) -> Memory {
        let Some(memref) = memref else { return Memory::Unknown };
        if let Some(&known) = self.0.get(&memref.id()) {
            return known;
        }
        let root = memref.underlying_memory();
        let memory = *self.0.entry(root.id()).or_insert_with(|| origin(root));
        self.0.insert(memref.id(), memory);
        memory
    }

    pub(crate) fn touch<'m>(&mut self, access: MemoryAccess<'m>) -> Touch<'m> {
        Touch { access, memory: self.memory(access.memref) }
    }

    pub(crate) fn touches<'m>(&mut self, root: impl Operation<'m>) -> Vec<Touch<'m>> {
        MemoryAccess::all_in(root).into_iter().map(|access| self.touch(access)).collect()
    }
}

/// How many accesses read and write some memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) reads: usize,
    pub(crate) writes: usize,
}

impl Counts {
    fn plus(self, other: Self) -> Self {
        Self { reads: self.reads + other.reads, writes: self.writes + other.writes }
    }
}

/// The memories that some ops touch, whatever the elements.
#[derive(Default)]
pub(crate) struct Footprint {
    of_memories: HashMap<Memory, Counts>,
    of_classes: [Counts; Class::ALL.len()],
}

impl Footprint {
    pub(crate) fn new(touches: &[Touch<'_>]) -> Self {
        let mut footprint = Self::default();
        for &Touch { access, memory } in touches {
            footprint.add(memory, Counts { reads: access.reads.into(), writes: access.writes.into() });
        }
        footprint
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.memories().for_each(|(memory, counts)| self.add(memory, counts));
    }

    pub(crate) fn memories(&self) -> impl ExactSizeIterator<Item = (Memory, Counts)> {
        self.of_memories.iter().map(|(&memory, &counts)| (memory, counts))
    }

    /// The accesses that are known to be of `memory`.
    pub(crate) fn of(&self, memory: Memory) -> Counts {
        self.of_memories.get(&memory).copied().unwrap_or_default()
    }

    /// The accesses that may be of `memory`.
    pub(crate) fn overlapping(&self, memory: Memory) -> Counts {
        let own = if memory == Memory::Unknown { Counts::default() } else { self.of(memory) };
        let classes = Class::ALL.into_iter().filter(|class| class.may_overlap(memory.class()));
        classes.fold(own, |counts, class| counts.plus(self.of_classes[class as usize]))
    }

    /// Whether one may write what the other touches.
    pub(crate) fn conflicts_with(&self, other: &Self) -> bool {
        let (small, large) = if self.memories().len() < other.memories().len() { (self, other) } else { (other, self) };
        small.memories().any(|(memory, own)| {
            let others = large.overlapping(memory);
            others.writes > 0 || (own.writes > 0 && others.reads > 0)
        })
    }

    fn add(&mut self, memory: Memory, counts: Counts) {
        for total in [self.of_memories.entry(memory).or_default(), &mut self.of_classes[memory.class() as usize]] {
            *total = total.plus(counts);
        }
    }
}

fn origin(root: Value<'_>) -> Memory {
    let Some(op) = root.defining_op() else {
        let function = root.parent_block().filter(|block| block.is_entry()).and_then(|block| block.parent_op());
        let is_argument = root.ty().is_memref() && function.is_some_and(|function| function.has(Traits::FUNCTION));
        return if is_argument { Memory::Argument(root.id()) } else { Memory::Unknown };
    };
    if op.is::<memref::GetGlobalOp>() {
        return match op.attribute("name").and_then(|name| op.lookup_symbol(name)) {
            Some(global) if global.attribute("constant").is_some() => Memory::Constant(global.id()),
            Some(global) => Memory::Global(global.id()),
            None => Memory::Unknown,
        };
    }
    match is_allocation(root) {
        true if escapes(root) => Memory::Escaped(root.id()),
        true => Memory::Private(root.id()),
        false => Memory::Unknown,
    }
}

pub(crate) fn is_allocation(value: Value<'_>) -> bool {
    let effects = value.defining_op().filter(|op| op.regions().is_empty()).and_then(OpRef::memory_effects);
    effects.iter().flatten().any(|effect| effect.kind == EffectKind::Allocate && effect.value == Some(value))
}

/// Whether anything but its views may reach an allocation while its function runs.
fn escapes(allocation: Value<'_>) -> bool {
    // Other threads may share it, and then what they write shows at any op with unknown effects, such as a barrier.
    if allocation.ty().as_memref().is_none_or(|ty| ty.memory_space().is_some()) {
        return true;
    }
    let home = allocation.parent_region().map(Region::parent_op);
    let mut pending = vec![allocation];
    while let Some(value) = pending.pop() {
        for user in value.uses().map(|each| each.user()) {
            if !user.ancestors().take_while(|&around| Some(around) != home).all(is_sequential) {
                return true;
            }
            let count = pending.len();
            pending.extend(user.results().iter().filter(|result| result.view_source() == Some(value)));
            if pending.len() == count && !keeps_no_handle(user, value) {
                return true;
            }
        }
    }
    false
}

fn is_sequential(op: OpRef<'_>) -> bool {
    op.interface::<RegionBranch>().is_some() && !op.is::<scf::ParallelOp>() && !op.is::<scf::ForallOp>()
}

fn keeps_no_handle<'m>(user: OpRef<'m>, memref: Value<'m>) -> bool {
    if user.has(Traits::RETURN_LIKE) {
        return user.parent_op().is_some_and(|parent| parent.has(Traits::FUNCTION));
    }
    let is_number = |ty: Type| ty.is_integer_or_index() || ty.is_float() || ty.is_vector();
    let gives_numbers = user.results().types().all(|ty| is_number(ty) || ty == memref.ty().element_type());
    let goes_on = user.is::<AffineDmaStartOp>() || user.is::<memref::DmaStartOp>();
    let is_accessed = || {
        let effects = user.memory_effects().unwrap_or_default();
        effects.iter().any(|effect| effect.op == user && effect.value == Some(memref))
    };
    let only_looks = user.is::<memref::DimOp>() || user.is::<AffinePrefetchOp>();
    only_looks || (gives_numbers && !goes_on && is_accessed())
}
