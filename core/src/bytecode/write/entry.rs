//! The writer that a dialect's own encoding is written to.

use super::{Buffer, Tables};
use crate::data::{Attribute, Type};

/// Writes the bytes of one type or attribute; see [`TypeEncoding`](crate::bytecode::TypeEncoding).
pub struct DialectBytecodeWriter<'w> {
    pub(super) tables: &'w mut Tables,
    pub(super) out: Buffer<'static>,
}

impl DialectBytecodeWriter<'_> {
    /// Writes an unsigned number.
    pub fn write_varint(&mut self, value: u64) {
        self.out.varint(value);
    }

    /// Writes a signed number.
    pub fn write_signed_varint(&mut self, value: i64) {
        self.out.varint((value << 1 ^ value >> 63).cast_unsigned());
    }

    /// Writes a float of 64 bits.
    pub fn write_f64(&mut self, value: f64) {
        self.write_signed_varint(value.to_bits().cast_signed());
    }

    /// Writes a type.
    pub fn write_type(&mut self, ty: Type) {
        self.out.varint(self.tables.ty(ty));
    }

    /// Writes an attribute.
    pub fn write_attribute(&mut self, attribute: &Attribute) {
        self.out.varint(self.tables.attribute(attribute));
    }

    /// Writes the number of `items`, and then each.
    pub fn write_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.out.count(items.len());
        items.for_each(|item| write(self, item));
    }
}
