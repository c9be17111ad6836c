//! Arithmetic on integers of a fixed width.

use std::cmp::Ordering;

use super::Integer;

/// Two's complement arithmetic on this many bits.
///
/// As in MLIR, the operation says whether the bits are signed. Each method reads only the low bits of its operands, so
/// 255 and -1 are one value of 8 bits, and gives its result as a signed number, as a signless attribute holds it.
/// Where the result is undefined it is `None`. Up to 64 bits nothing is allocated.
///
/// ```
/// use mlirs_core::numeric::{Integer, Width};
///
/// let (byte, [a, b]) = (Width(8), [200, 3].map(Integer::from));
/// assert_eq!(byte.div_unsigned(&a, &b), Some(66.into()));
/// assert_eq!(byte.div_signed(&a, &b), Some((-18).into()));
/// assert_eq!(byte.mul(&a, &b), 88.into());
/// assert_eq!(byte.checked_mul_signed(&a, &b), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Width(pub u32);

/// Reading bits, and changing their number.
impl Width {
    /// The low bits as a signed number. This truncates to this width, and extends from it with the sign.
    #[inline]
    pub fn signed(self, value: &Integer) -> Integer {
        value.wrapped(self.0, true)
    }

    /// The low bits as an unsigned number. This extends from this width with zeros.
    #[inline]
    pub fn unsigned(self, value: &Integer) -> Integer {
        value.wrapped(self.0, false)
    }

    /// Truncates `value` to the width `to`, or extends it with its sign.
    #[inline]
    pub fn resize_signed(self, value: &Integer, to: Width) -> Integer {
        self.min(to).signed(value)
    }

    /// Truncates `value` to the width `to`, or extends it with zeros.
    #[inline]
    pub fn resize_unsigned(self, value: &Integer, to: Width) -> Integer {
        if to <= self { to.signed(value) } else { self.unsigned(value) }
    }

    /// The bits of `number`, if the signed range holds it.
    #[inline]
    pub fn fit_signed(self, number: &Integer) -> Option<Integer> {
        Some(self.signed(number)).filter(|bits| bits == number)
    }

    /// The bits of `number`, if the unsigned range holds it.
    #[inline]
    pub fn fit_unsigned(self, number: &Integer) -> Option<Integer> {
        (!number.is_negative() && number.unsigned_bits() <= self.0.into()).then(|| self.signed(number))
    }

    /// The value of the signed range that is nearest to `number`.
    #[inline]
    pub fn saturate_signed(self, number: &Integer) -> Integer {
        let limit = || if number.is_negative() { self.least_signed() } else { self.greatest_signed() };
        self.fit_signed(number).unwrap_or_else(limit)
    }

    /// The value of the unsigned range that is nearest to `number`.
    #[inline]
    pub fn saturate_unsigned(self, number: &Integer) -> Integer {
        self.fit_unsigned(number).unwrap_or_else(|| self.word(if number.is_negative() { 0 } else { -1 }))
    }

    /// The least signed value.
    pub fn least_signed(self) -> Integer {
        self.signed(&(&Integer::from(-1) << self.0.saturating_sub(1)))
    }

    /// The greatest signed value.
    pub fn greatest_signed(self) -> Integer {
        self.not(&self.least_signed())
    }
}

/// Arithmetic that wraps, and bit operations.
impl Width {
    /// The sum.
    #[inline]
    pub fn add(self, left: &Integer, right: &Integer) -> Integer {
        self.wrapping(left, right, i64::wrapping_add, |left, right| left + right)
    }

    /// The difference.
    #[inline]
    pub fn sub(self, left: &Integer, right: &Integer) -> Integer {
        self.wrapping(left, right, i64::wrapping_sub, |left, right| left - right)
    }

    /// The low half of the product.
    #[inline]
    pub fn mul(self, left: &Integer, right: &Integer) -> Integer {
        self.wrapping(left, right, i64::wrapping_mul, |left, right| left * right)
    }

