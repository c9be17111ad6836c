//! The text of attributes and locations.

use std::fmt;

use super::text::{write_keyword_or_string, write_size, write_string};
use super::{Aliasable, AsmPrinter, Hole, Writer};
use crate::base::stack::with_room;
use crate::data::{Attribute, AttributeKind, FileLocation, LocationKind, NamedAttribute, PrintOptions, Type};
use crate::numeric::{FloatKind, write_u64};

/// When an attribute is followed by `: type`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not for the `i64` and `f64` that a bare number has anyway.
    UnlessDefault,
    Never,
}

/// What the aliases of this attribute are called, if it gets one.
pub(super) fn alias_prefix(attribute: &Attribute) -> Option<&'static str> {
    match attribute.kind() {
        AttributeKind::AffineMap(_) => Some("#map"),
        AttributeKind::IntegerSet(_) => Some("#set"),
        AttributeKind::Location(_) => Some("#loc"),
        AttributeKind::Distinct(distinct) if !distinct.referenced().is_unit() => Some("#distinct"),
        _ => None,
    }
}

impl Writer {
    pub(crate) fn attribute(&mut self, attribute: &Attribute) {
        self.attribute_with(attribute, TypeSuffix::Always);
    }

    pub(crate) fn attribute_without_type(&mut self, attribute: &Attribute) {
        self.attribute_with(attribute, TypeSuffix::Never);
    }

    /// `key = value`, or the key alone if the value is `unit`.
    pub(crate) fn named_attribute(&mut self, entry: &NamedAttribute) {
        write_keyword_or_string(&mut self.out, entry.name().as_bytes());
        if !entry.value().is_unit() {
            self.put(" = ");
            self.attribute(entry.value());
        }
    }

    /// The `loc(...)` after an op, or, without `allow_alias`, after a block argument.
    pub(crate) fn location(&mut self, location: &Attribute, allow_alias: bool) {
        self.put("loc(");
        self.visit(Aliasable::Attribute(location.clone()), allow_alias);
        if allow_alias && self.uses_aliases() {
            self.hole(Hole::Location(Aliasable::Attribute(location.clone())));
        } else {
            self.location_in_full(location);
        }
        self.put(")");
    }

    pub(super) fn attribute_with(&mut self, attribute: &Attribute, suffix: TypeSuffix) {
        if self.measures(|| attribute.summary()) {
            return;
        }
        if alias_prefix(attribute).is_some() && self.uses_aliases() {
            self.visit(Aliasable::Attribute(attribute.clone()), false);
            self.hole(Hole::Alias(Aliasable::Attribute(attribute.clone())));
        } else if attribute.summary().depth == 0 {
            self.attribute_in_full(attribute, suffix);
        } else {
            with_room(|| self.attribute_in_full(attribute, suffix));
        }
    }

