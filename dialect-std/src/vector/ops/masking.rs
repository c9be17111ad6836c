//! Applying a mask to another op.

use mlirs_core::constraints::ANY;
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Type, ensure, ops};

use super::transfers::mask_type;
use super::{Dimension, MASK, vector_of};
use crate::shared::Rule as Shared;
use crate::vector::syntax::MASKED;
use crate::vector::{
    ContractionOp, GatherOp, MultiDimReductionOp, OuterProductOp, ReductionOp, TransferReadOp, TransferWriteOp,
};

ops! {
    pub(crate) static OPS;

    {
        /// Runs the one op in it on the elements that `mask` selects. The others of the result come from `passthru`.
        MaskOp "vector.mask";
    } {
        operands { mask: MASK, passthru[?]: ANY }
        results { results[*]: ANY }
        regions { body "maskRegion": OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS, Traits::NO_REGION_ARGUMENTS, Traits::QUALIFIES_OPS])
        .implicit_terminator("vector.yield")
        .syntax(MASKED)
        .checks(&[verify_mask])
    }

    {
        /// Gives the results of a `vector.mask`.
        YieldOp "vector.yield";
    } {
        operands { values[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .syntax(Shared::return_like.syntax())
    }
}

fn is_maskable(op: OpRef<'_>) -> bool {
    let is_transfer = op.is::<TransferReadOp>() || op.is::<TransferWriteOp>() || op.is::<GatherOp>();
    let is_product = op.is::<ContractionOp>() || op.is::<OuterProductOp>();
    is_transfer || is_product || op.is::<ReductionOp>() || op.is::<MultiDimReductionOp>()
}

/// The mask that `op` takes. It has not been verified yet, and gets its own error if this cannot be told.
fn mask_of(op: OpRef<'_>) -> Option<Type> {
    let (first, result) = (op.operands().types().next(), op.results().types().next());
    if op.is::<ContractionOp>() {
        return Some(vector_of(op.cast::<ContractionOp>()?.loops()?, Type::i1()));
    }
    let has_shape_of_result = op.is::<TransferReadOp>() || op.is::<OuterProductOp>() || op.is::<GatherOp>();
    let vector = if has_shape_of_result { result } else { first }.filter(|ty| ty.is_vector())?;
    if op.is::<TransferReadOp>() || op.is::<TransferWriteOp>() {
        return Some(mask_type(vector, op.attribute("permutation_map")?.as_affine_map()?));
    }
    Some(vector_of(Dimension::all_of(vector), Type::i1()))
}

fn verify_mask(op: OpRef<'_>) -> Result<()> {
    let mask: MaskOp<'_> = op.try_cast()?;
    let (ops, results) = (Vec::from_iter(mask.body().ops().take(3)), op.results());
    ensure!(op, ops.len() <= 2, "expects only one operation to mask");
    let end = ops.last().filter(|last| last.is::<YieldOp>());
    let yielded = end.ok_or_else(|| op.emit_op_error("expects a terminator within the mask region"))?.operands();
    ensure!(op, yielded.len() == results.len(), "expects number of results to match mask region yielded values");
    let [masked, _] = ops[..] else { return Ok(()) };
    ensure!(op, is_maskable(masked), "expects a MaskableOpInterface within the mask region");
    ensure!(
        op,
        masked.results().len() == results.len(),
        "expects number of results to match maskable operation number of results"
    );
    ensure!(
        op,
        masked.results().iter().eq(yielded),
        "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
    );
    ensure!(op, yielded.types().eq(results.types()), "expects result type to match maskable operation result type");
    if let Some(expected) = mask_of(masked) {
        ensure!(op, mask.mask().ty() == expected, "expects a '{expected}' mask for the maskable operation");
    }
    let Some(passthru) = mask.passthru() else { return Ok(()) };
    ensure!(op, masked.is::<TransferReadOp>(), "doesn't expect a passthru argument for this maskable operation");
    ensure!(op, results.len() == 1, "expects result when passthru argument is provided");
    ensure!(op, passthru.ty() == results.at(0).ty(), "expects passthru type to match result type");
    Ok(())
}
