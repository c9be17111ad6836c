//! The reader that a dialect's own encoding is read from.

use super::{Input, Tables};
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, Type};

/// Reads the bytes of one type or attribute; see [`TypeEncoding`](crate::bytecode::TypeEncoding).
pub struct DialectBytecodeReader<'r, 'a> {
    pub(super) tables: &'r mut Tables<'a>,
    pub(super) input: Input<'a>,
}

impl DialectBytecodeReader<'_, '_> {
    /// Reads an unsigned number.
    pub fn read_varint(&mut self) -> Result<u64> {
        self.input.varint()
    }

    /// Reads a signed number.
    pub fn read_signed_varint(&mut self) -> Result<i64> {
        self.input.signed_varint()
    }

    /// Reads a float of 64 bits.
    pub fn read_f64(&mut self) -> Result<f64> {
        self.input.signed_varint().map(|bits| f64::from_bits(bits.cast_unsigned()))
    }

    /// Reads a type.
    pub fn read_type(&mut self) -> Result<Type> {
        self.tables.ty(&mut self.input)
    }

    /// Reads an attribute.
    pub fn read_attribute(&mut self) -> Result<Attribute> {
        self.tables.attribute(&mut self.input)
    }

    /// Reads a count, and then that many items, each of at least one byte.
    pub fn read_list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.input.count()?).map(|_| item(self)).collect()
    }

    /// The error for a `code` that says which kind of thing follows, and that a later MLIR may have added.
    #[cold]
    pub fn unknown_code(&self, code: u64) -> Diagnostic {
        self.tables.foreign(self.input.position, format_args!("no known attribute or type has the code {code}"))
    }
}
