//! Convolutions.

use mlirs_core::constraints::BoolAttr;
use mlirs_core::numeric::FloatKind;
use mlirs_core::{
    Attribute, Attributes, DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, Verifier, ensure, ops,
};

use super::window::{Axis, Window, numbers, spatial_axes};
use crate::BlockScaledType;
use crate::attributes::joined;
use crate::checks::{
    accumulator, at_least, float_accumulator, is_integer_of, output_size, storage_type, zero_point_type,
    zero_point_value,
};
use crate::constraints::{
    AccumulatorAttr, Array2Attr, Array3Attr, Array4Attr, Array6Attr, TENSOR_1D, TENSOR_4D, TENSOR_5D, ZERO_POINT,
};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule};
use crate::release_rules::{is_newer, warn_of_dropped};
use crate::simplify;
use crate::sizes::{known, sizes_of};
use crate::syntax::FUNCTIONAL;

ops! {
    pub(super) static OPS;

    {
        /// Convolves an NHWC tensor with OHWI weights.
        Conv2DOp "tosa.conv2d" .checks(&[verify_windows::<4, 1>])
            .interfaces(&[&simplify::CONVOLUTION, &One(infer_dense::<4>)]);
        /// Convolves each channel of an NHWC tensor with its own HWCM weights.
        DepthwiseConv2DOp "tosa.depthwise_conv2d" .checks(&[verify_windows::<4, 0>])
            .interfaces(&[&simplify::CONVOLUTION, &One(infer_depthwise)]);
    } {
        operands { input: TENSOR_4D, weight: TENSOR_4D, bias: TENSOR_1D, input_zp: ZERO_POINT, weight_zp: ZERO_POINT }
        results { output: TENSOR_4D }
        attributes {
            pad: Array4Attr,
            stride: Array2Attr,
            dilation: Array2Attr,
            acc_type: AccumulatorAttr,
            local_bound[? = Attribute::bool(false)]: BoolAttr,
        }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_elements])
        .verifier(warn_of_faults).infer_shapes(by_rule)
    }

    {
        /// Convolves an NDHWC tensor with ODHWI weights.
        Conv3DOp "tosa.conv3d";
    } {
        operands { input: TENSOR_5D, weight: TENSOR_5D, bias: TENSOR_1D, input_zp: ZERO_POINT, weight_zp: ZERO_POINT }
        results { output: TENSOR_5D }
        attributes {
            pad: Array6Attr,
            stride: Array3Attr,
            dilation: Array3Attr,
            acc_type: AccumulatorAttr,
            local_bound[? = Attribute::bool(false)]: BoolAttr,
        }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_elements, verify_windows::<5, 1>])
        .verifier(warn_of_faults).infer_shapes(by_rule).interfaces(&[&One(infer_dense::<5>)])
    }

    {
        /// Spreads each element of an NHWC tensor over a window, by OHWI weights.
        TransposeConv2DOp "tosa.transpose_conv2d";
    } {
        operands { input: TENSOR_4D, weight: TENSOR_4D, bias: TENSOR_1D, input_zp: ZERO_POINT, weight_zp: ZERO_POINT }
        results { output: TENSOR_4D }
        attributes {
            out_pad: Array4Attr,
            stride: Array2Attr,
            acc_type: AccumulatorAttr,
            local_bound[? = Attribute::bool(false)]: BoolAttr,
        }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_elements, verify_transposed])
        .verifier(warn_of_faults).infer_shapes(by_rule).interfaces(&[&One(infer_transposed)])
    }
}

const INPUT: usize = 0;
const WEIGHT: usize = 1;
const BIAS: usize = 2;
const INPUT_ZERO_POINT: usize = 3;
const WEIGHT_ZERO_POINT: usize = 4;

/// How the kernel moves along each spatial axis.
pub(super) struct Motion<'a> {
    pub(super) pad: &'a [i64],
    pub(super) stride: &'a [i64],
    pub(super) dilation: &'a [i64],
}

impl<'a> Motion<'a> {
    #[inline]
    fn read(attributes: Attributes<'a>, axes: usize) -> Result<Self> {
        let (pad, stride) = (numbers(attributes, "pad", 2 * axes)?, numbers(attributes, "stride", axes)?);
        Ok(Self { pad, stride, dilation: numbers(attributes, "dilation", axes)? })
    }

    #[inline]
    pub(super) fn window(&self, axis: usize, input: i64, kernel: i64) -> Window {
        let pad = [self.pad[2 * axis], self.pad[2 * axis + 1]];
        Window { input, kernel, pad, stride: self.stride[axis], dilation: self.dilation[axis] }
    }
}

