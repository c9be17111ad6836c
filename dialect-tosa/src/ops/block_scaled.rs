//! Ops on tensors in which each block of elements along the last axis shares a scale.

use mlirs_core::checks::{compatible_dimensions, compatible_shapes, compatible_sizes};
use mlirs_core::definition::Enumeration;
use mlirs_core::numeric::FloatKind;
use mlirs_core::{Attributes, DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, ensure, ops};
use smallvec::smallvec;

use crate::BlockSize;
use crate::attributes::joined;
use crate::checks::{input_and_output, matching_size, same_element_type};
use crate::constraints::{BLOCK_DATA, BLOCK_DATA_3D, BLOCK_SCALES, BLOCK_SCALES_3D, TENSOR_3D, TENSOR_WITH_AXES};
use crate::inference::ShapeRule::{One, Several};
use crate::inference::{Evidence, Inferred, by_rule, components, require, warn_of_forbidden_shapes};
use crate::sizes::{Sizes, either, known, shown, sizes_of};
use crate::syntax::WITH_KEYWORDS;

ops! {
    pub(super) static OPS;

    {
        /// Multiplies a batch of matrices, NHC, by the transposes of another, DWC, where D is N or 1.
        MatmulTBlockScaledOp "tosa.matmul_t_block_scaled";
    } {
        operands { a_data: BLOCK_DATA_3D, a_scale: BLOCK_SCALES_3D, b_data: BLOCK_DATA_3D, b_scale: BLOCK_SCALES_3D }
        results { output_data: TENSOR_3D }
        attributes { block_size: BlockSize }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[verify_matmul])
        .infer_shapes(by_rule).interfaces(&[&One(infer_matmul)])
    }

    {
        /// Applies the scales to the elements.
        CastFromBlockScaledOp "tosa.cast_from_block_scaled";
    } {
        operands { input_data: BLOCK_DATA, input_scale: BLOCK_SCALES }
        results { output_data: TENSOR_WITH_AXES }
        attributes { block_size: BlockSize }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[verify_data, verify_input_scales])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_unscaled)])
    }

    {
        /// Splits a tensor into narrow elements and their scales.
        CastToBlockScaledOp "tosa.cast_to_block_scaled";
    } {
        operands { input_data: TENSOR_WITH_AXES }
        results { output_data: BLOCK_DATA, output_scale: BLOCK_SCALES }
        attributes { block_size: BlockSize }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).declared_result_names()
        .checks(&[verify_data, verify_output_scales])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&Several(infer_scaled)])
    }
}

pub(super) fn block_size(attributes: Attributes<'_>) -> Result<i64> {
    Ok(attributes.require::<BlockSize>("block_size")?.value().into())
}

pub(super) fn require_block_size(op: OpRef<'_>, wanted: BlockSize) -> Result<i64> {
    let (block, wanted) = (block_size(op.attributes())?, wanted.value());
    ensure!(op, block == wanted.into(), "expect block size to be {wanted}, got {block}");
    Ok(block)
}

pub(super) fn block_count(size: i64, block: i64) -> i64 {
    if size == DYNAMIC { DYNAMIC } else { size / block }
}

fn verify_matmul(op: OpRef<'_>) -> Result<()> {
    same_element_type(op, "A_data and B_data", op.operand(0).ty(), op.operand(2).ty())?;
    let [a, a_scale, b, b_scale] = [0, 1, 2, 3].map(|operand| sizes_of::<3>(op.operand(operand).ty()));
    let agreed = |what: &str, wanted, size| matching_size(op, what, wanted, size);
    let batch = agreed("batch of a_scale", a[0], a_scale[0])?;
    let height = agreed("height of a_scale", a[1], a_scale[1])?;
    let channels = agreed("channels of b_data", a[2], b[2])?;
    let b_batch = agreed("batch of b_scale", b[0], b_scale[0])?;
    let width = agreed("width of b_scale", b[1], b_scale[1])?;
    let blocks = agreed("C/block_size of b_scale", a_scale[2], b_scale[2])?;
    ensure!(
        op,
        b_batch == 1 || compatible_sizes(batch, b_batch),
        "expect B matrix batch size to be broadcast compatible with A, got D={b_batch} vs N={batch}"
    );
    let block = require_block_size(op, BlockSize::Size32)?;
    let is_whole = channels == DYNAMIC || channels % block == 0;
    ensure!(op, is_whole, "expect C to be a multiple of block size, got C={channels}, block_size={block}");
    let fits = compatible_sizes(blocks, block_count(channels, block));
    ensure!(op, fits, "expect scale operands dimension 2 to equal C/block_size ({channels}/{block}), got {blocks}");
    let (expected, given) = ([either(batch, b_batch), height, width], sizes_of::<3>(op.result_at(0).ty()));
    ensure!(
        op,
        compatible_dimensions(&expected, &given),
        "expected output shape {} to be compatible with expected output shape {}",
        joined(given.map(shown)),
        joined(expected.map(shown))
    );
    Ok(())
}

