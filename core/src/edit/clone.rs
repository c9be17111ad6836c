//! Copying ops and regions, within a module or from another.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::steps::{BlockPlace, Place};
use crate::base::{Diagnostic, Result};
use crate::edit::Editor;
use crate::ir::storage::Origin;
use crate::ir::{BlockId, BlockRef, Module, OpId, OpRef, Operation, OperationState, Region, RegionId, ValueId};

impl Editor<'_> {
    /// Copies `op` and all that is in it to the insertion point. The copy uses `mapping[value]` wherever the
    /// original uses a `value` from outside that is in `mapping`; each value that it defines is added to `mapping`.
    pub fn clone_op(&mut self, op: OpId, mapping: &mut HashMap<ValueId, ValueId>) -> Result<OpId> {
        let copier = Copier::new(None, [self.op(op)?]);
        self.copy_to_point(copier, mapping)
    }

    /// As [`clone_op`](Self::clone_op), for an op of another module. Every value from outside must be in `mapping`.
    pub fn import_op(&mut self, op: OpRef<'_>, mapping: &mut HashMap<ValueId, ValueId>) -> Result<OpId> {
        self.copy_to_point(Copier::new(Some(op.module()), [op]), mapping)
    }

    /// Copies the blocks of `source` into `region`, before `next` or to the end, and returns the copies. `mapping`
    /// is as for [`clone_op`](Self::clone_op).
    pub fn clone_region(
        &mut self,
        source: RegionId,
        region: RegionId,
        next: Option<BlockId>,
        mapping: &mut HashMap<ValueId, ValueId>,
    ) -> Result<Vec<BlockId>> {
        let (source, place) = (self.region(source)?, self.block_place(region, next)?);
        let blocks: Vec<BlockId> = source.blocks().map(BlockRef::id).collect();
        let mut copier = Copier::new(None, source.ops());
        self.transaction(|editor| {
            let copies = blocks.iter().map(|&block| copier.copy_block(editor, block, place)).collect::<Result<_>>()?;
            copier.copy_ops(editor, None, mapping).map(|_| copies)
        })
    }

    fn copy_to_point(&mut self, copier: Copier<'_>, mapping: &mut HashMap<ValueId, ValueId>) -> Result<OpId> {
        let place = self.resolve(self.point)?;
        let copy = self.transaction(|editor| copier.copy_ops(editor, Some(place), mapping))?[0];
        self.step_past(copy);
        Ok(copy)
    }
}

struct Copier<'a> {
    /// The module of the originals, if it is not the editor's.
    foreign: Option<&'a Module>,
    /// Each op before those in it, with its blocks. They are listed first, since the copy may go inside the original.
    originals: SmallVec<[(OpId, Vec<BlockId>); 1]>,
    values: hashbrown::HashMap<ValueId, ValueId>,
    blocks: hashbrown::HashMap<BlockId, BlockId>,
}

impl<'a> Copier<'a> {
    fn new<'m>(foreign: Option<&'a Module>, roots: impl IntoIterator<Item = OpRef<'m>>) -> Self {
        let with_blocks = |op: OpRef<'_>| (op.id(), op.regions().flat_map(Region::blocks).map(BlockRef::id).collect());
        let originals = roots.into_iter().flat_map(Operation::walk).map(with_blocks).collect();
        Self { foreign, originals, values: Default::default(), blocks: Default::default() }
    }

    /// Returns the copies of all originals. An op whose block has no copy goes to `place`.
    fn copy_ops(
        mut self,
        editor: &mut Editor<'_>,
        place: Option<Place>,
        mapping: &mut HashMap<ValueId, ValueId>,
    ) -> Result<SmallVec<[OpId; 1]>> {
        let (originals, mut copies) = (std::mem::take(&mut self.originals), SmallVec::new());
        for (op, blocks) in &originals {
            let copy = self.copy_op(editor, *op, place)?;
            for &block in blocks {
                let position = self.source(editor).block(block)?.parent_region().map_or(0, Region::position);
                let region = editor.op(copy)?.region_at(position).id();
                self.copy_block(editor, block, BlockPlace { region, next: None })?;
            }
            copies.push(copy);
        }
        // An op may use a value that comes later in the text, so operands wait until all values exist.
        for ((op, _), &copy) in originals.iter().zip(&copies) {
            let copy_of = |value: ValueId| *self.values.get(&value).or_else(|| mapping.get(&value)).unwrap_or(&value);
            let operands = self.source(editor).op(*op)?.operands().iter().map(|value| copy_of(value.id()));
            let operands: SmallVec<[ValueId; 6]> = operands.collect();
            if !operands.is_empty() {
                editor.set_operands(copy, &operands)?;
            }
        }
        mapping.extend(self.values);
        Ok(copies)
    }

    fn copy_op(&mut self, editor: &mut Editor<'_>, original: OpId, outer: Option<Place>) -> Result<OpId> {
        let op = self.source(editor).op(original)?;
        let inner = op.parent_block().and_then(|block| self.blocks.get(&block.id()));
        let place = inner.map(|&block| Place { block, next: None }).or(outer);
        let place = place.ok_or_else(|| Diagnostic::error("there is no place for the copy"))?;
        let successors = op.successors().map(|block| *self.blocks.get(&block.id()).unwrap_or(&block.id()));
        let mut state = OperationState::new(op.definition())
            .with_result_types(op.results().types())
            .with_successors(successors)
            .with_regions(op.regions().len());
        state.attributes.extend(op.attributes().into_iter().cloned());
        state.properties = op.opaque_properties().cloned();
        editor.check_successors(&state, editor.block(place.block)?).map_err(|error| op.place(error))?;

        let origin = op.data().origin;
        let origin = self.origin(editor, origin);
        let copy = editor.create_op(&mut state, origin, place);
        let results = self.source(editor).op(original)?.results().iter().zip(editor.op(copy)?.results());
        self.values.extend(results.map(|(old, new)| (old.id(), new.id())));
        Ok(copy)
    }

    fn copy_block(&mut self, editor: &mut Editor<'_>, original: BlockId, place: BlockPlace) -> Result<BlockId> {
        let copy = editor.create_block(place);
        self.blocks.insert(original, copy);
        for argument in self.source(editor).block(original)?.arguments().ids() {
            let value = self.source(editor).value(argument)?;
            let (ty, origin) = (value.ty(), value.origin());
            let origin = self.origin(editor, origin);
            self.values.insert(argument, editor.append_argument(copy, ty, origin));
        }
        Ok(copy)
    }

    fn source<'e>(&self, editor: &'e Editor<'_>) -> &'e Module
    where
        'a: 'e,
    {
        self.foreign.unwrap_or(editor)
    }

    /// Offsets mean nothing in another module, so there they become locations.
    fn origin(&self, editor: &mut Editor<'_>, origin: Origin) -> Origin {
        self.foreign.map_or(origin, |from| editor.located(Origin::default(), from.location(origin)))
    }
}
