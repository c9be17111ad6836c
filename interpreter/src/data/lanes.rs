//! Reading and writing many numbers at once, as a type that the processor computes with.

use half::{bf16, f16};
use mlirs_core::numeric::{Float, FloatKind};

use super::{Element, Number};

/// A type that kernels compute in: `f32`, `f64`, `i32` or `i64`. Conversions are those of `as`.
pub trait Lane: Copy + Default + PartialOrd + Send + Sync + std::fmt::Debug + bytemuck::Zeroable + 'static {
    /// `value` in this type.
    fn from_i64(value: i64) -> Self;
    /// `value` in this type.
    fn from_f64(value: f64) -> Self;
    /// Its value as an integer.
    fn to_i64(self) -> i64;
    /// Its value as a float.
    fn to_f64(self) -> f64;
}

macro_rules! lanes {
    ($($lane:ty)*) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn from_i64(value: i64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_i64(self) -> i64 {
                self as i64
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

lanes!(f32 f64 i32 i64);

impl Element {
    /// Fills `lanes` from the numbers at the start of `bytes`, which are integers or floats of up to 64 bits.
    pub fn decode<T: Lane>(self, bytes: &[u8], lanes: &mut [T]) {
        let (integer, float) = (T::from_i64, T::from_f64);
        match self {
            Self::F32 => decode(bytes, lanes, |item| float(f32::from_le_bytes(item).into())),
            Self::F64 => decode(bytes, lanes, |item| float(f64::from_le_bytes(item))),
            Self::Float(FloatKind::F16) => decode(bytes, lanes, |item| float(f16::from_le_bytes(item).into())),
            Self::Float(FloatKind::BF16) => decode(bytes, lanes, |item| float(bf16::from_le_bytes(item).into())),
            Self::Integer(8) => decode(bytes, lanes, |item| integer(i8::from_le_bytes(item).into())),
            Self::Integer(16) => decode(bytes, lanes, |item| integer(i16::from_le_bytes(item).into())),
            Self::Integer(32) => decode(bytes, lanes, |item| integer(i32::from_le_bytes(item).into())),
            Self::Unsigned(..=8) => decode(bytes, lanes, |[item]| integer(item.into())),
            _ => {
                for (lane, item) in lanes.iter_mut().zip(bytes.chunks_exact(self.size())) {
                    let number =
                        Number::from_bits(item.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)));
                    *lane = match self {
                        Self::Integer(width) => integer(number.signed(width.min(64))),
                        Self::Unsigned(_) => integer(number.signed(64)),
                        _ => float(self.float(number).to_f64()),
                    };
                }
            }
        }
    }

    /// Writes `lanes` at the start of `bytes`. An integer keeps its low bits, and a float is rounded.
    pub fn encode<T: Lane>(self, lanes: &[T], bytes: &mut [u8]) {
        let single = |lane: T| lane.to_f64() as f32;
        match self {
            Self::F32 => encode(lanes, bytes, |lane| single(lane).to_le_bytes()),
            Self::F64 => encode(lanes, bytes, |lane| lane.to_f64().to_le_bytes()),
            Self::Float(FloatKind::F16) => encode(lanes, bytes, |lane| f16::from_f32(single(lane)).to_le_bytes()),
            Self::Float(FloatKind::BF16) => encode(lanes, bytes, |lane| bf16::from_f32(single(lane)).to_le_bytes()),
            Self::Integer(8) | Self::Unsigned(8) => encode(lanes, bytes, |lane| [lane.to_i64() as u8]),
            Self::BOOL => encode(lanes, bytes, |lane| [lane.to_i64() as u8 & 1]),
            Self::Integer(16) => encode(lanes, bytes, |lane| (lane.to_i64() as i16).to_le_bytes()),
            Self::Integer(32) => encode(lanes, bytes, |lane| (lane.to_i64() as i32).to_le_bytes()),
            _ => {
                for (&lane, item) in lanes.iter().zip(bytes.chunks_exact_mut(self.size())) {
                    let number = match self {
                        Self::Float(kind) => Float::from_f64(kind, lane.to_f64()).into(),
                        _ => self.wrap(&lane.to_i64().into()),
                    };
                    item.copy_from_slice(&number.bits().to_le_bytes()[..item.len()]);
                }
            }
        }
    }
}

#[inline(always)]
fn decode<T, const SIZE: usize>(bytes: &[u8], lanes: &mut [T], read: impl Fn([u8; SIZE]) -> T) {
    lanes.iter_mut().zip(bytes.as_chunks().0).for_each(|(lane, &item)| *lane = read(item));
}

#[inline(always)]
fn encode<T: Copy, const SIZE: usize>(lanes: &[T], bytes: &mut [u8], write: impl Fn(T) -> [u8; SIZE]) {
    bytes.as_chunks_mut().0.iter_mut().zip(lanes).for_each(|(item, &lane)| *item = write(lane));
}
