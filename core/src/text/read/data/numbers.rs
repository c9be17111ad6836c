//! Number literals, and what they mean for a type.

use super::Reader;
use crate::base::{Diagnostic, Result};
use crate::data::{DYNAMIC, Type};
use crate::numeric::{Float, FloatKind, Integer};

/// A number whose type may not be known yet.
#[derive(Clone, Copy)]
pub(crate) struct Literal<'a> {
    pub offset: usize,
    pub negative: bool,
    pub digits: &'a [u8],
    pub is_float: bool,
}

impl<'a> Reader<'a> {
    /// Reads a number and its sign.
    #[inline]
    pub(crate) fn parse_literal(&mut self) -> Result<Literal<'a>> {
        let negative = self.lexer.eat(b'-');
        let Some((digits, is_float)) = self.lexer.number() else { return Err(self.lexer.expected("a number")) };
        let (offset, most) = (self.lexer.position - digits.len(), self.options.limits.literal_length);
        if digits.len() > most {
            return Err(Diagnostic::at(offset, format_args!("this number is past the length limit of {most} digits")));
        }
        Ok(Literal { offset, negative, digits, is_float })
    }

    /// Reads a stride or an offset.
    pub(super) fn parse_stride(&mut self) -> Result<i64> {
        if self.lexer.eat(b'?') {
            return Ok(DYNAMIC);
        }
        let start = self.lexer.offset();
        let sign = if self.lexer.eat(b'-') { -1 } else { 1 };
        let magnitude = self.lexer.unsigned("").ok().and_then(|magnitude| i64::try_from(magnitude).ok());
        Ok(sign * magnitude.ok_or_else(|| Diagnostic::at(start, "expected a 64-bit signed integer or '?'"))?)
    }
}

impl Literal<'_> {
    /// Its value, if the integer or index type `ty` has room for it. A signless type takes both ranges.
    #[inline]
    pub fn to_integer(self, ty: Type) -> Option<Integer> {
        let width = u64::from(ty.constant_width()?);
        let magnitude = Integer::parse(self.digits).filter(|_| !self.is_float)?;
        if self.negative {
            return Some(magnitude.negated()).filter(|value| !value.is_zero() && value.signed_bits() <= width);
        }
        let sign_bits = u64::from(ty.is_signed_integer() || ty.is_index());
        Some(magnitude).filter(|value| value.is_zero() || value.unsigned_bits() + sign_bits <= width)
    }

    /// Its value as a float: from decimal with a point, or from the bits in hexadecimal.
    #[inline]
    pub fn to_float(self, kind: FloatKind) -> Result<Float> {
        let error = |message| Diagnostic::at(self.offset, message);
        if self.is_float {
            let value = Float::parse(kind, self.digits, self.negative);
            // Rounding may give an infinity, but no NaN. In a wider format than `f64` it is only the reading that does.
            let is_lost = !value.is_finite() && (value.is_nan() || kind.width() > 64);
            let is_lost = is_lost || (kind.width() < 8 && is_saturated(value, self.digits));
            return if is_lost { Err(error("floating point constant out of range for type")) } else { Ok(value) };
        }
        if !self.digits.starts_with(b"0x") {
            return Err(error("unexpected decimal integer literal for a floating point value")
                .with_related(error("add a trailing dot to make the literal a float")));
        }
        if self.negative {
            return Err(error("hexadecimal float literal should not have a leading minus"));
        }
        Integer::parse(self.digits)
            .filter(|bits| bits.unsigned_bits() <= u64::from(kind.width()))
            .and_then(|bits| Some(Float::from_bits(kind, bits.to_u128()?)))
            .ok_or_else(|| error("hexadecimal float constant out of range for type"))
    }
}

/// The formats below 8 bits have neither an infinity nor NaN, and give their largest value for any larger one.
#[cold]
fn is_saturated(value: Float, digits: &[u8]) -> bool {
    let largest = Float::from_f64(value.kind(), f64::INFINITY).to_f64();
    let half_step = largest / f64::from((2 << value.kind().precision()) - 2);
    Float::parse(FloatKind::F64, digits, false).to_f64() >= largest + half_step
}