    /// The high half of the signed product.
    #[inline]
    pub fn mul_high_signed(self, left: &Integer, right: &Integer) -> Integer {
        match self.signed_words(left, right) {
            Some((left, right)) => self.word(((i128::from(left) * i128::from(right)) >> self.0) as i64),
            None => &(&self.signed(left) * &self.signed(right)) >> self.0,
        }
    }

    /// The high half of the unsigned product.
    #[inline]
    pub fn mul_high_unsigned(self, left: &Integer, right: &Integer) -> Integer {
        match self.unsigned_words(left, right) {
            Some((left, right)) => self.word(((u128::from(left) * u128::from(right)) >> self.0) as i64),
            None => self.signed(&(&(&self.unsigned(left) * &self.unsigned(right)) >> self.0)),
        }
    }

    /// The negation. That of the least value is itself.
    #[inline]
    pub fn neg(self, value: &Integer) -> Integer {
        self.sub(&0.into(), value)
    }

    /// The magnitude. That of the least value is itself.
    #[inline]
    pub fn abs(self, value: &Integer) -> Integer {
        let value = self.signed(value);
        if value.is_negative() { self.neg(&value) } else { value }
    }

    /// The power. A negative exponent divides and rounds toward zero, which is undefined for a base of 0.
    pub fn pow(self, base: &Integer, exponent: i128) -> Option<Integer> {
        let base = self.signed(base);
        if exponent < 0 && base.unsigned_bits() != 1 {
            return (!base.is_zero()).then(|| 0.into());
        }
        let (mut power, exponent) = (self.word(1), exponent.unsigned_abs());
        for bit in (0..u128::BITS - exponent.leading_zeros()).rev() {
            power = self.mul(&power, &power);
            if exponent >> bit & 1 == 1 {
                power = self.mul(&power, &base);
            }
        }
        Some(power)
    }

    /// The bits that both have.
    #[inline]
    pub fn and(self, left: &Integer, right: &Integer) -> Integer {
        self.signed(&(left & right))
    }

    /// The bits that either has.
    #[inline]
    pub fn or(self, left: &Integer, right: &Integer) -> Integer {
        self.signed(&(left | right))
    }

    /// The bits that only one has.
    #[inline]
    pub fn xor(self, left: &Integer, right: &Integer) -> Integer {
        self.signed(&(left ^ right))
    }

    /// Every bit flipped.
    #[inline]
    pub fn not(self, value: &Integer) -> Integer {
        self.signed(&!value)
    }

    /// The number of ones.
    #[inline]
    pub fn count_ones(self, value: &Integer) -> u32 {
        match self.unsigned_word(value) {
            Some(word) => word.count_ones(),
            None => self.unsigned(value).big().magnitude().count_ones() as u32,
        }
    }

    /// The number of zeros above the highest one: the width for 0.
    #[inline]
    pub fn leading_zeros(self, value: &Integer) -> u32 {
        let value = self.signed(value);
        if value.is_negative() { 0 } else { self.0 - value.unsigned_bits() as u32 }
    }

    /// The number of zeros below the lowest one: the width for 0.
    #[inline]
    pub fn trailing_zeros(self, value: &Integer) -> u32 {
        self.count_ones(&self.and(&self.not(value), &self.sub(value, &1.into())))
    }

    /// The bits in the opposite order.
    pub fn reverse_bits(self, value: &Integer) -> Integer {
        if let Some(word) = self.unsigned_word(value) {
            return self.word(word.reverse_bits().unbounded_shr(64 - self.0) as i64);
        }
        let mut bytes = Vec::new();
        value.write_le_bytes(self.0, &mut bytes);
        let reversed: Vec<u8> = bytes.iter().rev().map(|byte| byte.reverse_bits()).collect();
        let padding = self.0.wrapping_neg() % 8;
        self.signed(&(&Integer::from_le_bytes(&reversed, self.0.saturating_add(padding), false) >> padding))
    }
}

