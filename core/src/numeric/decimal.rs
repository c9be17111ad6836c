//! The decimal digits that MLIR prints for a float.
//!
//! They are not always the nearest ones. MLIR starts from the exact expansion, an integer of hundreds of bits, cuts
//! off as many digits as an estimate from its bit length allows, and only rounds what is left. To print the same
//! digits quickly, we find that bit length without making the integer.

use std::str::FromStr;

use num_bigint::BigUint;

/// `digits * 10^exponent`, where `digits` may end in zeros.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    digits: u128,
    exponent: i32,
}

macro_rules! powers {
    ($base:expr, $one:expr, $count:expr) => {{
        let mut table = [$one; $count];
        let mut index = 1;
        while index < $count {
            table[index] = table[index - 1] * $base;
            index += 1;
        }
        table
    }};
}

static FIVES: [u128; 56] = powers!(5, 1, 56);
static TENS: [u128; 39] = powers!(10, 1, 39);
/// Each is off by less than 2^-44 of its value.
static ROUGH_FIVES: [f64; 256] = powers!(5.0, 1.0, 256);
static EXACT_F64_TENS: [f64; 23] = powers!(10.0, 1.0, 23);

impl Decimal {
    /// `significand * 2^exponent`, to at most `precision` digits.
    #[inline(always)]
    pub fn new(significand: u128, exponent: i32, precision: u32) -> Decimal {
        if significand == 0 {
            return Decimal { digits: 0, exponent: 0 };
        }
        let zeros = significand.trailing_zeros();
        let (odd, exponent) = (significand >> zeros, exponent + zeros as i32);
        Decimal::cut(odd, exponent, precision).map_or_else(
            || Decimal::through_exact_expansion(odd, exponent, precision),
            |(digits, exponent)| Decimal::rounded(digits, exponent, precision),
        )
    }

