//! Gather, scatter and resize.

use mlirs_core::{OpRef, Operation, Result, ensure};

use super::Known;
use crate::attributes::joined;
use crate::checks::{input_and_output, output_size};
use crate::sizes::{self, shown, sizes_of};

const INDICES: usize = 1;

/// Each index of a gather or a scatter picks one of the rows.
pub(super) fn indices_in_range<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let Some(indices) = known.integers(op.operand(INDICES)) else { return Ok(()) };
    ensure!(op, indices.least >= 0, "requires indices that are not negative, but got {}", indices.least);
    let ([_, rows, _], most) = (sizes_of(op.operand(0).ty()), indices.most);
    let fits = sizes::known(rows).is_none_or(|rows| i128::from(most) < rows);
    ensure!(op, fits, "requires indices below K={rows}, but got {most}");
    Ok(())
}

/// Each run of a row gather lies within the rows.
pub(super) fn runs_in_range<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let last = op.operands().len() - 1;
    let Some(indices) = known.integers(op.operand(last - 1)) else { return Ok(()) };
    ensure!(op, indices.least >= 0, "requires indices that are not negative, but got {}", indices.least);
    let ([_, rows, _], most) = (sizes_of(op.operand(0).ty()), indices.most);
    let count = known.integers(op.operand(last)).map_or(1, |count| count.most);
    let fits = sizes::known(rows).is_none_or(|rows| i128::from(most) + i128::from(count) <= rows);
    ensure!(op, fits, "requires runs of rows within K={rows}, but got {count} from the index {most}");
    Ok(())
}

/// No two updates of one batch of a scatter go to the same place.
pub(super) fn indices_unique<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let indices = op.operand(INDICES);
    let [_, updates] = sizes_of(indices.ty());
    let repeats = usize::try_from(updates).is_ok_and(|updates| known.repeats_in_a_row(indices, updates));
    ensure!(op, !repeats, "indices values contain duplicates");
    Ok(())
}

pub(super) fn resize(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let ([_, input_height, input_width, _], [_, height, width, _]) = (sizes_of(input), sizes_of(output));
    let lists = [1, 2, 3].map(|operand| known.shapes.get(op.operand(operand)));
    check_resize(op, [height, width, input_height, input_width], lists.each_ref().map(Option::as_deref))
}

/// `lists` are the scale, the offset and the border, where they are known.
pub(crate) fn check_resize(op: OpRef<'_>, extents: [i64; 4], lists: [Option<&[i64]>; 3]) -> Result<()> {
    let [height, width, input_height, input_width] = extents;
    ensure!(
        op,
        extents.iter().all(|&size| size < 16384),
        "expect input/output height/width dims to be < 16384, got [OH, OW, IH, IW] = {}",
        joined(extents.map(shown))
    );

    let Some(scale @ [y_n, y_d, x_n, x_d]) = numbers(lists[0]) else { return Ok(()) };
    ensure!(op, scale.iter().all(|&part| part > 0), "expect all scale values to be > 0, got {}", joined(scale));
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

    let Some(([offset_y, offset_x], [border_y, border_x])) = numbers(lists[1]).zip(numbers(lists[2])) else {
        return Ok(());
    };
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
fn numbers<const N: usize>(list: Option<&[i64]>) -> Option<[i128; N]> {
    let shape: [i64; N] = list?.try_into().ok()?;
    Some(shape.map(i128::from))
}