fn verify_data(op: OpRef<'_>) -> Result<()> {
    let ((input, output), block) = (input_and_output(op), require_block_size(op, BlockSize::Size32)?);
    let fits = compatible_shapes(input, output);
    ensure!(op, fits, "require compatible shapes for input_data ('{input}') and output_data ('{output}')");
    if let Some(last) = input.shape().and_then(|shape| known(*shape.last()?)) {
        let is_whole = last % i128::from(block) == 0;
        ensure!(op, is_whole, "expect last dimension of input_data ({last}) to be divisible by block_size ({block})");
    }
    Ok(())
}

fn verify_input_scales(op: OpRef<'_>) -> Result<()> {
    verify_scales(op, "input", op.operand(0).ty(), op.operand(1).ty())
}

fn verify_output_scales(op: OpRef<'_>) -> Result<()> {
    verify_scales(op, "output", op.result_at(0).ty(), op.result_at(1).ty())
}

fn verify_scales(op: OpRef<'_>, side: &str, data: Type, scales: Type) -> Result<()> {
    let (Some([outer @ .., size]), Some([outer_scales @ .., count])) = (data.shape(), scales.shape()) else {
        return Ok(());
    };
    ensure!(
        op,
        compatible_dimensions(outer, outer_scales),
        "require compatible shapes for {side}_data ('{data}') and {side}_scale ('{scales}') except for the last dimension"
    );
    let blocks = block_count(*size, block_size(op.attributes())?);
    ensure!(
        op,
        compatible_sizes(blocks, *count),
        "expect last dimension of {side}_scale ({count}) to be equal to last dimension of {side}_data / block_size \
         ({blocks})"
    );
    Ok(())
}

fn infer_matmul(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (a, a_scale) = (evidence.sizes::<3>(0)?, evidence.sizes::<3>(1)?);
    let (b, b_scale) = (evidence.sizes::<3>(2)?, evidence.sizes::<3>(3)?);
    // A batch of one is broadcast, so it says nothing.
    let batches = [b[0], b_scale[0]].into_iter().filter(|&size| size != 1).chain([a_scale[0]]);
    let batch = batches.rev().try_fold(a[0], |batch, size| evidence.agreed("batch size", batch, size))?;
    let (height, width) = (evidence.agreed("height", a[1], a_scale[1])?, evidence.agreed("width", b[1], b_scale[1])?);
    Ok(ShapedTypeComponents::ranked([batch, height, width]).with_element_type(Type::f32()))
}

fn infer_unscaled(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let data = evidence.shape(0)?;
    let Some([outer @ .., count]) = evidence.shape(1)?.filter(|_| evidence.is_exact()) else {
        return Ok(components(data));
    };
    let block = block_size(evidence.attributes)?;
    let mut shape = Sizes::from_slice(outer);
    shape.push(known(*count).map_or(Ok(DYNAMIC), |count| {
        evidence.checked_size(count * i128::from(block), format_args!("{count} * {block}"))
    })?);
    require!(data.is_none_or(|data| data.len() == shape.len()), "needs one rank of the data and the scales");
    for (size, &own) in shape.iter_mut().zip(data.unwrap_or_default()) {
        *size = evidence.agreed("size of the data and of what the scales cover", own, *size)?;
    }
    Ok(components(Some(&shape)))
}

fn infer_scaled(evidence: &Evidence<'_>) -> Result<Inferred> {
    let (data, block) = (evidence.shape(0)?, block_size(evidence.attributes)?);
    let mut scales = data.map(Sizes::from_slice);
    if let Some(last) = scales.as_mut().and_then(|scales| scales.last_mut()) {
        let is_whole = !evidence.is_exact() || known(*last).is_none_or(|last| last % i128::from(block) == 0);
        require!(is_whole, "cannot split {last} elements into blocks of {block}");
        *last = block_count(*last, block);
    }
    Ok(smallvec![components(data), components(scales.as_deref()).with_element_type(Type::float(FloatKind::F8E8M0FNU))])
}
