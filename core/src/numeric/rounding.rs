//! Rounding a number to a float format or to an integer. Every conversion ends here.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use super::float::Magnitude;
use super::float_kind::Specials;
use super::{Float, FloatKind, Integer, Width};

/// Which neighbour stands for a number that lies between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// The nearer one, and in a tie the even one.
    #[default]
    NearestEven,
    /// The nearer one, and in a tie the one further from zero.
    NearestAway,
    /// The one nearer to zero.
    TowardZero,
    /// The greater one.
    Up,
    /// The lesser one.
    Down,
}

/// Special values.
impl Float {
    /// Zero, which is positive in a format without negative zero. `f8E8M0FNU` has none.
    pub fn zero(kind: FloatKind, negative: bool) -> Option<Float> {
        let layout = kind.layout();
        let negative = negative && layout.specials != Specials::NanIsNegativeZero;
        (layout.fraction_bits > 0).then(|| Float::packed(kind, negative, 0))
    }

    /// Infinity, if the format has it.
    pub fn infinity(kind: FloatKind, negative: bool) -> Option<Float> {
        (kind.layout().specials == Specials::Ieee).then(|| Float::packed(kind, negative, largest_packed(kind) + 1))
    }

    /// A quiet NaN, if the format has one.
    pub fn nan(kind: FloatKind) -> Option<Float> {
        Float::quiet_nan(kind, false, 0)
    }

    /// The greatest finite value.
    pub fn largest(kind: FloatKind) -> Float {
        Float::packed(kind, false, largest_packed(kind))
    }
}

/// Conversions.
///
/// A result that is too large becomes infinity, or NaN in a format without infinity. It becomes the largest value in a
/// format that has neither, and where the rounding is toward that. `None` means that the format has nothing for the
/// result: NaN or infinity where all values are finite, and zero or a negative number in `f8E8M0FNU`.
impl Float {
    /// The value in another format. A NaN keeps its sign and what fits of its payload.
    #[inline]
    pub fn convert(&self, kind: FloatKind, rounding: Rounding) -> Option<Float> {
        let negative = self.is_negative();
        match self.magnitude() {
            Magnitude::Finite { significand, exponent } => {
                Float::rounded(kind, negative, significand, exponent.into(), rounding)
            }
            Magnitude::Infinite => Float::unbounded(kind, negative),
            Magnitude::Nan if self.kind().layout().specials == Specials::Ieee => {
                Float::quiet_nan(kind, negative, self.bits() << (129 - self.kind().precision()))
            }
            Magnitude::Nan => Float::nan(kind),
        }
    }

    /// The value in another format, if that loses nothing.
    pub fn convert_exactly(&self, kind: FloatKind) -> Option<Float> {
        let converted = self.convert(kind, Rounding::NearestEven)?;
        (converted.convert(self.kind(), Rounding::NearestEven)? == *self).then_some(converted)
    }

    /// The float for `number`. [`Width::unsigned`] gives the number that unsigned bits stand for.
    #[inline]
    pub fn from_integer(kind: FloatKind, number: &Integer, rounding: Rounding) -> Option<Float> {
        match number.to_i64() {
            Some(small) => Float::rounded(kind, small < 0, small.unsigned_abs().into(), 0, rounding),
            None => Float::rounded_big(kind, &number.big(), 0, rounding),
        }
    }

    /// The integer that a finite value rounds to, however large.
    #[inline]
    pub fn to_integer(&self, rounding: Rounding) -> Option<Integer> {
        let Magnitude::Finite { significand, exponent } = self.magnitude() else { return None };
        let magnitude = match u32::try_from(exponent) {
            Ok(zeros) => &Integer::from(significand) << zeros,
            Err(_) => rounding.shift_right(self.is_negative(), significand, exponent.unsigned_abs()).into(),
        };
        Some(if self.is_negative() { -&magnitude } else { magnitude })
    }

