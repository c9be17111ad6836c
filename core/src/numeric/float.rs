//! Floating-point values of every format.

use std::cmp::Ordering;
use std::fmt;
use std::io::Write;

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert};

use super::Rounding;
use super::decimal::Decimal;
use super::float_kind::{FloatKind, Specials};

/// A floating-point value in one of MLIR's formats. Two values are equal when their formats and bits are.
///
/// ```
/// use mlirs_core::numeric::{Float, FloatKind};
///
/// assert_eq!(Float::from_f64(FloatKind::F16, 0.1).to_string(), "9.997550e-02");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    // Halves, so that the value needs no 16-byte alignment.
    low: u64,
    high: u64,
    kind: FloatKind,
}

/// A value without its sign.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    Nan,
}

impl Float {
    /// The value with this bit pattern. Bits above the format's width are ignored.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Float {
        let bits = bits & (u128::MAX >> (128 - kind.width()));
        Float { low: bits as u64, high: (bits >> 64) as u64, kind }
    }

    /// The nearest value of the format, ties to even. Past its range that is infinity; in a format without
    /// infinity, NaN; and in a format without either, the largest value.
    #[inline]
    pub fn from_f64(kind: FloatKind, value: f64) -> Float {
        match kind {
            FloatKind::F32 => (value as f32).into(),
            FloatKind::F64 => value.into(),
            _ => {
                Float::from(value).convert(kind, Rounding::NearestEven).unwrap_or_else(|| Float::stand_in(kind, value))
            }
        }
    }

    /// Reads a decimal literal as MLIR does: rounded to `f64` first, and then to the format. Other text gives NaN.
    #[inline]
    pub fn parse(kind: FloatKind, digits: &[u8], negative: bool) -> Float {
        let value: f64 = std::str::from_utf8(digits).ok().and_then(|text| text.parse().ok()).unwrap_or(f64::NAN);
        Float::from_f64(kind, if negative { -value } else { value })
    }

    /// The bit pattern.
    #[inline]
    pub fn bits(&self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    /// The format.
    #[inline]
    pub fn kind(&self) -> FloatKind {
        self.kind
    }

    /// The nearest `f64`, which is exact for every format but `f80` and `f128`.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match self.kind {
            FloatKind::F32 => f32::from_bits(self.low as u32).into(),
            FloatKind::F64 => f64::from_bits(self.low),
            FloatKind::F80 | FloatKind::F128 => {
                f64::from_bits(FloatConvert::<Double>::convert(self.to_quad(), &mut false).value.to_bits() as u64)
            }
            _ => {
                let magnitude = match self.magnitude() {
                    Magnitude::Finite { significand, exponent } => {
                        significand as u32 as f64 * f64::from_bits(((exponent + 1023) as u64) << 52)
                    }
                    Magnitude::Infinite => f64::INFINITY,
                    Magnitude::Nan => f64::NAN,
                };
                if self.is_negative() { -magnitude } else { magnitude }
            }
        }
    }

    /// Whether this is not a number.
    #[inline]
    pub fn is_nan(&self) -> bool {
        self.magnitude() == Magnitude::Nan
    }

    /// Whether this is zero, of either sign.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { significand: 0, .. })
    }

    /// Whether the sign bit is set, as it is in negative zero.
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.bits() & self.kind.layout().sign_bit() != 0
    }

    /// Whether this is neither infinite nor NaN.
    #[inline]
    pub fn is_finite(&self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { .. })
    }

    /// Whether this is infinity, of either sign.
    #[inline]
    pub fn is_infinite(&self) -> bool {
        self.magnitude() == Magnitude::Infinite
    }

    /// Whether this is finite, and neither zero nor subnormal.
    #[inline]
    pub fn is_normal(&self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { significand, .. } if significand >> (self.kind.precision() - 1) != 0)
    }

    /// Compares the numbers exactly, whatever their formats. NaN is unordered.
    #[inline]
    pub fn compare(&self, other: &Float) -> Option<Ordering> {
        if self.kind.width().max(other.kind.width()) <= 64 {
            return self.to_f64().partial_cmp(&other.to_f64());
        }
        self.to_quad().partial_cmp(&other.to_quad())
    }

    /// Appends the value as MLIR prints it: six digits if they give it back, else all the digits that the format
    /// needs, else (when that is no float literal) the bits in hexadecimal. Returns whether it wrote hexadecimal.
    pub fn write(&self, out: &mut Vec<u8>) -> bool {
        if let Magnitude::Finite { significand, exponent } = self.magnitude()
            && self.has_decimal_form()
        {
            let start = out.len();
            if self.is_negative() {
                out.push(b'-');
            }
            let short = Decimal::new(significand, exponent, 6);
            if self.is_read_from(short) {
                short.write_short(out);
                return false;
            }
            let precision = 2 + self.kind.precision() * 59 / 196;
            if Decimal::new(significand, exponent, precision).write_long(precision, out) {
                return false;
            }
            out.truncate(start);
        }
        // Writing to a vector cannot fail.
        let _ = write!(out, "0x{:X}", self.bits() | self.nan_exponent());
        true
    }

    /// What MLIR reads for a literal that the format has nothing for.
    #[cold]
    fn stand_in(kind: FloatKind, value: f64) -> Float {
        let sign = if value.is_sign_negative() { kind.layout().sign_bit() } else { 0 };
        Float::from_bits(kind, if value == 0.0 { 0 } else { sign | kind.layout().magnitude_mask() })
    }

    /// A decimal literal is read as an `f64` first, so it cannot give a wider value that lies between two of those.
    #[inline]
    fn has_decimal_form(&self) -> bool {
        !matches!(self.kind, FloatKind::F80 | FloatKind::F128) || Float::from_f64(self.kind, self.to_f64()) == *self
    }

    /// An `f80` without its leading bit counts as NaN, and is printed with the exponent of one.
    fn nan_exponent(&self) -> u128 {
        if self.kind == FloatKind::F80 && self.is_nan() { self.kind.layout().exponent_mask() } else { 0 }
    }

    /// Whether six digits, rounded to this format, give this magnitude.
    #[inline]
    fn is_read_from(&self, short: Decimal) -> bool {
        let magnitude = self.bits() & self.kind.layout().magnitude_mask();
        match self.kind {
            FloatKind::F32 => u128::from(short.to_f32().to_bits()) == magnitude,
            FloatKind::F64 => u128::from(short.to_f64().to_bits()) == magnitude,
            FloatKind::F80 => short.parse() == Some(X87DoubleExtended::from_bits(magnitude)),
            FloatKind::F128 => short.parse() == Some(Quad::from_bits(magnitude)),
            // Six digits tell apart any two significands of up to 16 bits.
            _ => true,
        }
    }

    fn to_quad(self) -> Quad {
        match self.kind {
            FloatKind::F128 => Quad::from_bits(self.bits()),
            FloatKind::F80 => X87DoubleExtended::from_bits(self.bits()).convert(&mut false).value,
            _ => Double::from_bits(self.to_f64().to_bits().into()).convert(&mut false).value,
        }
    }

    #[inline]
    pub(super) fn magnitude(&self) -> Magnitude {
        // With a constant format, the common case is a few 32-bit instructions.
        match self.kind {
            FloatKind::F32 => decode(FloatKind::F32, (self.low as u32).into()),
            FloatKind::F64 => decode(FloatKind::F64, self.low.into()),
            kind => decode(kind, self.bits()),
        }
    }
}

