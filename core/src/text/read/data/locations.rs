//! The syntax of locations.

use std::borrow::Cow;

use super::Reader;
use crate::base::short_bytes::Key;
use crate::base::{Diagnostic, FileName, Result};
use crate::data::Attribute;

/// The location after an op or a block argument.
pub(crate) enum TrailingLocation<'a> {
    Known(Attribute),
    /// An alias that is not defined yet, and its offset. See [`Reader::location_alias`].
    Alias(&'a [u8], usize),
}

impl<'a> Reader<'a> {
    /// Reads `loc(...)`, which may name an alias that is defined further down.
    pub(crate) fn parse_trailing_location(&mut self) -> Result<TrailingLocation<'a>> {
        self.lexer.eat_word("loc");
        let mut scout = self.lexer;
        if scout.eat(b'(') && scout.peek() == b'#' {
            let (offset, name) = (scout.position, scout.prefixed_name()?);
            if !name.contains(&b'.') {
                self.lexer = scout;
                self.lexer.expect(b')', "to end a location")?;
                return match self.aliases.attributes.contains_key(name) {
                    true => self.location_alias(name, offset).map(TrailingLocation::Known),
                    false => Ok(TrailingLocation::Alias(name, offset)),
                };
            }
        }
        self.parse_location_in_parentheses().map(TrailingLocation::Known)
    }

    /// The location that the alias `name`, used at `offset`, stands for.
    pub(crate) fn location_alias(&self, name: &[u8], offset: usize) -> Result<Attribute> {
        match self.aliases.attributes.get(name) {
            Some(attribute) => expect_location(attribute.clone(), offset),
            None => Err(Diagnostic::at(offset, "operation location alias was never defined")),
        }
    }

    pub(super) fn parse_location_in_parentheses(&mut self) -> Result<Attribute> {
        self.lexer.expect(b'(', "to start a location")?;
        let location = self.parse_location()?;
        self.lexer.expect(b')', "to end a location")?;
        Ok(location)
    }

    fn parse_location(&mut self) -> Result<Attribute> {
        let start = self.lexer.offset();
        match self.lexer.peek() {
            b'#' => expect_location(self.parse_extended_attribute(None)?, start),
            b'"' => self.parse_composite(start, Self::parse_name_or_file_location),
            _ if self.lexer.eat_word("unknown") => Ok(Attribute::unknown_location()),
            _ if self.lexer.eat_word("callsite") => self.parse_composite(start, Self::parse_call_site),
            _ if self.lexer.eat_word("fused") => self.parse_composite(start, Self::parse_fused),
            _ => Err(self.lexer.expected("a location")),
        }
    }

    fn parse_name_or_file_location(&mut self) -> Result<Attribute> {
        let text = self.parse_string()?;
        if !self.lexer.eat(b':') {
            let child = (self.lexer.peek() == b'(').then(|| self.parse_location_in_parentheses()).transpose()?;
            return Ok(Attribute::name_location(text, child));
        }
        let file = match text {
            Cow::Borrowed(text) => self.file_names.entry(Key(text)).or_insert_with(|| FileName::new(text)).clone(),
            Cow::Owned(text) => FileName::new(text),
        };
        let line = self.parse_coordinate("a line number")?;
        if !self.lexer.eat(b':') {
            return Ok(Attribute::file_location(file, line, 0));
        }
        let start = (line, self.parse_coordinate("a column number")?);
        if !self.lexer.eat_word("to") {
            let file = if file.as_bytes().is_empty() { FileName::new("-") } else { file };
            return Ok(Attribute::file_range_location(file, start, start));
        }
        let end_line = if self.lexer.peek() == b':' { line } else { self.parse_coordinate("a line number or ':'")? };
        self.lexer.expect(b':', "before the last column")?;
        Ok(Attribute::file_range_location(file, start, (end_line, self.parse_coordinate("a column number")?)))
    }

    fn parse_coordinate(&mut self, what: &str) -> Result<u32> {
        let start = self.lexer.offset();
        let value = self.lexer.unsigned(what)?;
        u32::try_from(value).map_err(|_| Diagnostic::at(start, format_args!("this number is too large for {what}")))
    }

    fn parse_call_site(&mut self) -> Result<Attribute> {
        self.lexer.expect(b'(', "after 'callsite'")?;
        let callee = self.parse_location()?;
        if !self.lexer.eat_word("at") {
            return Err(self.lexer.expected("'at' in a callsite location"));
        }
        let caller = self.parse_location()?;
        self.lexer.expect(b')', "to end a callsite location")?;
        Ok(Attribute::call_site_location(callee, caller))
    }

    fn parse_fused(&mut self) -> Result<Attribute> {
        let mut metadata = None;
        if self.lexer.eat(b'<') {
            metadata = Some(self.parse_attribute(None)?);
            self.lexer.expect(b'>', "after the metadata of a fused location")?;
        }
        self.lexer.expect(b'[', "in a fused location")?;
        let mut locations = Vec::new();
        self.list(b']', "a fused location", |reader| reader.parse_location().map(|part| locations.push(part)))?;
        Ok(Attribute::fused_location(&locations, metadata))
    }
}

fn expect_location(attribute: Attribute, offset: usize) -> Result<Attribute> {
    if attribute.is_location() {
        return Ok(attribute);
    }
    Err(Diagnostic::at(offset, format_args!("expected location, but found '{}'", attribute.brief())))
}