fn verify_elements(op: OpRef<'_>) -> Result<()> {
    let accumulator = accumulator(op)?;
    let [input, weight, bias] = [INPUT, WEIGHT, BIAS].map(|operand| storage_type(op.operand(operand).ty()));
    let result = storage_type(op.result_at(0).ty());
    ensure!(
        op,
        bias == result || !bias.is_float() || !result.is_float(),
        "expect both bias and result to have same element type, got '{bias}' and '{result}'"
    );
    let is_fp8 = |ty: Type| matches!(ty.float_kind(), Some(FloatKind::F8E5M2 | FloatKind::F8E4M3FN));
    ensure!(
        op,
        input == weight || !(is_fp8(input) || is_fp8(weight)) || is_newer(op),
        "expect both input and weight to have same element type, got '{input}' and '{weight}'"
    );
    ensure!(
        op,
        is_real(input) == is_real(weight),
        "expect both input and weight to be float or not together, got '{input}' and '{weight}'"
    );
    verify_zero_point(op, "input", input, INPUT_ZERO_POINT)?;
    verify_zero_point(op, "weight", weight, WEIGHT_ZERO_POINT)?;
    zero_point_value(op, "input", INPUT_ZERO_POINT)?;
    zero_point_value(op, "weight", WEIGHT_ZERO_POINT)?;
    verify_accumulator(op, input, accumulator).or_else(|error| if is_newer(op) { Ok(()) } else { Err(error) })
}

#[inline]
fn is_real(element: Type) -> bool {
    element.is_float() || element.is::<BlockScaledType>()
}

#[inline]
fn verify_zero_point(op: OpRef<'_>, name: &str, element: Type, zero_point: usize) -> Result<()> {
    if !element.is::<BlockScaledType>() {
        return zero_point_type(op, name, element, zero_point);
    }
    let own = op.operand(zero_point).ty().element_type();
    ensure!(op, own == Type::f32(), "expect block scaled {name} to have fp32 zero point, got '{element}' and '{own}'");
    Ok(())
}

fn warn_of_faults<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    warn_of_dropped(op, verifier, |op| {
        let (input, accumulator) = (storage_type(op.operand(INPUT).ty()), accumulator(op)?);
        // TOSA 1.1 gives 8-bit floats a choice.
        let is_free = input.is_float() && input.bit_width() == Some(8) && accumulator.is_float();
        if is_free { Ok(()) } else { verify_accumulator(op, input, accumulator) }
    })
}

fn verify_accumulator(op: OpRef<'_>, input: Type, accumulator: Type) -> Result<()> {
    ensure!(op, !is_integer_of(input, 8) || accumulator.is_signless(32), "accumulator type for i8 tensor is not i32");
    ensure!(op, !is_integer_of(input, 16) || accumulator.is_signless(48), "accumulator type for i16 tensor is not i48");
    let needs_f16 = matches!(input.float_kind(), Some(FloatKind::F8E5M2 | FloatKind::F8E4M3));
    ensure!(op, !needs_f16 || accumulator == Type::f16(), "accumulator type for f8 tensor is not f16");
    float_accumulator(op, input, accumulator)
}

/// The kernel's sizes start at axis `KERNEL` of the weights.
fn verify_windows<const RANK: usize, const KERNEL: usize>(op: OpRef<'_>) -> Result<()> {
    let motion = Motion::read(op.attributes(), RANK - 2)?;
    at_least(op, "padding", motion.pad, 0)?;
    at_least(op, "stride", motion.stride, 1)?;
    at_least(op, "dilation", motion.dilation, 1)?;
    let Some(output) = op.result_at(0).ty().shape() else { return Ok(()) };
    let [inputs, weights] = [INPUT, WEIGHT].map(|operand| sizes_of::<RANK>(op.operand(operand).ty()));
    for (index, axis) in spatial_axes(RANK - 2).iter().enumerate() {
        verify_window(op, motion.window(index, inputs[index + 1], weights[index + KERNEL]), axis, output[index + 1])?;
    }
    verify_bias(op, BIAS, output[RANK - 1])
}

/// The `window` has as many places as the output was `given` along its axis.
#[inline]
pub(super) fn verify_window(op: OpRef<'_>, window: Window, axis: &Axis, given: i64) -> Result<()> {
    let Some(travel) = window.travel() else { return Ok(()) };
    let Window { input, kernel, pad: [before, after], stride, dilation } = window;
    let Axis { name, letter, ends: [first, last] } = axis;
    let places = window.places(travel).ok_or_else(|| {
        op.emit_op_error(format_args!(
            "expected input_{name} - 1 + pad_{first} + pad_{last} - (kernel_{name} - 1) * dilation_{letter} to be \
             wholly divisible by stride_{letter}, got ({input} - 1 + {before} + {after} - ({kernel} - 1) * \
             {dilation}) / {stride}"
        ))
    })?;
    output_size(op, name, places, given)
}

pub(super) fn verify_bias(op: OpRef<'_>, operand: usize, channels: i64) -> Result<()> {
    let [bias] = sizes_of(op.operand(operand).ty());
    let fits = bias == channels || bias == 1 || bias == DYNAMIC || channels == DYNAMIC;
    ensure!(op, fits, "bias channels expected to be equal to output channels ({channels}) or 1, got {bias}");
    Ok(())
}

