//! Single numbers, and their types.

use std::fmt;

use mlirs_core::numeric::{Float, FloatKind, Integer, Width};
use mlirs_core::{Attribute, Context, Type};

use crate::{Fault, Outcome, fault};

/// A dialect's interface that gives the builtin type that stands for one of its own while a program runs.
pub struct Representation(pub fn(Type) -> Option<Type>);

/// `ty` with builtin types in the place of a dialect's.
pub(crate) fn represented(context: &Context, ty: Type) -> Type {
    let stand_in = |own: Type| context.dialect(own.dialect())?.interface::<Representation>()?.0(own);
    let ty = stand_in(ty).unwrap_or(ty);
    stand_in(ty.element_type()).map_or(ty, |element| ty.with_element_type(element))
}

/// The type of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Element {
    /// A signless or signed integer of 2 to 128 bits, or an `index`.
    Integer(u32),
    /// An unsigned integer of up to 128 bits, or `i1`.
    Unsigned(u32),
    /// A float.
    Float(FloatKind),
    /// Two floats of up to 64 bits.
    Complex(FloatKind),
}

impl Element {
    /// `i1`
    pub const BOOL: Self = Self::Unsigned(1);
    /// `index`, and `i64`
    pub const INDEX: Self = Self::Integer(64);
    /// `f32`
    pub const F32: Self = Self::Float(FloatKind::F32);
    /// `f64`
    pub const F64: Self = Self::Float(FloatKind::F64);

    /// That of a builtin scalar type, or of the numbers in a shaped one.
    pub fn of(ty: Type) -> Outcome<Self> {
        // A memref may hold vectors.
        let ty = ty.element_type().element_type();
        let part = ty.as_complex().and_then(Type::float_kind).filter(|kind| kind.width() <= 64);
        match (ty.float_kind(), part, ty.bit_width()) {
            (Some(kind), ..) => Ok(Self::Float(kind)),
            (_, Some(kind), _) => Ok(Self::Complex(kind)),
            _ if ty.is_index() => Ok(Self::INDEX),
            (.., Some(width @ 1..=128)) if width == 1 || ty.is_unsigned_integer() => Ok(Self::Unsigned(width)),
            (.., Some(width @ 1..=128)) if ty.is_integer() => Ok(Self::Integer(width)),
            _ => Err(fault!("has a value of the type '{ty}', which cannot be run")),
        }
    }

    /// The bits that count.
    #[inline]
    pub fn width(self) -> u32 {
        match self {
            Self::Integer(width) | Self::Unsigned(width) => width,
            Self::Float(kind) => kind.width(),
            Self::Complex(kind) => 16 * Self::Float(kind).size() as u32,
        }
    }

    /// The bytes that one takes in memory, which are a power of two.
    #[inline(always)]
    pub fn size(self) -> usize {
        (self.width().div_ceil(8) as usize).next_power_of_two()
    }

