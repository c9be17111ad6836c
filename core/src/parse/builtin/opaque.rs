//! The text of a type or attribute that no dialect reads.
//!
//! It is printed as it stands, but the aliases and resources of its file are not: the printer makes aliases anew, and
//! writes only the resources that it sees used. So what the text names is settled here.

use std::borrow::Cow;
use std::ops::Range;

use super::Reader;
use crate::parse::lexer::{Lexer, starts_word};
use crate::{Diagnostic, Result};

impl<'a> Reader<'a> {
    /// The text in `body` with its aliases written out. The resources that it names stay with the file.
    pub(crate) fn opaque_text(&mut self, body: Range<usize>) -> Result<Cow<'a, [u8]>> {
        let text = &self.lexer.text[..body.end];
        let mut lexer = Lexer { text, position: body.start };
        let (mut expanded, mut copied) = (Vec::new(), body.start);
        while lexer.position < body.end {
            let start = lexer.position;
            match text[start] {
                b'"' => drop(lexer.raw_string()),
                b'#' | b'!' => {
                    if let Some(meaning) = self.alias_text(&mut lexer) {
                        self.count_expansion(meaning.len(), start)?;
                        expanded.extend_from_slice(&text[copied..start]);
                        expanded.extend_from_slice(meaning.as_bytes());
                        copied = lexer.position;
                    }
                }
                first if starts_word(first) => self.keep_resource_named(&mut lexer),
                _ => {}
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
        let name = lexer.prefixed_name().ok().filter(|_| lexer.byte_at(lexer.position) != b'<')?;
        let attribute = self.aliases.attributes.get(name).map(ToString::to_string);
        attribute.or_else(|| self.aliases.types.get(name).map(ToString::to_string))
    }

    /// Takes a word, and keeps the resource if that starts `dense_resource<key>`.
    fn keep_resource_named(&mut self, lexer: &mut Lexer<'a>) {
        if lexer.word() != Some(b"dense_resource") || !lexer.eat(b'<') {
            return;
        }
        let outer = std::mem::replace(&mut self.lexer, *lexer);
        if let Ok(key) = self.parse_word_or_string("") {
            self.file.keep_resource(&key);
        }
        self.lexer = outer;
    }

    /// Unlike other uses of an alias, each of these is a copy, so the limit is on their sum.
    fn count_expansion(&self, bytes: usize, offset: usize) -> Result<()> {
        let limits = &self.options.limits;
        if self.file.count_copy(bytes as u64) <= limits.most_expanded(self.file.size()) {
            return Ok(());
        }
        let most = limits.expanded_size;
        let message =
            format_args!("with its aliases written out, this is past the expanded size limit of {most} bytes");
        Err(Diagnostic::at(offset, message))
    }
}
