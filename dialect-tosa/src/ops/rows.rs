//! Gathering runs of rows. MLIR 22 has none of it.

use mlirs_core::checks::compatible_sizes;
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Value, ensure, ops};

use super::block_scaled::{block_count, block_size};
use crate::BlockSize;
use crate::checks::{keeps_element_type, matching_size, same_element_type};
use crate::constraints::{I32_SCALAR, ROW_INDICES, TENSOR_3D};
use crate::inference::ShapeRule::Several;
use crate::inference::{Evidence, Inferred, by_rule, require, warn_of_forbidden_shapes};
use crate::sizes::{known, sizes_of};
use crate::syntax::{FUNCTIONAL, WITH_KEYWORDS};

ops! {
    pub(super) static OPS;

    {
        /// The `row_count` rows of an NKC tensor that start at each of NW indices. MLIR 22 does not have it.
        RowGatherOp "tosa.row_gather";
    } {
        operands { values: TENSOR_3D, indices: ROW_INDICES, row_count: I32_SCALAR }
        results { output: TENSOR_3D }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[keeps_element_type, verify_plain])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&Several(infer_rows)])
    }

    {
        /// The same of a tensor, and of its scales too if those are given. MLIR 22 does not have it.
        RowGatherBlockScaledOp "tosa.row_gather_block_scaled";
    } {
        operands { values[*]: TENSOR_3D, indices: ROW_INDICES, row_count: I32_SCALAR }
        results { output[*]: TENSOR_3D }
        attributes { block_size: BlockSize }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[verify_lists, verify_scaled])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&Several(infer_rows)])
    }
}

/// The value of the operand `row_count`, or [`DYNAMIC`].
fn row_count(operand: Option<Value<'_>>) -> i64 {
    operand.and_then(|value| value.constant()?.tensor_values()?.next()).unwrap_or(DYNAMIC)
}

/// The batch size of the indices, and the number of rows that they pick if that is known.
fn picked(op: OpRef<'_>) -> Result<(i64, Option<i128>)> {
    let last = op.operands().len() - 1;
    let ([batch, runs], count) = (sizes_of(op.operand(last - 1).ty()), row_count(op.operands().get(last)));
    ensure!(op, count == DYNAMIC || count > 0, "requires row_count to be > 0, got {count}");
    Ok((batch, known(runs).zip(known(count)).map(|(runs, count)| runs * count)))
}

fn verify_plain(op: OpRef<'_>) -> Result<()> {
    let (index_batch, rows) = picked(op)?;
    let ([batch, _, channels], output) = (sizes_of(op.operand(0).ty()), sizes_of::<3>(op.result_at(0).ty()));
    let batch = matching_size(op, "batch of indices", batch, index_batch)?;
    matching_size(op, "batch of output", batch, output[0])?;
    matching_size(op, "channels of output", channels, output[2])?;
    let Some((rows, given)) = rows.zip(known(output[1])) else { return Ok(()) };
    ensure!(op, rows == given, "requires output dimension to be equal to indices[1]*row_count ({rows}), got {given}");
    Ok(())
}

fn verify_lists(op: OpRef<'_>) -> Result<()> {
    let (count, results) = (op.operands().len() - 2, op.results().len());
    ensure!(op, matches!(count, 1 | 2), "expects values tensor list length to be 1 or 2, got {count}");
    ensure!(
        op,
        results == count,
        "expects output tensor list length to match values tensor list length, got {results} results for {count} input \
         tensors"
    );
    let is_single = block_size(op.attributes())? == 1;
    ensure!(op, count != 1 || is_single, "requires block_size to be BLOCK_SIZE_1 when values tensor list length is 1");
    ensure!(
        op,
        count != 2 || !is_single,
        "requires block_size to not be BLOCK_SIZE_1 when values tensor list length is 2"
    );
    let mut pairs = ["values[0] and output[0]", "values[1] and output[1]"].into_iter().zip(op.operands().types());
    op.results().types().zip(&mut pairs).try_for_each(|(output, (names, ty))| same_element_type(op, names, ty, output))
}

fn verify_scaled(op: OpRef<'_>) -> Result<()> {
    let ((index_batch, picked), block) = (picked(op)?, block_size(op.attributes())?);
    let [batch, rows, channels] = sizes_of(op.operand(0).ty());
    let is_whole = channels == DYNAMIC || channels % block == 0;
    ensure!(op, is_whole, "expects channels of values[0] ({channels}) to be divisible by block_size ({block})");
    let mut batch = matching_size(op, "batch of indices", batch, index_batch)?;
    let mut widths = [DYNAMIC; 2];
    for (index, output) in op.results().types().map(sizes_of::<3>).enumerate() {
        let values = sizes_of::<3>(op.operand(index).ty());
        batch = matching_size(op, format_args!("batch of values[{index}]"), batch, values[0])?;
        matching_size(op, format_args!("rows of values[{index}]"), rows, values[1])?;
        batch = matching_size(op, format_args!("batch of output[{index}]"), batch, output[0])?;
        widths[index] = matching_size(op, format_args!("channels of output[{index}]"), values[2], output[2])?;
        if let Some((picked, given)) = picked.zip(known(output[1])) {
            ensure!(op, picked == given, "requires output[{index}] dimension 1 to have size {picked}, got {given}");
        }
    }
    let [channels, blocks] = widths;
    let fits = compatible_sizes(blocks, block_count(channels, block));
    ensure!(op, fits, "expects channels of scale tensors to equal C/block_size ({channels}/{block}), got {blocks}");
    Ok(())
}

fn infer_rows(evidence: &Evidence<'_>) -> Result<Inferred> {
    let indices = evidence.operands.len().saturating_sub(2);
    require!(indices > 0, "needs values, indices and a row count");
    let ([mut batch, runs], count) = (evidence.sizes(indices)?, row_count(evidence.operands.value(indices + 1)));
    let rows = known(runs)
        .zip(known(count))
        .map_or(Ok(DYNAMIC), |(runs, count)| evidence.checked_size(runs * count, format_args!("{runs} * {count}")))?;
    for values in 0..indices {
        batch = evidence.agreed("batch size", evidence.sizes::<3>(values)?[0], batch)?;
    }
    let gathered = |values| {
        let shape = [batch, rows, evidence.sizes::<3>(values)?[2]];
        Ok(ShapedTypeComponents::ranked(shape).with_element_type(evidence.element(values)?))
    };
    (0..indices).map(gathered).collect()
}
