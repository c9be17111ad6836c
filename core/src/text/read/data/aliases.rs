//! What starts with `#` or `!`: aliases, and the types and attributes of dialects.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Reader;
use crate::base::characters::{line_end, quote, starts_comment_in_body, string_end};
use crate::base::{Diagnostic, Result};
use crate::data::types::check_dialect_name;
use crate::data::{Attribute, Type};
use crate::definition::Dialect;
use crate::releases::Reading;
use crate::text::read::angles::AnglePairs;

/// By name, with its sigil.
#[derive(Clone, Default)]
pub(super) struct Aliases<'a> {
    pub attributes: HashMap<&'a [u8], Attribute>,
    pub types: HashMap<&'a [u8], Type>,
}

impl<'a> Reader<'a> {
    /// Reads `#name = attribute` or `!name = type`.
    pub(crate) fn parse_alias_definition(&mut self) -> Result<()> {
        let start = self.lexer.offset();
        let name = self.lexer.prefixed_name()?;
        let is_type = name[0] == b'!';
        let noun = if is_type { "type" } else { "attribute" };
        if self.aliases.types.contains_key(name) || self.aliases.attributes.contains_key(name) {
            return Err(Diagnostic::at(start, format_args!("redefinition of {noun} alias id {}", quote(&name[1..]))));
        }
        if name.contains(&b'.') {
            let message = format_args!("{noun} names with a '.' are reserved for dialect-defined names");
            return Err(Diagnostic::at(start, message));
        }
        self.lexer.expect(b'=', "in an alias definition")?;
        if is_type {
            let ty = self.parse_type()?;
            Arc::make_mut(&mut self.aliases).types.insert(name, ty);
        } else {
            let attribute = self.parse_attribute(None)?;
            Arc::make_mut(&mut self.aliases).attributes.insert(name, attribute);
        }
        Ok(())
    }

    /// Reads the type that starts with the `!` at the cursor.
    pub(super) fn parse_extended_type(&mut self) -> Result<Type> {
        let start = self.lexer.position;
        let name = self.lexer.prefixed_name()?;
        if self.is_alias(name) {
            return self.aliases.types.get(name).copied().ok_or_else(|| undefined_alias(name, start));
        }
        self.cached_type(start, |reader| {
            let (prefix, body) = reader.parse_symbol_body(name, start)?;
            let end = reader.lexer.position;
            if let Some(dialect) = reader.dialect(prefix, start)? {
                let ty = reader.parse_dialect_type(dialect, start, body)?;
                reader.lexer.position = end;
                return Ok(ty);
            }
            reader.check_unregistered(prefix, start, "type")?;
            Ok(Type::opaque(prefix, reader.opaque_text(body)?))
        })
    }

    /// Reads the attribute that starts with the `#` at the cursor.
    pub(super) fn parse_extended_attribute(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let start = self.lexer.position;
        let name = self.lexer.prefixed_name()?;
        let attribute = if self.is_alias(name) {
            self.aliases.attributes.get(name).cloned().ok_or_else(|| undefined_alias(name, start))?
        } else {
            let (prefix, body) = self.parse_symbol_body(name, start)?;
            let text = &self.lexer.text[start..self.lexer.position];
            let ty = if self.lexer.eat(b':') { Some(self.nested(Self::parse_type)?) } else { expected };
            let end = self.lexer.position;
            let attribute = self.remembered(text, ty, start, |reader| match reader.dialect(prefix, start)? {
                Some(dialect) => reader.parse_dialect_attribute(dialect, start, body, ty),
                None => {
                    reader.check_unregistered(prefix, start, "attribute")?;
                    Ok(Attribute::opaque(prefix, reader.opaque_text(body)?, ty))
                }
            })?;
            self.lexer.position = end;
            attribute
        };
        match (expected, attribute.ty()) {
            (Some(expected), Some(found)) if expected != found => Err(self.lexer.error(format_args!(
                "attribute type different than expected: expected '{expected}', but got '{found}'"
            ))),
            _ => Ok(attribute),
        }
    }

