//! Pools.

use mlirs_core::Context;
use mlirs_interpreter::{Lane, Outcome, Tensor, demand, fault};

use super::call::{Call, range, read_row};
use super::conversion::scale_32;
use super::elementwise::greater;
use super::kernels;
use super::window::Window;
use crate::*;

pub(super) fn attach(context: &mut Context) {
    kernels! { context;
        MaxPool2dOp MaxPool2dAdaptiveOp => |call| {
            let ignores_nan = call.ignores_nan();
            match call.is_integer() {
                true => pool(call, i64::max, |greatest, _| Some(greatest)),
                false => pool(call, |x, y| greater(x, y, ignores_nan), |greatest, _| Some(greatest)),
            }
        };
        AvgPool2dOp AvgPool2dAdaptiveOp => average;
    }
}

/// `finish` gets what the elements under the kernel `combine` to, and their number. `None` says that a sum overflows.
fn pool<T: Lane>(
    call: &Call<'_>,
    combine: impl Fn(T, T) -> T + Sync,
    finish: impl Fn(T, i64) -> Option<T> + Sync,
) -> Outcome<Tensor> {
    let (input, kernel, pads) = (call.inputs[0], call.numbers("kernel"), call.numbers("pad"));
    let window = Window::of(call, &kernel)?;
    let is_small = pads.iter().enumerate().all(|(end, &pad)| pad < kernel[end / 2]);
    demand!(
        is_small && !input.is_empty(),
        "requires padding that is less than the kernel {kernel:?}, but got {pads:?}"
    );
    call.by_rows(&|pixel, totals, values| {
        let mut count = 0;
        window.taps(pixel, |_, source| {
            read_row(input, source, if count == 0 { totals } else { values });
            if count > 0 {
                totals.iter_mut().zip(&*values).for_each(|(total, &value)| *total = combine(*total, value));
            }
            count += 1;
        });
        for total in totals {
            *total =
                finish(*total, count).ok_or_else(|| fault!("requires sums that fit 32 bits, but got {total:?}"))?;
        }
        Ok(())
    })
}

fn average(call: &Call<'_>) -> Outcome<Tensor> {
    let (input_zp, output_zp, (least, most)) =
        (call.zero_point(1)?, call.zero_point(2)?, range(call.element).into_inner());
    if !call.is_integer() {
        return pool(call, |x: f64, y| x + y, |sum, count| Some(sum / count as f64));
    }
    pool(call, i64::saturating_add, |sum, count| {
        // The specification divides by a multiplier and a shift.
        let bits = i64::from(64 - (count - 1).leading_zeros());
        let multiplier = ((1 << 30) + 1i64).checked_shl(bits as u32)?.checked_div(count)?;
        let sum = i32::try_from(sum - count * input_zp).ok()?;
        Some((scale_32(sum.into(), multiplier, 30 + bits, false)? + output_zp).clamp(least, most))
    })
}