    pub(super) fn attribute_in_full(&mut self, attribute: &Attribute, suffix: TypeSuffix) {
        let mut has_default_type = false;
        match attribute.kind() {
            AttributeKind::Unit => self.put("unit"),
            AttributeKind::Integer(ty, value) if *ty == Type::i1() => {
                return self.put(if value.is_zero() { "false" } else { "true" });
            }
            AttributeKind::Integer(ty, value) => {
                value.write(&mut self.out);
                has_default_type = *ty == Type::i64();
            }
            AttributeKind::Float(value) => {
                let is_hex = value.write(&mut self.out);
                has_default_type = value.kind() == FloatKind::F64 && !is_hex;
            }
            AttributeKind::String(bytes, _) => write_string(&mut self.out, bytes),
            AttributeKind::Type(ty) => self.ty(*ty),
            AttributeKind::Array(items) => {
                self.put("[");
                self.list(items, |writer, item| writer.attribute_with(item, TypeSuffix::UnlessDefault));
                self.put("]");
            }
            AttributeKind::Dictionary(entries) => {
                self.put("{");
                self.list(entries, Writer::named_attribute);
                self.put("}");
            }
            AttributeKind::SymbolRef(symbol) => {
                self.print_symbol_name(symbol.root());
                for name in symbol.nested() {
                    self.put("::");
                    self.print_symbol_name(name);
                }
            }
            AttributeKind::AffineMap(map) => {
                self.put("affine_map<");
                map.write(&mut self.out);
                self.put(">");
            }
            AttributeKind::IntegerSet(set) => {
                self.put("affine_set<");
                set.write(&mut self.out);
                self.put(">");
            }
            AttributeKind::DenseArray(array) => self.dense_array(array),
            AttributeKind::DenseElements(dense) if dense.has_stand_ins() && !self.elides(attribute) => {
                return self.typed_dense(dense);
            }
            AttributeKind::DenseElements(_) | AttributeKind::DenseStrings(_) => self.dense(attribute),
            AttributeKind::SparseElements(sparse) => self.sparse(sparse),
            AttributeKind::DenseResource(_, resource) => {
                self.put("dense_resource<");
                self.hole(Hole::ResourceKey(resource.clone()));
                self.put(">");
            }
            AttributeKind::Strided(layout) => {
                self.put("strided<[");
                self.list(layout.strides(), |writer, &stride| write_size(&mut writer.out, stride));
                self.put("]");
                if layout.offset() != 0 {
                    self.put(", offset: ");
                    write_size(&mut self.out, layout.offset());
                }
                self.put(">");
            }
            AttributeKind::Distinct(distinct) => {
                self.put("distinct[");
                self.hole(Hole::DistinctId(distinct.identity()));
                self.put("]<");
                if !distinct.referenced().is_unit() {
                    self.attribute(distinct.referenced());
                }
                self.put(">");
            }
            AttributeKind::Location(_) => {
                self.put("loc(");
                self.location_in_full(attribute);
                self.put(")");
            }
            AttributeKind::Opaque(opaque, _) => self.opaque("#", opaque),
            AttributeKind::Dialect(value) => self.dialect_symbol("#", value.name(), |writer| value.print(writer)),
        }
        if suffix == TypeSuffix::Never || (suffix == TypeSuffix::UnlessDefault && has_default_type) {
            return;
        }
        if let Some(ty) = attribute.ty().filter(|ty| !ty.is_none()) {
            self.put(" : ");
            self.ty(ty);
        }
    }

    /// What goes inside `loc(...)`.
    pub(super) fn location_in_full(&mut self, location: &Attribute) {
        match location.as_location() {
            None | Some(LocationKind::Unknown) => self.put("unknown"),
            Some(LocationKind::File(place)) => self.file_location(place),
            Some(LocationKind::Name { name, child }) => {
                write_string(&mut self.out, name);
                if let Some(child) = child {
                    self.put("(");
                    self.inner_location(child);
                    self.put(")");
                }
            }
            Some(LocationKind::CallSite { callee, caller }) => {
                self.put("callsite(");
                self.inner_location(callee);
                self.put(" at ");
                self.inner_location(caller);
                self.put(")");
            }
            Some(LocationKind::Fused { locations, metadata }) => {
                self.put("fused");
                if let Some(metadata) = metadata {
                    self.put("<");
                    self.attribute(metadata);
                    self.put(">");
                }
                self.put("[");
                self.list(locations, Writer::inner_location);
                self.put("]");
            }
        }
    }

    fn inner_location(&mut self, location: &Attribute) {
        if self.uses_aliases() {
            self.visit(Aliasable::Attribute(location.clone()), false);
            self.hole(Hole::Location(Aliasable::Attribute(location.clone())));
        } else {
            with_room(|| self.location_in_full(location));
        }
    }

    fn file_location(&mut self, place: &FileLocation) {
        let (start, end) = (place.start(), place.end());
        write_string(&mut self.out, place.file().as_bytes());
        let mut number = |before: &str, value: u32| {
            self.put(before);
            write_u64(&mut self.out, value.into());
        };
        number(":", start.0);
        number(":", start.1);
        if end.0 != start.0 {
            number(" to ", end.0);
            number(":", end.1);
        } else if end.1 != start.1 {
            number(" to :", end.1);
        }
    }
}

impl Attribute {
    /// Its text for a message, with long tensor data elided.
    pub(crate) fn brief(&self) -> String {
        let mut writer = Writer::new(&PrintOptions::default().local_scope(true).elide_elements_larger_than(16));
        writer.attribute(self);
        writer.into_string()
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::new(&PrintOptions::default().local_scope(true));
        writer.attribute(self);
        formatter.write_str(&writer.into_string())
    }
}

impl fmt::Debug for Attribute {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
