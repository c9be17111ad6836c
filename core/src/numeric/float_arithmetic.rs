//! Arithmetic on floats of every format.
//!
//! The machine does what it can do exactly as IEEE 754 says. The rest is worked out on integers and rounded once.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use super::float::Magnitude;
use super::float_kind::Specials;
use super::{Float, FloatKind, Rounding};

/// Arithmetic by IEEE 754, rounded to the nearest value with ties to even. The bits are the same on every machine: a
/// NaN operand comes out quiet, and a new NaN is [`Float::nan`].
///
/// `None` means that the operands differ in format, or that it has nothing for the result, as with
/// [`convert`](Self::convert).
///
/// ```
/// use mlirs_core::numeric::{Float, FloatKind};
///
/// let [large, one] = [2048.0, 1.0].map(|value| Float::from_f64(FloatKind::F16, value));
/// assert_eq!(large.add(&one), Some(large));
/// let zero = Float::from_f64(FloatKind::F4E2M1FN, 0.0);
/// assert_eq!(zero.div(&zero), None);
/// ```
impl Float {
    /// The sum.
    #[inline]
    pub fn add(&self, other: &Float) -> Option<Float> {
        apply([self, other], |[a, b]| a + b, |[a, b]| a + b, |[a, b]| a.plus(b))
    }

    /// The difference.
    #[inline]
    pub fn sub(&self, other: &Float) -> Option<Float> {
        apply([self, other], |[a, b]| a - b, |[a, b]| a - b, |[a, b]| a.plus(Exact { negative: !b.negative, ..b }))
    }

    /// The product.
    #[inline]
    pub fn mul(&self, other: &Float) -> Option<Float> {
        apply([self, other], |[a, b]| a * b, |[a, b]| a * b, |[a, b]| a.times(b))
    }

    /// The quotient.
    #[inline]
    pub fn div(&self, other: &Float) -> Option<Float> {
        apply([self, other], |[a, b]| a / b, |[a, b]| a / b, |[a, b]| a.over(b))
    }

    /// The remainder with the sign of the dividend, as C's `fmod` gives it.
    #[inline]
    pub fn rem(&self, other: &Float) -> Option<Float> {
        apply([self, other], |[a, b]| a % b, |[a, b]| a % b, |[a, b]| a.remainder(b))
    }

    /// The square root.
    #[inline]
    pub fn sqrt(&self) -> Option<Float> {
        apply([self], |[a]| a.sqrt(), |[a]| a.sqrt(), |[a]| a.root())
    }

    /// `self * factor + addend`, rounded once.
    #[inline]
    pub fn fma(&self, factor: &Float, addend: &Float) -> Option<Float> {
        let (operands, exact) = ([self, factor, addend], |[a, b, c]: [Exact; 3]| a.times(b)?.plus(c));
        match self.kind() {
            FloatKind::F32 | FloatKind::F64 => {
                apply(operands, |[a, b, c]| a.mul_add(b, c), |[a, b, c]| a.mul_add(b, c), exact)
            }
            // Through `f64`, a tiny addend could be lost before it breaks a tie.
            _ => apply_exactly(operands, exact),
        }
    }

    /// The value with the opposite sign.
    #[inline]
    pub fn neg(&self) -> Option<Float> {
        self.with_sign(!self.is_negative())
    }

    /// The value without its sign.
    #[inline]
    pub fn abs(&self) -> Float {
        self.with_sign(false).unwrap_or(*self)
    }

    /// The value with the sign of `other`.
    #[inline]
    pub fn copy_sign(&self, other: &Float) -> Option<Float> {
        self.with_sign(other.is_negative())
    }

    /// The lesser value, or NaN if either is. Here and in the next three, -0 is less than +0.
    #[inline]
    pub fn minimum(&self, other: &Float) -> Option<Float> {
        self.choose(other, Ordering::Less, true)
    }

    /// The greater value, or NaN if either is.
    #[inline]
    pub fn maximum(&self, other: &Float) -> Option<Float> {
        self.choose(other, Ordering::Greater, true)
    }

