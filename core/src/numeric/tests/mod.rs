mod floats;
mod integers;

use super::{Float, FloatKind, Integer};

fn random_bits() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0x9E37_79B9_7F4A_7C15u64), |state| {
        let state = state ^ state << 13;
        let state = state ^ state >> 7;
        Some(state ^ state << 17)
    })
}

#[test]
fn floats_print_as_mlir_does() {
    for (kind, literal, printed) in [
        (FloatKind::F32, "0.1", "1.000000e-01"),
        (FloatKind::F32, "0.0", "0.000000e+00"),
        (FloatKind::F32, "3.14159265", "3.14159274"),
        (FloatKind::F32, "0.00123456789", "0.00123456784"),
        (FloatKind::F32, "3.4028235e38", "3.40282347E+38"),
        (FloatKind::F32, "16777216.0", "0x4B800000"),
        (FloatKind::F32, "1.0e39", "0x7F800000"),
        (FloatKind::F64, "1.0e-300", "1.000000e-300"),
        (FloatKind::F64, "0.30000000000000004", "0.30000000000000004"),
        (FloatKind::F128, "0.1", "0.100000000000000005551115123125782702"),
        (FloatKind::F8E4M3FN, "500.0", "0x7F"),
        (FloatKind::F8E5M2FNUZ, "1.0e9", "0x80"),
        (FloatKind::F8E8M0FNU, "0.0", "5.877470e-39"),
        (FloatKind::F4E2M1FN, "100.0", "6.000000e+00"),
    ] {
        assert_eq!(Float::parse(kind, literal.as_bytes(), false).to_string(), printed, "{literal} : {kind:?}");
    }
}

#[test]
fn printed_floats_read_back() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 64) {
        for bits in random_bits().take(2000) {
            let (value, mut text) = (Float::from_bits(kind, bits.into()), Vec::new());
            if !value.write(&mut text) {
                assert_eq!(Float::parse(kind, &text[usize::from(text[0] == b'-')..], text[0] == b'-'), value);
                assert_eq!(Float::from_f64(kind, value.to_f64()), value);
            }
        }
    }
}

#[test]
fn a_format_without_a_sign_has_no_negative_number() {
    assert!(Float::from_f64(FloatKind::F8E8M0FNU, -2.0).is_nan());
}

#[test]
fn integers_wrap_and_store_as_i128_does() {
    for bits in random_bits().take(3000) {
        let value = i128::from(bits as i64).wrapping_mul(i128::from(bits.rotate_left(9))) >> (bits % 128);
        let (integer, unused) = (Integer::from(value), (bits >> 8) as u32 % 128);
        let (width, mut bytes) = (128 - unused, Vec::new());
        let (signed, unsigned) = (value << unused >> unused, (value as u128) << unused >> unused);
        assert_eq!(integer.wrapped(width, true), signed.into());
        assert_eq!(integer.wrapped(width, false), unsigned.into());
        assert_eq!(integer.signed_bits() <= width.into(), signed == value);
        integer.write_le_bytes(width, &mut bytes);
        assert_eq!(bytes, unsigned.to_le_bytes()[..width.div_ceil(8) as usize]);
        assert_eq!(Integer::from_le_bytes(&bytes, width, true), signed.into());
    }
}

#[test]
fn integers_parse_at_any_length() {
    let long = "1234567890".repeat(500);
    assert_eq!(Integer::parse(long.as_bytes()).unwrap().to_string(), long);
    assert_eq!(Integer::parse(b"0xFFFFFFFFFFFFFFFF"), Some(u64::MAX.into()));
    assert_eq!(Integer::parse(b"9223372036854775808").unwrap().negated().to_i64(), Some(i64::MIN));
    for bad in ["", "0x", "-1", "1_000000000000000000000", "12a"] {
        assert_eq!(Integer::parse(bad.as_bytes()), None, "{bad}");
    }
}
