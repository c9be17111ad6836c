//! The text of a type or attribute that no dialect reads.
//!
//! It is printed as it stands, but the rest of its file is not: the printer makes aliases and `distinct` ids anew, and
//! writes only the resources that it sees used. So what the text names is settled here.

use std::borrow::Cow;
use std::ops::Range;

use super::Reader;
use crate::base::characters::{quote, starts_word};
use crate::base::{Diagnostic, Result};
use crate::text::read::lexer::Lexer;

impl<'a> Reader<'a> {
    /// The text in `body` with its aliases written out. The resources that it names stay with the file.
    pub(crate) fn opaque_text(&mut self, body: Range<usize>) -> Result<Cow<'a, [u8]>> {
        let text = self.with_aliases_written_out(body.clone())?;
        let mut lexer = Lexer { text: &text, position: 0 };
        while lexer.position < text.len() {
            let start = lexer.position;
            match text[start] {
                b'"' => drop(lexer.raw_string()),
                first if starts_word(first) => match lexer.word() {
                    Some(b"distinct") if lexer.peek() == b'[' => self.file.note_opaque_distinct(body.start),
                    Some(b"dense_resource") if lexer.eat(b'<') => self.keep_resource_at(lexer),
                    _ => {}
                },
                _ => {}
            }
            lexer.position = lexer.position.max(start + 1);
        }
        Ok(text)
    }

    /// Once the whole file is read: fails if such text would come to mean something else in the output.
    pub(crate) fn check_opaque_text(&self) -> Result<()> {
        if let Some(offset) = self.file.clashing_distinct() {
            let message = "the 'distinct' in this unregistered text cannot be numbered together with the file's others";
            return Err(Diagnostic::at(offset, message));
        }
        let is_alias =
            |name: &[u8]| self.aliases.attributes.contains_key(name) || self.aliases.types.contains_key(name);
        match self.file.first_unknown_name(is_alias) {
            Some((offset, name)) => Err(Diagnostic::at(
                offset,
                format_args!("unregistered text uses the alias {} before its definition", quote(&name)),
            )),
            None => Ok(()),
        }
    }

    fn with_aliases_written_out(&self, body: Range<usize>) -> Result<Cow<'a, [u8]>> {
        let text = &self.lexer.text[..body.end];
        let mut lexer = Lexer { text, position: body.start };
        let (mut expanded, mut copied) = (Vec::new(), body.start);
        while lexer.position < body.end {
            let start = lexer.position;
            if text[start] == b'"' {
                drop(lexer.raw_string());
            } else if matches!(text[start], b'#' | b'!')
                && let Some(meaning) = self.alias_text(&mut lexer)
            {
                self.count_expansion(meaning.len(), start)?;
                expanded.extend_from_slice(&text[copied..start]);
                expanded.extend_from_slice(meaning.as_bytes());
                copied = lexer.position;
            }
            lexer.position = lexer.position.max(start + 1);
        }
        if copied == body.start {
            return Ok(Cow::Borrowed(&text[body]));
        }
        expanded.extend_from_slice(&text[copied..]);
        Ok(Cow::Owned(expanded))
    }

    /// Takes a name with its sigil, and gives what it stands for if it is an alias.
    fn alias_text(&self, lexer: &mut Lexer<'a>) -> Option<String> {
        let start = lexer.position;
        let name = lexer.prefixed_name().ok()?;
        if lexer.byte_at(lexer.position) == b'<' || name.contains(&b'.') {
            return None;
        }
        let attribute = self.aliases.attributes.get(name).map(ToString::to_string);
        let meaning = attribute.or_else(|| self.aliases.types.get(name).map(ToString::to_string));
        if meaning.is_none() {
            self.file.note_unknown_name(name, start);
        }
        meaning
    }

    fn keep_resource_at(&self, lexer: Lexer<'_>) {
        let mut reader = Reader::at(lexer, self.file, self.context, self.options);
        if let Ok(key) = reader.parse_word_or_string("") {
            self.file.keep_resource(&key);
        }
    }

    /// Unlike other uses of an alias, each of these is a copy, so the limit is on their sum.
    fn count_expansion(&self, bytes: usize, offset: usize) -> Result<()> {
        let total = self.file.count_copy(bytes as u64);
        self.options.limits.check_expanded(total, self.file.size()).map_err(|error| error.or_at(offset))
    }
}
