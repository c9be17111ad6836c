//! Convolutions and pools, whose output could be of any size. In TOSA 1.0 the last window ends where the padding ends.

use mlirs_core::releases::{Upgrade, only};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Result, Type, ValueId};

use super::old_op::{OldOp, numbers};
use crate::sizes::{either, known, open_to_dynamic, sizes_of};
use crate::{DepthwiseConv2DOp, SliceOp};

/// Takes away the padding, and then the input, that no window reaches.
pub(super) fn trim_unread_input(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let (mut operands, output) = (upgrade.operands(1..=5)?, upgrade.result_type()?);
    let input = upgrade.type_of(operands[0])?;
    let op = upgrade.subject()?;
    let (Some(shape), Some(mut pad)) = (input.shape(), op.attribute("pad").and_then(numbers)) else { return Ok(()) };
    if shape.len() != pad.len() / 2 + 2 {
        return Ok(());
    }
    let mut kept = shape.to_vec();
    for (axis, [before, after]) in pad.as_chunks_mut().0.iter_mut().enumerate() {
        let size = &mut kept[axis + 1];
        let places = output.shape().and_then(|shape| shape.get(axis + 1)).map_or(DYNAMIC, |&places| places);
        let Some(unread) = unread(op, axis, *size, [*before, *after], places) else { continue };
        let of_padding = unread.min(*after);
        (*after, *size) = (*after - of_padding, *size - (unread - of_padding));
    }
    upgrade.set("pad", Attribute::i64_array(&pad))?;
    if kept != shape {
        operands[0] = start_of(upgrade, operands[0], &kept)?;
        upgrade.set_operands(&operands)?;
    }
    Ok(())
}

/// How much at the end of a padded axis comes after the last window. `None` if the op is not sound enough to say.
fn unread(op: OpRef<'_>, axis: usize, size: i64, pad: [i64; 2], places: i64) -> Option<i64> {
    let listed = |name| op.attribute(name).and_then(Attribute::as_i64_array).and_then(|all| all.get(axis).copied());
    let first_kernel_axis = usize::from(!op.is::<DepthwiseConv2DOp>());
    let of_weights = || op.operands().get(1)?.ty().shape()?.get(axis + first_kernel_axis).copied();
    let (kernel, stride) = (listed("kernel").or_else(of_weights)?, listed("stride").filter(|&stride| stride > 0)?);
    let reach = (known(kernel)? - 1) * i128::from(listed("dilation").unwrap_or(1)) + 1;
    let travel = known(size)? + i128::from(pad[0]) + i128::from(pad[1]) - reach;
    let unread = known(places).map_or(travel % i128::from(stride), |places| travel - (places - 1) * i128::from(stride));
    let leaves_input = unread < known(size)? + i128::from(pad[1]);
    (unread > 0 && leaves_input && pad[1] >= 0).then(|| unread.try_into().ok())?
}

/// The size of the output was given, and the padding at its end was not looked at.
pub(super) fn pad_to_output_shape(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(5..=5)?;
    let stated = upgrade.take("out_shape", numbers)?;
    let mut pad = upgrade.take("out_pad", |pad| <[i64; 4]>::try_from(numbers(pad)?).ok())?;
    // In MLIR 15 this padding was taken off the output.
    if upgrade.is_in(only(15)) {
        pad = pad.map(i64::saturating_neg);
    }
    let [inputs, weights] = [upgrade.type_of(operands[0])?, upgrade.type_of(operands[1])?].map(sizes_of::<4>);
    let outputs = sizes_of::<4>(upgrade.result_type()?);
    let strides = upgrade.subject()?.attribute("stride").and_then(numbers).unwrap_or_default();
    let mut uncut = outputs;
    for ((axis, [before, after]), stride) in (1..).zip(pad.as_chunks_mut().0).zip(strides) {
        let output = either(outputs[axis], stated.get(axis).map_or(DYNAMIC, |&size| open_to_dynamic(size)));
        let whole = || {
            let spread = (known(inputs[axis])? - 1) * i128::from(stride) + known(weights[axis])?;
            i64::try_from(spread + i128::from(*before)).ok().filter(|&whole| whole > 0 && output != DYNAMIC)
        };
        let Some(whole) = whole() else { continue };
        *after = output.saturating_sub(whole);
        // Padding cannot take off as much as a kernel.
        if *after <= -weights[axis] && outputs[axis] != DYNAMIC {
            (*after, uncut[axis]) = (0, whole);
        }
    }
    upgrade.set("out_pad", Attribute::i64_array(&pad))?;
    if uncut == outputs {
        return Ok(());
    }
    let ty = upgrade.result_type()?;
    upgrade.append(Type::tensor(&uncut, ty.element_type()), |upgrade, result| start_of(upgrade, result, &outputs))
}

/// The part of `tensor` that has its first element and these sizes.
fn start_of(upgrade: &mut Upgrade<'_, '_>, tensor: ValueId, sizes: &[i64]) -> Result<ValueId> {
    let (start, size) = (upgrade.shape(&vec![0; sizes.len()])?, upgrade.shape(sizes)?);
    let element = upgrade.type_of(tensor)?.element_type();
    upgrade.add(SliceOp::build(tensor, start, size), Type::tensor(sizes, element))
}
