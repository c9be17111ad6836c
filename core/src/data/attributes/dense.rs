//! `dense<...>`: a constant with every element given, or one for all.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Attribute, AttributeKind, Element, Scalar};
use crate::data::{DEFAULT_RELEASE, Type, TypeKind};
use crate::numeric::{Float, Integer};

/// The numbers of a constant tensor or vector. If all are equal (a *splat*), only one is stored.
#[derive(PartialEq, Eq)]
pub struct DenseElements {
    ty: Type,
    scalar: Scalar,
    len: usize,
    bytes: Box<[u8]>,
}

/// The strings of a constant tensor whose elements are not numbers.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DenseStrings {
    ty: Type,
    len: usize,
    strings: Box<[Box<[u8]>]>,
}

impl Attribute {
    /// `dense<values> : ty`, from one value or one per element (two per complex number).
    /// `None` if their number or Rust type does not suit `ty`.
    pub fn dense<T: Element>(ty: Type, values: &[T]) -> Option<Attribute> {
        let scalar = DenseElements::scalar_of(ty).filter(|&scalar| T::holds(scalar))?;
        let mut bytes = Vec::with_capacity(values.len() * scalar.size());
        for value in values {
            scalar.push_bits(value.bits(scalar), &mut bytes);
        }
        Attribute::dense_from_bytes(ty, bytes)
    }

    /// `dense<...> : ty`, from data laid out as [`DenseElements::bytes`] describes.
    /// `None` unless `ty` is a static shape of numbers and the data is one element or all.
    pub fn dense_from_bytes(ty: Type, bytes: Vec<u8>) -> Option<Attribute> {
        DenseElements::scalar_of(ty).and_then(|_| Attribute::dense_from_storage(ty, bytes))
    }

    /// The same, also for elements that numbers only [stand in](crate::DialectType::dense_stand_in) for.
    pub(crate) fn dense_from_storage(ty: Type, mut bytes: Vec<u8>) -> Option<Attribute> {
        let scalar = DenseElements::scalar_of(ty).or_else(|| Scalar::of(DenseElements::stand_in_for(ty)?))?;
        let len = usize::try_from(ty.num_elements()?).ok()?;
        let size = scalar.size() * if ty.element_type().as_complex().is_some() { 2 } else { 1 };
        if bytes.len() != size && Some(bytes.len()) != len.checked_mul(size) {
            return None;
        }
        if bytes.len() > size && scalar.are_equal(&bytes[size..], &bytes[..bytes.len() - size]) {
            bytes.truncate(size);
        }
        Some(Attribute::from_kind(AttributeKind::DenseElements(DenseElements { ty, scalar, len, bytes: bytes.into() })))
    }

    /// `dense<...> : ty`, from one integer or float attribute of the element type, or one per element.
    pub fn dense_from_attributes(ty: Type, values: &[Attribute]) -> Option<Attribute> {
        let scalar = Scalar::of(ty.element_type())?;
        let mut bytes = Vec::with_capacity(values.len() * scalar.size());
        for value in values {
            match value.kind() {
                _ if value.ty() != Some(ty.element_type()) => return None,
                AttributeKind::Integer(_, value) => value.write_le_bytes(scalar.width, &mut bytes),
                AttributeKind::Float(value) => scalar.push_bits(value.bits(), &mut bytes),
                _ => return None,
            }
        }
        Attribute::dense_from_bytes(ty, bytes)
    }

    /// `dense<strings> : ty`, from one string or one per element.
    pub fn dense_strings(ty: Type, strings: impl IntoIterator<Item: AsRef<[u8]>>) -> Option<Attribute> {
        let len = usize::try_from(ty.num_elements()?).ok()?;
        let mut strings: Vec<Box<[u8]>> = strings.into_iter().map(|text| text.as_ref().into()).collect();
        if strings.len() != 1 && strings.len() != len {
            return None;
        }
        if strings.iter().all(|text| *text == strings[0]) {
            strings.truncate(1);
        }
        Some(Attribute::from_kind(AttributeKind::DenseStrings(DenseStrings { ty, len, strings: strings.into() })))
    }

    /// As [`Attribute::dense_from_bytes`], from data as files hold it: one-bit integers are packed eight to a byte.
    pub(crate) fn dense_from_packed(ty: Type, bytes: Vec<u8>) -> Option<Attribute> {
        if ty.element_type().bit_width() != Some(1) {
            return Attribute::dense_from_bytes(ty, bytes);
        }
        let len = usize::try_from(ty.num_elements()?).ok()?;
        let unpacked = match *bytes {
            [all @ (0 | 0xFF)] => vec![all & 1],
            [only] if len == 1 => vec![u8::from(only != 0)],
            _ if bytes.len() == len.div_ceil(8) => (0..len).map(|index| bytes[index / 8] >> (index % 8) & 1).collect(),
            _ => return None,
        };
        Attribute::dense_from_bytes(ty, unpacked)
    }
}

