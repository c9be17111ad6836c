//! Use-lists: for each value, the operands that name it.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};

use super::index::{OpIndex, Slot, ValueIndex};
use super::storage::Storage;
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
            let user = module.op_at(lists.links[slot.index()].user);
            Use { user, position: user.data().operands.position_of(slot) }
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
            lists.first.resize(self.storage.values.len());
            for op in self.storage.ops.keys().filter(|&op| !self.storage.is_op_erased(op)) {
                lists.add_operands_of(&self.storage, op);
            }
            lists
        })
    }

    /// The slots of the operand pool that hold `value`.
    pub(crate) fn slots_using(&self, value: ValueIndex) -> Vec<Slot> {
        self.use_lists().slots(value).collect()
    }

    pub(crate) fn add_uses_by(&mut self, op: OpIndex) {
        if let Some(lists) = self.uses.get_mut() {
            lists.add_operands_of(&self.storage, op);
        }
    }

    pub(crate) fn remove_uses_by(&mut self, op: OpIndex) {
        if let Some(lists) = self.uses.get_mut() {
            for slot in self.storage.ops[op].operands.indices() {
                lists.unlink(slot, self.storage.operands[slot.index()]);
            }
        }
    }

    pub(crate) fn set_operand_slot(&mut self, slot: Slot, value: ValueIndex) {
        let old = std::mem::replace(&mut self.storage.operands[slot.index()], value);
        if let Some(lists) = self.uses.get_mut() {
            lists.unlink(slot, old);
            lists.link(slot, value, lists.links[slot.index()].user);
        }
    }
}

#[derive(Default)]
pub(crate) struct UseLists {
    first: SecondaryMap<ValueIndex, PackedOption<Slot>>,
    /// By slot of the operand pool.
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    user: OpIndex,
    previous: PackedOption<Slot>,
    next: PackedOption<Slot>,
}

impl UseLists {
    fn slots(&self, value: ValueIndex) -> impl Iterator<Item = Slot> + Clone {
        std::iter::successors(self.first[value].expand(), move |&slot| self.links[slot.index()].next.expand())
    }

    fn add_operands_of(&mut self, storage: &Storage, op: OpIndex) {
        self.links.resize(storage.operands.len(), Link { user: op, previous: None.into(), next: None.into() });
        for slot in storage.ops[op].operands.indices() {
            self.link(slot, storage.operands[slot.index()], op);
        }
    }

    fn link(&mut self, slot: Slot, value: ValueIndex, user: OpIndex) {
        let next = std::mem::replace(&mut self.first[value], slot.into());
        self.links[slot.index()] = Link { user, previous: None.into(), next };
        if let Some(next) = next.expand() {
            self.links[next.index()].previous = slot.into();
        }
    }

    fn unlink(&mut self, slot: Slot, value: ValueIndex) {
        let Link { previous, next, .. } = self.links[slot.index()];
        match previous.expand() {
            Some(previous) => self.links[previous.index()].next = next,
            None => self.first[value] = next,
        }
        if let Some(next) = next.expand() {
            self.links[next.index()].previous = previous;
        }
    }
}
