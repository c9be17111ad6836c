//! The editor, and making, moving and replacing ops.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::sync::Arc;

use hashbrown::HashMap;

use super::isolation::{Isolation, holds};
use super::journal::{Journal, Step};
use super::steps::Place;
use crate::base::{Diagnostic, Result};
use crate::ir::storage::Origin;
use crate::ir::{BlockId, BlockRef, Module, OpId, OpRef, Operation, OperationState, Region, Use, ValueId};

/// A place between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InsertionPoint {
    /// Just before an op.
    Before(OpId),
    /// Just after an op.
    After(OpId),
    /// First in a block.
    Start(BlockId),
    /// Last in a block.
    End(BlockId),
}

/// The one way to change a [`Module`], which it derefs to for reading.
///
/// A method that fails changes nothing. The editor keeps the IR's structure sound: no op uses a value that is gone
/// or that belongs to another function, and none branches to a block that is gone or in another region. Whether the
/// ops make sense is for [`Module::verify`] to say.
pub struct Editor<'m> {
    pub(super) module: &'m mut Module,
    pub(super) point: InsertionPoint,
    pub(crate) origin: Origin,
    pub(super) isolation: Isolation,
    pub(super) journal: Journal,
    pub(crate) analyses: RefCell<Analyses>,
}

/// What was worked out, by its type and its op, with the revision that it holds for.
type Analyses = HashMap<(TypeId, OpId), (u64, Arc<dyn Any + Send + Sync>)>;

impl Module {
    /// An editor that inserts at the end of the root's first block.
    pub fn edit(&mut self) -> Editor<'_> {
        self.expect_changes();
        Editor::new(self)
    }
}

impl std::ops::Deref for Editor<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.module
    }
}

impl<'m> Editor<'m> {
    /// Chooses where new ops go. They follow one another in the order in which they are made.
    pub fn at(&mut self, point: InsertionPoint) -> &mut Self {
        self.point = point;
        self
    }

    /// Where the next op goes.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    /// Gives the ops and block arguments that are made from now on the location and the place in the input of `op`.
    pub fn locate_like(&mut self, op: OpId) -> Result<&mut Self> {
        self.origin = self.op(op)?.data().origin;
        Ok(self)
    }

    /// Makes an op at the insertion point: infers its result types if it has none, adds its regions, and checks it
    /// as far as an op with empty regions can be checked.
    pub fn build(&mut self, mut state: OperationState) -> Result<OpId> {
        let definition = state.definition;
        state.check_attribute_names()?;
        state.add_missing(&definition.stored_defaults());
        (state.regions.len()..definition.fixed_region_count()).for_each(|_| state.add_region());
        if state.result_types.is_empty() {
            let inferred = definition.infer_for_state(self, &state)?;
            state.add_result_types(inferred);
        }
        self.transaction(|editor| {
            let op = editor.insert(state)?;
            crate::verify::new_op(editor.op(op)?).map(|()| op)
        })
    }

    /// As [`build`](Self::build), for an op with one result, which it returns.
    pub fn build_value(&mut self, state: OperationState) -> Result<ValueId> {
        self.transaction(|editor| {
            let op = editor.build(state)?;
            let op = editor.op(op)?;
            match op.results().len() {
                1 => Ok(op.result_at(0).id()),
                count => Err(op.emit_op_error(format_args!("has {count} results, not one"))),
            }
        })
    }

    /// Makes an op at the insertion point from just these parts and its default attributes, without judging them.
    pub fn insert(&mut self, mut state: OperationState) -> Result<OpId> {
        let place = self.resolve(self.point)?;
        if state.holds_blocks() {
            return Err(Diagnostic::error("this state holds regions of an op that is being parsed"));
        }
        let block = self.block(place.block)?;
        state.operands.iter().try_for_each(|&operand| self.isolation.check_reach(self.value(operand)?, block))?;
        self.check_successors(&state, block)?;
        state.add_missing(&state.definition.stored_defaults());
        let op = self.create_op(&mut state, self.origin, place);
        self.step_past(op);
        Ok(op)
    }

