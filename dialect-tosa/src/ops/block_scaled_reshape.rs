//! Reshaping a tensor together with its scales.

use mlirs_core::checks::{compatible_dimensions, compatible_sizes};
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, Traits, Type, ensure, ops};
use smallvec::smallvec;

use super::block_scaled::{block_count, block_size, require_block_size};
use super::layout::infer_reshape;
use crate::BlockSize;
use crate::checks::{constant_sizes, input_and_output, resolvable_shapes, same_element_type, shape_operand_rank};
use crate::constraints::{SHAPE, TENSOR};
use crate::inference::ShapeRule::Several;
use crate::inference::{Evidence, Inferred, Precision, by_rule, can_be, components, require, warn_of_forbidden_shapes};
use crate::sizes::{OPEN, Sizes, element_count, open_to_dynamic};
use crate::syntax::WITH_KEYWORDS;

ops! {
    pub(super) static OPS;

    {
        /// The same elements in another shape, and their scales too if those are given. MLIR 22 does not have it.
        ReshapeBlockScaledOp "tosa.reshape_block_scaled";
    } {
        operands { input[*]: TENSOR, new_value_shape: SHAPE }
        results { output[*]: TENSOR }
        attributes { block_size: BlockSize }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[resolvable_shapes, verify_inputs, verify_outputs])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&Several(infer_both)])
    }
}

fn verify_inputs(op: OpRef<'_>) -> Result<()> {
    let count = op.operands().len() - 1;
    ensure!(op, count > 0, "requires at least one input");
    ensure!(op, count <= 2, "requires at most two inputs");
    ensure!(op, op.results().len() == count, "requires number of results to match inputs");
    let (data, output) = input_and_output(op);
    same_element_type(op, "input and output", data, output)?;
    if count == 1 {
        return require_block_size(op, BlockSize::Size1).map(drop);
    }
    let (block, scales) = (require_block_size(op, BlockSize::Size32)?, op.operand(1).ty());
    ensure!(op, shape_operand_rank(op, 2) > 0, "requires new shape to have a rank greater than 0");
    let has_axes = |ty: Type| ty.rank() != Some(0);
    ensure!(op, has_axes(data) && has_axes(scales), "requires all input shapes have a rank greater than 0");
    ensure!(op, op.results().types().all(has_axes), "requires all result shapes have a rank greater than 0");
    same_element_type(op, "input and output", scales, op.result_at(1).ty())?;
    let (Some([outer @ .., last]), scales) = (data.shape(), scales.shape()) else { return Ok(()) };
    if let Some([outer_scales @ .., _]) = scales {
        ensure!(op, outer.len() == outer_scales.len(), "input shapes do not have same rank");
        for (axis, (&size, &own)) in outer.iter().zip(outer_scales).enumerate() {
            ensure!(
                op,
                compatible_sizes(size, own),
                "input shapes for data and scale do not match on dimension {axis}"
            );
        }
    }
    let is_whole = *last == DYNAMIC || last % block == 0;
    ensure!(op, is_whole, "expect last dimension of input_data ({last}) to be divisible by block_size ({block})");
    let blocks = scales.and_then(<[i64]>::last).copied().unwrap_or(DYNAMIC);
    let fits = compatible_sizes(blocks, block_count(*last, block));
    ensure!(op, fits, "expect last dimension of scale_data ({blocks}) to be {last}/{block}");
    Ok(())
}

fn verify_outputs(op: OpRef<'_>) -> Result<()> {
    let count = op.results().len();
    let (data, output) = input_and_output(op);
    if let Some(mut shape) = constant_sizes(op, count)? {
        shape.truncate(shape_operand_rank(op, count));
        verify_new_shape(op, shape)?;
    }
    if let Some((from, to)) = element_count(data).zip(element_count(output)) {
        ensure!(op, from == to, "cannot reshape {from} elements into {to}");
    }
    let inferred = Evidence::of(op, Precision::AsMlir).infer().map_err(|error| op.emit_op_error(error.message()))?;
    for (ty, inferred) in op.results().types().zip(&inferred) {
        let (element, shape) = (inferred.element_type().unwrap_or(ty.element_type()), inferred.shape());
        let wanted = Type::tensor_with(shape, element, None);
        let fits = ty.element_type() == element && can_be(ty, inferred);
        ensure!(op, fits, "inferred type(s) '{wanted}' are incompatible with return type(s) of operation '{ty}'");
    }
    Ok(())
}

fn verify_new_shape(op: OpRef<'_>, mut shape: Sizes) -> Result<()> {
    let block = block_size(op.attributes())?;
    let open = shape.iter().filter(|&&size| size == OPEN).count();
    ensure!(op, open <= 1, "expected at most one target dimension to be {OPEN}");
    if let Some(size) = shape.iter().find(|&&size| size < OPEN) {
        return Err(op.emit_op_error(format_args!("new shape has invalid tensor dimension size {size}")));
    }
    shape.iter_mut().for_each(|size| *size = open_to_dynamic(*size));
    let last = shape.last().copied().unwrap_or(DYNAMIC);
    let is_whole = last == DYNAMIC || last % block == 0;
    ensure!(op, is_whole, "expect last dimension of new shape ({last}) to be divisible by block_size ({block})");
    for (name, ty) in ["result", "result scale"].into_iter().zip(op.results().types()) {
        if let Some(given) = ty.shape() {
            ensure!(op, given.len() == shape.len(), "{name} does not match new shape rank");
            ensure!(op, compatible_dimensions(given, &shape), "{name} shape is inconsistent with new shape");
        }
        shape.last_mut().into_iter().for_each(|last| *last = block_count(*last, block));
    }
    Ok(())
}

fn infer_both(evidence: &Evidence<'_>) -> Result<Inferred> {
    let data = infer_reshape(evidence)?;
    if evidence.operands.len() < 3 {
        return Ok(smallvec![data]);
    }
    let (block, mut scales) = (block_size(evidence.attributes)?, data.shape().map(Sizes::from_slice));
    if let Some(last) = scales.as_mut().and_then(|scales| scales.last_mut()) {
        require!(*last == DYNAMIC || *last % block == 0, "cannot split {last} elements into blocks of {block}");
        *last = block_count(*last, block);
    }
    Ok(smallvec![data, components(scales.as_deref()).with_element_type(evidence.element(1)?)])
}