    /// The lesser value, or the one that is not NaN.
    #[inline]
    pub fn min_num(&self, other: &Float) -> Option<Float> {
        self.choose(other, Ordering::Less, false)
    }

    /// The greater value, or the one that is not NaN.
    #[inline]
    pub fn max_num(&self, other: &Float) -> Option<Float> {
        self.choose(other, Ordering::Greater, false)
    }

    #[inline]
    fn with_sign(&self, negative: bool) -> Option<Float> {
        let layout = self.kind().layout();
        let unsigned = self.bits() & layout.magnitude_mask();
        match (negative, layout.sign_bit()) {
            _ if unsigned == 0 && layout.specials == Specials::NanIsNegativeZero => Some(*self),
            (false, _) => Some(Float::from_bits(self.kind(), unsigned)),
            (true, 0) => None,
            (true, sign) => Some(Float::from_bits(self.kind(), unsigned | sign)),
        }
    }

    #[inline]
    fn choose(&self, other: &Float, wanted: Ordering, wants_nan: bool) -> Option<Float> {
        let kind = shared_kind([self, other])?;
        match self.compare(other) {
            Some(order) if order.then(other.is_negative().cmp(&self.is_negative())) == wanted => Some(*self),
            Some(_) => Some(*other),
            None => if self.is_nan() == wants_nan { self } else { other }.convert(kind, Rounding::NearestEven),
        }
    }
}

#[inline(always)]
fn shared_kind<const N: usize>(operands: [&Float; N]) -> Option<FloatKind> {
    Some(operands[0].kind()).filter(|&kind| operands.iter().all(|operand| operand.kind() == kind))
}

#[inline(always)]
fn apply<const N: usize>(
    operands: [&Float; N],
    single: impl FnOnce([f32; N]) -> f32,
    double: fn([f64; N]) -> f64,
    exact: fn([Exact; N]) -> Option<Exact>,
) -> Option<Float> {
    // Which NaN comes out differs among machines.
    match shared_kind(operands)? {
        FloatKind::F32 => match single(std::array::from_fn(|index| f32::from_bits(operands[index].bits() as u32))) {
            result if result.is_nan() => apply_exactly(operands, exact),
            result => Some(result.into()),
        },
        FloatKind::F64 => match double(std::array::from_fn(|index| f64::from_bits(operands[index].bits() as u64))) {
            result if result.is_nan() => apply_exactly(operands, exact),
            result => Some(result.into()),
        },
        FloatKind::F80 | FloatKind::F128 => apply_exactly(operands, exact),
        _ => apply_through_double(operands, double).or_else(|| apply_exactly(operands, exact)),
    }
}

/// Rounding twice is harmless when the first keeps more than twice the bits of the second.
#[inline(never)]
fn apply_through_double<const N: usize>(operands: [&Float; N], double: fn([f64; N]) -> f64) -> Option<Float> {
    let result = Some(double(operands.map(Float::to_f64))).filter(|result| !result.is_nan())?;
    Float::from(result).convert(operands[0].kind(), Rounding::NearestEven)
}

/// `exact` gives `None` for NaN.
#[cold]
fn apply_exactly<const N: usize>(operands: [&Float; N], exact: fn([Exact; N]) -> Option<Exact>) -> Option<Float> {
    let kind = shared_kind(operands)?;
    if let Some(nan) = operands.iter().find(|operand| operand.is_nan()) {
        return nan.convert(kind, Rounding::NearestEven);
    }
    let Some(result) = exact(operands.map(Exact::of)) else { return Float::nan(kind) };
    match result.significand {
        None => Float::unbounded(kind, result.negative),
        Some(_) if result.is_zero() => Float::zero(kind, result.negative),
        Some(_) => {
            Float::rounded_big(kind, &result.signed_at(result.exponent)?, result.exponent, Rounding::NearestEven)
        }
    }
}