    fn dialect(&self, prefix: &[u8], start: usize) -> Result<Option<&'static Dialect>> {
        self.file.reading.dialect(self.context, prefix).map_err(|error| error.or_at(start))
    }

    /// Whether `name`, which was just read, is an alias rather than the start of a dialect's type or attribute.
    #[inline]
    fn is_alias(&self, name: &[u8]) -> bool {
        self.lexer.byte_at(self.lexer.position) != b'<' && !name.contains(&b'.')
    }

    /// Reads what follows `name`. Returns the dialect's name, and where the text for the dialect lies.
    fn parse_symbol_body(&mut self, name: &'a [u8], start: usize) -> Result<(&'a [u8], Range<usize>)> {
        let dot = name.iter().position(|&byte| byte == b'.');
        let prefix = &name[1..dot.unwrap_or(name.len())];
        if self.lexer.byte_at(self.lexer.position) == b'<' {
            let is_registered = self.context.dialect(prefix).is_some() || self.dialect(prefix, start)?.is_some();
            self.skip_balanced(is_registered)?;
        }
        let end = self.lexer.position;
        Ok((prefix, dot.map_or(start + name.len() + 1..end - 1, |dot| start + dot + 1..end)))
    }

    /// Moves past the `<...>` at the cursor, in which all brackets must pair. Text that no dialect reads may hold a URL.
    fn skip_balanced(&mut self, is_registered: bool) -> Result<()> {
        let known = self.angles.end_at(&self.lexer);
        if let Some(end) = known.filter(|_| is_registered) {
            self.lexer.position = end;
            return Ok(());
        }
        // What no dialect reads has no levels to save work on, and the pairs around it are still needed.
        let mut pairs = if is_registered { std::mem::take(&mut self.angles) } else { AnglePairs::default() };
        pairs.clear();
        let result = self.pair_brackets(is_registered, &mut pairs);
        if is_registered {
            self.angles = pairs;
        }
        result
    }

    fn pair_brackets(&mut self, is_registered: bool, pairs: &mut AnglePairs) -> Result<()> {
        let (text, start) = (self.lexer.text, self.lexer.position);
        let (mut open, mut open_angles) = (SmallVec::<[u8; 16]>::new(), SmallVec::<[usize; 8]>::new());
        let (mut at, mut hides_angle) = (start, false);
        loop {
            match (self.lexer.byte_at(at), open.last()) {
                (byte @ (b'<' | b'[' | b'(' | b'{'), _) => {
                    self.options.limits.check_depth(open.len()).map_err(|error| error.or_at(at))?;
                    open.push(byte);
                    open_angles.extend((byte == b'<').then(|| pairs.open(at)));
                }
                (b'>', Some(b'<')) | (b']', Some(b'[')) | (b')', Some(b'(')) | (b'}', Some(b'{')) => {
                    if let Some(index) = open.pop().filter(|&byte| byte == b'<').and_then(|_| open_angles.pop()) {
                        pairs.close(index, at + 1);
                    }
                    if open.is_empty() {
                        self.lexer.position = at + 1;
                        return Ok(());
                    }
                }
                (b'>' | b']' | b')' | b'}' | 0, last) => {
                    let bracket = char::from(*last.unwrap_or(&b'<'));
                    let message = format_args!("unbalanced '{bracket}' character in pretty dialect name");
                    let note = hides_angle.then_some("a '//' in it starts a comment; put such text in a string");
                    return Err(note.into_iter().fold(Diagnostic::at(start, message), Diagnostic::with_note));
                }
                (b'-', _) if self.lexer.byte_at(at + 1) == b'>' => at += 1,
                (b'/', _) if starts_comment_in_body(text, at) || (is_registered && text[at..].starts_with(b"//")) => {
                    let end = line_end(text, at);
                    hides_angle |= text[at..end].contains(&b'>');
                    at = end - 1;
                }
                (b'"', _) if is_registered => at = string_end(text, at).map_or(at, |end| end - 1),
                (b'"', _) => {
                    self.lexer.position = at;
                    self.parse_string()?;
                    at = self.lexer.position - 1;
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn check_unregistered(&self, dialect: &[u8], start: usize, noun: &str) -> Result<()> {
        check_dialect_name(dialect).map_err(|message| Diagnostic::at(start, message))?;
        if dialect == b"builtin" {
            return Err(Diagnostic::at(start, format_args!("a builtin {noun} is written without its dialect's name")));
        }
        if self.options.allow_unregistered_dialects {
            return Ok(());
        }
        let error = Diagnostic::at(
            start,
            format_args!(
                "this {noun} is of the unregistered dialect {}; --allow-unregistered-dialect keeps it as text",
                quote(dialect)
            ),
        );
        Err(Reading::elsewhere(self.context, dialect).into_iter().fold(error, Diagnostic::with_note))
    }
}

#[cold]
fn undefined_alias(name: &[u8], start: usize) -> Diagnostic {
    Diagnostic::at(start, format_args!("undefined symbol alias id {}", quote(&name[1..])))
}
