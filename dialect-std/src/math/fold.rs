//! Working out an op whose operands are constants.

use mlirs_core::rewrite::{Constants, Folding};
use mlirs_core::{Attribute, Float, FloatKind, OpRef, Operation, Type};

/// For a function whose value every float type can hold exactly.
pub(super) fn exact<'m>(op: OpRef<'m>, known: Constants<'m>, function: fn(f64) -> f64) -> Option<Folding> {
    floats(op, known, |[x]| Some(function(x)))
}

/// For a function that rounds. As in MLIR, it is worked out only in the two types that every machine has.
pub(super) fn native<'m>(op: OpRef<'m>, known: Constants<'m>, function: fn(f64) -> f64) -> Option<Folding> {
    is_native(op).then(|| exact(op, known, function))?
}

/// As [`native`], for a function that is not defined below `least`.
pub(super) fn native_from<'m>(
    op: OpRef<'m>,
    known: Constants<'m>,
    least: f64,
    function: fn(f64) -> f64,
) -> Option<Folding> {
    is_native(op).then(|| floats(op, known, |[x]| (x - least).is_sign_positive().then(|| function(x))))?
}

pub(super) fn copy_sign<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    floats(op, known, |[magnitude, sign]| Some(magnitude.copysign(sign)))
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

pub(super) fn is_normal(value: Float) -> bool {
    let (kind, fraction_bits) = (value.kind(), value.kind().precision() - 1);
    // The one format without a fraction has no subnormal numbers.
    let least = Float::from_bits(kind, u128::from(fraction_bits > 0) << fraction_bits);
    value.is_finite() && !value.is_zero() && value.to_f64().abs() >= least.to_f64()
}

/// `function` gets the sign-extended operands and their width.
pub(super) fn integers<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: fn([i128; N], u32) -> Option<i128>,
) -> Option<Folding> {
    elements(op, known, |operands: [Attribute; N], ty| {
        let width = Some(ty.bit_width().unwrap_or(64)).filter(|width| (1..=128).contains(width))?;
        let values = all(operands.map(|operand| operand.as_integer()?.to_i128()))?;
        Some(Attribute::integer(ty, function(values, width)?))
    })
}

pub(super) fn leading_zeros([value]: [i128; 1], width: u32) -> Option<i128> {
    Some((value << (128 - width)).leading_zeros().min(width).into())
}

pub(super) fn trailing_zeros([value]: [i128; 1], width: u32) -> Option<i128> {
    Some(value.trailing_zeros().min(width).into())
}

pub(super) fn set_bits([value]: [i128; 1], width: u32) -> Option<i128> {
    Some((value << (128 - width)).count_ones().into())
}

/// The product wraps, as that of `arith.muli` does.
pub(super) fn integer_power([base, exponent]: [i128; 2], _: u32) -> Option<i128> {
    if exponent < 0 && base.unsigned_abs() != 1 {
        return (base != 0).then_some(0);
    }
    let square_and_multiply =
        |power: i128, bit: u32| power.wrapping_mul(power).wrapping_mul(if exponent >> bit & 1 == 1 { base } else { 1 });
    Some((0..128).rev().fold(1, square_and_multiply))
}

fn is_native(op: OpRef<'_>) -> bool {
    matches!(op.result_at(0).ty().element_type().float_kind(), Some(FloatKind::F32 | FloatKind::F64))
}

fn floats<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: impl Fn([f64; N]) -> Option<f64>,
) -> Option<Folding> {
    let as_double = |operand: Attribute| {
        let value = operand.as_float()?;
        Some(value.to_f64()).filter(|&double| Float::from_f64(value.kind(), double) == value)
    };
    elements(op, known, |operands, ty| Some(Attribute::float(ty, function(all(operands.map(as_double))?)?)))
}

/// Applies `function` to scalar operands, or to each element of dense ones. It also gets the result's element type.
fn elements<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: impl Fn([Attribute; N], Type) -> Option<Attribute>,
) -> Option<Folding> {
    let constants: [_; N] = known.operands(op);
    if let Some(&poison) = constants.iter().flatten().find(|constant| constant.dialect() == "ub") {
        return Some(poison.clone().into());
    }
    let (constants, ty) = (all(constants)?, op.result_at(0).ty());
    let value = if ty.is_shaped() {
        let operands = all(constants.map(Attribute::as_dense))?;
        let count = operands.iter().map(|dense| if dense.is_splat() { 1 } else { dense.len() }).max()?;
        let element = |index| function(all(operands.map(|dense| dense.attribute(index)))?, ty.element_type());
        Attribute::dense_from_attributes(ty, &(0..count).map(element).collect::<Option<Vec<_>>>()?)?
    } else {
        function(constants.map(Attribute::clone), ty)?
    };
    Some(value.into())
}

fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.into_iter().collect::<Option<Vec<T>>>()?.try_into().ok()
}
