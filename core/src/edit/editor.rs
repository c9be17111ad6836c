//! The editor, and its edits of single ops.

use cranelift_entity::EntityRef;

use super::isolation::{Isolation, holds};
use crate::base::{Diagnostic, Name, Result};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::ir::index::{BlockIndex, OpIndex, Span};
use crate::ir::storage::Origin;
use crate::ir::{BlockId, BlockRef, Module, OpId, OpRef, Operation, OperationState, Region, RegionId, Value, ValueId};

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
/// or that belongs to another function. Whether the ops make sense is for [`Module::verify`] to say.
pub struct Editor<'m> {
    pub(super) module: &'m mut Module,
    point: InsertionPoint,
    pub(crate) origin: Origin,
    pub(super) isolation: Isolation,
}

impl Module {
    /// An editor that inserts at the end of the root's first block.
    pub fn edit(&mut self) -> Editor<'_> {
        *self.verified.get_mut() = false;
        *self.flawless.get_mut() = false;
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
        state.add_missing(&definition.stored_defaults());
        (state.regions.len()..definition.fixed_region_count()).for_each(|_| state.add_region());
        if state.result_types.is_empty() {
            let inferred = definition.infer_for_state(self, &state)?;
            state.add_result_types(inferred);
        }
        let point = self.point;
        let op = self.insert(state)?;
        if let Err(error) = crate::verify::new_op(self.op(op)?) {
            self.erase(op)?;
            self.point = point;
            return Err(error);
        }
        Ok(op)
    }

    /// As [`build`](Self::build), for an op with one result, which it returns.
    pub fn build_value(&mut self, state: OperationState) -> Result<ValueId> {
        let point = self.point;
        let id = self.build(state)?;
        let op = self.op(id)?;
        if op.results().len() == 1 {
            return Ok(op.result_at(0).id());
        }
        let error = op.emit_op_error(format_args!("has {} results, not one", op.results().len()));
        self.erase(id)?;
        self.point = point;
        Err(error)
    }

    /// Makes an op at the insertion point from just these parts and its default attributes, without judging them.
    pub fn insert(&mut self, mut state: OperationState) -> Result<OpId> {
        let (block, _) = self.resolve(self.point)?;
        if state.regions.iter().any(|blocks| blocks.first.is_some()) {
            return Err(Diagnostic::error("this state holds regions of an op that is being parsed"));
        }
        state
            .operands
            .iter()
            .try_for_each(|&operand| self.isolation.check_reach(self.value(operand)?, self.block_at(block)))?;
        state.successors.iter().try_for_each(|&successor| self.block(successor).map(drop))?;
        state.add_missing(&state.definition.stored_defaults());
        let op = self.module.storage.create_op(&mut state, self.origin);
        self.module.add_uses_by(op);
        self.link_at_point(op)
    }

    /// Moves `op` to the insertion point.
    pub fn move_op(&mut self, op: OpId) -> Result<()> {
        let (block, next) = self.resolve(self.point)?;
        let (view, target) = (self.non_root(op)?, self.block_at(block));
        if next == Some(op.index) {
            return Ok(());
        }
        if view.parent_block() != Some(target) {
            self.isolation.check_move(view, target)?;
            if !self.isolation.is_shared(view.parent_block(), target) {
                self.isolation.forget();
            }
        }
        self.module.storage.unlink_op(op.index);
        self.link_at_point(op.index).map(drop)
    }

    /// Erases `op` and all that is in it. It fails if an op that stays still uses one of their values.
    pub fn erase(&mut self, op: OpId) -> Result<()> {
        let doomed: Vec<OpRef<'_>> = self.non_root(op)?.walk().collect();
        check_unused_outside(&doomed, &[])?;
        let doomed: Vec<OpIndex> = doomed.iter().map(|op| op.index).collect();
        self.step_off(op)?;
        self.module.storage.unlink_op(op.index);
        doomed.into_iter().for_each(|op| self.destroy(op));
        Ok(())
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) -> Result<()> {
        self.check_replacement(old, new)?;
        for slot in self.slots_using(old.index) {
            self.module.set_operand_slot(slot, new.index);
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
        for (&old, &new) in results.iter().zip(values) {
            self.check_replacement(old, new)?;
            let value = self.value(new)?;
            let inside = value.parent_block().is_some_and(|block| view.regions().any(|region| holds(region, block)));
            if inside || value.defining_op() == Some(view) {
                return Err(view.emit_op_error("cannot be replaced by a value that it defines"));
            }
        }
        results.iter().zip(values).try_for_each(|(&old, &new)| self.replace_uses(old, new))?;
        self.erase(op)
    }

    /// Changes one operand.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) -> Result<()> {
        let view = self.non_root(op)?;
        let slot = view.data().operands.indices().nth(index);
        let slot = slot.ok_or_else(|| view.emit_op_error(format_args!("has no operand #{index}")))?;
        self.isolation.check_reach(self.value(value)?, self.block_of(op)?)?;
        self.module.set_operand_slot(slot, value.index);
        Ok(())
    }

    /// Changes all operands. An op that stores `operandSegmentSizes` needs that attribute set to match.
    pub fn set_operands(&mut self, op: OpId, values: &[ValueId]) -> Result<()> {
        let block = self.block_of(op)?;
        values.iter().try_for_each(|&value| self.isolation.check_reach(self.value(value)?, block))?;
        self.module.remove_uses_by(op.index);
        let storage = &mut self.module.storage;
        storage.ops[op.index].operands = Span::push(&mut storage.operands, values.iter().map(|value| value.index));
        self.module.add_uses_by(op.index);
        Ok(())
    }

    /// Changes one successor.
    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) -> Result<()> {
        let view = self.op(op)?;
        let slot = view.data().successors.range().nth(index);
        let slot = slot.ok_or_else(|| view.emit_op_error(format_args!("has no successor #{index}")))?;
        self.module.storage.successors[slot] = self.block(block)?.index;
        Ok(())
    }

    /// Changes the type of a result or a block argument.
    pub fn set_type(&mut self, value: ValueId, ty: Type) -> Result<()> {
        let index = self.value(value)?.index;
        self.module.storage.values[index].ty = ty;
        Ok(())
    }

    /// Sets an attribute.
    pub fn set_attribute(&mut self, op: OpId, name: impl Into<Name>, value: impl Into<Attribute>) -> Result<()> {
        self.change_attribute(op, name.into(), Some(value.into()))
    }

    /// Removes an attribute, if it is there.
    pub fn remove_attribute(&mut self, op: OpId, name: impl Into<Name>) -> Result<()> {
        self.change_attribute(op, name.into(), None)
    }

    /// Sets the `loc(...)` of `op`.
    pub fn set_location(&mut self, op: OpId, location: Attribute) -> Result<()> {
        if !location.is_location() {
            return Err(self.op(op)?.emit_error(format_args!("{location} is not a location")));
        }
        let index = self.op(op)?.index;
        self.module.storage.ops[index].origin.location = self.module.storage.locations.push(location).into();
        Ok(())
    }

    /// Appends a block with arguments of these types to `region`.
    pub fn add_block(&mut self, region: RegionId, argument_types: &[Type]) -> Result<BlockId> {
        let region = self.region(region)?.index;
        let block = self.module.storage.create_block();
        self.module.storage.link_block_into_region(region, block, None);
        for &ty in argument_types {
            self.module.storage.add_argument(block, ty, self.origin);
        }
        Ok(self.block_at(block).id())
    }

    /// Appends an argument to `block`.
    pub fn add_argument(&mut self, block: BlockId, ty: Type) -> Result<ValueId> {
        let block = self.block(block)?.index;
        let value = self.module.storage.add_argument(block, ty, self.origin);
        Ok(self.value_at(value).id())
    }

    /// Moves `block` into `region`: before `next`, or to the end.
    pub fn move_block(&mut self, block: BlockId, region: RegionId, next: Option<BlockId>) -> Result<()> {
        let (view, target) = (self.block(block)?, self.region(region)?);
        if next.map(|next| self.block(next)).transpose()?.is_some_and(|next| next.parent_region() != Some(target)) {
            return Err(Diagnostic::error("the block to move before is not in this region"));
        }
        let around = |op: OpRef<'_>| op.parent_block().map(BlockRef::id) == Some(block);
        let beside = view.parent_op().and_then(Operation::parent_block);
        let outward = std::iter::once(target.parent_op()).chain(target.parent_op().ancestors());
        if outward.take_while(|op| op.parent_block() != beside).any(around) {
            return Err(Diagnostic::error("cannot move a block into itself"));
        }
        if view.parent_region().and_then(|own| self.isolation.of(own)) != self.isolation.of(target) {
            return Err(Diagnostic::error("cannot move a block into another function; clone its ops"));
        }
        if next != Some(block) {
            self.module.storage.unlink_block(block.index);
            self.module.storage.link_block_into_region(region.index, block.index, next.map(|next| next.index));
            self.module.symbols.take();
        }
        Ok(())
    }

    /// Erases `block` and its ops. It fails if an op that stays uses one of their values or branches to it.
    pub fn erase_block(&mut self, block: BlockId) -> Result<()> {
        let view = self.block(block)?;
        if let Some(branch) = view.predecessors().find(|&from| from != view).and_then(BlockRef::last_op) {
            return Err(branch.emit_op_error("still branches to the block that was to be erased"));
        }
        let doomed: Vec<OpRef<'_>> = view.ops().flat_map(Operation::walk).collect();
        check_unused_outside(&doomed, &[view])?;
        let doomed: Vec<OpIndex> = doomed.iter().map(|op| op.index).collect();
        doomed.into_iter().for_each(|op| self.destroy(op));
        self.module.storage.unlink_block(block.index);
        self.module.storage.erase_block(block.index);
        Ok(())
    }

    pub(super) fn new(module: &'m mut Module) -> Self {
        let root = module.root();
        let body = root.regions().find_map(Region::entry_block);
        let point = body.map_or(InsertionPoint::After(root.id()), |body| InsertionPoint::End(body.id()));
        Self { module, point, origin: Origin::default(), isolation: Isolation::default() }
    }

    /// The block, and the op before which to insert.
    pub(super) fn resolve(&self, point: InsertionPoint) -> Result<(BlockIndex, Option<OpIndex>)> {
        Ok(match point {
            InsertionPoint::Before(op) => (self.block_of(op)?.index, Some(op.index)),
            InsertionPoint::After(op) => (self.block_of(op)?.index, self.op(op)?.data().next.expand()),
            InsertionPoint::Start(block) => (block.index, self.block(block)?.data().ops.first.expand()),
            InsertionPoint::End(block) => (self.block(block)?.index, None),
        })
    }

    pub(super) fn link_at_point(&mut self, op: OpIndex) -> Result<OpId> {
        let (block, next) = self.resolve(self.point)?;
        self.module.storage.link_op(block, op, next);
        self.forget_symbols_of(op);
        let id = self.op_at(op).id();
        if matches!(self.point, InsertionPoint::After(_) | InsertionPoint::Start(_)) {
            self.point = InsertionPoint::After(id);
        }
        Ok(id)
    }

    fn non_root(&self, op: OpId) -> Result<OpRef<'_>> {
        self.block_of(op).map(|_| self.op_at(op.index))
    }

    fn block_of(&self, op: OpId) -> Result<BlockRef<'_>> {
        let view = self.op(op)?;
        view.parent_block().ok_or_else(|| view.emit_op_error("is the root, which is in no block"))
    }

    /// Keeps the insertion point where it is when the op that it names goes away.
    fn step_off(&mut self, op: OpId) -> Result<()> {
        if self.point == InsertionPoint::Before(op) || self.point == InsertionPoint::After(op) {
            let view = self.op(op)?;
            let start = InsertionPoint::Start(self.block_of(op)?.id());
            self.point = view.previous_op().map_or(start, |previous| InsertionPoint::After(previous.id()));
        }
        Ok(())
    }

    fn check_replacement(&self, old: ValueId, new: ValueId) -> Result<()> {
        let (old, new) = (self.value(old)?, self.value(new)?);
        old.uses()
            .filter_map(|each| each.user().parent_block())
            .try_for_each(|block| self.isolation.check_reach(new, block))
    }

    fn forget_symbols_of(&mut self, op: OpIndex) {
        let view = self.op_at(op);
        if self.symbols.get().is_some() && view.walk().any(|op| op.symbol_name().is_some()) {
            self.module.symbols.take();
        }
    }

    fn destroy(&mut self, op: OpIndex) {
        if self.op_at(op).symbol_name().is_some() {
            self.module.symbols.take();
        }
        self.module.remove_uses_by(op);
        self.take_attributes(op);
        let blocks: Vec<BlockIndex> =
            self.op_at(op).regions().flat_map(Region::blocks).map(|block| block.index).collect();
        blocks.into_iter().for_each(|block| self.module.storage.erase_block(block));
        self.module.storage.erase_op(op);
    }

    /// Empties the op's slots in the pool, so that tensor data does not outlive its use.
    fn take_attributes(&mut self, op: OpIndex) -> Vec<NamedAttribute> {
        let span = std::mem::take(&mut self.module.storage.ops[op].attributes);
        let take =
            |slot: &mut NamedAttribute| std::mem::replace(slot, NamedAttribute::new(slot.name(), Attribute::unit()));
        self.module.storage.attributes[span.range()].iter_mut().map(take).collect()
    }

    fn change_attribute(&mut self, op: OpId, name: Name, value: Option<Attribute>) -> Result<()> {
        let view = self.op(op)?;
        let (span, found) =
            (view.data().attributes, view.attributes().as_slice().binary_search_by_key(&name, NamedAttribute::name));
        if name == "sym_name" {
            self.module.symbols.take();
        }
        if let (Ok(position), Some(value)) = (found, &value) {
            self.module.storage.attributes[span.at(position).index()] = NamedAttribute::new(name, value.clone());
            return Ok(());
        }
        let mut attributes = self.take_attributes(op.index);
        match (found, value) {
            (Ok(position), _) => drop(attributes.remove(position)),
            (Err(position), Some(value)) => attributes.insert(position, NamedAttribute::new(name, value)),
            (Err(_), None) => {}
        }
        let storage = &mut self.module.storage;
        storage.ops[op.index].attributes = Span::push(&mut storage.attributes, attributes);
        Ok(())
    }
}

fn check_unused_outside(doomed: &[OpRef<'_>], blocks: &[BlockRef<'_>]) -> Result<()> {
    let inner_blocks = doomed.iter().flat_map(|op| op.regions()).flat_map(Region::blocks);
    let arguments = inner_blocks.chain(blocks.iter().copied()).flat_map(BlockRef::arguments);
    let mut uses = doomed.iter().flat_map(|op| op.results()).chain(arguments).flat_map(Value::uses).peekable();
    if uses.peek().is_none() {
        return Ok(());
    }
    let doomed: hashbrown::HashSet<OpIndex> = doomed.iter().map(|op| op.index).collect();
    match uses.find(|each| !doomed.contains(&each.user().index)) {
        Some(each) => {
            let error = each.user().operand(each.position()).emit_error("cannot erase a value that is still used");
            Err(error.with_related(each.user().emit_op_error("uses it")))
        }
        None => Ok(()),
    }
}
