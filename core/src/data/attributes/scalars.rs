//! How one number is stored in tensor data: little-endian, in whole bytes.

use crate::data::Type;
use crate::numeric::{Float, FloatKind, Integer};

/// The storage of an integer, index or float type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    pub(crate) width: u32,
    pub(crate) float: Option<FloatKind>,
    pub(crate) signed: bool,
}

impl Scalar {
    /// Whether two runs of as many numbers are the same. Files may hold anything in the bits above the width.
    pub(crate) fn are_equal(self, first: &[u8], second: &[u8]) -> bool {
        if self.width as usize == 8 * self.size() {
            return first == second;
        }
        let used_bits = (0..self.size() as u32).map(|byte| self.width.saturating_sub(8 * byte).min(8)).cycle();
        first.iter().zip(second).zip(used_bits).all(|((first, second), used)| (first ^ second).trailing_zeros() >= used)
    }

    pub(crate) fn of(ty: Type) -> Option<Scalar> {
        Some(Scalar { width: ty.constant_width()?, float: ty.float_kind(), signed: !ty.is_unsigned_integer() })
    }

    #[inline]
    pub(crate) fn size(self) -> usize {
        self.width.div_ceil(8) as usize
    }

    /// The `index`th number in `data`.
    #[inline]
    pub(crate) fn slot(self, data: &[u8], index: usize) -> &[u8] {
        &data[index * self.size()..][..self.size()]
    }

    /// The bits of a number no wider than 128.
    #[inline]
    pub(crate) fn bits(self, slot: &[u8]) -> u128 {
        let bits = match *slot {
            [a] => u128::from(a),
            [a, b, c, d] => u128::from(u32::from_le_bytes([a, b, c, d])),
            _ => slot.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)),
        };
        bits & u128::MAX.checked_shr(128 - self.width).unwrap_or(0)
    }

    /// The value of an integer no wider than 64.
    #[inline]
    pub(crate) fn small_integer(self, slot: &[u8]) -> i128 {
        let bits = self.bits(slot) as i128;
        if self.signed && self.width > 0 { bits << (128 - self.width) >> (128 - self.width) } else { bits }
    }

    pub(crate) fn integer(self, slot: &[u8]) -> Option<Integer> {
        self.float.is_none().then(|| Integer::from_le_bytes(slot, self.width, self.signed))
    }

    #[inline]
    pub(crate) fn float(self, slot: &[u8]) -> Option<Float> {
        Some(Float::from_bits(self.float?, self.bits(slot)))
    }

    /// Appends the low bits of a number no wider than 128.
    #[inline]
    pub(crate) fn push_bits(self, bits: u128, data: &mut Vec<u8>) {
        if self.width == 32 {
            data.extend_from_slice(&(bits as u32).to_le_bytes());
        } else {
            let bits = bits & u128::MAX.checked_shr(128 - self.width).unwrap_or(0);
            data.extend_from_slice(&bits.to_le_bytes()[..self.size()]);
        }
    }
}

/// A Rust number that tensor elements can be read as and made from.
///
/// A Rust integer goes with any integer or index type that is no wider, `bool` with one-bit integers, `f32` with any
/// float type that is no wider, and `f64` with any float type.
pub trait Element: Copy + Stored {}

/// Keeps [`Element`] closed, and its workings private.
pub trait Stored: Sized {
    fn holds(scalar: Scalar) -> bool;
    fn read(scalar: Scalar, slot: &[u8]) -> Self;
    fn bits(self, scalar: Scalar) -> u128;
}

macro_rules! integer_elements {
    ($($rust:ty)*) => {$(
        impl Element for $rust {}

        impl Stored for $rust {
            fn holds(scalar: Scalar) -> bool {
                scalar.float.is_none() && scalar.width <= <$rust>::BITS
            }

            #[inline]
            fn read(scalar: Scalar, slot: &[u8]) -> Self {
                Scalar { signed: scalar.signed && <$rust>::MIN != 0, ..scalar }.small_integer(slot) as $rust
            }

            fn bits(self, _: Scalar) -> u128 {
                self as u128
            }
        }
    )*};
}

integer_elements!(i8 i16 i32 i64 u8 u16 u32 u64);

impl Element for bool {}

impl Stored for bool {
    fn holds(scalar: Scalar) -> bool {
        scalar.width == 1
    }

    fn read(scalar: Scalar, slot: &[u8]) -> bool {
        scalar.bits(slot) != 0
    }

    fn bits(self, _: Scalar) -> u128 {
        self.into()
    }
}

impl Element for f64 {}

impl Stored for f64 {
    fn holds(scalar: Scalar) -> bool {
        scalar.float.is_some()
    }

    fn read(scalar: Scalar, slot: &[u8]) -> f64 {
        scalar.float(slot).map_or(0.0, |value| value.to_f64())
    }

    fn bits(self, scalar: Scalar) -> u128 {
        scalar.float.map_or(0, |kind| Float::from_f64(kind, self).bits())
    }
}

impl Element for f32 {}

impl Stored for f32 {
    fn holds(scalar: Scalar) -> bool {
        scalar.float.is_some() && scalar.width <= 32
    }

    #[inline]
    fn read(scalar: Scalar, slot: &[u8]) -> f32 {
        match scalar.float {
            Some(FloatKind::F32) => f32::from_bits(scalar.bits(slot) as u32),
            _ => f64::read(scalar, slot) as f32,
        }
    }

    fn bits(self, scalar: Scalar) -> u128 {
        match scalar.float {
            Some(FloatKind::F32) => self.to_bits().into(),
            _ => f64::from(self).bits(scalar),
        }
    }
}
