//! What an observer sees of a run.

use mlirs_core::OpRef;

use super::{Machine, Slot};
use crate::{Datum, Element, MemRef, Outcome, Tensor};

/// An op that has just run.
pub struct Event<'a, 'm> {
    op: OpRef<'m>,
    results: &'a [(Slot, Option<Element>)],
    machine: &'a Machine<'m>,
}

impl<'a, 'm> Event<'a, 'm> {
    pub(super) fn send(machine: &mut Machine<'m>, op: OpRef<'m>, results: &[(Slot, Option<Element>)]) -> Outcome {
        let Some(mut observer) = machine.hooks.observer.take() else { return Ok(()) };
        let outcome = observer(Event { op, results, machine });
        machine.hooks.observer = Some(observer);
        outcome
    }

    /// The op.
    pub fn op(&self) -> OpRef<'m> {
        self.op
    }

    /// One of its results, if that is a number, a tensor or a vector.
    pub fn result(&self, index: usize) -> Option<Tensor> {
        let &(slot, element) = self.results.get(index)?;
        match self.machine.get(slot) {
            Datum::Number(number) => self.machine.memory().generate(element?, &[], |_| Ok(number)).ok(),
            Datum::Tensor(tensor) => Some(tensor),
            _ => None,
        }
    }

    /// An argument of the entry function, if that is a memref.
    pub fn argument(&self, index: usize) -> Option<&'a MemRef> {
        self.machine.arguments.get(index)?.as_deref()
    }
}
