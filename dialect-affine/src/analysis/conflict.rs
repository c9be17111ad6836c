//! Pairs of accesses that may touch one element, of which at least one writes it.

use hashbrown::HashMap;
use mlirs_core::{BlockRef, OpRef, Operation, Region};

use super::layout::require_same_element;
use super::memory::{Class, Memory, Touch};
use super::model::{Model, Side};

/// The executions of `source` and `target`, in one run of `frame`, that touch the same element.
pub(crate) fn meetings<'m>(frame: Option<BlockRef<'m>>, source: Touch<'m>, target: Touch<'m>) -> Model<'m> {
    let mut model = Model::new(frame);
    if require_same_element(&mut model, source, target).is_none() {
        model.is_exact = false;
    }
    if !model.system.is_plainly_empty() {
        model.enter(Side::Source, source.access.op);
        model.enter(Side::Target, target.access.op);
    }
    model
}

/// Whether each turn of `around` allocates anew the memory that both touch.
pub(crate) fn is_renewed_by(around: OpRef<'_>, source: Touch<'_>, target: Touch<'_>) -> bool {
    let allocation = source.memory.allocation().filter(|_| source.memory == target.memory);
    let maker = allocation.and_then(|value| around.module().value(value).ok()?.defining_op());
    maker.is_some_and(|maker| around.regions().any(|region| region.contains(maker)))
}

/// Accesses, sorted so that those which may conflict with another are found without looking at the rest.
#[derive(Default)]
pub(crate) struct Rivals<'m> {
    /// Those that only read, and those that write.
    of_memories: HashMap<Memory, [Vec<Touch<'m>>; 2]>,
    of_classes: [[Vec<Touch<'m>>; 2]; Class::ALL.len()],
}

impl<'m> Rivals<'m> {
    pub(crate) fn new(touches: &[Touch<'m>]) -> Self {
        let mut rivals = Self::default();
        for &touch in touches {
            let writes = usize::from(touch.access.writes);
            rivals.of_classes[touch.memory.class() as usize][writes].push(touch);
            if touch.memory != Memory::Unknown {
                rivals.of_memories.entry(touch.memory).or_default()[writes].push(touch);
            }
        }
        rivals
    }

    pub(crate) fn of(&self, touch: Touch<'m>) -> impl Iterator<Item = Touch<'m>> {
        let classes = Class::ALL.into_iter().filter(move |class| class.may_overlap(touch.memory.class()));
        let groups = self.of_memories.get(&touch.memory).into_iter();
        let groups = groups.chain(classes.map(|class| &self.of_classes[class as usize]));
        groups.flat_map(move |group| &group[usize::from(!touch.access.writes)..]).flatten().copied()
    }
}
