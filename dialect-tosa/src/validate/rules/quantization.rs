//! Zero points, and the scales of a rescale.

use mlirs_core::{OpRef, Operation, Result, Value, ensure};

use super::{Known, Number, Span};
use crate::checks::{input_and_output, is_integer_of};
use crate::{RescaleOp, RoundingMode};

/// The last two operands are zero points, which are 0 for all but 8-bit integers.
pub(super) fn zero_points<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let operands = op.operands().iter().zip(op.definition().operands());
    for (value, declared) in operands.filter(|(_, declared)| declared.name().ends_with("_zp")) {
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
    Ok(())
}

/// Each element of a constant input can be scaled as its channel says. [`rescale_scales`] must hold.
pub(super) fn rescale_values<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let rescale = op.try_cast::<RescaleOp>()?;
    let element = rescale.input().ty().element_type();
    // A quantized type states a sign of its own.
    if !element.is_integer() {
        Ok(())
    } else if rescale.input_unsigned() || element.is_unsigned_integer() {
        scaled_values::<u64>(rescale, known)
    } else {
        scaled_values::<i64>(rescale, known)
    }
}

fn scaled_values<'m, T: Number + Into<i128>>(rescale: RescaleOp<'m>, known: &mut Known<'m>) -> Result<()> {
    let (op, input, multiplier, shift) = (rescale.as_op(), rescale.input(), rescale.multiplier(), rescale.shift());
    let Some((values, shifts)) = known.span::<T>(input).zip(known.integers(shift)) else { return Ok(()) };
    let Some(input_zp) = zero_point::<T>(rescale.input_zp(), known) else { return Ok(()) };
    let output_zp = if rescale.output_unsigned() {
        zero_point::<u64>(rescale.output_zp(), known)
    } else {
        zero_point::<i64>(rescale.output_zp(), known)
    };
    let (output_zp, scale32) = (output_zp.unwrap_or_default(), rescale.scale32());
    let fault = |values: Span<T>, multiplier: i64, shift: i64| {
        let mut values = values.ends().into_iter().map(|value| value.into() - input_zp);
        if scale32 {
            let bound = 1 << (shift - 1);
            let value = values.find(|value| !(-bound..bound).contains(value))?;
            return Some(format!("requires values that fit {shift} bits for a shift of {shift}, but got {value}"));
        }
        let value = values.find(|value| {
            let scaled = (value * i128::from(multiplier) + (1 << (shift - 1))) >> shift;
            i32::try_from(scaled).is_err() || i32::try_from(scaled + output_zp).is_err()
        })?;
        Some(format!("overflows 32 bits for the value {value}, a multiplier of {multiplier} and a shift of {shift}"))
    };

    // With `scale32` the multiplier plays no part, and without it one that is not known may be 0.
    let multipliers = known.integers(multiplier).filter(|_| !scale32).unwrap_or(Span::single(0));
    if fault(values, multipliers.most, shifts.least).is_none() {
        return Ok(());
    }
    if let Some(fault) = fault(values, multipliers.least, shifts.most) {
        return Err(op.emit_op_error(fault));
    }
    let Some(shape) = known.type_of(input).shape().filter(|_| rescale.per_channel()) else { return Ok(()) };
    known.check_once(
        op,
        &[input, multiplier, shift],
        &[input_zp, output_zp, rescale.input_unsigned().into()],
        |known| {
            // `None` for an operand that is the same in every channel.
            let is_last = |axis| axis + 1 == shape.len();
            let own_values = if values.is_uniform() { None } else { Some(known.groups(input, is_last)?) };
            let own_multipliers =
                if multipliers.is_uniform() { None } else { Some(known.groups(multiplier, |_| true)?) };
            let own_shifts = if shifts.is_uniform() { None } else { Some(known.groups(shift, |_| true)?) };
            (0..own_shifts.as_ref().or(own_multipliers.as_ref())?.len()).find_map(|channel| {
                let values = in_channel(own_values.as_deref(), channel, values)?;
                let multiplier = in_channel(own_multipliers.as_deref(), channel, multipliers)?.least;
                let shift = in_channel(own_shifts.as_deref(), channel, shifts)?.least;
                Some(format!("{} in channel {channel}", fault(values, multiplier, shift)?))
            })
        },
    )
}

fn zero_point<'m, T: Number + Into<i128>>(value: Value<'m>, known: &mut Known<'m>) -> Option<i128> {
    // One of 32 bits or more can only be 0.
    let is_wide = value.ty().element_type().bit_width().is_some_and(|width| width >= 32);
    known.span::<T>(value).map(|values| values.least.into()).or(is_wide.then_some(0))
}

fn in_channel<T: Number>(channels: Option<&[Span<T>]>, channel: usize, all: Span<T>) -> Option<Span<T>> {
    channels.map_or(Some(all), |channels| channels.get(channel).copied())
}
