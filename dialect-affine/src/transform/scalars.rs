//! Keeping elements in values: loads of what is known go, and so do stores that nothing reads.

use hashbrown::HashSet;
use mlirs_core::base::with_room;
use mlirs_core::{BlockRef, Editor, OpId, OpRef, Operation, Region, Result, Type, Value, ValueId};
use mlirs_dialect_std::memref::DeallocOp;

use super::loops::is_applied_as_symbol;
use crate::analysis::conflict::meetings;
use crate::analysis::linear::Linear;
use crate::analysis::memory::{Aliases, Touch, is_allocation};
use crate::analysis::model::{Model, Side};
use crate::analysis::{MemoryAccess, constant_trip_count};
use crate::{AffineAccess, AffineForOp, AffineIfOp, AffineParallelOp, is_valid_symbol};

/// The elements that are remembered at once. The oldest is forgotten first.
const MOST_KNOWN: usize = 256;

/// Within `root`, replaces each affine load of an element that an earlier store or load is sure to have given, and
/// erases each affine store that is overwritten before it can be read. An allocation that is no longer read goes too.
pub fn replace_scalars(editor: &mut Editor<'_>, root: OpId) -> Result<()> {
    let mut search = Search::new();
    search.regions(editor.op(root)?, &[]);
    let (loads, emptied) = (search.loads, search.emptied);
    // What was stored may be a load that goes too, so the last goes first.
    loads.into_iter().rev().try_for_each(|(load, value)| editor.replace_op(load, &[value]))?;

    let mut search = Search::new();
    let blocks = editor.op(root)?.walk().flat_map(Operation::regions).flat_map(Region::blocks);
    let overwritten: Vec<_> = blocks.flat_map(|block| search.overwritten_stores(block)).collect();
    overwritten.into_iter().try_for_each(|store| editor.erase(store))?;

    for memref in emptied {
        let unread = editor.value(memref).ok().and_then(ops_of_unread).unwrap_or_default();
        editor.erase_together(&unread, &[], &[])?;
    }
    Ok(())
}

/// An affine load or store.
#[derive(Clone)]
struct Transfer<'m> {
    touch: Touch<'m>,
    /// Two with the same place move the same elements.
    place: (Value<'m>, Type, Vec<Linear>),
    value: Value<'m>,
}

struct Search<'m> {
    aliases: Aliases,
    /// Gives equal subscripts equal sums.
    numbering: Model<'m>,
    loads: Vec<(OpId, ValueId)>,
    /// The memrefs that have lost a load to a store.
    emptied: HashSet<ValueId>,
}

impl<'m> Search<'m> {
    fn new() -> Self {
        Self { aliases: Aliases::default(), numbering: Model::new(None), loads: Vec::new(), emptied: HashSet::new() }
    }

    fn transfer(&mut self, op: OpRef<'m>) -> Option<Transfer<'m>> {
        let affine = AffineAccess::of(op)?;
        let access = *MemoryAccess::all_in(op).first()?;
        let value = if access.writes { op.operand(0) } else { op.result_at(0) };
        let subscripts = self.numbering.results(Side::Source, affine.map, affine.map.results(), affine.indices);
        let is_known = subscripts.iter().all(|subscript| !subscript.has_overflowed);
        is_known.then(|| Transfer {
            touch: self.aliases.touch(access),
            place: (affine.memref, value.ty(), subscripts),
            value,
        })
    }

    /// As in MLIR, what is known goes only into affine regions, and a loop that never runs is left as it is.
    fn regions(&mut self, op: OpRef<'m>, known: &[Transfer<'m>]) {
        let is_affine = op.is::<AffineForOp>() || op.is::<AffineIfOp>() || op.is::<AffineParallelOp>();
        if op.cast().and_then(constant_trip_count) == Some(0) {
            return;
        }
        for block in op.regions().flat_map(Region::blocks) {
            with_room(|| self.block(block, if is_affine && block.is_entry() { known.to_vec() } else { Vec::new() }));
        }
    }

    fn block(&mut self, block: BlockRef<'m>, mut known: Vec<Transfer<'m>>) {
        for op in block.ops() {
            let transfer = self.transfer(op);
            if let Some(load) = transfer.as_ref().filter(|it| it.touch.access.reads)
                && let Some(earlier) = known.iter().rfind(|it| it.place == load.place)
                && can_stand_for(earlier.value, load.value)
            {
                self.loads.push((op.id(), earlier.value.id()));
                self.emptied.extend(earlier.touch.access.writes.then(|| load.place.0.id()));
                continue;
            }
            // A branch runs once, so what it writes is only lost from there on.
            let is_branch = op.is::<AffineIfOp>();
            if is_branch {
                self.regions(op, &known);
            }
            self.forget(block, &mut known, op, |access| access.writes);
            if !is_branch {
                self.regions(op, &known);
            }
            remember(&mut known, transfer);
        }
    }

    fn overwritten_stores(&mut self, block: BlockRef<'m>) -> Vec<OpId> {
        let (mut unread, mut overwritten) = (Vec::new(), Vec::new());
        for op in block.ops() {
            self.forget(block, &mut unread, op, |access| access.reads || access.memref.is_none());
            let store = self.transfer(op).filter(|it| it.touch.access.writes);
            let same = unread.extract_if(.., |earlier| store.as_ref().is_some_and(|it| it.place == earlier.place));
            overwritten.extend(same.map(|earlier| earlier.touch.access.op.id()));
            remember(&mut unread, store);
        }
        overwritten
    }

    /// Drops the transfers whose elements may be touched by an access in `op` that `matters`.
    fn forget(
        &mut self,
        block: BlockRef<'m>,
        transfers: &mut Vec<Transfer<'m>>,
        op: OpRef<'m>,
        matters: fn(MemoryAccess<'_>) -> bool,
    ) {
        if transfers.is_empty() {
            return;
        }
        for touch in self.aliases.touches(op).into_iter().filter(|touch| matters(touch.access)) {
            transfers.retain(|earlier| {
                !earlier.touch.memory.may_overlap(touch.memory)
                    || meetings(Some(block), earlier.touch, touch).system.is_empty() == Some(true)
            });
        }
    }
}

fn remember<'m>(transfers: &mut Vec<Transfer<'m>>, transfer: Option<Transfer<'m>>) {
    transfers.extend(transfer);
    if transfers.len() > MOST_KNOWN {
        transfers.remove(0);
    }
}

fn can_stand_for(known: Value<'_>, loaded: Value<'_>) -> bool {
    !loaded.ty().is_index() || is_valid_symbol(known) || !is_applied_as_symbol(loaded)
}

/// The op that allocates `memref` and all that use it, if they only store to it and free it.
fn ops_of_unread(memref: Value<'_>) -> Option<Vec<OpId>> {
    let only_writes = |user: OpRef<'_>| {
        let is_store =
            AffineAccess::of(user).is_some_and(|access| access.memref == memref && user.operand(0) != memref);
        is_store || user.is::<DeallocOp>()
    };
    let maker = memref.defining_op().filter(|_| is_allocation(memref))?;
    let users = memref.uses().map(|each| each.user());
    let is_unread = maker.is_dead_if_unused() && maker.results().len() == 1 && users.clone().all(only_writes);
    is_unread.then(|| users.chain([maker]).map(OpRef::id).collect())
}