    /// The signed integer, if the rounded value is in its range.
    #[inline]
    pub fn to_signed(&self, width: Width, rounding: Rounding) -> Option<Integer> {
        width.fit_signed(&self.to_integer(rounding)?)
    }

    /// The bits of the unsigned integer, if the rounded value is in its range.
    #[inline]
    pub fn to_unsigned(&self, width: Width, rounding: Rounding) -> Option<Integer> {
        width.fit_unsigned(&self.to_integer(rounding)?)
    }

    /// The signed integer, or the nearer end of its range. NaN gives `None`.
    #[inline]
    pub fn to_signed_saturating(&self, width: Width, rounding: Rounding) -> Option<Integer> {
        let limit = || if self.is_negative() { width.least_signed() } else { width.greatest_signed() };
        self.to_signed(width, rounding).or_else(|| (!self.is_nan()).then(limit))
    }

    /// A whole number of the same format and sign: `floor`, `ceil`, `trunc`, `round` or `roundeven`.
    #[inline]
    pub fn round(&self, rounding: Rounding) -> Option<Float> {
        match self.magnitude() {
            Magnitude::Finite { .. } if matches!(self.kind(), FloatKind::F32 | FloatKind::F64) => {
                Some(Float::from_f64(self.kind(), rounding.whole(self.to_f64())))
            }
            Magnitude::Finite { significand, exponent: exponent @ ..0 } => {
                let whole = rounding.shift_right(self.is_negative(), significand, exponent.unsigned_abs());
                let rounded = Float::rounded(self.kind(), self.is_negative(), whole, 0, rounding)?;
                // The largest value of a tiny format is not whole, and the next whole number is out of its range.
                (rounded.to_integer(Rounding::Up) == rounded.to_integer(Rounding::Down)).then_some(rounded)
            }
            _ => self.convert(self.kind(), rounding),
        }
    }
}

impl Float {
    /// Rounds `significand * 2^exponent`.
    #[inline]
    pub(super) fn rounded(
        kind: FloatKind,
        negative: bool,
        significand: u128,
        exponent: i64,
        rounding: Rounding,
    ) -> Option<Float> {
        let (layout, fraction_bits) = (kind.layout(), kind.precision() - 1);
        let Some(leading) = significand.checked_ilog2() else { return Float::zero(kind, negative) };
        if negative && layout.sign_bit() == 0 {
            return None;
        }
        let lowest = i64::from(fraction_bits > 0);
        let biased = (exponent + i64::from(leading) + i64::from(layout.bias)).max(lowest);
        if biased >> layout.exponent_bits != 0 {
            return Some(Float::overflowed(kind, negative, rounding));
        }
        let dropped = biased - i64::from(layout.bias) - i64::from(fraction_bits) - exponent;
        let kept = match dropped {
            ..=0 => significand << -dropped,
            _ => rounding.shift_right(negative, significand, dropped.min(u32::MAX.into()) as u32),
        };
        // The leading bit, and any carry out of the fraction, add to the exponent.
        match (((biased as u128) << fraction_bits) + kept).saturating_sub(1 << fraction_bits) {
            0 if fraction_bits > 0 => Float::zero(kind, negative),
            packed if packed > largest_packed(kind) => Some(Float::overflowed(kind, negative, rounding)),
            packed => Some(Float::packed(kind, negative, packed)),
        }
    }

    /// Rounds `significand * 2^exponent`. Zero is positive.
    pub(super) fn rounded_big(
        kind: FloatKind,
        significand: &BigInt,
        exponent: i64,
        rounding: Rounding,
    ) -> Option<Float> {
        // Far below the last place of any format, all that counts is whether a bit is set.
        let dropped = significand.bits().saturating_sub(120);
        let is_inexact = significand.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let kept = u128::try_from(significand.magnitude() >> dropped).ok()? | u128::from(is_inexact);
        Float::rounded(kind, significand.sign() == Sign::Minus, kept, exponent + dropped as i64, rounding)
    }

