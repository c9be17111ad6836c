//! Arithmetic on integers that never overflows.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Shl, Shr, Sub};

use num_bigint::BigInt;

use super::Integer;

impl Integer {
    /// The quotient, rounded toward zero. This and the other divisions give `None` for a divisor of 0.
    #[inline]
    pub fn checked_div(&self, divisor: &Integer) -> Option<Integer> {
        (!divisor.is_zero()).then(|| self.combine(divisor, i64::checked_div, |left, right| left / right))
    }

    /// The remainder, which has the sign of the dividend.
    #[inline]
    pub fn checked_rem(&self, divisor: &Integer) -> Option<Integer> {
        (!divisor.is_zero()).then(|| self.combine(divisor, i64::checked_rem, |left, right| left % right))
    }

    /// The quotient, rounded down.
    #[inline]
    pub fn floor_div(&self, divisor: &Integer) -> Option<Integer> {
        let (quotient, remainder) = (self.checked_div(divisor)?, self.checked_rem(divisor)?);
        let was_raised = !remainder.is_zero() && remainder.is_negative() != divisor.is_negative();
        Some(&quotient - &i64::from(was_raised).into())
    }

    /// The quotient, rounded up.
    #[inline]
    pub fn ceil_div(&self, divisor: &Integer) -> Option<Integer> {
        Some(-&(-self).floor_div(divisor)?)
    }

    /// The remainder of [`floor_div`](Self::floor_div), which has the sign of the divisor.
    #[inline]
    pub fn floor_rem(&self, divisor: &Integer) -> Option<Integer> {
        Some(self - &(&self.floor_div(divisor)? * divisor))
    }

    /// `small` gives `None` where an `i64` does not hold the result.
    #[inline(always)]
    fn combine(
        &self,
        other: &Integer,
        small: impl FnOnce(i64, i64) -> Option<i64>,
        big: fn(&BigInt, &BigInt) -> BigInt,
    ) -> Integer {
        match self.to_i64().zip(other.to_i64()).and_then(|(left, right)| small(left, right)) {
            Some(result) => result.into(),
            None => self.combine_big(other, big),
        }
    }

    #[cold]
    fn combine_big(&self, other: &Integer, big: fn(&BigInt, &BigInt) -> BigInt) -> Integer {
        Integer::from_big(big(&self.big(), &other.big()))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $small:expr;)*) => {$(
        impl $operator for &Integer {
            type Output = Integer;

            #[inline]
            fn $method(self, other: &Integer) -> Integer {
                self.combine(other, $small, |left, right| left.$method(right))
            }
        }
    )*};
}

operators! {
    Add add i64::checked_add;
    Sub sub i64::checked_sub;
    Mul mul i64::checked_mul;
    BitAnd bitand |left, right| Some(left & right);
    BitOr bitor |left, right| Some(left | right);
    BitXor bitxor |left, right| Some(left ^ right);
}

impl Neg for &Integer {
    type Output = Integer;

    #[inline]
    fn neg(self) -> Integer {
        self.negated()
    }
}

impl Not for &Integer {
    type Output = Integer;

    #[inline]
    fn not(self) -> Integer {
        self ^ &Integer::from(-1)
    }
}

impl Shl<u32> for &Integer {
    type Output = Integer;

    #[inline]
    fn shl(self, amount: u32) -> Integer {
        match self.to_i64() {
            Some(value) if amount <= 64 => (i128::from(value) << amount).into(),
            _ => Integer::from_big(&*self.big() << amount),
        }
    }
}

/// Rounds down.
impl Shr<u32> for &Integer {
    type Output = Integer;

    #[inline]
    fn shr(self, amount: u32) -> Integer {
        match self.to_i64() {
            Some(value) => (value >> amount.min(63)).into(),
            None => Integer::from_big(&*self.big() >> amount),
        }
    }
}
