//! Encoding the builtin attributes and locations.

use std::borrow::Cow;

use super::{Bulk, DialectBytecodeWriter};
use crate::base::Name;
use crate::bytecode::format::attribute_code as code;
use crate::data::{Attribute, AttributeKind, FileLocation, LocationKind, Type};
use crate::numeric::Integer;

/// Less data than this is copied, which saves two writes.
const LEAST_BULK: usize = 4096;

impl DialectBytecodeWriter<'_> {
    /// Writes nothing for an attribute that has no encoding.
    pub(super) fn builtin_attribute(&mut self, attribute: &Attribute) {
        match attribute.kind() {
            AttributeKind::Unit => self.write_varint(code::UNIT),
            AttributeKind::Type(ty) => self.code(code::TYPE).write_type(*ty),
            AttributeKind::Array(items) => self.code(code::ARRAY).write_list(items, Self::write_attribute),
            AttributeKind::Dictionary(entries) => self.code(code::DICTIONARY).write_list(entries, |writer, entry| {
                writer.name(entry.name());
                writer.write_attribute(entry.value());
            }),
            AttributeKind::String(bytes, None) => self.code(code::STRING).string(bytes),
            AttributeKind::String(bytes, Some(ty)) => {
                self.code(code::TYPED_STRING).string(bytes);
                self.write_type(*ty);
            }
            AttributeKind::SymbolRef(symbol) if symbol.is_flat() => {
                self.code(code::FLAT_SYMBOL_REF).write_attribute(&Attribute::string(symbol.root()));
            }
            AttributeKind::SymbolRef(symbol) => {
                self.code(code::SYMBOL_REF).write_attribute(&Attribute::string(symbol.root()));
                self.write_list(symbol.nested(), |writer, name| writer.write_attribute(&Attribute::symbol_ref(name)));
            }
            AttributeKind::Integer(ty, value) => self.code(code::INTEGER).number(*ty, value),
            AttributeKind::Float(value) => {
                self.code(code::FLOAT).number(Type::float(value.kind()), &value.bits().into())
            }
            AttributeKind::Distinct(distinct) => self.code(code::DISTINCT).write_attribute(distinct.referenced()),
            AttributeKind::DenseArray(array) => {
                self.code(code::DENSE_ARRAY).write_type(array.element_type());
                self.out.count(array.len());
                self.out.sized(&array.bytes());
            }
            AttributeKind::DenseElements(dense) => {
                self.code(code::DENSE_ELEMENTS).write_type(dense.ty());
                match dense.packed() {
                    Cow::Borrowed(bytes) if bytes.len() >= LEAST_BULK => {
                        self.out.count(bytes.len());
                        self.out.bulk(Bulk::Elements(attribute.clone()));
                    }
                    bytes => self.out.sized(&bytes),
                }
            }
            AttributeKind::DenseStrings(dense) => {
                self.code(code::DENSE_STRINGS).write_type(dense.ty());
                self.write_varint(dense.is_splat().into());
                dense.stored().iter().for_each(|string| self.string(string));
            }
            AttributeKind::SparseElements(sparse) => {
                self.code(code::SPARSE_ELEMENTS).write_type(sparse.ty());
                self.write_attribute(sparse.indices());
                self.write_attribute(sparse.values());
            }
            AttributeKind::DenseResource(ty, resource) => {
                self.code(code::DENSE_RESOURCE).write_type(*ty);
                self.out.count(self.tables.resources.index(resource));
            }
            AttributeKind::Location(location) => self.location(location),
            AttributeKind::AffineMap(_)
            | AttributeKind::IntegerSet(_)
            | AttributeKind::Strided(_)
            | AttributeKind::Opaque(..)
            | AttributeKind::Dialect(_) => {}
        }
    }

    fn string(&mut self, bytes: &[u8]) {
        self.out.varint(self.tables.strings.index(bytes));
    }

    fn name(&mut self, name: Name) {
        self.out.varint(self.tables.name(name));
    }

    /// Writes a type, and the bits of a value of it: as a byte, as one word, or as a list of words.
    fn number(&mut self, ty: Type, value: &Integer) {
        self.write_type(ty);
        let (width, mut bytes) = (ty.constant_width().unwrap_or(64), Vec::new());
        let used = if value.is_negative() { width } else { value.unsigned_bits() as u32 };
        value.write_le_bytes(used, &mut bytes);
        bytes.resize(bytes.len().max(1).next_multiple_of(8), 0);
        let mut words = bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word));
        match width {
            ..=8 => self.out.byte(bytes[0]),
            9..=64 => self.write_signed_varint(words.next().unwrap_or(0)),
            _ => self.write_list(words, Self::write_signed_varint),
        }
    }

    fn location(&mut self, location: &LocationKind) {
        match location {
            LocationKind::Unknown => self.write_varint(code::UNKNOWN_LOCATION),
            LocationKind::File(place) => self.file_location(place),
            LocationKind::Name { name, child } => {
                self.code(code::NAME).write_attribute(&Attribute::string(name));
                self.write_attribute(&child.clone().unwrap_or_else(Attribute::unknown_location));
            }
            LocationKind::CallSite { callee, caller } => {
                self.code(code::CALL_SITE).write_attribute(callee);
                self.write_attribute(caller);
            }
            LocationKind::Fused { locations, metadata } => {
                self.write_varint(if metadata.is_some() { code::FUSED_WITH_METADATA } else { code::FUSED });
                self.write_list(locations, Self::write_attribute);
                metadata.iter().for_each(|metadata| self.write_attribute(metadata));
            }
        }
    }

    fn file_location(&mut self, place: &FileLocation) {
        let ((line, column), (end_line, end_column)) = (place.start(), place.end());
        let file = self.tables.file_name(place.file());
        if place.start() == place.end() {
            self.code(code::FILE_POINT).write_varint(file);
            self.write_varint(line.into());
            return self.write_varint(column.into());
        }
        let numbers =
            if line == end_line { &[line, column, end_column][..] } else { &[line, column, end_line, end_column] };
        self.code(code::FILE_RANGE).write_varint(file);
        self.write_list(numbers, |writer, &number| writer.write_varint(number.into()));
    }
}
