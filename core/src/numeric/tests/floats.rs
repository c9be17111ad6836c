//! Float arithmetic, against LLVM's `APFloat` and, for the tiny formats, against a search among all their values.

use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float as Reference, FloatConvert, Round, Status};

use super::random_bits;
use crate::numeric::{Float, FloatKind, Integer, Rounding, Width};

const ROUNDINGS: [(Rounding, Round); 5] = [
    (Rounding::NearestEven, Round::NearestTiesToEven),
    (Rounding::NearestAway, Round::NearestTiesToAway),
    (Rounding::TowardZero, Round::TowardZero),
    (Rounding::Up, Round::TowardPositive),
    (Rounding::Down, Round::TowardNegative),
];

/// Values among which ties, near exponents, subnormal numbers and special values are common.
fn samples(kind: FloatKind) -> impl Iterator<Item = Float> {
    let (layout, mut bits) = (kind.layout(), random_bits().map(u128::from));
    std::iter::repeat_with(move || {
        let (choice, random) = (bits.next().unwrap(), bits.next().unwrap() << 64 | bits.next().unwrap());
        let (all, near) = ((1 << layout.exponent_bits) - 1, choice >> 8 & 63);
        let biased = match choice % 8 {
            0 => near % 2,
            1 => all - near % 2,
            2 => random >> 100,
            _ => layout.bias as u128 - 2 + near,
        } & all;
        let zeros = (choice >> 16) as u32 % (layout.fraction_bits + 1);
        let fraction = (random << zeros) & ((1 << layout.fraction_bits) - 1);
        let fraction =
            if kind == FloatKind::F80 { fraction & !(1 << 63) | u128::from(biased > 0) << 63 } else { fraction };
        Float::from_bits(kind, choice >> 60 << (layout.width - 1) | biased << layout.fraction_bits | fraction)
    })
}

#[track_caller]
fn assert_same(found: Option<Float>, expected: impl Reference, case: impl std::fmt::Debug) {
    let found = found.unwrap();
    let agrees = if expected.is_nan() { found.is_nan() } else { found.bits() == expected.to_bits() };
    assert!(agrees, "{case:?} gives {found}, not {expected}");
}

fn check_against_apfloat<T: Reference + FloatConvert<Quad>>(kind: FloatKind)
where
    Quad: FloatConvert<T>,
{
    let (mut values, mut quads, mut bits) = (samples(kind), samples(FloatKind::F128), random_bits());
    for _ in 0..600 {
        let operands @ [a, b, c] = [(); 3].map(|()| values.next().unwrap());
        let [x, y, z] = operands.map(|value| T::from_bits(value.bits()));
        assert_same(a.add(&b), (x + y).value, ("add", a, b));
        assert_same(a.sub(&b), (x - y).value, ("sub", a, b));
        assert_same(a.mul(&b), (x * y).value, ("mul", a, b));
        assert_same(a.div(&b), (x / y).value, ("div", a, b));
        assert_same(a.fma(&b, &c), x.mul_add(y, z).value, ("fma", a, b, c));
        assert_same(a.neg(), -x, ("neg", a));
        assert_same(Some(a.abs()), x.abs(), ("abs", a));
        assert_same(a.copy_sign(&b), x.copy_sign(y), ("copysign", a, b));
        assert_same(a.minimum(&b), x.minimum(y), ("minimum", a, b));
        assert_same(a.maximum(&b), x.maximum(y), ("maximum", a, b));
        assert_eq!((a.compare(&b), a.is_normal()), (x.partial_cmp(&y), x.is_normal()), "{a:?} {b:?}");
        // The reference subtracts once for each power of two between them.
        if x.ilogb().abs_diff(y.ilogb()) < 300 || y.is_zero() || y.is_infinite() {
            assert_same(a.rem(&b), x.c_fmod(y).value, ("rem", a, b));
        }
        let (quad, random) = (quads.next().unwrap(), bits.next().unwrap());
        let integer = i128::from(random as i64) << (random % 64) >> (random >> 8 & 127);
        let wide: Quad = x.convert(&mut false).value;
        assert_same(a.convert(FloatKind::F128, Rounding::Down), wide, ("extension", a));
        for (rounding, round) in ROUNDINGS {
            // The reference rounds -477 down to -448 in this format, which is up.
            let trusts = |value: f64| kind != FloatKind::F8E4M3FN || value >= -448.0;
            if trusts(quad.to_f64()) {
                let narrow: T = Quad::from_bits(quad.bits()).convert_r(round, &mut false).value;
                assert_same(quad.convert(kind, rounding), narrow, (quad, rounding));
            }
            if trusts(integer as f64) {
                let expected = T::from_i128_r(integer, round).value;
                assert_same(Float::from_integer(kind, &integer.into(), rounding), expected, (integer, rounding));
            }
            let whole: T = wide.round_to_integral(round).value.convert(&mut false).value;
            assert_same(a.round(rounding), whole, ("round", a, rounding));
            let (signed, unsigned) = (x.to_i128_r(33, round, &mut false), x.to_u128_r(64, round, &mut false));
            let saturated = Some(Integer::from(signed.value)).filter(|_| !x.is_nan());
            assert_eq!(a.to_signed_saturating(Width(33), rounding), saturated, "{a:?} {rounding:?}");
            let in_range = saturated.filter(|_| !signed.status.contains(Status::INVALID_OP));
            assert_eq!(a.to_signed(Width(33), rounding), in_range, "{a:?} {rounding:?}");
            let in_range = (!unsigned.status.contains(Status::INVALID_OP)).then(|| (unsigned.value as i64).into());
            assert_eq!(a.to_unsigned(Width(64), rounding), in_range, "{a:?} {rounding:?}");
        }
    }
}

