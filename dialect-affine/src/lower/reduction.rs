//! A reduction of `affine.parallel` as a first value and an `arith` op.

use mlirs_core::numeric::{Float, Integer};
use mlirs_core::{Attribute, Type};
use mlirs_dialect_std::arith::{self, AtomicRMWKind as Kind};

use super::arithmetic::Binary;

const NO_NEUTRAL: &str = "a reduction has no neutral value";
const INDEX_WIDTH: u32 = 64;

pub(crate) struct Reduction {
    pub(super) ty: Type,
    pub(crate) neutral: Attribute,
    pub(super) combine: Binary,
}

impl Reduction {
    /// The error says why it has no lowered form.
    pub(crate) fn new(kind: Kind, ty: Type) -> Result<Self, &'static str> {
        let scalar = if ty.is_vector() { ty.element_type() } else { ty };
        if scalar.is_signed_integer() || scalar.is_unsigned_integer() {
            return Err("'arith' has no ops on integers with a sign");
        }
        let (neutral, combine) = parts(kind, scalar).ok_or(NO_NEUTRAL)?;
        let neutral = if ty.is_vector() { Attribute::dense_from_attributes(ty, &[neutral]) } else { Some(neutral) };
        Ok(Self { ty, neutral: neutral.ok_or(NO_NEUTRAL)?, combine })
    }
}

fn parts(kind: Kind, ty: Type) -> Option<(Attribute, Binary)> {
    let integer = |value: i128| Attribute::integer(ty, Integer::from(value));
    let sign_bit = || 1i128.checked_shl(ty.bit_width().unwrap_or(INDEX_WIDTH).checked_sub(1)?).filter(|&bit| bit > 0);
    Some(match kind {
        Kind::AddF => (exactly(0.0, ty)?, arith::AddFOp::build),
        Kind::MulF => (exactly(1.0, ty)?, arith::MulFOp::build),
        Kind::MaximumF => (exactly(f64::NEG_INFINITY, ty)?, arith::MaximumFOp::build),
        Kind::MinimumF => (exactly(f64::INFINITY, ty)?, arith::MinimumFOp::build),
        Kind::MaxNumF => (exactly(-f64::NAN, ty)?, arith::MaxNumFOp::build),
        Kind::MinNumF => (exactly(f64::NAN, ty)?, arith::MinNumFOp::build),
        Kind::AddI => (integer(0), arith::AddIOp::build),
        Kind::MulI => (integer(1), arith::MulIOp::build),
        Kind::OrI => (integer(0), arith::OrIOp::build),
        Kind::XOrI => (integer(0), arith::XOrIOp::build),
        Kind::AndI => (integer(-1), arith::AndIOp::build),
        Kind::MaxU => (integer(0), arith::MaxUIOp::build),
        Kind::MinU => (integer(-1), arith::MinUIOp::build),
        Kind::MaxS => (integer(-sign_bit()?), arith::MaxSIOp::build),
        Kind::MinS => (integer(sign_bit()? - 1), arith::MinSIOp::build),
        _ => return None,
    })
}

/// Some small formats lack the infinities, NaN or zero, and what they round those to is not neutral.
fn exactly(value: f64, ty: Type) -> Option<Attribute> {
    let rounded = Float::from_f64(ty.float_kind()?, value);
    let is_exact = rounded.to_f64() == value || (rounded.is_nan() && value.is_nan());
    is_exact.then(|| Attribute::from_float(rounded))
}
