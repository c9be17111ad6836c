//! Transfers between memrefs that run in the background.
//!
//! MLIR keeps their maps as discardable attributes, and only those maps say which operand is which.

use mlirs_core::constraints::{ANY, AffineMapAttr, MEMREF};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::MemoryEffects;
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Result, Value, Verifier, ensure};

use crate::AffineAccess;
use crate::roles::may_be_dimension;
use crate::simplify;
use crate::syntax::dma::{DMA_START, DMA_WAIT};

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// Starts to copy elements. It needs the attributes `src_map`, `dst_map` and `tag_map`. Its operands are those
        /// three memrefs, each followed by its map's operands, then the number of elements, then perhaps a stride and
        /// the number of elements per stride.
        AffineDmaStartOp "affine.dma_start"
            .interfaces(&[&simplify::DMA, &START_EFFECTS]) .syntax(DMA_START) .verifier(verify_start);
        /// Waits for the copy that was started with the same tag. It needs the attribute `tag_map`. Its operands are
        /// the tag, the map's operands, and the number of elements.
        AffineDmaWaitOp "affine.dma_wait" .syntax(DMA_WAIT) .verifier(verify_wait).interfaces(&[&simplify::DMA]);
    } {
        operands { all_operands[*]: ANY }
    }
}

/// The name of a map's attribute, and what errors call its memref.
pub(crate) type MapName = (&'static str, &'static str);

pub(crate) const START_MAPS: [MapName; 3] = [("src_map", "source"), ("dst_map", "destination"), ("tag_map", "tag")];
pub(crate) const WAIT_MAPS: [MapName; 1] = [START_MAPS[2]];

static START_EFFECTS: MemoryEffects = MemoryEffects::Computed(|op, report| {
    let memrefs = split(op, START_MAPS).map(|(accesses, _)| accesses.map(|access| Some(access.memref)));
    let [source, destination, tag] = memrefs.unwrap_or_default();
    for (kind, memref) in [(Read, source), (Write, destination), (Read, tag), (Write, tag)] {
        report(kind, memref);
    }
});

impl<'m> AffineDmaStartOp<'m> {
    /// The source, the destination and the tag.
    pub fn accesses(self) -> Result<[AffineAccess<'m>; 3]> {
        Ok(split(self.as_op(), START_MAPS)?.0)
    }

    /// The number of elements and, if it is strided, the stride and the number of elements per stride.
    pub fn counts(self) -> Result<ValueRange<'m>> {
        Ok(split(self.as_op(), START_MAPS)?.1)
    }
}

impl<'m> AffineDmaWaitOp<'m> {
    /// The tag.
    pub fn tag(self) -> Result<AffineAccess<'m>> {
        Ok(split(self.as_op(), WAIT_MAPS)?.0[0])
    }

    /// The number of elements.
    pub fn num_elements(self) -> Result<Value<'m>> {
        let counts = split(self.as_op(), WAIT_MAPS)?.1;
        counts.first().filter(|_| counts.len() == 1).ok_or_else(|| self.emit_op_error(WRONG_COUNT))
    }
}

const WRONG_COUNT: &str = "incorrect number of operands";

/// The access of each of `maps`, and the operands after them.
pub(crate) fn split<'m, const N: usize>(
    op: OpRef<'m>,
    maps: [MapName; N],
) -> Result<([AffineAccess<'m>; N], ValueRange<'m>)> {
    let mut rest = op.operands();
    let mut next = |(name, noun): MapName| -> Result<AffineAccess<'m>> {
        let memref = rest.first().ok_or_else(|| op.emit_op_error(WRONG_COUNT))?;
        ensure!(op, MEMREF.accepts(memref.ty()), "expected DMA {noun} to be of memref type");
        let map = op.attributes().require::<AffineMapAttr>(name).map_err(|error| op.emit_op_error(error.message()))?;
        let indices = rest.slice(1..=map.num_inputs());
        rest = rest.slice(1 + map.num_inputs()..);
        Ok(AffineAccess { memref, map, indices })
    };
    let mut accesses = [next(maps[0])?; N];
    for (access, name) in accesses.iter_mut().zip(maps).skip(1) {
        *access = next(name)?;
    }
    Ok((accesses, rest))
}

fn verify_start<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let (accesses, counts) = split(op, START_MAPS)?;
    ensure!(op, matches!(counts.len(), 1 | 3), "{WRONG_COUNT}");
    let mut named = accesses.iter().zip(["src index", "dst index", "tag index"]);
    named.try_for_each(|(access, noun)| verify_indices(op, access.indices, noun, verifier))
}

fn verify_wait<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let ([tag], counts) = split(op, WAIT_MAPS)?;
    verify_indices(op, tag.indices, "index", verifier)?;
    ensure!(op, !counts.is_empty(), "{WRONG_COUNT}");
    if counts.len() > 1 {
        verifier.warn(op.emit_op_error(WRONG_COUNT));
    }
    Ok(())
}

fn verify_indices<'m>(op: OpRef<'m>, indices: ValueRange<'m>, noun: &str, verifier: &mut Verifier<'m>) -> Result<()> {
    for index in indices {
        ensure!(
            op,
            index.ty().is_index(),
            "{noun} to {} must have 'index' type",
            op.name().trim_start_matches("affine.")
        );
        ensure!(op, may_be_dimension(op, index, verifier), "{noun} must be a valid dimension or symbol identifier");
    }
    Ok(())
}
