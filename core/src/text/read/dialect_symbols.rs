//! Types and attributes of registered dialects.

use std::borrow::Cow;
use std::ops::Range;

use super::cursor::{Cursor, match_body};
use super::data::Reader;
use super::lexer::Lexer;
use crate::base::suggestions::nearest;
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, Type};
use crate::definition::{AsmParser, AttributeDefinition, AttributeSyntax, Dialect, EnumCases, GrammarRule};

impl<'a> Reader<'a> {
    /// `text` covers `array<4 x f32>`, and `offset` is that of the `!`.
    pub(crate) fn parse_dialect_type(
        &mut self,
        dialect: &'static Dialect,
        offset: usize,
        text: Range<usize>,
    ) -> Result<Type> {
        let (mnemonic, body) = self.split_mnemonic(text.clone())?;
        match self.file.reading.ty(dialect, mnemonic).map_err(|error| error.or_at(offset))? {
            Some(definition) => self.parse_body(definition.name, definition.rule, body, offset, definition.parse),
            None if self.keeps_unknown(dialect) => Ok(Type::opaque(dialect.name(), self.opaque_text(text)?)),
            None => Err(unknown(dialect, "type", mnemonic, offset, dialect.types.iter().map(|each| each.name))),
        }
    }

    pub(crate) fn parse_dialect_attribute(
        &mut self,
        dialect: &'static Dialect,
        offset: usize,
        text: Range<usize>,
        ty: Option<Type>,
    ) -> Result<Attribute> {
        let (mnemonic, body) = self.split_mnemonic(text.clone())?;
        match self.file.reading.attribute(dialect, mnemonic).map_err(|error| error.or_at(offset))? {
            Some(definition) => self.parse_attribute_body(definition, body, offset),
            None if self.keeps_unknown(dialect) => Ok(Attribute::opaque(dialect.name(), self.opaque_text(text)?, ty)),
            None => {
                Err(unknown(dialect, "attribute", mnemonic, offset, dialect.attributes.iter().map(|each| each.name)))
            }
        }
    }

    /// `text` is `<...>`, `{...}`, a word or a string.
    pub(super) fn parse_stripped_attribute(
        &mut self,
        definition: &AttributeDefinition,
        text: Range<usize>,
    ) -> Result<Attribute> {
        // One case may need its quotes, as `"8k"` does.
        let is_one_case =
            matches!(definition.syntax, AttributeSyntax::Enumeration(cases, _) if cases.separator().is_none());
        let first = self.lexer.text[text.start];
        let is_wrapped = matches!(first, b'<' | b'{') || (first == b'"' && !is_one_case);
        let body = if is_wrapped { text.start + 1..text.end - 1 } else { text.clone() };
        self.nested(|reader| reader.parse_attribute_body(definition, body, text.start))
    }

    fn parse_attribute_body(
        &mut self,
        definition: &AttributeDefinition,
        body: Range<usize>,
        offset: usize,
    ) -> Result<Attribute> {
        match definition.syntax {
            AttributeSyntax::Custom(rule, parse) => self.parse_body(definition.name, rule, body, offset, parse),
            AttributeSyntax::Enumeration(cases, make) => {
                let lexer = Lexer { text: &self.lexer.text[..body.end], position: body.start };
                let value = parse_cases(lexer, cases, |name| self.file.reading.case(definition, name))?;
                make(value).ok_or_else(|| Diagnostic::at(offset, "these cases cannot be combined"))
            }
        }
    }

    fn parse_body<T>(
        &mut self,
        name: &str,
        rule: GrammarRule,
        body: Range<usize>,
        offset: usize,
        parse: fn(&mut dyn AsmParser) -> Result<T>,
    ) -> Result<T> {
        let mut tokens = Vec::new();
        let nodes = match_body(self, rule, body.clone(), &mut tokens, &format!("'{name}'"))?;
        let mut cursor = Cursor::new(self, tokens, Cow::Owned(nodes), offset..body.end);
        let value = parse(&mut cursor).map_err(|error| error.or_at(offset))?;
        cursor.finish().map(|()| value)
    }

    /// Splits `array<4 x f32>` into its name and what is between the brackets.
    fn split_mnemonic(&self, text: Range<usize>) -> Result<(&'a [u8], Range<usize>)> {
        let mut lexer = Lexer { text: &self.lexer.text[..text.end], position: text.start };
        let mnemonic = lexer.word().unwrap_or_default();
        let open = lexer.offset();
        if lexer.peek() != b'<' || !self.angles.skip(&mut lexer) {
            return Ok((mnemonic, open..text.end));
        }
        let body = open + 1..lexer.position - 1;
        if lexer.offset() < text.end {
            return Err(lexer.expected("the end of the type or attribute"));
        }
        Ok((mnemonic, body))
    }

    fn keeps_unknown(&self, dialect: &Dialect) -> bool {
        dialect.allows_unknown_ops && self.options.allow_unregistered_dialects
    }
}

#[cold]
fn unknown(
    dialect: &Dialect,
    noun: &str,
    mnemonic: &[u8],
    offset: usize,
    known: impl Iterator<Item = &'static str>,
) -> Diagnostic {
    let meant = nearest(mnemonic, known.filter_map(|name| Some(name.split_once('.')?.1)));
    let mnemonic = String::from_utf8_lossy(&mnemonic[..mnemonic.len().min(100)]);
    Diagnostic::at(offset, format_args!("unknown {noun} '{mnemonic}' in dialect '{}'", dialect.name()))
        .suggesting(meant)
}

/// Reads one case, or for a set of bits several, up to the end of the lexer's text.
fn parse_cases<'a>(
    mut lexer: Lexer<'a>,
    cases: &EnumCases,
    todays_name: impl Fn(&'a [u8]) -> Result<&'a [u8]>,
) -> Result<u32> {
    let mut value = 0;
    loop {
        let mut before = lexer;
        let name = if lexer.peek() == b'"' { lexer.raw_string().ok() } else { lexer.word() };
        let name = name.map(&todays_name).transpose().map_err(|error| error.or_at(before.offset()))?;
        value |= name.and_then(|name| cases.parse(name)).ok_or_else(|| {
            let meant = name.and_then(|name| nearest(name, cases.iter().map(|(case, _)| case)));
            before.expected(cases.in_words()).suggesting(meant)
        })?;
        if lexer.peek() == 0 {
            return Ok(value);
        }
        if !cases.separator().is_some_and(|separator| lexer.eat(separator)) {
            return Err(lexer.expected("the end of the attribute"));
        }
    }
}
