//! Reductions along an axis.

use std::cmp::Ordering;
use std::iter::{Copied, StepBy};
use std::slice::Iter;

use mlirs_core::Context;
use mlirs_interpreter::{Lane, Outcome, Tensor, View, demand, fault};

use super::call::{Call, range};
use super::elementwise::{greater, lesser};
use super::kernels;
use crate::*;

/// The elements along the axis.
type Line<'a, T> = Copied<StepBy<Iter<'a, T>>>;

pub(super) fn attach(context: &mut Context) {
    kernels! { context;
        ReduceAllOp => |call| reduce(call, &|mut line: Line<'_, i64>| Some(line.all(|x| x != 0).into()));
        ReduceAnyOp => |call| reduce(call, &|mut line: Line<'_, i64>| Some(line.any(|x| x != 0).into()));
        ReduceMaxOp => |call| extreme(call, |line| line.max(), greater);
        ReduceMinOp => |call| extreme(call, |line| line.min(), lesser);
        ReduceSumOp => sum;
        ReduceProductOp => |call| match call.is_integer() {
            true => reduce(call, &|line| line.reduce(i64::wrapping_mul)),
            false => reduce(call, &|line: Line<'_, f64>| Some(line.product())),
        };
        ArgMaxOp => |call| position(call, Ordering::Greater);
        ArgMinOp => |call| position(call, Ordering::Less);
    }
}

/// `None` says that a sum overflows.
fn reduce<T: Lane>(call: &Call<'_>, function: &dyn Fn(Line<'_, T>) -> Option<T>) -> Outcome<Tensor> {
    let (input, axis) = (call.inputs[0], call.axis()?);
    let (length, inner): (usize, usize) = (input.shape()[axis], input.shape()[axis + 1..].iter().product());
    demand!(length > 0, "has an empty axis");
    let (lanes, mut results) = (input.lanes::<T>(call.memory)?, call.memory.scratch(&call.shape)?);
    for (position, result) in results.iter_mut().enumerate() {
        let block = &lanes[position / inner * length * inner..][..length * inner];
        *result = function(block[position % inner..].iter().step_by(inner).copied()).ok_or_else(|| {
            fault!(
                "requires sums that fit {}, but that for {:?} does not",
                call.element,
                View::dense(&call.shape).indices(position)
            )
        })?;
    }
    call.memory.tensor_of(call.element, &call.shape, &results)
}

fn extreme(
    call: &Call<'_>,
    on_integers: fn(Line<'_, i64>) -> Option<i64>,
    on_floats: impl Fn(f64, f64, bool) -> f64,
) -> Outcome<Tensor> {
    let ignores_nan = call.ignores_nan();
    match call.is_integer() {
        true => reduce(call, &on_integers),
        false => reduce(call, &|line| line.reduce(|x, y| on_floats(x, y, ignores_nan))),
    }
}

fn sum(call: &Call<'_>) -> Outcome<Tensor> {
    let range = range(call.element);
    match call.is_integer() {
        true => reduce(call, &|mut line| {
            line.try_fold(0, |sum, x| i64::checked_add(sum, x).filter(|sum| range.contains(sum)))
        }),
        false => reduce(call, &|line: Line<'_, f64>| Some(line.fold(0.0, |sum, x| sum + x))),
    }
}

/// The first position of the extreme. A NaN is that, unless NaNs are ignored.
fn position(call: &Call<'_>, wanted: Ordering) -> Outcome<Tensor> {
    fn first<T: Lane>(line: Line<'_, T>, wanted: Ordering, ignores_nan: bool) -> Option<T> {
        let is_nan = |x: T| x.to_f64().is_nan();
        let beats = |next: T, best: T| match next.partial_cmp(&best) {
            Some(order) => order == wanted,
            None => is_nan(next) != is_nan(best) && is_nan(best) == ignores_nan,
        };
        let (_, position) = line.zip(0..).reduce(|best, next| if beats(next.0, best.0) { next } else { best })?;
        Some(T::from_i64(position))
    }
    let (length, ignores_nan) = (call.inputs[0].shape()[call.axis()?], call.ignores_nan());
    demand!(range(call.element).contains(&(length as i64 - 1)), "has positions that do not fit {}", call.element);
    match call.is_integer() {
        true => reduce::<i64>(call, &|line| first(line, wanted, ignores_nan)),
        false => reduce::<f64>(call, &|line| first(line, wanted, ignores_nan)),
    }
}
