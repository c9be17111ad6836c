//! The ops that TOSA 1.0 no longer has.

use mlirs_core::constraints::{AnyAttr, I64Attr, TENSOR};
use mlirs_core::numeric::Float;
use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, DYNAMIC, Result, Type, ops};

use super::attributes::bound_for;
use super::old_op::{OldOp, Size};
use super::quantization::{accumulator, take_zero_points, zero_point};
use crate::sizes::sizes_of;
use crate::syntax::FUNCTIONAL;
use crate::{ClampOp, Conv2DOp, ConvQuantization, ReshapeOp};

ops! {
    pub(super) static RELU;

    {
        /// Its job is done by 'tosa.clamp'.
        ReluNOp "tosa.reluN";
    } {
        operands { input: TENSOR }
        results { output: TENSOR }
        attributes { max_int: I64Attr, max_fp: AnyAttr }
    }
}

ops! {
    pub(super) static FULLY_CONNECTED;

    {
        /// Its job is done by 'tosa.conv2d' or 'tosa.matmul'.
        FullyConnectedOp "tosa.fully_connected";
    } {
        operands { input: TENSOR, weight: TENSOR, bias: TENSOR }
        results { output: TENSOR }
        attributes { quantization_info[?]: AnyAttr }
        .syntax(FUNCTIONAL)
    }
}

pub(super) fn relu_to_clamp(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let input = upgrade.operands(1..=1)?[0];
    let (integer, float) = (upgrade.take("max_int", Attribute::as_i64)?, upgrade.take("max_fp", Attribute::as_float)?);
    let ty = upgrade.type_of(input)?;
    let (least, most) = (bound_for(upgrade, ty, 0, &Float::from(0f32))?, bound_for(upgrade, ty, integer, &float)?);
    upgrade.replace(ClampOp::build(input).with_attribute("min_val", least).with_attribute("max_val", most)).map(drop)
}

/// A convolution with a kernel of one element keeps the bias, the zero points and the order of the sum.
pub(super) fn fully_connected_to_convolution(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let &[input, weight, bias] = &upgrade.operands(3..=3)?[..] else { return Ok(()) };
    let types = [upgrade.type_of(input)?, upgrade.type_of(weight)?, upgrade.result_type()?];
    if types.iter().any(|ty| ty.rank().is_some_and(|rank| rank != 2)) {
        return Err(upgrade.misfit("needs matrices"));
    }
    let [[_, inputs], [_, weights], [rows, columns]] = types.map(sizes_of::<2>);
    // A bias of one element is broadcast, so it says nothing.
    let [biases] = sizes_of(upgrade.type_of(bias)?).map(|size| if size == 1 { DYNAMIC } else { size });
    let (batch, outputs) =
        (Size::of(input, types[0], 0).or(rows), Size::of(weight, types[1], 0).or(columns).or(biases));
    let one = Size::Known(1);
    let image = upgrade.reshaped(input, &[batch, one, one, Size::of(input, types[0], 1).or(weights)])?;
    let kernel = upgrade.reshaped(weight, &[outputs, one, one, Size::of(weight, types[1], 1).or(inputs)])?;
    let [input_zp, weight_zp] =
        take_zero_points(upgrade, |info: &ConvQuantization| [info.input_zp(), info.weight_zp()])?;
    let (input_zp, weight_zp) = (zero_point(upgrade, types[0], input_zp)?, zero_point(upgrade, types[1], weight_zp)?);
    let convolution = Conv2DOp::build(image, kernel, bias, input_zp, weight_zp)
        .with_attribute("pad", Attribute::i64_array(&[0; 4]))
        .with_attribute("stride", Attribute::i64_array(&[1; 2]))
        .with_attribute("dilation", Attribute::i64_array(&[1; 2]))
        .with_attribute("acc_type", accumulator(types[0], types[2]));
    let sums =
        upgrade.add(convolution, Type::tensor(&[batch.in_type(), 1, 1, outputs.in_type()], types[2].element_type()))?;
    let shape = upgrade.shape_for_reshape(&[batch, outputs])?;
    upgrade.replace(ReshapeOp::build(sums, shape)).map(drop)
}