    /// Writes `d.dddddde+xx`.
    pub fn write_short(self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits as u32).as_bytes();
        let exponent = self.exponent + digits.len() as i32 - 1;
        let mut text = *b"0.000000e+0";
        text[0] = digits[0];
        text[2..=digits.len()].copy_from_slice(&digits[1..]);
        text[9] = if exponent < 0 { b'-' } else { b'+' };
        out.extend_from_slice(&text[..if exponent.abs() < 10 { 11 } else { 10 }]);
        super::write_u64(out, exponent.unsigned_abs().into());
    }

    /// Writes `0.00123`, `1.23` or `1.23E-5`. Returns false, writing nothing, where that would be a plain integer.
    #[inline]
    pub fn write_long(self, precision: u32, out: &mut Vec<u8>) -> bool {
        const MOST_PADDING: i32 = 3;
        let mut buffer = itoa::Buffer::new();
        let all = match u64::try_from(self.digits) {
            Ok(digits) => buffer.format(digits).as_bytes(),
            Err(_) => buffer.format(self.digits).as_bytes(),
        };
        let digits = &all[..all.iter().rposition(|&digit| digit != b'0').map_or(1, |last| last + 1)];
        let whole_digits = self.exponent + all.len() as i32;
        let padding = whole_digits - digits.len() as i32;
        if padding > MOST_PADDING || whole_digits > precision as i32 || whole_digits <= -MOST_PADDING {
            out.extend_from_slice(&[digits[0], b'.']);
            out.extend_from_slice(if digits.len() == 1 { b"0" } else { &digits[1..] });
            out.extend_from_slice(if whole_digits > 0 { b"E+" } else { b"E" });
            super::write_i64(out, (whole_digits - 1).into());
        } else if padding >= 0 {
            return false;
        } else if whole_digits > 0 {
            let (whole, fraction) = digits.split_at(whole_digits as usize);
            out.extend_from_slice(whole);
            out.push(b'.');
            out.extend_from_slice(fraction);
        } else {
            out.extend_from_slice(&b"0.00"[..(2 - whole_digits) as usize]);
            out.extend_from_slice(digits);
        }
        true
    }

    /// The nearest `f32` to a number of six digits. One operation on exact operands rounds correctly.
    #[inline]
    pub fn to_f32(self) -> f32 {
        let digits = self.digits as u32 as f32;
        match self.exponent {
            -10..0 => digits / EXACT_F64_TENS[-self.exponent as usize] as f32,
            0..=10 => digits * EXACT_F64_TENS[self.exponent as usize] as f32,
            _ => self.parse().unwrap_or(f32::NAN),
        }
    }

    /// The nearest `f64` to a number of six digits.
    pub fn to_f64(self) -> f64 {
        let digits = f64::from(self.digits as u32);
        match self.exponent {
            -22..0 => digits / EXACT_F64_TENS[-self.exponent as usize],
            0..=22 => digits * EXACT_F64_TENS[self.exponent as usize],
            _ => self.parse().unwrap_or(f64::NAN),
        }
    }

    #[cold]
    pub fn parse<T: FromStr>(self) -> Option<T> {
        format!("{}e{}", self.digits, self.exponent).parse().ok()
    }

    /// The digits that survive the cut, and their power of ten, where 128-bit arithmetic finds them.
    #[inline(always)]
    fn cut(odd: u128, exponent: i32, precision: u32) -> Option<(u64, i32)> {
        let odd = u64::try_from(odd).ok()?;
        if exponent >= 0 {
            let bits = odd.ilog2() + 1 + exponent as u32;
            let removed = removable_digits(bits.into(), precision);
            let whole = (bits <= 128).then(|| u128::from(odd) << exponent)?;
            return Some(((whole / TENS[removed as usize]).try_into().ok()?, removed as i32));
        }
        // The exact expansion is `odd * 5^fives`, and the product below has its length unless it is nearly a power of 2.
        let fives = exponent.unsigned_abs();
        let rough = (odd as f64 * ROUGH_FIVES.get(fives as usize)?).to_bits();
        if (rough >> 16).wrapping_add(1) & ((1 << 36) - 1) <= 1 {
            return None;
        }
        let removed = removable_digits((rough >> 52) - 1022, precision);
        let digits = match fives.checked_sub(removed) {
            Some(left) => u128::from(odd).checked_mul(*FIVES.get(left as usize)?)?.checked_shr(removed)?,
            None => u128::from(odd).checked_shr(removed)? / FIVES.get((removed - fives) as usize)?,
        };
        Some((digits.try_into().ok()?, exponent + removed as i32))
    }

    #[inline(always)]
    fn rounded(mut digits: u64, mut exponent: i32, precision: u32) -> Decimal {
        let mut first_dropped = 0;
        while u128::from(digits) >= TENS[precision as usize] {
            (digits, first_dropped, exponent) = (digits / 10, digits % 10, exponent + 1);
        }
        Decimal::carried(u128::from(digits) + u128::from(first_dropped >= 5), exponent, precision)
    }

    #[inline(always)]
    fn carried(digits: u128, exponent: i32, precision: u32) -> Decimal {
        if digits == TENS[precision as usize] {
            Decimal { digits: 1, exponent: exponent + precision as i32 }
        } else {
            Decimal { digits, exponent }
        }
    }

    #[cold]
    fn through_exact_expansion(odd: u128, exponent: i32, precision: u32) -> Decimal {
        let exact = match u32::try_from(exponent) {
            Ok(twos) => BigUint::from(odd) << twos,
            Err(_) => BigUint::from(5u8).pow(exponent.unsigned_abs()) * odd,
        };
        let removed = removable_digits(exact.bits(), precision);
        let all = (exact / BigUint::from(10u8).pow(removed)).to_radix_be(10);
        let (kept, dropped) = all.split_at(all.len().min(precision as usize));
        let digits = kept.iter().fold(0, |digits, &digit| digits * 10 + u128::from(digit));
        let exponent = exponent.min(0) + removed as i32 + dropped.len() as i32;
        Decimal::carried(digits + u128::from(dropped.first() >= Some(&5)), exponent, precision)
    }
}

/// How many digits an integer of this length can lose and keep `precision`. 196/59 is just above log2(10).
#[inline(always)]
fn removable_digits(bits: u64, precision: u32) -> u32 {
    (bits as u32).saturating_sub((precision * 196).div_ceil(59)) * 59 / 196
}