/// Arithmetic that gives `None` where it would wrap.
impl Width {
    /// The signed sum.
    #[inline]
    pub fn checked_add_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_signed(left, right, i64::checked_add, |left, right| Some(left + right))
    }

    /// The unsigned sum.
    #[inline]
    pub fn checked_add_unsigned(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_unsigned(left, right, u64::checked_add, |left, right| Some(left + right))
    }

    /// The signed difference.
    #[inline]
    pub fn checked_sub_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_signed(left, right, i64::checked_sub, |left, right| Some(left - right))
    }

    /// The unsigned difference.
    #[inline]
    pub fn checked_sub_unsigned(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_unsigned(left, right, u64::checked_sub, |left, right| Some(left - right))
    }

    /// The signed product.
    #[inline]
    pub fn checked_mul_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_signed(left, right, i64::checked_mul, |left, right| Some(left * right))
    }

    /// The unsigned product.
    #[inline]
    pub fn checked_mul_unsigned(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_unsigned(left, right, u64::checked_mul, |left, right| Some(left * right))
    }

    /// [`shl`](Self::shl), if the signed value is multiplied exactly.
    #[inline]
    pub fn checked_shl_signed(self, value: &Integer, amount: &Integer) -> Option<Integer> {
        let shifted = self.shl(value, amount)?;
        (self.shr_signed(&shifted, amount)? == self.signed(value)).then_some(shifted)
    }

    /// [`shl`](Self::shl), if no one is shifted out.
    #[inline]
    pub fn checked_shl_unsigned(self, value: &Integer, amount: &Integer) -> Option<Integer> {
        let shifted = self.shl(value, amount)?;
        (self.shr_unsigned(&shifted, amount)? == self.signed(value)).then_some(shifted)
    }
}

/// Division. It is undefined for a divisor of 0, and so is the signed quotient of the least value and -1.
impl Width {
    /// The signed quotient, rounded toward zero.
    #[inline]
    pub fn div_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_signed(left, right, i64::checked_div, Integer::checked_div)
    }

    /// The signed quotient, rounded down.
    #[inline]
    pub fn floor_div_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.fit_signed(&self.signed(left).floor_div(&self.signed(right))?)
    }

    /// The signed quotient, rounded up.
    #[inline]
    pub fn ceil_div_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.fit_signed(&self.signed(left).ceil_div(&self.signed(right))?)
    }

    /// The remainder with the sign of the dividend. That of the least value and -1 is 0.
    #[inline]
    pub fn rem_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.signed(left).checked_rem(&self.signed(right))
    }

    /// The remainder with the sign of the divisor.
    #[inline]
    pub fn floor_rem_signed(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.signed(left).floor_rem(&self.signed(right))
    }

    /// The unsigned quotient, rounded down.
    #[inline]
    pub fn div_unsigned(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_unsigned(left, right, u64::checked_div, Integer::checked_div)
    }

    /// The unsigned quotient, rounded up.
    #[inline]
    pub fn ceil_div_unsigned(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_unsigned(left, right, |left, right| (right != 0).then(|| left.div_ceil(right)), Integer::ceil_div)
    }

    /// The unsigned remainder.
    #[inline]
    pub fn rem_unsigned(self, left: &Integer, right: &Integer) -> Option<Integer> {
        self.checked_unsigned(left, right, u64::checked_rem, Integer::checked_rem)
    }
}

/// Shifts. The amount may have any width, so it is taken whole: it is undefined below 0, and from the width on.
impl Width {
    /// Shifts to the left.
    #[inline]
    pub fn shl(self, value: &Integer, amount: &Integer) -> Option<Integer> {
        let amount = self.shift_amount(amount)?;
        Some(match self.unsigned_word(value) {
            Some(word) => self.word((word << amount) as i64),
            None => self.signed(&(value << amount)),
        })
    }

    /// Shifts to the right, and fills with the sign.
    #[inline]
    pub fn shr_signed(self, value: &Integer, amount: &Integer) -> Option<Integer> {
        Some(&self.signed(value) >> self.shift_amount(amount)?)
    }

    /// Shifts to the right, and fills with zeros.
    #[inline]
    pub fn shr_unsigned(self, value: &Integer, amount: &Integer) -> Option<Integer> {
        let amount = self.shift_amount(amount)?;
        Some(match self.unsigned_word(value) {
            Some(word) => self.word((word >> amount) as i64),
            None => self.signed(&(&self.unsigned(value) >> amount)),
        })
    }
}

