//! The `resize` from before TOSA 1.0, whose output could be of any size.
//!
//! Output `o` lies at `(o * stride + offset) / unit` of the input. Today's scale is `unit / stride`, and the border must
//! make the output as large as it was.

use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, Operation, Result};

use super::old_op::{OldOp, numbers};
use crate::ResizeMode;
use crate::checks::storage_type;
use crate::sizes::{either, known, open_to_dynamic, sizes_of};

/// The largest numerator that TOSA allows a scale.
const LARGEST_UNIT: i64 = 1 << 11;

struct Steps {
    unit: i64,
    stride: i64,
    offset: i64,
}

/// The border was not looked at, unless the size of the output was open.
pub(super) fn fit_border(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let inputs = sizes_of::<4>(upgrade.type_of(upgrade.operands(1..=1)?[0])?);
    let (op, outputs) = (upgrade.subject()?, sizes_of::<4>(upgrade.result_type()?));
    let list = |name, count| op.attribute(name).and_then(numbers).filter(|list| list.len() == count);
    let (Some(scale), Some(offset), Some(mut border)) = (list("scale", 4), list("offset", 2), list("border", 2)) else {
        return Err(upgrade.misfit("needs a scale of 4 numbers, an offset of 2 and a border of 2"));
    };
    // An axis of one element is broadcast, whatever its border.
    for axis in (0..2).filter(|axis| inputs[axis + 1] != 1) {
        let steps = Steps { unit: scale[2 * axis], stride: scale[2 * axis + 1], offset: offset[axis] };
        border[axis] = steps.border(inputs[axis + 1], outputs[axis + 1], border[axis]).unwrap_or(border[axis]);
    }
    upgrade.set("border", Attribute::i64_array(&border))
}

/// MLIR 15 had a stride and an offset in fixed point, or in `f32`.
pub(super) fn strides_to_scales(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let input = upgrade.type_of(upgrade.operands(1..=1)?[0])?;
    let pair = |list: &Attribute| <[i64; 2]>::try_from(numbers(list)?).ok();
    let shift = upgrade.take("shift", |shift| shift.as_i64().filter(|shift| (0..31).contains(shift)))?;
    let (strides, offsets) = (upgrade.take("stride", pair)?, upgrade.take("offset", pair)?);
    let (float_strides, float_offsets) = (upgrade.take("stride_fp", floats)?, upgrade.take("offset_fp", floats)?);
    let stated_sizes = upgrade.take("output_size", pair)?;
    let is_bilinear = upgrade.subject()?.attributes().read::<ResizeMode>("mode") == Some(ResizeMode::Bilinear);
    if is_bilinear && storage_type(input).is_float() != (shift == 0) {
        return Err(upgrade.refuse("it interpolates with weights of another kind than its elements"));
    }
    let (inputs, outputs) = (sizes_of::<4>(input), sizes_of::<4>(upgrade.result_type()?));
    let (mut scale, mut offset, mut border) = (Vec::new(), Vec::new(), Vec::new());
    for axis in 0..2 {
        let steps = match shift {
            0 => Steps::of_floats(float_strides[axis], float_offsets[axis]),
            _ => Some(Steps { unit: 1 << shift, stride: strides[axis], offset: offsets[axis] }),
        };
        let steps =
            steps.ok_or_else(|| upgrade.refuse("its stride and offset are no fractions that a scale can hold"))?;
        let output = either(outputs[axis + 1], open_to_dynamic(stated_sizes[axis]));
        let rest = steps.border(inputs[axis + 1], output, 0);
        border.push(rest.ok_or_else(|| upgrade.refuse("its border depends on a size that is not known"))?);
        scale.extend([steps.unit, steps.stride]);
        offset.push(steps.offset);
    }
    for (name, values) in [("scale", scale), ("offset", offset), ("border", border)] {
        upgrade.set(name, Attribute::i64_array(&values))?;
    }
    Ok(())
}

impl Steps {
    /// The smallest fractions that round to these floats.
    fn of_floats(stride: f32, offset: f32) -> Option<Self> {
        (1..=LARGEST_UNIT).find_map(|unit| {
            let numerator = |value: f32| {
                let nearest = (f64::from(value) * unit as f64).round();
                (nearest.abs() < f64::from(i32::MAX) && (nearest / unit as f64) as f32 == value)
                    .then_some(nearest as i64)
            };
            Some(Self { unit, stride: numerator(stride)?, offset: numerator(offset)? })
        })
    }

    /// The border that gives `output`. If that is open, it has as many elements as `most` allows.
    fn border(&self, input: i64, output: i64, most: i64) -> Option<i64> {
        let (stride, offset) = (i128::from(self.stride), i128::from(self.offset));
        let end = (known(input)? - 1) * i128::from(self.unit);
        let steps =
            known(output).map(|output| output - 1).or_else(|| (end + i128::from(most) - offset).checked_div(stride))?;
        (steps * stride + offset - end).try_into().ok()
    }
}

fn floats(list: &Attribute) -> Option<[f32; 2]> {
    let [first, second] = list.as_array()? else { return None };
    Some([first.as_float()?.to_f64() as f32, second.as_float()?.to_f64() as f32])
}
