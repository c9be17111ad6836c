//! The operators of affine expressions, which simplify as they build.
//!
//! The rules and their order decide what is printed, so they are part of the text format. Each function here
//! returns `None` when no rule applies.

use std::ops::{Add, Mul, Neg, Sub};

use super::AffineBinaryOp as Op;
use super::AffineExprKind::{Dim, Symbol};
use super::{AffineBinaryOp, AffineExpr};

impl AffineExpr {
    /// Applies an operator, and simplifies the result.
    pub fn binary(op: AffineBinaryOp, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        let simplified = match (left.as_constant(), right.as_constant()) {
            (Some(left), Some(right)) => op.apply(left, right).map(AffineExpr::constant),
            (_, by) => left.descend(|| match op {
                Op::Add => right.descend(|| sum(&left, &right)),
                Op::Mul => product(&left, &right),
                Op::Mod => remainder(&left, by?),
                Op::FloorDiv | Op::CeilDiv => quotient(op, &left, by?),
            }),
        };
        simplified.unwrap_or_else(|| {
            let descending = match (left.kind(), right.kind()) {
                (Dim(first), Dim(second)) | (Symbol(first), Symbol(second)) => first > second,
                _ => false,
            };
            if descending && matches!(op, Op::Add | Op::Mul) {
                AffineExpr::unsimplified(op, right, left)
            } else {
                AffineExpr::unsimplified(op, left, right)
            }
        })
    }

    /// The quotient, rounded down.
    pub fn floor_div(&self, divisor: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(Op::FloorDiv, self.clone(), divisor.into())
    }

    /// The quotient, rounded up.
    pub fn ceil_div(&self, divisor: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(Op::CeilDiv, self.clone(), divisor.into())
    }

    /// The remainder, from 0 up to the modulus.
    pub fn modulo(&self, modulus: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(Op::Mod, self.clone(), modulus.into())
    }

    /// Splits `rest op constant`.
    pub(super) fn with_constant(&self, op: AffineBinaryOp) -> Option<(&AffineExpr, i64)> {
        let (rest, constant) = self.as_binary(op)?;
        Some((rest, constant.as_constant()?))
    }

    fn is_known_multiple_of(&self, factor: i64) -> bool {
        self.largest_known_divisor().is_multiple_of(factor.unsigned_abs())
    }
}

fn sum(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    // Dimensions go first, then symbols, then the constant.
    if left.as_constant().is_some() || (left.is_symbolic_or_constant() && !right.is_symbolic_or_constant()) {
        return Some(right + left);
    }
    let offset = left.with_constant(Op::Add);
    match (offset, right.as_constant()) {
        (_, Some(0)) => return Some(left.clone()),
        (Some((rest, first)), Some(second)) => return Some(rest + first.checked_add(second)?),
        _ => {}
    }
    let (left_term, left_factor) = left.with_constant(Op::Mul).unwrap_or((left, 1));
    let (right_term, right_factor) = right.with_constant(Op::Mul).unwrap_or((right, 1));
    if left_term == right_term {
        return Some(left_term * left_factor.checked_add(right_factor)?);
    }
    if let Some((rest, constant)) = offset {
        return Some(rest + right + constant);
    }
    spelled_out_remainder(left, right)
}

/// Finds `x - (x floordiv q) * q`, which is `x mod q`.
fn spelled_out_remainder(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    let (term, factor) = right.as_binary(Op::Mul)?;
    if let (Some((quotient, multiplier)), Some(-1)) = (term.as_binary(Op::Mul), factor.as_constant()) {
        let (dividend, divisor) = quotient.as_binary(Op::FloorDiv)?;
        return (divisor == multiplier && dividend == left).then(|| left.modulo(divisor));
    }
    let (dividend, divisor) = term.as_binary(Op::FloorDiv)?;
    if divisor.as_constant().is_some_and(|by| by > 0 && factor.as_constant() == Some(-by)) && dividend == left {
        return Some(left.modulo(divisor));
    }
    let (rest, last) = left.as_binary(Op::Add)?;
    Some(rest + last.descend(|| sum(last, right))?)
}

fn product(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    if !right.is_symbolic_or_constant() || left.as_constant().is_some() {
        return left.is_symbolic_or_constant().then(|| right * left);
    }
    match (left.with_constant(Op::Mul), right.as_constant()) {
        (_, Some(0)) => Some(right.clone()),
        (_, Some(1)) => Some(left.clone()),
        (Some((rest, first)), Some(second)) => Some(rest * first.checked_mul(second)?),
        (Some((rest, factor)), None) => Some(rest * right * factor),
        (None, _) => None,
    }
}

fn quotient(op: AffineBinaryOp, dividend: &AffineExpr, by: i64) -> Option<AffineExpr> {
    match by {
        0 => return None,
        1 => return Some(dividend.clone()),
        _ => {}
    }
    if let Some((rest, factor)) = dividend.with_constant(Op::Mul) {
        return (factor.checked_rem(by)? == 0).then(|| rest * (factor / by));
    }
    let (left, right) = dividend.as_binary(Op::Add)?;
    let distributes = op == Op::FloorDiv && (left.is_known_multiple_of(by) || right.is_known_multiple_of(by));
    distributes.then(|| left.floor_div(by) + right.floor_div(by))
}

fn remainder(dividend: &AffineExpr, by: i64) -> Option<AffineExpr> {
    if by < 1 {
        return None;
    }
    if dividend.is_known_multiple_of(by) {
        return Some(AffineExpr::constant(0));
    }
    if let Some((left, right)) = dividend.as_binary(Op::Add) {
        if left.is_known_multiple_of(by) {
            return Some(right.modulo(by));
        }
        return right.is_known_multiple_of(by).then(|| left.modulo(by));
    }
    let (rest, inner) = dividend.with_constant(Op::Mod)?;
    (inner > 0 && inner % by == 0).then(|| rest.modulo(by))
}

macro_rules! operators {
    ($($receiver:ty),*) => {$(
        impl<T: Into<AffineExpr>> Add<T> for $receiver {
            type Output = AffineExpr;

            fn add(self, right: T) -> AffineExpr {
                AffineExpr::binary(Op::Add, self.into(), right.into())
            }
        }

        impl<T: Into<AffineExpr>> Sub<T> for $receiver {
            type Output = AffineExpr;

            fn sub(self, right: T) -> AffineExpr {
                Add::add(self, -right.into())
            }
        }

        impl<T: Into<AffineExpr>> Mul<T> for $receiver {
            type Output = AffineExpr;

            fn mul(self, right: T) -> AffineExpr {
                AffineExpr::binary(Op::Mul, self.into(), right.into())
            }
        }

        impl Neg for $receiver {
            type Output = AffineExpr;

            fn neg(self) -> AffineExpr {
                self * -1
            }
        }
    )*};
}
operators!(AffineExpr, &AffineExpr);
