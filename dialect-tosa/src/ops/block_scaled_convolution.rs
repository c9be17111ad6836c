//! The convolution of tensors whose blocks of channels share a scale.

use mlirs_core::checks::compatible_sizes;
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, ensure, ops};

use super::block_scaled::{block_count, require_block_size};
use super::convolution::{Motion, verify_bias, verify_window};
use super::window::spatial_axes;
use crate::BlockSize;
use crate::checks::{at_least, matching_size, resolvable_shapes, same_element_type, stated_sizes};
use crate::constraints::{BLOCK_DATA_4D, BLOCK_SCALES_4D, SHAPE_OF_2, SHAPE_OF_4, TENSOR_1D, TENSOR_4D};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, warn_of_forbidden_shapes};
use crate::sizes::sizes_of;
use crate::syntax::WITH_KEYWORDS;

ops! {
    pub(super) static OPS;

    {
        /// Convolves an NHWC tensor with OHWI weights, each with its scales. MLIR 22 does not have it.
        Conv2DBlockScaledOp "tosa.conv2d_block_scaled";
    } {
        operands {
            input_data: BLOCK_DATA_4D,
            input_scale: BLOCK_SCALES_4D,
            weight_data: BLOCK_DATA_4D,
            weight_scale: BLOCK_SCALES_4D,
            bias: TENSOR_1D,
            pad: SHAPE_OF_4,
            stride: SHAPE_OF_2,
            dilation: SHAPE_OF_2,
        }
        results { output: TENSOR_4D }
        attributes { block_size: BlockSize }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[resolvable_shapes, verify_convolution])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_convolution)])
    }
}

const BIAS: usize = 4;
const PAD: usize = 5;
const STRIDE: usize = 6;
const DILATION: usize = 7;

fn verify_convolution(op: OpRef<'_>) -> Result<()> {
    same_element_type(op, "input_data and weight_data", op.operand(0).ty(), op.operand(2).ty())?;
    same_element_type(op, "bias and output", op.operand(BIAS).ty(), op.result_at(0).ty())?;
    let [input, input_scale, weight, weight_scale] =
        [0, 1, 2, 3].map(|operand| sizes_of::<4>(op.operand(operand).ty()));
    let agreed = |what: &str, wanted, size| matching_size(op, what, wanted, size);
    agreed("batch size of input_scale", input[0], input_scale[0])?;
    let height = agreed("input height of input_scale", input[1], input_scale[1])?;
    let width = agreed("input width of input_scale", input[2], input_scale[2])?;
    let channels = agreed("input channels of weight_data", input[3], weight[3])?;
    agreed("output channels of weight_scale", weight[0], weight_scale[0])?;
    let kernel_height = agreed("kernel height of weight_scale", weight[1], weight_scale[1])?;
    let kernel_width = agreed("kernel width of weight_scale", weight[2], weight_scale[2])?;
    let blocks = agreed("input channel blocks of weight_scale", input_scale[3], weight_scale[3])?;

    let block = require_block_size(op, BlockSize::Size32)?;
    let is_whole = channels == DYNAMIC || channels % block == 0;
    ensure!(op, is_whole, "expect IC to be a multiple of block size, got IC={channels}, block_size={block}");
    let fits = compatible_sizes(blocks, block_count(channels, block));
    ensure!(op, fits, "expect scale operands dimension 2 to equal IC/block_size ({channels}/{block}), got {blocks}");

    let (pad, stride) = (stated_sizes::<4>(op, PAD)?, stated_sizes::<2>(op, STRIDE)?);
    let motion = Motion { pad: &pad, stride: &stride, dilation: &stated_sizes::<2>(op, DILATION)? };
    at_least(op, "padding", motion.pad, 0)?;
    at_least(op, "stride", motion.stride, 1)?;
    at_least(op, "dilation", motion.dilation, 1)?;
    let Some(output) = op.result_at(0).ty().shape() else { return Ok(()) };
    for (index, (size, kernel)) in [(height, kernel_height), (width, kernel_width)].into_iter().enumerate() {
        verify_window(op, motion.window(index, size, kernel), &spatial_axes(2)[index], output[index + 1])?;
    }
    verify_bias(op, BIAS, output[3])
}

fn infer_convolution(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (mut shape, weight) = (with_scales(evidence, 0)?, with_scales(evidence, 2)?);
    evidence.agreed("number of input channels", shape[3], weight[3])?;
    let (pad, stride) = (evidence.shape_values::<4>(PAD)?, evidence.shape_values::<2>(STRIDE)?);
    let motion = Motion { pad: &pad, stride: &stride, dilation: &evidence.shape_values::<2>(DILATION)? };
    for (index, axis) in spatial_axes(2).iter().enumerate() {
        shape[index + 1] = motion.window(index, shape[index + 1], weight[index + 1]).infer(evidence, axis)?;
    }
    // A bias of one element is broadcast, so it says nothing.
    let [bias] = evidence.sizes(BIAS)?.map(|size| if size == 1 { DYNAMIC } else { size });
    shape[3] = evidence.agreed("number of output channels", weight[0], bias)?;
    Ok(ShapedTypeComponents::ranked(shape).with_element_type(evidence.element(BIAS)?))
}

/// The sizes of operand `data`, with what the scales after it add to them.
fn with_scales(evidence: &Evidence<'_>, data: usize) -> Result<[i64; 4]> {
    let (mut shape, scales) = (evidence.sizes::<4>(data)?, evidence.sizes::<4>(data + 1)?);
    for (size, own) in shape[..3].iter_mut().zip(scales) {
        *size = evidence.agreed("size of the data and of its scales", *size, own)?;
    }
    Ok(shape)
}
