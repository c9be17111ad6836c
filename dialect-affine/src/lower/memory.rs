//! Accesses as `memref` and `vector` ops.

use mlirs_core::rewrite::Converted;
use mlirs_core::{Op, OpId, Operation, OperationState, Result, ValueId};
use mlirs_dialect_std::{memref, vector};

use super::Lowering;
use super::arithmetic::refusal;
use crate::ops::memory::casts_before;
use crate::{
    AffineAccess, AffineDmaStartOp, AffineDmaWaitOp, AffineLoadOp, AffineStoreOp, AffineValueMap, AffineVectorLoadOp,
    AffineVectorStoreOp,
};

impl Lowering<'_, '_> {
    /// A load, a store or a prefetch.
    pub(super) fn access(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?;
        let Some(access) = AffineAccess::of(op) else { return Ok(Converted::Declined) };
        let (definition, is_vector) = match () {
            () if op.is::<AffineLoadOp>() => (memref::LoadOp::DEFINITION, false),
            () if op.is::<AffineStoreOp>() => (memref::StoreOp::DEFINITION, false),
            () if op.is::<AffineVectorLoadOp>() => (vector::LoadOp::DEFINITION, true),
            () if op.is::<AffineVectorStoreOp>() => (vector::StoreOp::DEFINITION, true),
            () => (memref::PrefetchOp::DEFINITION, false),
        };
        let stored = op.operands().slice(..op.operands().len() - access.indices.len() - 1);
        let mut state =
            OperationState::new(definition).with_operands(stored.ids()).with_result_types(op.results().types());
        // Besides a prefetch's hints, these are an alignment and the like, which later releases let an access state.
        for declared in definition.attributes() {
            match op.attribute(declared.name()) {
                Some(value) if declared.accepts(value) => state.set(declared.name(), value.clone()),
                Some(_) => return Ok(Converted::Refused("it has an attribute that the lowered op would not accept")),
                None => {}
            }
        }
        let place = if is_vector { (access.memref.id(), access.subscripts()) } else { uncast(access) };
        if let Some(refusal) = refusal([&place.1]) {
            return Ok(refusal);
        }
        let operands = self.subscripted(&place)?;
        self.replace_by(state.with_operands(operands))
    }

    pub(super) fn dma_start(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?.try_cast::<AffineDmaStartOp>()?;
        let (places, counts) = (op.accesses()?.map(uncast), op.counts()?.ids());
        if let Some(refusal) = refusal(places.iter().map(|(_, subscripts)| subscripts)) {
            return Ok(refusal);
        }
        let [source, destination, tag] = places.map(|place| self.subscripted(&place));
        let (elements, strides) = counts.split_at(counts.len().min(1));
        let operands = [&source?, &destination?, elements, &tag?, strides].concat();
        self.replace_by(OperationState::new(memref::DmaStartOp::DEFINITION).with_operands(operands))
    }

    pub(super) fn dma_wait(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?.try_cast::<AffineDmaWaitOp>()?;
        let (tag, elements) = (uncast(op.tag()?), op.num_elements()?.id());
        if let Some(refusal) = refusal([&tag.1]) {
            return Ok(refusal);
        }
        let operands = self.subscripted(&tag)?.into_iter().chain([elements]);
        self.replace_by(OperationState::new(memref::DmaWaitOp::DEFINITION).with_operands(operands))
    }

    /// The memref, then the value of each subscript.
    fn subscripted(&mut self, (memref, subscripts): &(ValueId, AffineValueMap)) -> Result<Vec<ValueId>> {
        let mut operands = self.results(subscripts)?;
        operands.insert(0, *memref);
        Ok(operands)
    }
}

fn uncast(access: AffineAccess<'_>) -> (ValueId, AffineValueMap) {
    (casts_before(access.memref).id(), access.subscripts())
}
