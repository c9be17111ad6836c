//! Use-lists: for each value, the operands that name it.

use super::storage::{ERASED, NONE, Storage};
use crate::ir::{Module, OpRef, Value};

/// One operand of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use<'m> {
    user: OpRef<'m>,
    position: usize,
}

impl<'m> Use<'m> {
    /// The op.
    pub fn user(self) -> OpRef<'m> {
        self.user
    }

    /// The index of the operand.
    pub fn position(self) -> usize {
        self.position
    }
}

impl<'m> Value<'m> {
    /// Where it is used, in no particular order. The first call on a module takes time linear in the module's size.
    pub fn uses(self) -> impl Iterator<Item = Use<'m>> + Clone {
        let (module, lists) = (self.module, self.module.use_lists());
        lists.slots(self.index).map(move |slot| {
            let user = module.op_at(lists.links[slot as usize].user);
            Use { user, position: (slot - user.data().operands.start) as usize }
        })
    }

    /// Whether anything uses it.
    pub fn is_used(self) -> bool {
        self.uses().next().is_some()
    }
}

impl Module {
    fn use_lists(&self) -> &UseLists {
        self.uses.get_or_init(|| {
            let mut lists = UseLists::default();
            for op in (0..self.storage.ops.len() as u32).filter(|&op| self.storage.op(op).block != ERASED) {
                lists.add_operands_of(&self.storage, op);
            }
            lists
        })
    }

    /// The slots of the operand pool that hold `value`.
    pub(crate) fn slots_using(&self, value: u32) -> Vec<u32> {
        self.use_lists().slots(value).collect()
    }

    pub(crate) fn add_uses_by(&mut self, op: u32) {
        if let Some(lists) = self.uses.get_mut() {
            lists.add_operands_of(&self.storage, op);
        }
    }

    pub(crate) fn remove_uses_by(&mut self, op: u32) {
        if let Some(lists) = self.uses.get_mut() {
            for slot in self.storage.op(op).operands.indices() {
                lists.unlink(slot, self.storage.operands[slot as usize]);
            }
        }
    }

    pub(crate) fn set_operand_slot(&mut self, slot: u32, value: u32) {
        let old = std::mem::replace(&mut self.storage.operands[slot as usize], value);
        if let Some(lists) = self.uses.get_mut() {
            lists.unlink(slot, old);
            lists.link(slot, value, lists.links[slot as usize].user);
        }
    }
}

#[derive(Default)]
pub(crate) struct UseLists {
    /// By value. It may be shorter than the values, if the last ones are unused.
    first: Vec<u32>,
    /// By slot of the operand pool.
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    user: u32,
    previous: u32,
    next: u32,
}

impl UseLists {
    fn slots(&self, value: u32) -> impl Iterator<Item = u32> + Clone {
        let some = |slot: u32| (slot != NONE).then_some(slot);
        let first = self.first.get(value as usize).copied().and_then(some);
        std::iter::successors(first, move |&slot| some(self.links[slot as usize].next))
    }

    fn add_operands_of(&mut self, storage: &Storage, op: u32) {
        self.links.resize(storage.operands.len(), Link { user: NONE, previous: NONE, next: NONE });
        for slot in storage.op(op).operands.indices() {
            self.link(slot, storage.operands[slot as usize], op);
        }
    }

    fn link(&mut self, slot: u32, value: u32, user: u32) {
        if self.first.len() <= value as usize {
            self.first.resize(value as usize + 1, NONE);
        }
        let next = std::mem::replace(&mut self.first[value as usize], slot);
        self.links[slot as usize] = Link { user, previous: NONE, next };
        if next != NONE {
            self.links[next as usize].previous = slot;
        }
    }

    fn unlink(&mut self, slot: u32, value: u32) {
        let Link { previous, next, .. } = self.links[slot as usize];
        *(if previous == NONE { &mut self.first[value as usize] } else { &mut self.links[previous as usize].next }) =
            next;
        if next != NONE {
            self.links[next as usize].previous = previous;
        }
    }
}
