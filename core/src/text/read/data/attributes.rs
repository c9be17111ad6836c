//! The syntax of attributes, but for tensor data, affine maps and locations.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashSet;

use super::numbers::Literal;
use super::{MOST_CACHED, Reader};
use crate::base::characters::quote;
use crate::base::short_bytes::Key;
use crate::base::{Diagnostic, Name, Result};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::numeric::FloatKind;
use crate::releases::until;

/// Longer text is unlikely to come again, and is not looked up.
pub(super) const LONGEST_CACHED: usize = 256;
/// Up to this many entries, comparing names is faster than hashing them.
const SHORT_DICTIONARY: usize = 16;

/// Gives the attribute that a bare word means as the value of a key, if it means one.
pub(crate) type KeywordValue<'f> = &'f dyn Fn(Name, &[u8]) -> Option<Attribute>;

impl<'a> Reader<'a> {
    /// Reads an attribute. Given the type that it must have, it reads no `: type` after a builtin one.
    pub(crate) fn parse_attribute(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let start = self.lexer.offset();
        match self.lexer.peek() {
            b'0'..=b'9' | b'-' => return self.parse_number(expected),
            b'#' => return self.parse_extended_attribute(expected),
            b'"' => return self.parse_string_attribute(expected),
            b'@' => return self.parse_symbol_ref(),
            b'[' => return self.parse_composite(start, Self::parse_array),
            b'{' => return self.parse_composite(start, Self::parse_dictionary_attribute),
            _ => {}
        }
        match self.lexer.word().unwrap_or_default() {
            b"true" => Ok(Attribute::bool(true)),
            b"false" => Ok(Attribute::bool(false)),
            b"unit" => Ok(Attribute::unit()),
            b"array" => self.cached_attribute(start, Self::parse_dense_array),
            b"affine_map" => self.cached_attribute(start, Self::parse_affine_map),
            b"affine_set" => self.cached_attribute(start, Self::parse_integer_set),
            b"strided" => self.cached_attribute(start, Self::parse_strided),
            b"dense" => self.parse_dense(start, expected),
            b"sparse" => self.parse_composite(start, |reader| reader.parse_sparse(start, expected)),
            b"dense_resource" => self.parse_composite(start, |reader| reader.parse_dense_resource(expected)),
            b"distinct" => self.parse_composite(start, |reader| reader.parse_distinct(start)),
            b"opaque" if self.file.reading.has(until(15)) => self.parse_opaque_elements(start, expected),
            b"loc" => self.parse_location_in_parentheses(),
            _ => {
                self.lexer.position = start;
                let Some(ty) = self.parse_optional_type()? else { return Err(self.lexer.expected("an attribute")) };
                self.remembered(b"", Some(ty), start, |_| Ok(Attribute::from_type(ty)))
            }
        }
    }

    /// Reads an attribute, and leaves any `: type` after `end` to the op.
    pub(crate) fn parse_attribute_ending_at(&mut self, end: usize, expected: Option<Type>) -> Result<Attribute> {
        let start = self.lexer.offset();
        if expected.is_none() && matches!(self.lexer.peek(), b'@' | b'[') {
            return self.within(end, |reader| reader.parse_known_attribute(start..end));
        }
        self.within(end, |reader| reader.parse_attribute(expected))
    }

    /// Reads the attribute at the cursor, which probably fills `span`, so that all its text can be looked up at once.
    pub(crate) fn parse_known_attribute(&mut self, span: Range<usize>) -> Result<Attribute> {
        let key = (Key(&self.lexer.text[span.clone()]), None);
        if span.len() > LONGEST_CACHED {
            return self.parse_attribute(None);
        }
        if let Some(attribute) = self.attributes.get(&key) {
            self.lexer.position = span.end;
            return Ok(attribute.clone());
        }
        let outer = std::mem::replace(&mut self.cacheable, true);
        let attribute = self.parse_attribute(None)?;
        if self.cacheable && self.lexer.position == span.end {
            self.remember_attribute(key, &attribute);
        }
        self.cacheable &= outer;
        Ok(attribute)
    }