    /// What stands for infinity.
    pub(super) fn unbounded(kind: FloatKind, negative: bool) -> Option<Float> {
        Float::infinity(kind, negative).or_else(|| Float::quiet_nan(kind, negative, 0))
    }

    #[cold]
    fn overflowed(kind: FloatKind, negative: bool, rounding: Rounding) -> Float {
        let passes_largest = rounding.goes_outward(negative, Ordering::Greater, false);
        let unbounded = Float::unbounded(kind, negative).filter(|_| passes_largest);
        unbounded.unwrap_or(Float::packed(kind, negative, largest_packed(kind)))
    }

    /// The `payload` starts at its highest bit.
    fn quiet_nan(kind: FloatKind, negative: bool, payload: u128) -> Option<Float> {
        let beyond = largest_packed(kind) + 1;
        match kind.layout().specials {
            Specials::Ieee => {
                Some(Float::packed(kind, negative, beyond | (payload | 1 << 127) >> (129 - kind.precision())))
            }
            Specials::NanIsAllOnes => Some(Float::packed(kind, negative, beyond)),
            Specials::NanIsNegativeZero => Some(Float::packed(kind, true, 0)),
            Specials::Absent => None,
        }
    }

    /// `packed` is an exponent and a fraction, without the leading bit that `f80` stores between them.
    #[inline]
    fn packed(kind: FloatKind, negative: bool, packed: u128) -> Float {
        let unsigned = match (kind, packed >> 63) {
            (FloatKind::F80, biased @ 1..) => biased << 64 | 1 << 63 | packed & u128::from(u64::MAX),
            _ => packed,
        };
        Float::from_bits(kind, if negative { unsigned | kind.layout().sign_bit() } else { unsigned })
    }
}

#[inline]
fn largest_packed(kind: FloatKind) -> u128 {
    let (layout, fraction_bits) = (kind.layout(), kind.precision() - 1);
    let all_ones = (1 << (layout.exponent_bits + fraction_bits)) - 1;
    match layout.specials {
        Specials::Ieee => all_ones - (1 << fraction_bits),
        Specials::NanIsAllOnes => all_ones - 1,
        Specials::NanIsNegativeZero | Specials::Absent => all_ones,
    }
}

impl Rounding {
    #[inline]
    fn whole(self, value: f64) -> f64 {
        match self {
            Rounding::NearestEven => value.round_ties_even(),
            Rounding::NearestAway => value.round(),
            Rounding::TowardZero => value.trunc(),
            Rounding::Up => value.ceil(),
            Rounding::Down => value.floor(),
        }
    }

    /// `magnitude / 2^dropped`, for a magnitude of at most 126 bits that loses at least one.
    #[inline]
    fn shift_right(self, negative: bool, magnitude: u128, dropped: u32) -> u128 {
        let dropped = dropped.min(127);
        let (kept, rest) = (magnitude >> dropped, magnitude & ((1 << dropped) - 1));
        kept + u128::from(rest != 0 && self.goes_outward(negative, rest.cmp(&(1 << (dropped - 1))), kept & 1 == 1))
    }

    /// Whether an inexact number goes to the neighbour that is further from zero.
    #[inline]
    fn goes_outward(self, negative: bool, against_half: Ordering, inner_is_odd: bool) -> bool {
        match self {
            Rounding::NearestEven => against_half.is_gt() || (against_half.is_eq() && inner_is_odd),
            Rounding::NearestAway => against_half.is_ge(),
            Rounding::TowardZero => false,
            Rounding::Up => !negative,
            Rounding::Down => negative,
        }
    }
}

impl FloatKind {
    /// Whether every value of `other` is one of this format too.
    pub fn holds(self, other: FloatKind) -> bool {
        let ends = [
            Some(Float::largest(other)),
            Some(Float::from_bits(other, 1)),
            Float::infinity(other, true),
            Float::zero(other, true),
        ];
        self.precision() >= other.precision()
            && ends.into_iter().flatten().all(|end| end.convert_exactly(self).is_some())
    }
}