#[inline(always)]
fn decode(kind: FloatKind, bits: u128) -> Magnitude {
    let layout = kind.layout();
    let unsigned = bits & layout.magnitude_mask();
    let fraction = unsigned & !layout.exponent_mask();
    let biased = (unsigned >> layout.fraction_bits) as i32;
    let leading_bit = 1 << (kind.precision() - 1);
    match layout.specials {
        Specials::Ieee if kind == FloatKind::F80 && biased != 0 && fraction & leading_bit == 0 => Magnitude::Nan,
        Specials::Ieee if unsigned >= layout.exponent_mask() && fraction & !leading_bit == 0 => Magnitude::Infinite,
        Specials::Ieee if unsigned >= layout.exponent_mask() => Magnitude::Nan,
        Specials::NanIsAllOnes if unsigned == layout.magnitude_mask() => Magnitude::Nan,
        Specials::NanIsNegativeZero if bits == layout.sign_bit() => Magnitude::Nan,
        _ => {
            let subnormal = biased == 0 && layout.fraction_bits > 0;
            let (significand, biased) = if subnormal { (fraction, 1) } else { (fraction | leading_bit, biased) };
            Magnitude::Finite { significand, exponent: biased - layout.bias - (kind.precision() as i32 - 1) }
        }
    }
}

impl From<f32> for Float {
    #[inline]
    fn from(value: f32) -> Float {
        Float::from_bits(FloatKind::F32, value.to_bits().into())
    }
}

impl From<f64> for Float {
    #[inline]
    fn from(value: f64) -> Float {
        Float::from_bits(FloatKind::F64, value.to_bits().into())
    }
}

impl fmt::Display for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::display(formatter, |out| _ = self.write(out))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} : {}", self.kind.name())
    }
}
