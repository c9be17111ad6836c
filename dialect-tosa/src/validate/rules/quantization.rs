//! Zero points, and the scales of a rescale.

use mlirs_core::{OpRef, Operation, Result, ensure};

use super::Known;
use crate::checks::{input_and_output, is_integer_of};
use crate::{RescaleOp, RoundingMode};

/// The last two operands are zero points, which are 0 for all but 8-bit integers.
pub(super) fn zero_points<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let first = op.operands().len() - 2;
    for (value, declared) in op.operands().iter().zip(op.definition().operands()).skip(first) {
        let is_zero = known.integers(value).is_none_or(|integers| integers.has_zero)
            && known.floats(value).is_none_or(|floats| floats.has_zero);
        let element = value.ty().element_type();
        ensure!(op, is_zero || is_integer_of(element, 8), "requires {} to be 0 for '{element}'", declared.name());
    }
    Ok(())
}

pub(super) fn rescale_modes(op: OpRef<'_>, _: &mut Known<'_>) -> Result<()> {
    let (rescale, (input, output)) = (op.try_cast::<RescaleOp>()?, input_and_output(op));
    let (from_i32, from_i48) = (is_integer_of(input.element_type(), 32), is_integer_of(input.element_type(), 48));
    let to_i32 = is_integer_of(output.element_type(), 32);
    let (from_unsigned, to_unsigned) = (rescale.input_unsigned(), rescale.output_unsigned());
    let rounds_twice = rescale.rounding_mode() == RoundingMode::DoubleRound;
    for (is_error, message) in [
        (rescale.scale32() && from_i48, "scale32 is not allowed with 48-bit input."),
        (!rescale.scale32() && rounds_twice, "DOUBLE_ROUND is only allowed with scale32=true."),
        (from_unsigned && to_unsigned, "input and output cannot be both unsigned."),
        (to_i32 && from_unsigned, "i32 output type is not allowed with unsigned input."),
        (from_i32 && to_unsigned, "i32 input type is not allowed with unsigned output."),
        (from_i48 && to_unsigned, "i48 input type is not allowed with unsigned output."),
        (from_i48 && from_unsigned, "i48 input type cannot be unsigned."),
        (from_i32 && from_unsigned, "i32 input type cannot be unsigned."),
        (to_i32 && to_unsigned, "i32 output type cannot be unsigned."),
    ] {
        ensure!(rescale, !is_error, "{message}");
    }
    Ok(())
}

pub(super) fn rescale_zero_points<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let rescale = op.try_cast::<RescaleOp>()?;
    for (name, zero_point, is_unsigned) in [
        ("input", rescale.input_zp(), rescale.input_unsigned()),
        ("output", rescale.output_zp(), rescale.output_unsigned()),
    ] {
        let Some(value) = known.integers(zero_point).map(|integers| integers.least) else { continue };
        let element = zero_point.ty().element_type();
        if is_unsigned && is_integer_of(element, 16) {
            let value = value as u16;
            let fits = value == 0 || value == 1 << 15;
            ensure!(op, fits, "expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {value}");
        } else {
            ensure!(op, value == 0 || is_integer_of(element, 8), "expect {name}_zp of 0, got {value}");
        }
    }
    Ok(())
}

pub(super) fn rescale_scales<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let rescale = op.try_cast::<RescaleOp>()?;
    if let Some(multipliers) = known.integers(rescale.multiplier()) {
        ensure!(
            op,
            multipliers.least >= 0,
            "requires multipliers that are not negative, but got {}",
            multipliers.least
        );
    }
    let Some(shifts) = known.integers(rescale.shift()) else { return Ok(()) };
    for shift in shifts.ends() {
        ensure!(op, (2..=62).contains(&shift), "requires shifts from 2 to 62, but got {shift}");
    }
    // A 32-bit input has no zero point, so its elements are what is scaled.
    if rescale.scale32() && is_integer_of(rescale.input().ty().element_type(), 32) {
        let (shift, bound) = (shifts.most, 1 << (shifts.most - 1));
        for value in known.integers(rescale.input()).into_iter().flat_map(|values| values.ends()) {
            let fits = (-bound..bound).contains(&value);
            ensure!(op, fits, "requires values that fit {shift} bits for a shift of {shift}, but got {value}");
        }
    }
    Ok(())
}
