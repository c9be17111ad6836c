//! `array<i64: 1, 2>`: a flat list of numbers.

use std::borrow::Cow;

use super::{Attribute, AttributeKind, Element, Scalar};
use crate::data::Type;

/// The numbers of `array<...>`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DenseArray {
    element: Type,
    data: Data,
}

/// The types that ops use are kept as Rust slices, so that reading them is free.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Data {
    Bool(Box<[bool]>),
    I32(Box<[i32]>),
    I64(Box<[i64]>),
    Other { len: usize, bytes: Box<[u8]> },
}

impl Attribute {
    /// `array<i1: values>`.
    pub fn bool_array(values: &[bool]) -> Attribute {
        DenseArray { element: Type::i1(), data: Data::Bool(values.into()) }.into_attribute()
    }

    /// `array<i32: values>`.
    pub fn i32_array(values: &[i32]) -> Attribute {
        DenseArray { element: Type::i32(), data: Data::I32(values.into()) }.into_attribute()
    }

    /// `array<i64: values>`.
    pub fn i64_array(values: &[i64]) -> Attribute {
        DenseArray { element: Type::i64(), data: Data::I64(values.into()) }.into_attribute()
    }

    /// `array<element: values>`. `None` if `T` does not suit `element`, or that is neither one bit nor whole bytes.
    pub fn dense_array<T: Element>(element: Type, values: &[T]) -> Option<Attribute> {
        let scalar = Scalar::of(element).filter(|&scalar| T::holds(scalar))?;
        let mut bytes = Vec::new();
        values.iter().for_each(|value| scalar.push_bits(value.bits(scalar), &mut bytes));
        Attribute::dense_array_from_bytes(element, values.len(), &bytes)
    }

    pub(crate) fn dense_array_from_bytes(element: Type, len: usize, bytes: &[u8]) -> Option<Attribute> {
        let width = element.bit_width().filter(|width| *width == 1 || width % 8 == 0)?;
        if len.checked_mul(width.div_ceil(8) as usize)? != bytes.len() {
            return None;
        }
        let data = match width {
            1 if element.is_signless_integer() => Data::Bool(bytes.iter().map(|&byte| byte != 0).collect()),
            32 if element.is_signless_integer() => {
                Data::I32(bytes.as_chunks().0.iter().map(|&slot| i32::from_le_bytes(slot)).collect())
            }
            64 if element.is_signless_integer() => {
                Data::I64(bytes.as_chunks().0.iter().map(|&slot| i64::from_le_bytes(slot)).collect())
            }
            _ => Data::Other { len, bytes: bytes.into() },
        };
        Some(DenseArray { element, data }.into_attribute())
    }

    /// The values of `array<i1: ...>`.
    #[inline]
    pub fn as_bool_array(&self) -> Option<&[bool]> {
        match &self.as_dense_array()?.data {
            Data::Bool(values) => Some(values),
            _ => None,
        }
    }

    /// The values of `array<i32: ...>`.
    #[inline]
    pub fn as_i32_array(&self) -> Option<&[i32]> {
        match &self.as_dense_array()?.data {
            Data::I32(values) => Some(values),
            _ => None,
        }
    }

    /// The values of `array<i64: ...>`.
    #[inline]
    pub fn as_i64_array(&self) -> Option<&[i64]> {
        match &self.as_dense_array()?.data {
            Data::I64(values) => Some(values),
            _ => None,
        }
    }
}

impl DenseArray {
    /// The type of each number.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// How many numbers there are.
    pub fn len(&self) -> usize {
        match &self.data {
            Data::Bool(values) => values.len(),
            Data::I32(values) => values.len(),
            Data::I64(values) => values.len(),
            Data::Other { len, .. } => *len,
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The numbers, if `T` can hold them.
    pub fn values<T: Element>(&self) -> Option<impl ExactSizeIterator<Item = T>> {
        let scalar = Scalar::of(self.element).filter(|&scalar| T::holds(scalar))?;
        let bytes = self.bytes();
        Some((0..self.len()).map(move |index| T::read(scalar, scalar.slot(&bytes, index))))
    }

    /// Each number little-endian, in whole bytes.
    pub(crate) fn bytes(&self) -> Cow<'_, [u8]> {
        match &self.data {
            Data::Bool(values) => values.iter().map(|&value| u8::from(value)).collect(),
            Data::I32(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
            Data::I64(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
            Data::Other { bytes, .. } => Cow::Borrowed(bytes),
        }
    }

    /// Calls `visit` with the position and the bytes of each number.
    pub(crate) fn each_slot(&self, mut visit: impl FnMut(usize, &[u8])) {
        for index in 0..self.len() {
            match &self.data {
                Data::Bool(values) => visit(index, &[values[index].into()]),
                Data::I32(values) => visit(index, &values[index].to_le_bytes()),
                Data::I64(values) => visit(index, &values[index].to_le_bytes()),
                Data::Other { len, bytes } => visit(index, &bytes[index * (bytes.len() / len)..][..bytes.len() / len]),
            }
        }
    }

    fn into_attribute(self) -> Attribute {
        Attribute::from_kind(AttributeKind::DenseArray(self))
    }
}
