//! The text of types.

use std::fmt;

use super::attributes::TypeSuffix;
use super::text::write_size;
use super::{Aliasable, Hole, Writer};
use crate::base::stack::with_room;
use crate::data::{AnyDialectType, Attribute, Opaque, PrintOptions, Signedness, Type, TypeKind};
use crate::numeric::{write_i64, write_u64};

/// Longer text is not cached, since every type around it would hold another copy.
const LONGEST_CACHED: usize = 2048;

impl Writer {
    #[inline]
    pub(crate) fn ty(&mut self, ty: Type) {
        if self.measures(|| ty.summary()) {
            return;
        }
        match ty.text().get() {
            Some(text) => crate::base::short_bytes::append(&mut self.out, text),
            None => self.uncached_type(ty),
        }
    }

    pub(crate) fn types(&mut self, types: &[Type]) {
        self.list(types, |writer, &ty| writer.ty(ty));
    }

    fn uncached_type(&mut self, ty: Type) {
        if ty.has_alias() && self.uses_aliases() {
            self.visit(Aliasable::Type(ty), false);
            return self.hole(Hole::Alias(Aliasable::Type(ty)));
        }
        let start = self.out.len();
        with_room(|| self.type_in_full(ty));
        if !ty.summary().varies && self.out.len() - start <= LONGEST_CACHED {
            ty.text().get_or_init(|| self.out[start..].into());
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.kind() {
            TypeKind::Integer { width, signedness } => {
                self.put(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                write_u64(&mut self.out, u64::from(*width));
            }
            TypeKind::Index => self.put("index"),
            TypeKind::Float(kind) => self.put(kind.name()),
            TypeKind::None => self.put("none"),
            TypeKind::Complex(part) => self.enclosed("complex<", &[*part], ">"),
            TypeKind::Tuple(members) => self.enclosed("tuple<", members, ">"),
            TypeKind::Function(function) => {
                self.enclosed("(", function.inputs(), ") -> ");
                match function.results() {
                    [result] if result.as_function().is_none() => self.ty(*result),
                    results => self.enclosed("(", results, ")"),
                }
            }
            TypeKind::Tensor(tensor) => self.shaped("tensor<", ty, [tensor.encoding(), None], TypeSuffix::Always),
            TypeKind::MemRef(memref) => {
                self.shaped("memref<", ty, [memref.layout(), memref.memory_space()], TypeSuffix::UnlessDefault);
            }
            TypeKind::Vector(vector) => {
                self.put("vector<");
                for (&size, &is_scalable) in vector.shape().iter().zip(vector.scalable_dims()) {
                    self.put(if is_scalable { "[" } else { "" });
                    write_i64(&mut self.out, size);
                    self.put(if is_scalable { "]x" } else { "x" });
                }
                self.enclosed("", &[vector.element_type()], ">");
            }
            TypeKind::Opaque(opaque) => self.opaque("!", opaque),
            TypeKind::Dialect(value) => {
                self.dialect_symbol("!", value.name(), |writer| writer.dialect_type_body(ty, value));
            }
        }
    }

    pub(super) fn dialect_type_body(&mut self, ty: Type, value: &AnyDialectType) {
        let outer = self.in_hand.replace(ty);
        value.print(self);
        self.in_hand = outer;
    }

    fn enclosed(&mut self, open: &str, types: &[Type], close: &str) {
        self.put(open);
        self.types(types);
        self.put(close);
    }

    fn shaped(&mut self, open: &str, ty: Type, attributes: [Option<&Attribute>; 2], suffix: TypeSuffix) {
        self.put(open);
        match ty.shape() {
            Some(shape) => shape.iter().for_each(|&size| {
                write_size(&mut self.out, size);
                self.put("x");
            }),
            None => self.put("*x"),
        }
        self.ty(ty.element_type());
        for attribute in attributes.into_iter().flatten() {
            self.put(", ");
            self.attribute_with(attribute, suffix);
        }
        self.put(">");
    }

    pub(super) fn opaque(&mut self, sigil: &str, opaque: &Opaque) {
        self.put(sigil);
        self.out.extend_from_slice(opaque.dialect().as_bytes());
        let dot = self.out.len();
        self.put(".");
        self.out.extend_from_slice(opaque.data());
        self.bracket_unless_simple(dot);
    }

    pub(super) fn dialect_symbol(&mut self, sigil: &str, name: &str, body: impl FnOnce(&mut Writer)) {
        self.put(sigil);
        let dot = name.find('.').map(|dot| self.out.len() + dot);
        self.put(name);
        body(self);
        if let Some(dot) = dot {
            self.bracket_unless_simple(dot);
        }
    }

    /// Turns `dialect.text` into `dialect<text>` unless the text is a word, with or without `<...>` after it.
    fn bracket_unless_simple(&mut self, dot: usize) {
        let text = &self.out[dot + 1..];
        let word = text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_')).count();
        let is_simple =
            text.first().is_some_and(u8::is_ascii_alphabetic) && matches!(text[word..], [] | [b'<', .., b'>']);
        if !is_simple {
            self.out[dot] = b'<';
            self.put(">");
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::new(&PrintOptions::default().local_scope(true));
        writer.ty(*self);
        formatter.write_str(&writer.into_string())
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