    /// Whether it is an integer, with a sign or without.
    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Unsigned(_))
    }

    /// The value of an integer.
    #[inline]
    pub fn integer(self, number: Number) -> Integer {
        match self {
            Self::Integer(width @ ..=64) => number.signed(width).into(),
            Self::Integer(width) => Width(width).signed(&number.bits().into()),
            _ => number.bits().into(),
        }
    }

    /// The low bits of `integer`.
    #[inline]
    pub fn wrap(self, integer: &Integer) -> Number {
        let bits = match integer.to_i64() {
            Some(small) => small as u128,
            None => integer.wrapped(self.width(), false).to_u128().unwrap_or_default(),
        };
        Number::from_bits(bits & (u128::MAX >> (128 - self.width())))
    }

    /// The value of a float, or the real part of a complex number.
    #[inline]
    pub fn float(self, number: Number) -> Float {
        self.parts(number)[0]
    }

    /// The real and the imaginary part of any number. An integer is rounded to `f64`.
    #[inline]
    pub fn parts(self, number: Number) -> [Float; 2] {
        match self {
            Self::Float(kind) => [number.bits(), 0].map(|bits| Float::from_bits(kind, bits)),
            Self::Complex(kind) => {
                let (bits, half) = (number.bits(), self.width() / 2);
                [bits & ((1 << half) - 1), bits >> half].map(|bits| Float::from_bits(kind, bits))
            }
            Self::Integer(_) => [self.integer(number).to_i128().unwrap_or_default() as f64, 0.0].map(Float::from),
            Self::Unsigned(_) => [number.bits() as f64, 0.0].map(Float::from),
        }
    }

    /// The complex number with these parts.
    pub fn join(self, [real, imaginary]: [Float; 2]) -> Number {
        Number::from_bits(real.bits() | imaginary.bits() << (self.width() / 2))
    }

    /// The number that an integer or float attribute gives.
    pub fn read(self, attribute: &Attribute) -> Option<Number> {
        attribute.as_float().map(Number::from).or_else(|| Some(self.wrap(attribute.as_integer()?)))
    }

    /// `number` as a person would write it.
    pub fn show(self, number: Number) -> String {
        let decimal = |float: Float| match float.kind() {
            FloatKind::F64 | FloatKind::F80 | FloatKind::F128 => format!("{:?}", float.to_f64()),
            _ => format!("{:?}", float.to_f64() as f32),
        };
        match self {
            _ if number.is_poison() => "?".into(),
            Self::BOOL => (number.bits() != 0).to_string(),
            Self::Integer(_) | Self::Unsigned(_) => self.integer(number).to_string(),
            Self::Float(_) => decimal(self.float(number)),
            Self::Complex(_) => format!("({})", self.parts(number).map(decimal).join(", ")),
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer(width) | Self::Unsigned(width @ 1) => write!(f, "i{width}"),
            Self::Unsigned(width) => write!(f, "ui{width}"),
            Self::Float(kind) => f.write_str(kind.name()),
            Self::Complex(kind) => write!(f, "complex<{}>", kind.name()),
        }
    }
}

/// The bits of one number, with zeros above them, or poison. Its [`Element`] says what they mean.
///
/// Poison may be computed with and thrown away. It is an error once it decides anything or is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number {
    low: u64,
    high: u64,
    /// Zero, or the number of the place that made the poison.
    origin: u32,
}

impl Number {
    /// What an element holds before it is set.
    pub const UNSET: Self = Self::poison(u32::MAX);

    pub(crate) const fn poison(origin: u32) -> Self {
        Self { low: 0, high: 0, origin }
    }

    /// The first that is poison. It takes no reference, which would force the numbers out of their registers.
    #[inline(always)]
    pub(crate) fn poison_among<const N: usize>(numbers: [Self; N]) -> Option<Self> {
        let origin = numbers.into_iter().fold(0, |first, number| if first == 0 { number.origin } else { first });
        (origin != 0).then_some(Self::poison(origin))
    }

    /// The number with these bits.
    #[inline]
    pub const fn from_bits(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64, origin: 0 }
    }

    /// The low `width` bits of `value`, of which there are 64 or fewer.
    #[inline]
    pub fn wrapping(value: i64, width: u32) -> Self {
        Self::from_bits((value as u64 & (u64::MAX >> (64 - width))).into())
    }

    /// Its bits.
    #[inline]
    pub fn bits(self) -> u128 {
        u128::from(self.low) | u128::from(self.high) << 64
    }

    /// Its value as a signed integer of `width` bits, of which there are 64 or fewer.
    #[inline]
    pub fn signed(self, width: u32) -> i64 {
        (self.low << (64 - width)) as i64 >> (64 - width)
    }

    /// Whether it is poison.
    #[inline]
    pub fn is_poison(self) -> bool {
        self.origin != 0
    }

    /// The number, unless it is poison.
    #[inline]
    pub fn defined(self) -> Outcome<Self> {
        if self.is_poison() { Err(Fault::poison(self.origin)) } else { Ok(self) }
    }
}

impl From<bool> for Number {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::from_bits(truth.into())
    }
}

/// An `index`, or an `i64`.
impl From<i64> for Number {
    #[inline]
    fn from(index: i64) -> Self {
        Self::wrapping(index, 64)
    }
}

impl From<Float> for Number {
    #[inline]
    fn from(float: Float) -> Self {
        Self::from_bits(float.bits())
    }
}