/// The output size of a transposed convolution along one axis.
fn spread(input: i64, stride: i64, pad: &[i64], kernel: i64) -> Option<i128> {
    Some((known(input)? - 1) * i128::from(stride) + i128::from(pad[0]) + i128::from(pad[1]) + known(kernel)?)
}

fn verify_transposed(op: OpRef<'_>) -> Result<()> {
    let (strides, pads) = (numbers(op.attributes(), "stride", 2)?, numbers(op.attributes(), "out_pad", 4)?);
    let are_positive = strides.iter().all(|&stride| stride >= 1);
    ensure!(op, are_positive, "expect all stride values to be >= 1, got [{}]", joined(strides));
    let [inputs, weights] = [INPUT, WEIGHT].map(|operand| sizes_of::<4>(op.operand(operand).ty()));
    let axes = || spatial_axes(2).iter().zip(["H", "W"]).zip(pads.chunks(2)).enumerate();
    for (index, ((axis, initial), pad)) in axes() {
        let Some(kernel) = known(weights[index + 1]) else { continue };
        for (end, &pad) in axis.ends.iter().zip(pad) {
            ensure!(
                op,
                i128::from(pad) > -kernel,
                "expected out_pad_{end} > -K{initial}, but got: out_pad_{end}={pad} and K{initial}={kernel}"
            );
        }
    }
    let outputs = sizes_of::<4>(op.result_at(0).ty());
    for (index, ((Axis { letter, ends: [first, last], .. }, initial), pad)) in axes() {
        let (input, kernel, output, stride) =
            (inputs[index + 1], weights[index + 1], outputs[index + 1], strides[index]);
        ensure!(
            op,
            spread(input, stride, pad, kernel).zip(known(output)).is_none_or(|(spread, output)| spread == output),
            "dimension mismatch: expected O{initial} == (I{initial} - 1) * stride_{letter} + out_pad_{first} + \
             out_pad_{last} + K{initial}, but got {output} != ({input} - 1) * {stride} + {} + {} + {kernel}",
            pad[0],
            pad[1]
        );
    }
    verify_bias(op, BIAS, outputs[3])
}

fn infer_dense<const RANK: usize>(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (mut shape, weights) = (evidence.sizes::<RANK>(INPUT)?, evidence.sizes::<RANK>(WEIGHT)?);
    evidence.agreed("number of input channels", shape[RANK - 1], weights[RANK - 1])?;
    slide(evidence, &mut shape[1..RANK - 1], &weights[1..])?;
    with_channels(evidence, shape, weights[0])
}

fn infer_depthwise(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (mut shape, weights) = (evidence.sizes::<4>(INPUT)?, evidence.sizes::<4>(WEIGHT)?);
    let (inputs, multiplier) = (evidence.agreed("number of input channels", shape[3], weights[2])?, weights[3]);
    slide(evidence, &mut shape[1..3], &weights)?;
    let channels = match known(inputs).zip(known(multiplier)) {
        Some((inputs, multiplier)) => {
            evidence.checked_size(inputs * multiplier, format_args!("{inputs} * {multiplier}"))?
        }
        None => DYNAMIC,
    };
    with_channels(evidence, shape, channels)
}

fn infer_transposed(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (mut shape, weights) = (evidence.sizes::<4>(INPUT)?, evidence.sizes::<4>(WEIGHT)?);
    evidence.agreed("number of input channels", shape[3], weights[3])?;
    let (strides, pads) = (numbers(evidence.attributes, "stride", 2)?, numbers(evidence.attributes, "out_pad", 4)?);
    for (index, pad) in pads.chunks(2).enumerate() {
        let (input, stride, kernel) = (shape[index + 1], strides[index], weights[index + 1]);
        shape[index + 1] = spread(input, stride, pad, kernel).map_or(Ok(DYNAMIC), |size| {
            evidence.checked_size(size, format_args!("({input} - 1) * {stride} + {} + {} + {kernel}", pad[0], pad[1]))
        })?;
    }
    with_channels(evidence, shape, weights[0])
}

/// Turns the spatial sizes of the input into those of the output.
#[inline]
fn slide(evidence: &Evidence<'_>, sizes: &mut [i64], kernel: &[i64]) -> Result<()> {
    let motion = Motion::read(evidence.attributes, sizes.len())?;
    for (index, axis) in spatial_axes(sizes.len()).iter().enumerate() {
        sizes[index] = motion.window(index, sizes[index], kernel[index]).infer(evidence, axis)?;
    }
    Ok(())
}

/// The result: `shape` with the `channels` that the weights give, or else those of the bias.
#[inline]
fn with_channels<const RANK: usize>(
    evidence: &Evidence<'_>,
    mut shape: [i64; RANK],
    channels: i64,
) -> Result<ShapedTypeComponents> {
    // A bias of one element is broadcast, so it says nothing.
    let [bias] = evidence.sizes(BIAS)?.map(|size| if size == 1 { DYNAMIC } else { size });
    shape[RANK - 1] = evidence.agreed("number of output channels", channels, bias)?;
    Ok(ShapedTypeComponents::ranked(shape).with_element_type(evidence.element(BIAS)?))
}