    /// Reads `{key = value, ...}` and appends the entries in the order written.
    pub(crate) fn parse_dictionary(
        &mut self,
        into: &mut Vec<NamedAttribute>,
        keyword_value: Option<KeywordValue<'_>>,
    ) -> Result<()> {
        self.lexer.expect(b'{', "to start a dictionary")?;
        let first = into.len();
        let mut later_names = HashSet::new();
        self.list(b'}', "a dictionary", |reader| {
            let start = reader.lexer.offset();
            let name = match reader.parse_word_or_string("an attribute name")? {
                text if text.is_empty() => return Err(Diagnostic::at(start, "an attribute name cannot be empty")),
                Cow::Borrowed(text) => reader.name(text),
                Cow::Owned(text) => Name::new(text),
            };
            let is_repeated = into[first..].iter().take(SHORT_DICTIONARY).any(|entry| entry.name() == name)
                || (into.len() - first >= SHORT_DICTIONARY && !later_names.insert(name));
            if is_repeated {
                let message = format_args!("duplicate key {} in dictionary attribute", quote(name.as_bytes()));
                return Err(Diagnostic::at(start, message));
            }
            let value = reader.parse_entry_value(name, keyword_value)?;
            into.push(NamedAttribute::new(name, value));
            Ok(())
        })
    }

    fn parse_entry_value(&mut self, name: Name, keyword_value: Option<KeywordValue<'_>>) -> Result<Attribute> {
        if !self.lexer.eat(b'=') {
            return Ok(Attribute::unit());
        }
        let mut scout = self.lexer;
        if let Some(value) = keyword_value.and_then(|meaning| meaning(name, scout.word()?)) {
            self.lexer = scout;
            return Ok(value);
        }
        self.parse_attribute(None)
    }

    /// Reads, one level deeper, an attribute that may hold others.
    pub(super) fn parse_composite(
        &mut self,
        start: usize,
        read: impl FnOnce(&mut Self) -> Result<Attribute>,
    ) -> Result<Attribute> {
        let attribute = self.nested(read)?;
        self.check_expansion(attribute.summary(), start)?;
        Ok(attribute)
    }

    /// The attribute that `text` and `ty` gave before, or else the one that `make` gives.
    #[inline]
    pub(super) fn remembered(
        &mut self,
        text: &'a [u8],
        ty: Option<Type>,
        start: usize,
        make: impl FnOnce(&mut Self) -> Result<Attribute>,
    ) -> Result<Attribute> {
        let is_short = text.len() <= LONGEST_CACHED;
        if is_short && let Some(attribute) = self.attributes.get(&(Key(text), ty)) {
            return Ok(attribute.clone());
        }
        let (attribute, cacheable) = self.read_afresh(make)?;
        self.check_expansion(attribute.summary(), start)?;
        if is_short && cacheable {
            self.remember_attribute((Key(text), ty), &attribute);
        }
        Ok(attribute)
    }