/// `significand * 2^exponent` with a sign, or infinity if there is no significand.
struct Exact {
    negative: bool,
    significand: Option<BigInt>,
    exponent: i64,
}

impl Exact {
    /// So many that a quotient or a root has more bits than any format, whatever the operands.
    const EXTRA_BITS: i64 = 256;

    fn of(value: &Float) -> Exact {
        match value.magnitude() {
            Magnitude::Finite { significand, exponent } => {
                Exact::finite(value.is_negative(), significand.into(), exponent.into())
            }
            _ => Exact::infinite(value.is_negative()),
        }
    }

    fn finite(negative: bool, significand: BigInt, exponent: i64) -> Exact {
        Exact { negative, significand: Some(significand), exponent }
    }

    fn infinite(negative: bool) -> Exact {
        Exact { negative, significand: None, exponent: 0 }
    }

    /// A number that was cut off gets one more bit, so that it is never taken for a tie.
    fn cut_off(negative: bool, significand: BigInt, exponent: i64, is_inexact: bool) -> Exact {
        Exact::finite(negative, significand * 2 + u8::from(is_inexact), exponent - 1)
    }

    fn is_zero(&self) -> bool {
        self.significand == Some(BigInt::ZERO)
    }

    /// The finite value in units of `2^exponent`, which are no larger than its own.
    fn signed_at(&self, exponent: i64) -> Option<BigInt> {
        let magnitude = self.significand.as_ref()? << (self.exponent - exponent);
        Some(if self.negative { -magnitude } else { magnitude })
    }

    fn plus(self, other: Exact) -> Option<Exact> {
        let exponent = self.exponent.min(other.exponent);
        match (self.signed_at(exponent), other.signed_at(exponent)) {
            (Some(left), Some(right)) => {
                let (sign, sum) = (left + right).into_parts();
                Some(Exact::finite(sign == Sign::Minus || (self.negative && other.negative), sum.into(), exponent))
            }
            (None, None) => (self.negative == other.negative).then_some(self),
            (None, Some(_)) => Some(self),
            (Some(_), None) => Some(other),
        }
    }

    fn times(self, other: Exact) -> Option<Exact> {
        let negative = self.negative != other.negative;
        match (&self.significand, &other.significand) {
            (Some(left), Some(right)) => Some(Exact::finite(negative, left * right, self.exponent + other.exponent)),
            _ if self.is_zero() || other.is_zero() => None,
            _ => Some(Exact::infinite(negative)),
        }
    }

    fn over(self, other: Exact) -> Option<Exact> {
        let negative = self.negative != other.negative;
        match (&self.significand, &other.significand) {
            (None, None) => None,
            (Some(_), None) => Some(Exact::finite(negative, BigInt::ZERO, 0)),
            (Some(left), Some(right)) if !other.is_zero() => {
                let left = left << Exact::EXTRA_BITS;
                let exponent = self.exponent - other.exponent - Exact::EXTRA_BITS;
                Some(Exact::cut_off(negative, &left / right, exponent, &left % right != BigInt::ZERO))
            }
            _ => (!self.is_zero()).then(|| Exact::infinite(negative)),
        }
    }

    fn remainder(self, other: Exact) -> Option<Exact> {
        let exponent = self.exponent.min(other.exponent);
        match (self.signed_at(exponent)?, other.signed_at(exponent)) {
            _ if other.is_zero() => None,
            (left, Some(right)) => Some(Exact::finite(self.negative, (left % right).into_parts().1.into(), exponent)),
            (_, None) => Some(self),
        }
    }

    fn root(self) -> Option<Exact> {
        if self.negative || self.significand.is_none() {
            return (!self.negative || self.is_zero()).then_some(self);
        }
        let half_exponent = (self.exponent - Exact::EXTRA_BITS) / 2;
        let square = self.signed_at(2 * half_exponent)?;
        let root = square.sqrt();
        let is_inexact = &root * &root != square;
        Some(Exact::cut_off(false, root, half_exponent, is_inexact))
    }
}
