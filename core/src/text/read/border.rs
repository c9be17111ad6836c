//! The names of values at the edge of a chunk that a worker has read.
//!
//! A worker knows no name from before its chunk, so it takes each for one that is defined later. The main thread checks
//! that reading in order would have found all of them, and would have had no objection to the chunk's own.

use hashbrown::HashMap;

use super::lexer::Lexer;
use super::scopes::{Binding, ForwardUse, Scopes};
use crate::ir::index::{ValueIndex, shifted};
use crate::ir::storage::Storage;

/// Names go by an offset at which they are written, since each thread has slots of its own.
pub(super) struct Border {
    /// Those that the chunk uses and does not define.
    awaited: Vec<ForwardUse>,
    /// Those that it defines for the rest of its block.
    defined: Vec<Binding>,
    /// Those that it defines inside regions.
    inner: Vec<u32>,
}

/// What a [`Border`] comes to in the scope of the main thread.
pub(super) struct Joint {
    /// The value that each of the chunk's stand-ins is.
    values: Vec<(ValueIndex, ValueIndex)>,
    /// By slot.
    defined: Vec<(u32, Binding)>,
}

/// The names that have gone out of scope in the chunk in hand, once each.
#[derive(Default)]
pub(super) struct InnerNames {
    is_noted: Vec<bool>,
    /// The slot and the offset.
    all: Vec<(u32, u32)>,
}

impl InnerNames {
    #[inline]
    pub(super) fn note(&mut self, slot: u32, offset: u32) {
        if self.is_noted.len() <= slot as usize {
            self.is_noted.resize(slot as usize + 64, false);
        }
        if !std::mem::replace(&mut self.is_noted[slot as usize], true) {
            self.all.push((slot, offset));
        }
    }
}

impl<'a> Scopes<'a> {
    /// Makes these the scopes of a worker.
    pub(super) fn note_inner_names(&mut self) {
        self.inner_names = Some(InnerNames::default());
    }

    /// Ends a chunk, and leaves no name bound or awaited.
    pub(super) fn take_border(&mut self, storage: &mut Storage, text: &[u8]) -> Border {
        let awaited = self.forward.drain().map(|(_, forward)| forward).collect();
        self.finish(storage, text);
        let defined = self.bound.drain(..).map(|slot| std::mem::take(&mut self.bindings[slot as usize])).collect();
        let InnerNames { is_noted, all } = self.inner_names.get_or_insert_default();
        all.iter().for_each(|&(slot, _)| is_noted[slot as usize] = false);
        Border { awaited, defined, inner: all.drain(..).map(|(_, offset)| offset).collect() }
    }

    /// `None` if the chunk, whose values are in `chunk`, might be read otherwise in this scope, which awaits no name.
    pub(super) fn fit(&mut self, border: &Border, chunk: &Storage, own: &Storage, text: &'a [u8]) -> Option<Joint> {
        let is_closed = border.awaited.is_empty() && border.defined.is_empty();
        // The ranges of uses are settled as the text is read.
        if self.log.is_some() && !is_closed {
            return None;
        }
        let mut look_up = |offset: u32| {
            let slot = self.parse_name(&mut Lexer { text, position: offset as usize }).ok()?.slot;
            Some((slot, self.bindings[slot as usize].values))
        };
        let mut values = Vec::with_capacity(border.awaited.len());
        for &ForwardUse { stand_in, first } in &border.awaited {
            let bound = look_up(first.offset)?.1;
            let value = (first.number < bound.len).then(|| bound.at(first.number as usize))?;
            values.push((own.values[value].ty == chunk.values[stand_in].ty).then_some((stand_in, value))?);
        }
        let mut free_slot = |offset| look_up(offset).filter(|(_, bound)| bound.len == 0).map(|(slot, _)| slot);
        border.inner.iter().try_for_each(|&offset| free_slot(offset).map(drop))?;
        let defined = border.defined.iter().map(|&binding| Some((free_slot(binding.offset)?, binding)));
        Some(Joint { values, defined: defined.collect::<Option<_>>()? })
    }

    /// Is called once `storage` has absorbed the chunk, whose values and operands start at these positions.
    pub(super) fn join(&mut self, joint: Joint, storage: &mut Storage, first_value: usize, first_operand: usize) {
        for (slot, Binding { values, offset }) in joint.defined {
            self.bindings[slot as usize] = Binding { values: values.shifted(first_value), offset };
            self.bound.push(slot);
        }
        if joint.values.is_empty() {
            return;
        }
        let values = joint.values.into_iter().map(|(stand_in, value)| (shifted(stand_in, first_value), value));
        let values: HashMap<_, _> = values.collect();
        for operand in &mut storage.operands[first_operand..] {
            if storage.values[*operand].is_undefined() {
                *operand = values.get(operand).copied().unwrap_or(*operand);
            }
        }
    }
}