    fn remember_attribute(&mut self, key: (Key<'a>, Option<Type>), attribute: &Attribute) {
        if self.attributes.len() >= MOST_CACHED {
            self.attributes.clear();
        }
        self.attributes.insert(key, attribute.clone());
    }

    /// Reads the `<...>` of the attribute that starts at `start`, unless the same text was read before.
    fn cached_attribute(&mut self, start: usize, read: fn(&mut Self) -> Result<Attribute>) -> Result<Attribute> {
        let Some(text) = self.cache_key(start, LONGEST_CACHED) else { return self.parse_composite(start, read) };
        let mut end = start + text.len();
        let attribute = self.remembered(text, None, start, |reader| {
            let attribute = read(reader)?;
            reader.cacheable &= reader.lexer.position == end;
            end = reader.lexer.position;
            Ok(attribute)
        })?;
        self.lexer.position = end;
        Ok(attribute)
    }

    /// `expected`, or else the type after a colon if there is one.
    #[inline]
    fn parse_type_suffix(&mut self, expected: Option<Type>) -> Result<Option<Type>> {
        if expected.is_none() && self.lexer.eat(b':') { self.parse_type().map(Some) } else { Ok(expected) }
    }

    fn parse_number(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let start = self.lexer.position;
        let literal = self.parse_literal()?;
        let text = &self.lexer.text[start..self.lexer.position];
        let ty = self.parse_type_suffix(expected)?;
        self.remembered(text, ty, start, |reader| reader.number_attribute(literal, ty))
    }

    fn number_attribute(&mut self, literal: Literal<'_>, ty: Option<Type>) -> Result<Attribute> {
        let ty = ty.unwrap_or_else(|| if literal.is_float { Type::float(FloatKind::F64) } else { Type::i64() });
        if let Some(kind) = ty.float_kind() {
            return literal.to_float(kind).map(Attribute::from_float);
        }
        let fault = if literal.is_float {
            return Err(self.lexer.error("floating point value not valid for specified type"));
        } else if !ty.is_integer_or_index() {
            "integer literal not valid for specified type"
        } else if literal.negative && ty.is_unsigned_integer() {
            "negative integer literal not valid for unsigned integer type"
        } else if let Some(value) = literal.to_integer(ty) {
            return Ok(Attribute::integer(ty, value));
        } else {
            "integer constant out of range for attribute"
        };
        Err(Diagnostic::at(literal.offset, fault))
    }

    fn parse_string_attribute(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let start = self.lexer.position;
        let bytes = self.parse_string()?;
        let text = &self.lexer.text[start..self.lexer.position];
        let ty = self.parse_type_suffix(expected)?;
        self.remembered(text, ty, start, |_| Ok(Attribute::typed_string(bytes, ty.unwrap_or_else(Type::none))))
    }

    fn parse_symbol_ref(&mut self) -> Result<Attribute> {
        let root = self.parse_symbol_name()?;
        let mut nested = Vec::new();
        loop {
            let mut scout = self.lexer;
            if !(scout.eat(b':') && scout.eat(b':')) {
                return Ok(Attribute::nested_symbol_ref(root, nested));
            }
            self.lexer = scout;
            if self.lexer.peek() != b'@' {
                return Err(self.lexer.error("expected a symbol name such as '@inner' after '::'"));
            }
            nested.push(self.parse_symbol_name()?);
        }
    }

    fn parse_array(&mut self) -> Result<Attribute> {
        self.lexer.position += 1;
        if self.lexer.peek() == b':' && self.file.reading.has(until(15)) {
            return self.parse_old_dense_array();
        }
        let mut items = Vec::new();
        self.list(b']', "an array", |reader| reader.parse_attribute(None).map(|item| items.push(item)))?;
        Ok(Attribute::array(items))
    }

    fn parse_dictionary_attribute(&mut self) -> Result<Attribute> {
        let mut entries = Vec::new();
        self.parse_dictionary(&mut entries, None)?;
        Ok(Attribute::dictionary(entries))
    }

    fn parse_strided(&mut self) -> Result<Attribute> {
        self.lexer.expect(b'<', "after 'strided'")?;
        self.lexer.expect(b'[', "before the strides")?;
        let (mut strides, mut offset) = (Vec::new(), 0);
        self.list(b']', "the strides", |reader| reader.parse_stride().map(|stride| strides.push(stride)))?;
        if self.lexer.eat(b',') {
            if !self.lexer.eat_word("offset") {
                return Err(self.lexer.expected("'offset' after the strides"));
            }
            self.lexer.expect(b':', "after 'offset'")?;
            offset = self.parse_stride()?;
        }
        self.lexer.expect(b'>', "to end a strided layout")?;
        Ok(Attribute::strided(&strides, offset))
    }

    fn parse_distinct(&mut self, start: usize) -> Result<Attribute> {
        self.lexer.expect(b'[', "after 'distinct'")?;
        let id = self.lexer.unsigned("a distinct id")?;
        self.lexer.expect(b']', "after a distinct id")?;
        self.lexer.expect(b'<', "after a distinct id")?;
        let referenced = if self.lexer.peek() == b'>' { Attribute::unit() } else { self.parse_attribute(None)? };
        self.lexer.expect(b'>', "to end a distinct attribute")?;
        let attribute = self.file.distinct(id, &referenced);
        match attribute.as_distinct().map(|distinct| distinct.referenced()) {
            Some(first) if *first != referenced => Err(Diagnostic::at(
                start,
                format_args!("referenced attribute does not match previous definition: {}", first.brief()),
            )),
            _ => Ok(attribute),
        }
    }
}
