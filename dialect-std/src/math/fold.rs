//! Working out an op whose operands are constants.

use mlirs_core::numeric::{Float, FloatKind, Integer, Width};
use mlirs_core::rewrite::{Constants, Folding, all};
use mlirs_core::{Attribute, OpRef, Operation};

use crate::shared::elementwise::fold::elements;
pub(super) use crate::shared::elementwise::fold::{exact, integers};

/// What an op computes of one float, both when it is folded and when it is run.
pub(super) struct Function(pub(super) fn(f64) -> f64);

/// For a [`Function`], which rounds. As in MLIR, it is worked out only in the two types that every machine has.
pub(super) fn native<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let Function(function) = op.interface().filter(|_| is_native(op))?;
    floats(op, known, |[x]| Some(function(x)))
}

/// As [`native`], for a function that is not defined below `least`.
pub(super) fn native_from<'m>(op: OpRef<'m>, known: Constants<'m>, least: f64) -> Option<Folding> {
    let Function(function) = op.interface().filter(|_| is_native(op))?;
    floats(op, known, |[x]| (x - least).is_sign_positive().then(|| function(x)))
}

pub(super) fn power<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    is_native(op).then(|| floats(op, known, |[base, exponent]| Some(base.powf(exponent))))?
}

pub(super) fn angle<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    is_native(op).then(|| floats(op, known, |[y, x]| Some(if y == 0.0 && x == 0.0 { f64::NAN } else { y.atan2(x) })))?
}

pub(super) fn classify<'m>(op: OpRef<'m>, known: Constants<'m>, test: fn(Float) -> bool) -> Option<Folding> {
    elements(op, known, |[x], _| Some(Attribute::bool(test(x.as_float()?))))
}

pub(super) fn count<'m>(op: OpRef<'m>, known: Constants<'m>, bits: fn(Width, &Integer) -> u32) -> Option<Folding> {
    integers(op, known, |width, [value]| Some(bits(width, value).into()))
}

/// The product wraps, as that of `arith.muli` does. Very wide products would take too long.
pub(super) fn integer_power(width: Width, [base, exponent]: [&Integer; 2]) -> Option<Integer> {
    width.pow(base, exponent.to_i128().filter(|_| width <= Width(1024))?)
}

fn is_native(op: OpRef<'_>) -> bool {
    matches!(op.result_at(0).ty().element_type().float_kind(), Some(FloatKind::F32 | FloatKind::F64))
}

fn floats<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: impl Fn([f64; N]) -> Option<f64>,
) -> Option<Folding> {
    let as_double = |operand: Attribute| Some(operand.as_float()?.to_f64());
    elements(op, known, |operands, ty| Some(Attribute::float(ty, function(all(operands.map(as_double))?)?)))
}
