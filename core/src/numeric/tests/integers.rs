//! Fixed-width arithmetic, against Rust's own integers and against a circuit on single bits.

use super::random_bits;
use crate::numeric::{Integer, Width};

/// Pairs in which the ends of every range, and small numbers, are common.
fn pairs(width: u32) -> impl Iterator<Item = (u128, u128)> {
    let mut bits = random_bits().map(u128::from);
    let mut draw = move || {
        let (choice, random) = (bits.next().unwrap(), bits.next().unwrap() << 64 | bits.next().unwrap());
        let near = (random % 5).wrapping_sub(2);
        match choice % 5 {
            0 => near,
            1 => near.wrapping_add(1 << (width - 1)),
            2 => random % u128::from(width + 2),
            3 => random >> (choice >> 8 & 127),
            _ => random,
        }
    };
    std::iter::repeat_with(move || (draw(), draw())).take(1500)
}

macro_rules! agrees_with_primitives {
    ($($name:ident $signed:ident $unsigned:ident;)*) => {$(
        #[test]
        fn $name() {
            let width = Width($signed::BITS);
            for (left, right) in pairs(width.0) {
                let (a, b, x, y) = (left as $signed, right as $signed, left as $unsigned, right as $unsigned);
                // Either reading of the bits may come in.
                let (left, right) = if left % 3 == 0 { (x.into(), y.into()) } else { (a.into(), b.into()) };
                let (l, r): (&Integer, &Integer) = (&left, &right);
                let signed = |found: Option<Integer>, expected: Option<$signed>, what: &str| {
                    assert_eq!(found, expected.map(Integer::from), "{what} of {a} and {b}");
                };
                let unsigned = |found, expected: Option<$unsigned>, what| {
                    signed(found, expected.map(|bits| bits as $signed), what);
                };
                signed(Some(width.add(l, r)), Some(a.wrapping_add(b)), "add");
                signed(Some(width.sub(l, r)), Some(a.wrapping_sub(b)), "sub");
                signed(Some(width.mul(l, r)), Some(a.wrapping_mul(b)), "mul");
                signed(Some(width.neg(l)), Some(a.wrapping_neg()), "neg");
                signed(Some(width.abs(l)), Some(a.wrapping_abs()), "abs");
                signed(width.pow(l, (y as u32).into()), Some(a.wrapping_pow(y as u32)), "pow");
                signed(Some(width.and(l, r)), Some(a & b), "and");
                signed(Some(width.or(l, r)), Some(a | b), "or");
                signed(Some(width.xor(l, r)), Some(a ^ b), "xor");
                signed(Some(width.not(l)), Some(!a), "not");
                signed(Some(width.reverse_bits(l)), Some(a.reverse_bits()), "reverse");
                signed(width.checked_add_signed(l, r), a.checked_add(b), "signed add");
                signed(width.checked_sub_signed(l, r), a.checked_sub(b), "signed sub");
                signed(width.checked_mul_signed(l, r), a.checked_mul(b), "signed mul");
                unsigned(width.checked_add_unsigned(l, r), x.checked_add(y), "unsigned add");
                unsigned(width.checked_sub_unsigned(l, r), x.checked_sub(y), "unsigned sub");
                unsigned(width.checked_mul_unsigned(l, r), x.checked_mul(y), "unsigned mul");
                signed(Some(width.min_signed(l, r)), Some(a.min(b)), "signed min");
                signed(Some(width.max_signed(l, r)), Some(a.max(b)), "signed max");
                unsigned(Some(width.min_unsigned(l, r)), Some(x.min(y)), "unsigned min");
                unsigned(Some(width.max_unsigned(l, r)), Some(x.max(y)), "unsigned max");
                let (signed_sum, unsigned_sum) = (&Integer::from(a) + &b.into(), &Integer::from(x) + &y.into());
                signed(Some(width.saturate_signed(&signed_sum)), Some(a.saturating_add(b)), "saturation");
                unsigned(Some(width.saturate_unsigned(&unsigned_sum)), Some(x.saturating_add(y)), "saturation");

                let (inexact, below_zero) = (b != 0 && a.wrapping_rem(b) != 0, (a < 0) != (b < 0));
                let (down, up) = ($signed::from(inexact && below_zero), $signed::from(inexact && !below_zero));
                let remainder = (b != 0).then(|| a.wrapping_rem(b));
                signed(width.div_signed(l, r), a.checked_div(b), "signed div");
                signed(width.floor_div_signed(l, r), a.checked_div(b).map(|quotient| quotient - down), "floor div");
                signed(width.ceil_div_signed(l, r), a.checked_div(b).map(|quotient| quotient + up), "ceil div");
                signed(width.rem_signed(l, r), remainder, "signed rem");
                signed(width.floor_rem_signed(l, r), remainder.map(|remainder| remainder + down * b), "floor rem");
                unsigned(width.div_unsigned(l, r), x.checked_div(y), "unsigned div");
                unsigned(width.ceil_div_unsigned(l, r), (y != 0).then(|| x.div_ceil(y)), "unsigned ceil div");
                unsigned(width.rem_unsigned(l, r), x.checked_rem(y), "unsigned rem");

                let amount = u32::try_from(u128::from(y)).unwrap_or(u32::MAX);
                let spare = if a < 0 { a.leading_ones() } else { a.leading_zeros() };
                signed(width.shl(l, r), a.checked_shl(amount), "shl");
                signed(width.shr_signed(l, r), a.checked_shr(amount), "signed shr");
                unsigned(width.shr_unsigned(l, r), x.checked_shr(amount), "unsigned shr");
                signed(width.checked_shl_signed(l, r), a.checked_shl(amount).filter(|_| amount < spare), "signed shl");
                let whole = x.checked_shl(amount).filter(|_| amount <= x.leading_zeros());
                unsigned(width.checked_shl_unsigned(l, r), whole, "unsigned shl");

                assert_eq!((width.compare_signed(l, r), width.compare_unsigned(l, r)), (a.cmp(&b), x.cmp(&y)));
                let counts = (width.count_ones(l), width.leading_zeros(l), width.trailing_zeros(l));
                assert_eq!(counts, (a.count_ones(), a.leading_zeros(), a.trailing_zeros()), "{a}");
                assert_eq!(width.resize_signed(l, Width(32)), (a as i32).into());
                assert_eq!(width.resize_unsigned(l, Width(32)), (x as i32).into());
            }
        }
    )*};
}

