//! Convolutions and pools.

use mlirs_core::numeric::Width;
use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{Attribute, OpRef, Operation};

use super::arithmetic::ignores_nan;
use super::constant_sizes;
use crate::{MaxPool2dOp, PadOp};

pub(crate) static CONVOLUTION: Canonical = Canonical(&[pad_with_zero_point]);
pub(crate) static MAX_POOL: Canonical = Canonical(&[pool_one_element, pad_with_least]);

/// The largest padding of the level `8k`.
const MOST_PADDING: i64 = 8192;

/// The op with the padding of the `tosa.pad` before it, if that fills with what `fills` accepts and `fits` takes the sum.
fn take_padding(
    op: OpRef<'_>,
    fills: impl Fn(&Attribute) -> bool,
    fits: impl Fn(usize, i64) -> bool,
) -> Option<Rewrite> {
    let pad = op.operand(0).defined_by::<PadOp>()?;
    let [0, 0, top, bottom, left, right, 0, 0] = constant_sizes(pad.padding())?[..] else { return None };
    when(fills(&pad.pad_const().constant()?.as_splat()?))?;
    let sum = |(side, (&own, more)): (usize, (&i64, i64))| {
        own.checked_add(more).filter(|&sum| more >= 0 && sum <= MOST_PADDING && fits(side, sum))
    };
    let padding = op
        .attribute("pad")?
        .as_i64_array()?
        .iter()
        .zip([top, bottom, left, right])
        .enumerate()
        .map(sum)
        .collect::<Option<Vec<_>>>()?;
    Rewrite::to(Draft::copy(op).group(0, pad.input1()).with("pad", Attribute::i64_array(&padding)))
}

fn pad_with_zero_point(op: OpRef<'_>) -> Option<Rewrite> {
    op.operand(0).defined_by::<PadOp>()?;
    let point = op.operand(3).constant()?.as_splat()?;
    take_padding(op, |filling| *filling == point, |_, _| true)
}

/// A pool leaves its own padding out, which is the same as filling with a value that loses against every other. MLIR
/// takes the least finite float for that, although -inf is less.
fn pad_with_least(op: OpRef<'_>) -> Option<Rewrite> {
    let kernel = op.attribute("kernel")?.as_i64_array()?;
    let always_loses = |filling: &Attribute| match filling.as_float() {
        Some(filling) => filling.is_infinite() && filling.is_negative() && !ignores_nan(op),
        None => filling.ty().is_some_and(|ty| {
            Attribute::integer(ty, if ty.is_unsigned_integer() { 0.into() } else { Width::of(ty).least_signed() })
                == *filling
        }),
    };
    take_padding(op, always_loses, |side, sum| sum < kernel[side / 2])
}

fn pool_one_element(op: OpRef<'_>) -> Option<Rewrite> {
    let ty = Some(op.cast::<MaxPool2dOp>()?.input().ty()).filter(|ty| ty.has_static_shape())?;
    when(ty.shape()?.get(1..3)? == [1, 1])?;
    Rewrite::to(op.operand(0))
}
