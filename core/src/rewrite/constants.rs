//! Gathering constants at the start of their function, one of each.

use hashbrown::{HashMap, HashSet};

use crate::base::Result;
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::{OpDefinition, Traits};
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, Region};

/// All attributes count, so that no name or decoration is lost.
type Key = (BlockId, &'static OpDefinition, Type, Vec<NamedAttribute>);

/// The constants that are in their place.
#[derive(Default)]
pub(super) struct ConstantPool {
    by_value: HashMap<Key, OpId>,
    placed: HashSet<OpId>,
}

impl ConstantPool {
    /// Replaces the constant `id` by an equal one and returns `true`, or else moves it to the others.
    pub(super) fn merge(&mut self, editor: &mut Editor<'_>, id: OpId, root: OpId) -> Result<bool> {
        let op = editor.op(id)?;
        let (Some(home), Some(result)) = (home_of(op, root), op.results().first()) else { return Ok(false) };
        // Data that was left out is not known to equal any other.
        if !op.attributes().into_iter().any(|each| each.value().summary().is_elided) {
            let key = (home.id(), op.definition(), result.ty(), op.attributes().as_slice().to_vec());
            let first = *self.by_value.entry(key).or_insert(id);
            if first != id {
                editor.replace_op(id, &editor.op(first)?.results().ids())?;
                return forget_location(editor, first).map(|()| true);
            }
        }
        let is_placed =
            op.parent_block() == Some(home) && op.previous_op().is_none_or(|before| self.placed.contains(&before.id()));
        self.placed.insert(id);
        if !is_placed {
            let start = InsertionPoint::Start(home.id());
            editor.at(start).move_op(id)?;
            forget_location(editor, id)?;
        }
        Ok(false)
    }
}

/// The entry block of the nearest region that a constant may not leave.
fn home_of(op: OpRef<'_>, root: OpId) -> Option<BlockRef<'_>> {
    let is_last = |owner: OpRef<'_>| {
        owner.id() == root
            || owner.definition().may_have(Traits::ISOLATED_FROM_ABOVE)
            || owner.has(Traits::KEEPS_CONSTANTS)
    };
    let mut around = std::iter::successors(op.parent_region(), |region| region.parent_op().parent_region());
    around.find(|region| is_last(region.parent_op()))?.entry_block()
}

/// A constant that has moved or stands for several belongs to no one line.
fn forget_location(editor: &mut Editor<'_>, op: OpId) -> Result<()> {
    match editor.op(op)?.location().is_unknown_location() {
        true => Ok(()),
        false => editor.set_location(op, Attribute::unknown_location()),
    }
}