agrees_with_primitives! {
    bytes_agree_with_primitives i8 u8;
    shorts_agree_with_primitives i16 u16;
    words_agree_with_primitives i64 u64;
    double_words_agree_with_primitives i128 u128;
}

/// The low `count` bits, from the lowest.
fn bits_of(value: &Integer, count: u32) -> Vec<bool> {
    let mut bytes = Vec::new();
    value.write_le_bytes(count, &mut bytes);
    (0..count as usize).map(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1).collect()
}

fn long_multiplication(left: &[bool], right: &[bool]) -> Vec<bool> {
    let mut product = vec![false; left.len()];
    for shift in (0..right.len()).filter(|&shift| right[shift]) {
        let mut carry = false;
        for (sum, &bit) in product[shift..].iter_mut().zip(left) {
            (*sum, carry) = (*sum ^ bit ^ carry, (*sum && bit) || (carry && (*sum || bit)));
        }
    }
    product
}

#[test]
fn odd_widths_agree_with_a_circuit() {
    for count in [1, 3, 33, 63, 64, 65, 131] {
        let width = Width(count);
        for (left, right) in pairs(count.min(128)).take(60) {
            let (left, right) = (Integer::from(left as i128), Integer::from(right as i128));
            for signed in [true, false] {
                let extended = |mut bits: Vec<bool>| {
                    bits.resize(2 * bits.len(), signed && bits[bits.len() - 1]);
                    bits
                };
                let product = long_multiplication(&extended(bits_of(&left, count)), &extended(bits_of(&right, count)));
                let (high, checked) = match signed {
                    true => (width.mul_high_signed(&left, &right), width.checked_mul_signed(&left, &right)),
                    false => (width.mul_high_unsigned(&left, &right), width.checked_mul_unsigned(&left, &right)),
                };
                let low = bits_of(&width.mul(&left, &right), count);
                assert_eq!([low.clone(), bits_of(&high, count)].concat(), product, "{left} * {right} : i{count}");
                assert_eq!(checked.is_some(), extended(low) == product, "{left} * {right} : i{count}");
            }
            let mut bits = bits_of(&left, count);
            assert_eq!(width.trailing_zeros(&left) as usize, bits.iter().take_while(|&&bit| !bit).count());
            bits.reverse();
            assert_eq!(width.leading_zeros(&left) as usize, bits.iter().take_while(|&&bit| !bit).count());
            assert_eq!(bits_of(&width.reverse_bits(&left), count), bits);
        }
    }
}

#[test]
fn a_width_of_no_bits_has_only_zero() {
    let (none, one, zero) = (Width(0), &Integer::from(1), Integer::from(0));
    for result in [none.add(one, one), none.not(one), none.reverse_bits(one), none.mul_high_signed(one, one)] {
        assert_eq!(result, zero);
    }
    assert_eq!((none.least_signed(), none.greatest_signed()), (zero.clone(), zero.clone()));
    assert_eq!((none.div_unsigned(one, one), none.shl(one, &zero), none.leading_zeros(one)), (None, None, 0));
}

#[test]
fn a_negative_exponent_divides() {
    let power = |base: i32, exponent| Width(8).pow(&base.into(), exponent).and_then(|power| power.to_i64());
    assert_eq!([power(0, -1), power(1, -5), power(255, -3), power(-1, -2)], [None, Some(1), Some(-1), Some(1)]);
    assert_eq!(power(2, -1), Some(0));
}

#[test]
fn numbers_are_written_in_decimal() {
    let near_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power), 10u64.pow(power) + 1]);
    for value in (0..20_000).chain((0..100_000_000).step_by(9_973)).chain(near_powers) {
        let mut text = b"%".to_vec();
        crate::numeric::write_u64(&mut text, value);
        assert_eq!(text, format!("%{value}").into_bytes());
    }
}
