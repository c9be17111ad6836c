//! Signed integers of any size.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

/// A signed integer of any size. Values that fit an `i64` need no allocation.
///
/// The operators, on references, are exact. [`Width`](super::Width) has the arithmetic that wraps.
///
/// ```
/// use mlirs_core::numeric::Integer;
///
/// assert_eq!(Integer::from(255).wrapped(8, true), Integer::from(-1));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Integer(Repr);

/// `Big` never holds a value that fits `Small`, so equal values have equal representations.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Box<BigInt>),
}

impl Integer {
    /// Reads decimal digits, or hexadecimal ones after `0x`. There is no sign.
    pub fn parse(digits: &[u8]) -> Option<Integer> {
        let (digits, radix, always_fits) = digits.strip_prefix(b"0x").map_or((digits, 10, 18), |hex| (hex, 16, 15));
        if digits.is_empty() {
            return None;
        }
        if digits.len() <= always_fits {
            let push =
                |value: i64, &byte| Some(value * i64::from(radix) + i64::from(char::from(byte).to_digit(radix)?));
            return digits.iter().try_fold(0, push).map(Integer::from);
        }
        if !digits.iter().all(|&byte| char::from(byte).is_digit(radix)) {
            return None;
        }
        let magnitude = if radix == 16 { BigUint::parse_bytes(digits, 16) } else { parse_long_decimal(digits) };
        Some(Integer::from_big(magnitude?.into()))
    }

    /// Reads the low `width` bits of little-endian bytes. Missing bytes count as zero.
    pub fn from_le_bytes(bytes: &[u8], width: u32, signed: bool) -> Integer {
        let bytes = &bytes[..bytes.len().min(width.div_ceil(8) as usize)];
        if width <= 64 {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            return Integer::from_low_bits(bits, width, signed);
        }
        Integer::from_big(BigInt::from_bytes_le(Sign::Plus, bytes)).wrapped(width, signed)
    }

    /// The value, if an `i64` holds it.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(value) => Some(value),
            Repr::Big(_) => None,
        }
    }

    /// The value, if a `u64` holds it.
    pub fn to_u64(&self) -> Option<u64> {
        self.to_i128()?.try_into().ok()
    }

    /// The value, if an `i128` holds it.
    pub fn to_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Small(value) => Some(i128::from(*value)),
            Repr::Big(value) => i128::try_from(&**value).ok(),
        }
    }

    /// The value, if a `u128` holds it.
    pub fn to_u128(&self) -> Option<u128> {
        match &self.0 {
            Repr::Small(value) => u128::try_from(*value).ok(),
            Repr::Big(value) => u128::try_from(&**value).ok(),
        }
    }

    /// Whether the value is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether the value is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(value) => *value < 0,
            Repr::Big(value) => value.sign() == Sign::Minus,
        }
    }

    /// The value with the opposite sign.
    #[inline]
    pub fn negated(&self) -> Integer {
        match self.to_i64().and_then(i64::checked_neg) {
            Some(value) => value.into(),
            None => Integer::from_big(-&*self.big()),
        }
    }

    /// The bits that two's complement needs for the value, the sign included: 1 for both 0 and -1.
    pub(crate) fn signed_bits(&self) -> u64 {
        1 + match &self.0 {
            Repr::Small(value) => u64::from(64 - (value ^ (value >> 63)).leading_zeros()),
            Repr::Big(value) if value.sign() == Sign::Minus => (!&**value).bits(),
            Repr::Big(value) => value.bits(),
        }
    }

    /// The bits that the magnitude needs: 0 for 0.
    #[inline]
    pub(crate) fn unsigned_bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(value) => u64::from(64 - value.unsigned_abs().leading_zeros()),
            Repr::Big(value) => value.bits(),
        }
    }

    /// The low `width` bits of the two's complement, read as a signed or an unsigned number.
    #[inline]
    pub fn wrapped(&self, width: u32, signed: bool) -> Integer {
        match (&self.0, width) {
            (Repr::Small(value), ..=64) => Integer::from_low_bits(*value as u64, width, signed),
            _ => self.wrapped_wide(width, signed),
        }
    }

    fn wrapped_wide(&self, width: u32, signed: bool) -> Integer {
        let bits = u64::from(width);
        if if signed { self.signed_bits() <= bits } else { !self.is_negative() && self.unsigned_bits() <= bits } {
            return self.clone();
        }
        let modulus = BigInt::from(1) << width;
        let low: BigInt = &*self.big() & (&modulus - 1);
        Integer::from_big(if signed && width > 0 && low.bit(bits - 1) { low - modulus } else { low })
    }

    /// Appends the low `width` bits as little-endian bytes. Unused high bits of the last byte are zero.
    pub(crate) fn write_le_bytes(&self, width: u32, out: &mut Vec<u8>) {
        let length = width.div_ceil(8) as usize;
        let end = out.len() + length;
        match &self.0 {
            Repr::Small(value) => out.extend_from_slice(&value.to_le_bytes()[..length.min(8)]),
            Repr::Big(value) => out.extend_from_slice(&value.to_signed_bytes_le()),
        }
        out.resize(end, if self.is_negative() { 0xFF } else { 0 });
        if !width.is_multiple_of(8) {
            out[end - 1] &= (1 << (width % 8)) - 1;
        }
    }

    /// Appends the value in decimal.
    pub fn write(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Repr::Small(value) => super::write_i64(out, *value),
            Repr::Big(value) => out.extend_from_slice(value.to_string().as_bytes()),
        }
    }

    #[inline]
    fn from_low_bits(bits: u64, width: u32, signed: bool) -> Integer {
        match 64 - width {
            64 => 0.into(),
            unused if signed => ((bits << unused) as i64 >> unused).into(),
            unused => (bits << unused >> unused).into(),
        }
    }

    pub(super) fn from_big(value: BigInt) -> Integer {
        Integer(i64::try_from(&value).map_or_else(|_| Repr::Big(Box::new(value)), Repr::Small))
    }

    pub(super) fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Repr::Small(value) => Cow::Owned(BigInt::from(*value)),
            Repr::Big(value) => Cow::Borrowed(value),
        }
    }
}

/// Works by halves, because reading digit by digit takes quadratic time.
fn parse_long_decimal(digits: &[u8]) -> Option<BigUint> {
    if digits.len() <= 2048 {
        return BigUint::parse_bytes(digits, 10);
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let scaled = (parse_long_decimal(high)? * BigUint::from(5u8).pow(low.len().try_into().ok()?)) << low.len();
    Some(scaled + parse_long_decimal(low)?)
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            #[inline]
            fn from(value: $primitive) -> Integer {
                match value.try_into().ok() {
                    Some(small) => Integer(Repr::Small(small)),
                    None => Integer::from_big(value.into()),
                }
            }
        }
    )*};
}
from_primitives!(i8, i16, i32, i64, i128, u8, u16, u32, u64, u128, usize);

impl Ord for Integer {
    #[inline]
    fn cmp(&self, other: &Integer) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(left), Repr::Small(right)) => left.cmp(right),
            _ => self.big().cmp(&other.big()),
        }
    }
}

impl PartialOrd for Integer {
    #[inline]
    fn partial_cmp(&self, other: &Integer) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(value) => fmt::Display::fmt(value, formatter),
            Repr::Big(value) => fmt::Display::fmt(value, formatter),
        }
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