#[test]
fn arithmetic_agrees_with_apfloat() {
    check_against_apfloat::<Single>(FloatKind::F32);
    check_against_apfloat::<Double>(FloatKind::F64);
    check_against_apfloat::<Half>(FloatKind::F16);
    check_against_apfloat::<BFloat>(FloatKind::BF16);
    check_against_apfloat::<X87DoubleExtended>(FloatKind::F80);
    check_against_apfloat::<Quad>(FloatKind::F128);
    check_against_apfloat::<Float8E5M2>(FloatKind::F8E5M2);
    check_against_apfloat::<Float8E4M3FN>(FloatKind::F8E4M3FN);
}

/// The value of `all`, which are in order, that `exact` rounds to, if it lies among them.
fn search(all: &[Float], exact: f64, rounding: Rounding) -> Option<f64> {
    let above = *all.get(all.partition_point(|value| value.to_f64() < exact))?;
    let below = *all[..all.partition_point(|value| value.to_f64() <= exact)].last()?;
    let (inner, outer) = if exact < 0.0 { (above, below) } else { (below, above) };
    let chosen = match (rounding, (2.0 * exact).abs().partial_cmp(&(inner.to_f64() + outer.to_f64()).abs())?) {
        (Rounding::Up, _) => above,
        (Rounding::Down, _) => below,
        (Rounding::TowardZero, _) | (_, std::cmp::Ordering::Less) => inner,
        // Without a fraction, the significand is always 1.
        (Rounding::NearestEven, std::cmp::Ordering::Equal) if inner.bits() % 2 == 0 && inner.kind().precision() > 1 => {
            inner
        }
        _ => outer,
    };
    Some(chosen.to_f64())
}

#[test]
fn tiny_formats_agree_with_a_search() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 8) {
        let mut all: Vec<Float> =
            (0..1 << kind.width()).map(|bits| Float::from_bits(kind, bits)).filter(Float::is_finite).collect();
        all.sort_by(|left, right| left.to_f64().total_cmp(&right.to_f64()));
        assert_eq!(all.last(), Some(&Float::largest(kind)));
        let check = |found: Option<Float>, exact: f64, rounding| {
            if let Some(expected) = search(&all, exact, rounding) {
                assert_eq!(found.map(|found| found.to_f64()), Some(expected), "{exact} {rounding:?} : {kind:?}");
            }
        };
        for bits in random_bits().take(400) {
            let operands @ [a, b, c] = [0, 16, 32].map(|shift| all[usize::from((bits >> shift) as u16) % all.len()]);
            let [x, y, z] = operands.map(|value| value.to_f64());
            let found = [a.add(&b), a.sub(&b), a.mul(&b), a.div(&b), a.rem(&b), a.sqrt(), a.fma(&b, &c)];
            for (found, exact) in found.into_iter().zip([x + y, x - y, x * y, x / y, x % y, x.sqrt(), x * y + z]) {
                check(found, exact, Rounding::NearestEven);
            }
            for (rounding, _) in ROUNDINGS {
                check(Float::from(x.midpoint(y)).convert(kind, rounding), x.midpoint(y), rounding);
            }
        }
    }
}

#[test]
fn wide_roots_round_to_the_root_of_the_machine() {
    for value in samples(FloatKind::F64).take(500) {
        let root = value.convert(FloatKind::F128, Rounding::Up).unwrap().sqrt().unwrap();
        let expected = Double::from_bits(value.to_f64().sqrt().to_bits().into());
        assert_same(root.convert(FloatKind::F64, Rounding::NearestEven), expected, value);
    }
    let root = Float::from_f64(FloatKind::F128, 2.0).sqrt().unwrap();
    assert_eq!(root.bits(), 0x3FFF_6A09_E667_F3BC_C908_B2FB_1366_EA95);
}

#[test]
fn what_a_format_cannot_hold_has_no_value() {
    let of = Float::from_f64;
    let [zero, six] = [0.0, 6.0].map(|value| of(FloatKind::F4E2M1FN, value));
    assert_eq!((zero.div(&zero), six.div(&zero), six.mul(&six)), (None, None, Some(six)));
    assert_eq!(of(FloatKind::F6E2M3FN, 7.5).round(Rounding::Up), None);
    let two = of(FloatKind::F8E8M0FNU, 2.0);
    assert_eq!((two.sub(&two), two.neg(), two.add(&six)), (None, None, None));
    let unsigned_zero = of(FloatKind::F8E4M3FNUZ, -0.0);
    assert_eq!((unsigned_zero.bits(), unsigned_zero.neg()), (0, Some(unsigned_zero)));
    assert_eq!(Float::from(0.1f64).convert_exactly(FloatKind::F32), None);
    assert_eq!(Float::from(-0.5f64).convert_exactly(FloatKind::F32), Some((-0.5f32).into()));
}

#[test]
fn nans_and_zeros_are_the_same_on_every_machine() {
    let [signalling, quiet] = [0xFF80_0001, 0xFFC0_0001].map(|bits| Float::from_bits(FloatKind::F32, bits));
    let [zero, negative_zero] = [0.0f32, -0.0].map(Float::from);
    assert_eq!(zero.div(&zero).unwrap().bits(), 0x7FC0_0000);
    assert_eq!((zero.sub(&signalling), zero.minimum(&signalling)), (Some(quiet), Some(quiet)));
    assert_eq!((quiet.min_num(&zero), zero.max_num(&quiet)), (Some(zero), Some(zero)));
    assert_eq!((zero.min_num(&negative_zero), negative_zero.max_num(&zero)), (Some(negative_zero), Some(zero)));
    assert_eq!(quiet.convert(FloatKind::F64, Rounding::Up).unwrap().bits(), 0xFFF8_0000_2000_0000);
}
