//! The `ERROR_IF` rules of the specification that the ops' verifiers leave out.

use mlirs_core::{Integer, OpRef, Operation, Result, Value, ensure};

use super::constants;
use crate::attributes::joined;
use crate::checks::{constant_integer, constant_sizes, input_and_output, is_integer_of, output_size};
use crate::sizes::{element_count, sizes_of};
use crate::{MulOp, PadOp, RescaleOp, ResizeOp, RoundingMode, ScatterOp, TableOp};

pub(super) fn check(op: OpRef<'_>) -> Result<()> {
    if op.is::<ResizeOp>() {
        check_resize(op)?;
    }
    op.cast().map_or(Ok(()), check_mul)?;
    op.cast().map_or(Ok(()), check_table)?;
    op.cast().map_or(Ok(()), check_rescale)?;
    op.cast().map_or(Ok(()), check_pad)?;
    op.cast().map_or(Ok(()), check_scatter)
}

fn check_resize(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    ensure!(op, input.rank().is_some() && output.rank().is_some(), "expect ranked input/output tensor");
    let ([_, input_height, input_width, _], [_, height, width, _]) = (sizes_of(input), sizes_of(output));
    let extents = [height, width, input_height, input_width];
    ensure!(
        op,
        !input.has_static_shape() || !output.has_static_shape() || extents.iter().all(|&size| size < 16384),
        "expect input/output height/width dims to be < 16384, got [OH, OW, IH, IW] = {}",
        joined(extents)
    );

    let [y_n, y_d, x_n, x_d] = numbers(op, 1)?;
    ensure!(
        op,
        y_n.max(x_n) <= 1 << 11,
        "expect all scale numerator values to be <= (1 << 11), got scale_y_n={y_n}, scale_x_n={x_n}"
    );
    ensure!(
        op,
        y_d < 16 * y_n && x_d < 16 * x_n,
        "expect a downscale ratio larger than 1/16, got y={y_n}/{y_d}, x={x_n}/{x_d}"
    );

    let ([offset_y, offset_x], [border_y, border_x]) = (numbers(op, 2)?, numbers(op, 3)?);
    for (name, axis, value, numerator, low, high) in [
        ("offset", 'Y', offset_y, y_n, -1, 16),
        ("offset", 'X', offset_x, x_n, -1, 16),
        ("border", 'Y', border_y, y_n, -16, 1),
        ("border", 'X', border_x, x_n, -16, 1),
    ] {
        ensure!(
            op,
            (low * numerator..high * numerator).contains(&value),
            "expect {name}{axis} / scale{axis}Numerator to be in range [{low}, {high}), got {value}/{numerator}"
        );
    }

    // The verifier has checked the output size of every axis but one of a single element, which it lets broadcast.
    for (name, axis, input, output, [numerator, denominator, offset, border]) in [
        ("height", 'y', input_height, height, [y_n, y_d, offset_y, border_y]),
        ("width", 'x', input_width, width, [x_n, x_d, offset_x, border_x]),
    ] {
        if input == 1 {
            ensure!(
                op,
                (border - offset).checked_rem(denominator) == Some(0),
                "expected (input_{name} - 1) * scale_{axis}_n - offset_{axis} + border_{axis} to be wholly divisible by \
                 scale_{axis}_d, got ((1 - 1) * {numerator} - {offset} + {border}) / {denominator}"
            );
            output_size(op, name, (border - offset) / denominator + 1, output)?;
        }
    }
    Ok(())
}

/// The value of a `!tosa.shape<N>` operand, in a type in which the rules cannot overflow.
fn numbers<const N: usize>(op: OpRef<'_>, operand: usize) -> Result<[i128; N]> {
    let shape = constants::shape(op, operand)?;
    Ok(std::array::from_fn(|index| shape.get(index).copied().unwrap_or_default().into()))
}

fn check_mul(mul: MulOp<'_>) -> Result<()> {
    let Some(shift) = single_integer(mul.shift()).and_then(|shift| shift.to_i128()) else { return Ok(()) };
    if is_integer_of(mul.input1().ty().element_type(), 32) {
        ensure!(mul, (0..=63).contains(&shift), "requires 0 <= shift && shift <= 63, but got: {shift}");
    } else {
        ensure!(mul, shift == 0, "requires shift = 0 for all input data types that are not int32_t, but got: {shift}");
    }
    Ok(())
}

/// The value of a constant of one element, unless that is sparse and leaves it at zero.
fn single_integer(value: Value<'_>) -> Option<Integer> {
    constant_integer(value).or_else(|| value.constant()?.as_sparse()?.values().as_dense()?.integer(0))
}

fn check_table(table: TableOp<'_>) -> Result<()> {
    let wanted = if is_integer_of(table.input1().ty().element_type(), 8) { 256 } else { 513 };
    let size = element_count(table.table().ty()).unwrap_or(wanted);
    ensure!(table, size == wanted, "requires table size of {wanted}, got {size}");
    Ok(())
}

fn check_rescale(rescale: RescaleOp<'_>) -> Result<()> {
    let (input, output) = input_and_output(rescale.as_op());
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

fn check_pad(pad: PadOp<'_>) -> Result<()> {
    for amount in constant_sizes(pad.as_op(), 1)?.into_iter().flatten() {
        ensure!(pad, amount >= 0, "padding value must all be non-negative, got {amount}");
    }
    Ok(())
}

/// No two updates of one batch go to the same place.
fn check_scatter(scatter: ScatterOp<'_>) -> Result<()> {
    let Some(indices) = scatter.indices().constant().and_then(|constant| constant.as_dense()) else { return Ok(()) };
    ensure!(scatter, scatter.indices().ty().rank().is_some(), "expect ranked indices tensor");
    let [_, updates] = sizes_of(indices.ty());
    if updates < 2 {
        return Ok(());
    }
    let has_duplicate = |batch: &mut [i64]| {
        batch.sort_unstable();
        batch.windows(2).any(|pair| pair[0] == pair[1])
    };
    let all = || indices.values::<i64>().into_iter().flatten().collect::<Vec<_>>();
    let are_unique = !indices.is_splat() && !all().chunks_mut(updates as usize).any(has_duplicate);
    ensure!(scatter, are_unique, "indices values contain duplicates");
    Ok(())
}
