//! Copying in the background.

use mlirs_core::constraints::{ANY, INDEX, MEMREF};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Result, Type, Value, ensure, ops};

use crate::memref::simplify;
use crate::memref::syntax::{DMA_START, Rule};
use crate::shared::shaped::shape_of;

ops! {
    pub(crate) static OPS;

    {
        /// Starts a copy. Its operands are the source and its indices, the destination and its indices, the number of
        /// elements, the tag and its indices, and then perhaps a stride and the number of elements per stride.
        DmaStartOp "memref.dma_start" .folder(|op, _| simplify::without_casts(op));
    } {
        operands { values[*]: ANY }
        .interfaces(&[&MemoryEffects::Computed(start_effects)])
        .syntax(DMA_START)
        .checks(&[|op| DmaOperands::of(op).map(|_| ())])
    }

    {
        /// Waits for the copy that was started with this tag.
        DmaWaitOp "memref.dma_wait" .folder(|op, _| simplify::without_casts(op));
    } {
        operands { tag: MEMREF, tag_indices[*]: INDEX, num_elements: INDEX }
        .interfaces(&[&MemoryEffects::On(&[(Read, "tag"), (Write, "tag")])])
        .syntax(Rule::dma_wait.syntax())
        .checks(&[verify_dma_wait])
    }
}

/// The operands of a `memref.dma_start`. Each of the three memrefs is followed by its indices.
pub(crate) struct DmaOperands<'m> {
    pub(crate) source: ValueRange<'m>,
    pub(crate) destination: ValueRange<'m>,
    pub(crate) num_elements: ValueRange<'m>,
    pub(crate) tag: ValueRange<'m>,
    pub(crate) stride: ValueRange<'m>,
}

impl<'m> DmaOperands<'m> {
    /// Tells the operands apart by the ranks of the memrefs, and checks them.
    pub(crate) fn of(op: OpRef<'m>) -> Result<Self> {
        let (operands, mut needed) = (op.operands(), 4);
        ensure!(op, operands.len() >= needed, "expected at least 4 operands");
        let mut indexed_memref = |role: &str, position: usize| {
            let ty = operands.at(position).ty();
            ensure!(op, MEMREF.accepts(ty), "expected {role} to be of memref type");
            needed += shape_of(ty).len();
            ensure!(op, operands.len() >= needed, "expected at least {needed} operands");
            let values = operands.slice(position..=position + shape_of(ty).len());
            ensure!(op, are_indices(values.slice(1..)), "expected {role} indices to be of index type");
            Ok(values)
        };
        let source = indexed_memref("source", 0)?;
        let destination = indexed_memref("destination", source.len())?;
        let num_elements = operands.slice(source.len() + destination.len()..).slice(..1);
        ensure!(op, are_indices(num_elements), "expected num elements to be of index type");
        let tag = indexed_memref("tag", source.len() + destination.len() + 1)?;
        let stride = operands.slice(needed..);
        ensure!(op, matches!(stride.len(), 0 | 2), "incorrect number of operands");
        ensure!(op, are_indices(stride), "expected stride and num elements per stride to be of type index");
        Ok(Self { source, destination, num_elements, tag, stride })
    }
}

fn start_effects<'m>(op: OpRef<'m>, report: &mut dyn FnMut(EffectKind, Option<Value<'m>>)) {
    let parts = DmaOperands::of(op).map(|all| [all.source, all.destination, all.tag].map(ValueRange::first));
    let [source, destination, tag] = parts.unwrap_or_default();
    for (kind, memref) in [(Read, source), (Write, destination), (Read, tag), (Write, tag)] {
        report(kind, memref);
    }
}

fn are_indices(values: ValueRange<'_>) -> bool {
    values.types().all(Type::is_index)
}

fn verify_dma_wait(op: OpRef<'_>) -> Result<()> {
    let (rank, count) = (shape_of(op.operand(0).ty()).len(), op.operand_group(1).len());
    ensure!(
        op,
        count == rank,
        "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but got \
         {count}"
    );
    Ok(())
}