/// Comparisons.
impl Width {
    /// The order of the signed values.
    #[inline]
    pub fn compare_signed(self, left: &Integer, right: &Integer) -> Ordering {
        self.signed(left).cmp(&self.signed(right))
    }

    /// The order of the unsigned values.
    #[inline]
    pub fn compare_unsigned(self, left: &Integer, right: &Integer) -> Ordering {
        let (left, right) = (self.signed(left), self.signed(right));
        left.is_negative().cmp(&right.is_negative()).then(left.cmp(&right))
    }

    /// The lesser signed value.
    #[inline]
    pub fn min_signed(self, left: &Integer, right: &Integer) -> Integer {
        self.signed(left).min(self.signed(right))
    }

    /// The greater signed value.
    #[inline]
    pub fn max_signed(self, left: &Integer, right: &Integer) -> Integer {
        self.signed(left).max(self.signed(right))
    }

    /// The lesser unsigned value.
    #[inline]
    pub fn min_unsigned(self, left: &Integer, right: &Integer) -> Integer {
        self.signed(if self.compare_unsigned(left, right).is_le() { left } else { right })
    }

    /// The greater unsigned value.
    #[inline]
    pub fn max_unsigned(self, left: &Integer, right: &Integer) -> Integer {
        self.signed(if self.compare_unsigned(left, right).is_ge() { left } else { right })
    }
}

impl Width {
    #[inline]
    fn word(self, bits: i64) -> Integer {
        self.signed(&bits.into())
    }

    #[inline]
    fn unsigned_word(self, value: &Integer) -> Option<u64> {
        let mask = u64::MAX.unbounded_shr(64u32.checked_sub(self.0)?);
        Some(value.to_i64()? as u64 & mask)
    }

    #[inline]
    fn unsigned_words(self, left: &Integer, right: &Integer) -> Option<(u64, u64)> {
        self.unsigned_word(left).zip(self.unsigned_word(right))
    }

    #[inline]
    fn signed_words(self, left: &Integer, right: &Integer) -> Option<(i64, i64)> {
        let (left, right) = self.unsigned_words(left, right)?;
        self.word(left as i64).to_i64().zip(self.word(right as i64).to_i64())
    }

    #[inline]
    fn shift_amount(self, amount: &Integer) -> Option<u32> {
        u32::try_from(amount.to_i64()?).ok().filter(|&amount| amount < self.0)
    }

    #[inline(always)]
    fn wrapping(
        self,
        left: &Integer,
        right: &Integer,
        words: impl FnOnce(i64, i64) -> i64,
        exact: fn(&Integer, &Integer) -> Integer,
    ) -> Integer {
        match (left.to_i64(), right.to_i64()) {
            (Some(left), Some(right)) if self.0 <= 64 => self.word(words(left, right)),
            _ => self.signed(&exact(left, right)),
        }
    }

    #[inline(always)]
    fn checked_signed(
        self,
        left: &Integer,
        right: &Integer,
        words: impl FnOnce(i64, i64) -> Option<i64>,
        exact: fn(&Integer, &Integer) -> Option<Integer>,
    ) -> Option<Integer> {
        match self.signed_words(left, right) {
            Some((left, right)) => self.fit_signed(&words(left, right)?.into()),
            None => self.fit_signed(&exact(&self.signed(left), &self.signed(right))?),
        }
    }

    #[inline(always)]
    fn checked_unsigned(
        self,
        left: &Integer,
        right: &Integer,
        words: impl FnOnce(u64, u64) -> Option<u64>,
        exact: fn(&Integer, &Integer) -> Option<Integer>,
    ) -> Option<Integer> {
        match self.unsigned_words(left, right) {
            Some((left, right)) => {
                let result = words(left, right)?;
                (result.unbounded_shr(self.0) == 0).then(|| self.word(result as i64))
            }
            None => self.fit_unsigned(&exact(&self.unsigned(left), &self.unsigned(right))?),
        }
    }
}