    /// Moves `op` to the insertion point.
    pub fn move_op(&mut self, op: OpId) -> Result<()> {
        let place = self.resolve(self.point)?;
        let (view, target) = (self.non_root(op)?, self.block(place.block)?);
        if place.next == Some(op) {
            return Ok(());
        }
        if view.regions().any(|region| holds(region, target)) {
            return Err(Diagnostic::error("cannot move an op into itself"));
        }
        let crosses = !self.isolation.is_shared(view.parent_block(), target);
        self.transaction(|editor| {
            editor.relink_op(op, place);
            editor.step_past(op);
            editor.check_moved(&[op], crosses)
        })
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) -> Result<()> {
        self.replace_uses_where(old, new, |_| true)?;
        self.journal.record(Step::Replaced { old, new });
        Ok(())
    }

    /// Makes the uses of `old` that `chooses` accepts use `new`.
    pub fn replace_uses_where(
        &mut self,
        old: ValueId,
        new: ValueId,
        mut chooses: impl FnMut(Use<'_>) -> bool,
    ) -> Result<()> {
        let (old, value) = (self.value(old)?, self.value(new)?);
        let mut chosen = smallvec::SmallVec::<[_; 8]>::new();
        for each in old.uses().filter(|&each| chooses(each)) {
            self.isolation.check_reach(value, self.block_around(each.user().id())?)?;
            chosen.push((each.user().id(), each.position()));
        }
        for (user, position) in chosen {
            self.write_operand(user, position, new);
        }
        Ok(())
    }

    /// Makes the users of the results of `op` use `values`, and erases it.
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) -> Result<()> {
        let view = self.non_root(op)?;
        let results = view.results().ids();
        if results.len() != values.len() {
            let (results, values) = (results.len(), values.len());
            return Err(view.emit_op_error(format_args!("has {results} results, but {values} values replace them")));
        }
        for &new in values {
            let value = self.value(new)?;
            let inside = value.parent_block().is_some_and(|block| view.regions().any(|region| holds(region, block)));
            if inside || value.defining_op() == Some(view) {
                return Err(view.emit_op_error("cannot be replaced by a value that it defines"));
            }
        }
        self.transaction(|editor| {
            results.iter().zip(values).try_for_each(|(&old, &new)| editor.replace_uses(old, new))?;
            editor.erase(op)
        })
    }

    pub(super) fn new(module: &'m mut Module) -> Self {
        let root = module.root();
        let body = root.regions().find_map(Region::entry_block);
        let point = body.map_or(InsertionPoint::After(root.id()), |body| InsertionPoint::End(body.id()));
        Self {
            module,
            point,
            origin: Origin::default(),
            isolation: Isolation::default(),
            journal: Journal::default(),
            analyses: RefCell::default(),
        }
    }

    pub(super) fn resolve(&self, point: InsertionPoint) -> Result<Place> {
        let (block, next) = match point {
            InsertionPoint::Before(op) => (self.block_around(op)?, Some(self.op(op)?)),
            InsertionPoint::After(op) => (self.block_around(op)?, self.op(op)?.next_op()),
            InsertionPoint::Start(block) => (self.block(block)?, self.block(block)?.first_op()),
            InsertionPoint::End(block) => (self.block(block)?, None),
        };
        Ok(Place { block: block.id(), next: next.map(OpRef::id) })
    }

    /// Makes the next op follow `op`, which was just put at the insertion point.
    pub(super) fn step_past(&mut self, op: OpId) {
        if matches!(self.point, InsertionPoint::After(_) | InsertionPoint::Start(_)) {
            self.point = InsertionPoint::After(op);
        }
    }

    pub(super) fn block_around(&self, op: OpId) -> Result<BlockRef<'_>> {
        let view = self.op(op)?;
        view.parent_block().ok_or_else(|| view.emit_op_error("is the root, which is in no block"))
    }

    pub(super) fn non_root(&self, op: OpId) -> Result<OpRef<'_>> {
        self.block_around(op).and_then(|_| self.op(op))
    }

    /// Checks that ops which have just moved are still with their successors and, if the move `crosses` into another
    /// function, with what they use and what uses them.
    pub(super) fn check_moved(&mut self, ops: &[OpId], crosses: bool) -> Result<()> {
        ops.iter().try_for_each(|&op| super::branches::check_moved_branch(self.op(op)?))?;
        if crosses {
            self.isolation.forget();
            ops.iter().try_for_each(|&op| self.isolation.check_moved_op(self.op(op)?))?;
        }
        Ok(())
    }
}
