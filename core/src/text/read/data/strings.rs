//! Strings, symbol names and hexadecimal data.

use std::borrow::Cow;

use memchr::{memchr, memchr3};

use super::Reader;
use crate::base::characters::unescape;
use crate::base::{Diagnostic, Result, threads};

impl<'a> Reader<'a> {
    /// Reads a string, and resolves its escapes.
    pub(crate) fn parse_string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.lexer.peek() != b'"' {
            return Err(self.lexer.expected("a string"));
        }
        let start = self.lexer.position + 1;
        let raw = self.lexer.raw_string()?;
        if let Some(at) = memchr3(b'\x0B', b'\x0C', b'\n', raw) {
            return Err(Diagnostic::at(start + at, "expected '\"' to end this string on its line"));
        }
        if memchr(b'\\', raw).is_none() {
            return Ok(raw.into());
        }
        let mut bytes = Vec::with_capacity(raw.len());
        let mut rest = raw;
        while let Some(plain) = memchr(b'\\', rest) {
            bytes.extend_from_slice(&rest[..plain]);
            let Some((byte, length)) = unescape(&rest[plain + 1..]) else {
                let message = r#"unknown escape in string: write \\, \", \n, \t or two hexadecimal digits"#;
                return Err(Diagnostic::at(start + raw.len() - rest.len() + plain, message));
            };
            bytes.push(byte);
            rest = &rest[plain + 1 + length..];
        }
        bytes.extend_from_slice(rest);
        Ok(bytes.into())
    }

    /// Reads `@name` or `@"name"`.
    pub(crate) fn parse_symbol_name(&mut self) -> Result<Cow<'a, [u8]>> {
        if !self.lexer.eat(b'@') {
            return Err(self.lexer.expected("a symbol name such as '@main'"));
        }
        let first = self.lexer.byte_at(self.lexer.position);
        if first != b'"' && !crate::base::characters::starts_word(first) {
            return Err(Diagnostic::at(self.lexer.position - 1, "expected a letter, '_' or a string after '@'"));
        }
        self.parse_word_or_string("a symbol name")
    }

    pub(super) fn parse_word_or_string(&mut self, what: &str) -> Result<Cow<'a, [u8]>> {
        match self.lexer.word() {
            Some(word) => Ok(word.into()),
            None if self.lexer.peek() == b'"' => self.parse_string(),
            None => Err(self.lexer.expected(what)),
        }
    }
}

/// The bytes that pairs of hexadecimal digits stand for. A run of weights is shared among up to `threads`.
pub(super) fn decode_hex(digits: &[u8], threads: usize) -> Option<Vec<u8>> {
    const FEWEST_SHARED: usize = 256 << 10;
    // The library would skip a prefix, and then find too few digits for the bytes.
    let decode = |(digits, bytes): (&[u8], &mut [u8])| const_hex::decode_to_slice(digits, bytes).is_ok();
    let mut bytes = vec![0; digits.len() / 2];
    let is_hex = if bytes.len() < 2 * FEWEST_SHARED {
        decode((digits, &mut bytes))
    } else {
        let runs = digits.chunks(2 * FEWEST_SHARED).zip(bytes.chunks_mut(FEWEST_SHARED));
        digits.len().is_multiple_of(2) && threads::all(runs, threads, decode)
    };
    is_hex.then_some(bytes)
}