impl DenseElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The number of elements in the type.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the type has no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(&self) -> bool {
        !self.bytes.is_empty() && self.bytes.len() == self.scalar.size() * self.parts()
    }

    /// The stored elements in row-major order: each little-endian in whole bytes, a real part before an imaginary one.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Element `index` of integer data: sign-extended unless the type is unsigned. A complex number counts as two.
    pub fn integer(&self, index: usize) -> Option<Integer> {
        self.scalar.integer(self.slot(index)?)
    }

    /// Element `index` of float data. A complex number counts as two.
    pub fn float(&self, index: usize) -> Option<Float> {
        self.scalar.float(self.slot(index)?)
    }

    /// Element `index` as an integer or float attribute. A complex number counts as two.
    pub fn attribute(&self, index: usize) -> Option<Attribute> {
        let element = Self::stand_in_for(self.ty).unwrap_or(self.ty.element_type());
        match self.float(index) {
            Some(value) => Some(Attribute::from_float(value)),
            None => Some(Attribute::integer(element.as_complex().unwrap_or(element), self.integer(index)?)),
        }
    }

    /// Every element, a splat repeated, if `T` can hold them. A complex number counts as two.
    pub fn values<T: Element>(&self) -> Option<impl ExactSizeIterator<Item = T> + DoubleEndedIterator + Clone> {
        let count = self.len.checked_mul(self.parts()).filter(|_| T::holds(self.scalar))?;
        let period = if self.is_splat() { self.parts() - 1 } else { usize::MAX };
        Some((0..count).map(move |index| T::read(self.scalar, self.scalar.slot(&self.bytes, index & period))))
    }

    /// The one value of a splat that is not complex, if `T` can hold it.
    pub fn splat_value<T: Element>(&self) -> Option<T> {
        (self.is_splat() && self.parts() == 1 && T::holds(self.scalar)).then(|| T::read(self.scalar, &self.bytes))
    }

    pub(crate) fn scalar_of(ty: Type) -> Option<Scalar> {
        let element = ty.element_type();
        Scalar::of(element.as_complex().unwrap_or(element))
    }

    /// The type of the numbers that stand for the elements of `ty`, if those are a dialect's.
    pub(crate) fn stand_in_for(ty: Type) -> Option<Type> {
        if let TypeKind::Dialect(element) = ty.element_type().kind() { element.dense_stand_in() } else { None }
    }

    pub(crate) fn has_stand_ins(&self) -> bool {
        Self::stand_in_for(self.ty).is_some()
    }

    pub(crate) fn scalar(&self) -> Scalar {
        self.scalar
    }

    /// How many numbers make an element.
    pub(crate) fn parts(&self) -> usize {
        if self.ty.element_type().as_complex().is_some() { 2 } else { 1 }
    }

    /// The data as files hold it: see [`Attribute::dense_from_packed`].
    pub(crate) fn packed(&self) -> std::borrow::Cow<'_, [u8]> {
        match *self.bytes {
            _ if self.ty.element_type().bit_width() != Some(1) => (&*self.bytes).into(),
            [all] => vec![0xFF * (all & 1)].into(),
            _ => self.bytes.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1)).collect(),
        }
    }

    /// The data as the hexadecimal text of `release` holds it. After MLIR 22, one-bit integers are not packed.
    pub(crate) fn for_hex(&self, release: Option<u32>) -> std::borrow::Cow<'_, [u8]> {
        match self.ty.element_type().bit_width() {
            Some(1) if release > Some(DEFAULT_RELEASE) => self.bytes.iter().map(|bit| bit & 1).collect(),
            _ => self.packed(),
        }
    }

    fn slot(&self, index: usize) -> Option<&[u8]> {
        let stored = if self.is_splat() { index % self.parts() } else { index };
        (index / self.parts() < self.len).then(|| self.scalar.slot(&self.bytes, stored))
    }
}

impl Hash for DenseElements {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Weights run to gigabytes: both ends and a few samples tell most apart.
        const ENDS: usize = 2048;
        let bytes = &*self.bytes;
        self.ty.hash(state);
        if bytes.len() <= 2 * ENDS {
            return bytes.hash(state);
        }
        (&bytes[..ENDS], &bytes[bytes.len() - ENDS..]).hash(state);
        bytes.chunks(bytes.len() / 64).for_each(|chunk| chunk[..chunk.len().min(32)].hash(state));
    }
}

impl fmt::Debug for DenseElements {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DenseElements({}, {} bytes)", self.ty, self.bytes.len())
    }
}

impl DenseStrings {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// Whether one stored string stands for all.
    pub fn is_splat(&self) -> bool {
        self.strings.len() == 1
    }

    /// Every element, a splat repeated.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.len).map(|index| &*self.strings[if self.is_splat() { 0 } else { index }])
    }

    pub(crate) fn stored(&self) -> &[Box<[u8]>] {
        &self.strings
    }
}
