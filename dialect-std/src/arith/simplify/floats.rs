//! Arithmetic on floats.

use mlirs_core::numeric::Float;
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite};
use mlirs_core::{OpRef, Operation};

use super::idempotent;
use crate::arith::{FastMathFlags, NegFOp};
use crate::shared::elementwise::fold::exact;

/// A right operand that passes `test` leaves the left one as it is.
fn neutral<'m>(op: OpRef<'m>, known: Constants<'m>, test: impl Fn(Float) -> bool) -> Option<Folding> {
    known.splat_float(op.operand(1)).is_some_and(test).then(|| op.operand(0).into())
}

fn is_one(number: Float) -> bool {
    number.compare(&1f32.into()).is_some_and(|order| order.is_eq())
}

pub(crate) fn negate<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let undone = op.operand(0).defined_by::<NegFOp>().map(|first| first.input().into());
    undone.or_else(|| exact(op, known, |[x]| x.neg()))
}

pub(crate) fn add_floats<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    neutral(op, known, |y| y.is_zero() && y.is_negative()).or_else(|| exact(op, known, |[x, y]| x.add(&y)))
}

pub(crate) fn sub_floats<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    neutral(op, known, |y| y.is_zero() && !y.is_negative()).or_else(|| exact(op, known, |[x, y]| x.sub(&y)))
}

pub(crate) fn mul_floats<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let flags = op.attributes().read::<FastMathFlags>("fastmath").unwrap_or_default();
    let is_zero = || known.splat_float(op.operand(1)).is_some_and(|y| y.is_zero());
    if flags.contains(FastMathFlags::NNAN | FastMathFlags::NSZ) && is_zero() {
        return Some(op.operand(1).into());
    }
    neutral(op, known, is_one).or_else(|| exact(op, known, |[x, y]| x.mul(&y)))
}

pub(crate) fn div_floats<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    neutral(op, known, is_one).or_else(|| exact(op, known, |[x, y]| x.div(&y)))
}

pub(crate) fn rem_floats<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    exact(op, known, |[x, y]| x.rem(&y))
}

pub(crate) fn maximum<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let passed = || neutral(op, known, |y| y.is_infinite() && y.is_negative());
    idempotent(op).or_else(passed).or_else(|| exact(op, known, |[x, y]| x.maximum(&y)))
}

pub(crate) fn minimum<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let passed = || neutral(op, known, |y| y.is_infinite() && !y.is_negative());
    idempotent(op).or_else(passed).or_else(|| exact(op, known, |[x, y]| x.minimum(&y)))
}

pub(crate) fn max_number<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    idempotent(op).or_else(|| neutral(op, known, |y| y.is_nan())).or_else(|| exact(op, known, |[x, y]| x.max_num(&y)))
}

pub(crate) fn min_number<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    idempotent(op).or_else(|| neutral(op, known, |y| y.is_nan())).or_else(|| exact(op, known, |[x, y]| x.min_num(&y)))
}

pub(crate) static SIGNS_CANCEL: Canonical = Canonical(&[cancel_signs]);

fn cancel_signs(op: OpRef<'_>) -> Option<Rewrite> {
    let (left, right) = (op.operand(0).defined_by::<NegFOp>()?, op.operand(1).defined_by::<NegFOp>()?);
    Rewrite::to(Draft::copy(op).group(0, left.input()).group(1, right.input()))
}
