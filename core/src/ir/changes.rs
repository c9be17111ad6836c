//! Where a module has been edited since it was last found valid.

use cranelift_entity::EntitySet;

use super::index::{BlockIndex, OpIndex, RegionIndex};
use crate::definition::Traits;
use crate::ir::{Module, Operation};

#[derive(Default)]
pub(crate) struct Changes {
    /// The ops whose operands, attributes, successors, location or result types were set.
    pub(super) modified: EntitySet<OpIndex>,
    /// The ops in whose own regions an op, a block or an argument came, went or moved, or an argument got a new type.
    pub(super) holders: EntitySet<OpIndex>,
    /// Whether the verifier had not even a warning before.
    pub(crate) was_flawless: bool,
}

impl Changes {
    pub(super) fn all(&self) -> impl Iterator<Item = OpIndex> {
        self.modified.iter().chain(self.holders.iter())
    }
}

impl Module {
    /// To be called before any edit. Changes are noted only in a module that has been valid.
    pub(crate) fn expect_changes(&mut self) {
        let was_flawless = std::mem::take(self.flawless.get_mut());
        if std::mem::take(self.verified.get_mut()) {
            self.changes = Some(Changes { was_flawless, ..Changes::default() });
        }
    }

    #[inline]
    pub(crate) fn note_modified(&mut self, op: OpIndex) {
        if let Some(changes) = &mut self.changes {
            changes.modified.insert(op);
        }
    }

    #[inline]
    pub(crate) fn note_change_in_block(&mut self, block: BlockIndex) {
        if let Some(region) = self.storage.blocks[block].region.expand() {
            self.note_change_in_region(region);
        }
    }

    #[inline]
    pub(crate) fn note_change_in_region(&mut self, region: RegionIndex) {
        if let Some(changes) = &mut self.changes {
            changes.holders.insert(self.storage.regions[region].op);
        }
    }

    /// The ops that hold a change, at any depth. `None` if other ops may have become invalid too, because a symbol
    /// table, or an op directly in one, has changed.
    pub(crate) fn ops_around_changes(&self) -> Option<EntitySet<OpIndex>> {
        let changes = self.changes.as_ref()?;
        let view = |op| Some(self.op_at(op)).filter(|op| !op.is_erased());
        let parents = changes.modified.iter().filter_map(view).map(Operation::parent_op);
        let mut around = EntitySet::new();
        for holder in parents.chain(changes.holders.iter().filter_map(view).map(Some)) {
            let mut next = Some(holder.filter(|holder| !holder.has(Traits::SYMBOL_TABLE))?);
            while let Some(op) = next.filter(|op| around.insert(op.index)) {
                next = op.parent_op();
            }
        }
        Some(around)
    }
}
