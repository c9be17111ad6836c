//! Use-lists: for each value, the operands that name it, and for each block, the successors.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};

use super::index::{BlockIndex, OpIndex, Slot, Span, ValueIndex};
use super::storage::{OpData, Storage};
use crate::ir::{BlockRef, Module, OpRef, Value};

/// One operand, or one successor, of one op.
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

    /// The index of the operand or the successor.
    pub fn position(self) -> usize {
        self.position
    }
}

impl<'m> Value<'m> {
    /// Where it is used, in no particular order. The first call on a module takes time linear in the module's size.
    pub fn uses(self) -> impl Iterator<Item = Use<'m>> + Clone {
        self.module.use_lists().values.uses(self.module, self.index, |user| user.operands)
    }

    /// Whether anything uses it.
    pub fn is_used(self) -> bool {
        self.uses().next().is_some()
    }
}

impl<'m> BlockRef<'m> {
    /// The successors that name it, as [`Value::uses`] gives operands.
    pub fn uses(self) -> impl Iterator<Item = Use<'m>> + Clone {
        self.module.use_lists().blocks.uses(self.module, self.index, |user| user.successors)
    }
}

impl Module {
    fn use_lists(&self) -> &UseLists {
        self.uses.get_or_init(|| {
            let mut lists = UseLists { values: Lists::new(), blocks: Lists::new() };
            lists.values.first.resize(self.storage.values.len());
            for op in self.storage.ops.keys().filter(|&op| !self.storage.is_op_erased(op)) {
                lists.add_uses_by(&self.storage, op);
            }
            lists
        })
    }

    pub(crate) fn add_uses_by(&mut self, op: OpIndex) {
        if let Some(lists) = self.uses.get_mut() {
            lists.add_uses_by(&self.storage, op);
        }
    }

    pub(crate) fn remove_uses_by(&mut self, op: OpIndex) {
        if let Some(lists) = self.uses.get_mut() {
            lists.values.remove(&self.storage.operands, self.storage.ops[op].operands);
            lists.blocks.remove(&self.storage.successors, self.storage.ops[op].successors);
        }
    }

    pub(crate) fn set_operand_slot(&mut self, slot: Slot, value: ValueIndex) {
        let old = std::mem::replace(&mut self.storage.operands[slot.index()], value);
        if let Some(lists) = self.uses.get_mut() {
            lists.values.relink(slot, old, value);
        }
    }

    pub(crate) fn set_successor_slot(&mut self, slot: Slot, block: BlockIndex) {
        let old = std::mem::replace(&mut self.storage.successors[slot.index()], block);
        if let Some(lists) = self.uses.get_mut() {
            lists.blocks.relink(slot, old, block);
        }
    }
}

pub(crate) struct UseLists {
    values: Lists<ValueIndex>,
    blocks: Lists<BlockIndex>,
}

impl UseLists {
    fn add_uses_by(&mut self, storage: &Storage, op: OpIndex) {
        self.values.add(&storage.operands, storage.ops[op].operands, op);
        self.blocks.add(&storage.successors, storage.ops[op].successors, op);
    }
}

/// For each `K`, the slots of a pool that hold it.
struct Lists<K: EntityRef> {
    first: SecondaryMap<K, PackedOption<Slot>>,
    /// By slot of the pool.
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    user: OpIndex,
    previous: PackedOption<Slot>,
    next: PackedOption<Slot>,
}

impl<K: EntityRef> Lists<K> {
    fn new() -> Self {
        Self { first: SecondaryMap::new(), links: Vec::new() }
    }

    fn uses<'m>(
        &'m self,
        module: &'m Module,
        used: K,
        slots_of: impl Fn(&OpData) -> Span + Clone,
    ) -> impl Iterator<Item = Use<'m>> + Clone {
        let slots = std::iter::successors(self.first[used].expand(), |slot| self.links[slot.index()].next.expand());
        slots.map(move |slot| {
            let user = module.op_at(self.links[slot.index()].user);
            Use { user, position: slots_of(user.data()).position_of(slot) }
        })
    }

    fn add(&mut self, pool: &[K], slots: Span, user: OpIndex) {
        self.links.resize(pool.len(), Link { user, previous: None.into(), next: None.into() });
        slots.indices().for_each(|slot| self.link(slot, pool[slot.index()], user));
    }

    fn remove(&mut self, pool: &[K], slots: Span) {
        slots.indices().for_each(|slot| self.unlink(slot, pool[slot.index()]));
    }

    fn relink(&mut self, slot: Slot, old: K, new: K) {
        self.unlink(slot, old);
        self.link(slot, new, self.links[slot.index()].user);
    }

    fn link(&mut self, slot: Slot, used: K, user: OpIndex) {
        let next = std::mem::replace(&mut self.first[used], slot.into());
        self.links[slot.index()] = Link { user, previous: None.into(), next };
        if let Some(next) = next.expand() {
            self.links[next.index()].previous = slot.into();
        }
    }

    fn unlink(&mut self, slot: Slot, used: K) {
        let Link { previous, next, .. } = self.links[slot.index()];
        match previous.expand() {
            Some(previous) => self.links[previous.index()].next = next,
            None => self.first[used] = next,
        }
        if let Some(next) = next.expand() {
            self.links[next.index()].previous = previous;
        }
    }
}
