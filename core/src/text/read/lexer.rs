//! A cursor over the input. It reads tokens on demand and keeps none.

use crate::base::characters::{
    blanks_end, continues_word, line_end, name_end, starts_comment_in_body, starts_word, string_end, word_end,
};
use crate::base::scan::find;
use crate::base::{Diagnostic, Result};

/// The offset just past the `>` that closes the `<` at `open`.
#[inline(never)]
fn angles_end(text: &[u8], open: usize) -> Option<usize> {
    let next_structure = |at| find(text, at, |block| block.is_any_of(b"<>(){}\"/"));
    let (mut angles, mut brackets) = (1usize, 0usize);
    let mut at = next_structure(open + 1);
    // Most are as plain as `<4x4xf32>`.
    if text.get(at) == Some(&b'>') && text[at - 1] != b'-' {
        return Some(at + 1);
    }
    loop {
        match *text.get(at)? {
            // Inside parentheses these may be the comparisons of an integer set.
            b'>' if brackets == 0 && text[at - 1] != b'-' => {
                angles -= 1;
                if angles == 0 {
                    return Some(at + 1);
                }
            }
            b'<' if brackets == 0 => angles += 1,
            b'(' | b'{' => brackets += 1,
            b')' | b'}' => brackets = brackets.checked_sub(1)?,
            b'"' => at = string_end(text, at)? - 1,
            b'/' if starts_comment_in_body(text, at) => at = line_end(text, at) - 1,
            _ => {}
        }
        at = next_structure(at + 1);
    }
}

/// Every method first skips white space and comments, unless it says otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) position: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), position: 0 }
    }

    /// The byte at `offset`, or 0 past the end.
    #[inline]
    pub(crate) fn byte_at(&self, offset: usize) -> u8 {
        self.text.get(offset).copied().unwrap_or(0)
    }

    /// Moves to the next token and returns its first byte, or 0 at the end of the input.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> u8 {
        self.position += usize::from(self.byte_at(self.position) == b' ');
        match self.byte_at(self.position) {
            byte if byte > b' ' && byte != b'/' => byte,
            _ => {
                self.position = blanks_end(self.text, self.position);
                self.byte_at(self.position)
            }
        }
    }

    /// The offset of the next token.
    #[inline]
    pub(crate) fn offset(&mut self) -> usize {
        self.peek();
        self.position
    }

    #[inline]
    pub(crate) fn eat(&mut self, byte: u8) -> bool {
        // Adding the comparison's result instead is miscompiled by Rust 1.95; see `.ci/miscompiled`.
        if self.peek() != byte {
            return false;
        }
        self.position += 1;
        true
    }

    /// Takes punctuation of several bytes, such as `->`.
    #[inline]
    pub(crate) fn eat_str(&mut self, punctuation: &str) -> bool {
        let found = self.text[self.offset()..].starts_with(punctuation.as_bytes());
        self.position += if found { punctuation.len() } else { 0 };
        found
    }

    /// Takes `byte`, or fails with "expected 'byte' `purpose`".
    #[inline]
    pub(crate) fn expect(&mut self, byte: u8, purpose: &str) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected(format_args!("'{}' {purpose}", char::from(byte)))) }
    }

    #[inline(always)]
    fn take_digits(&mut self) {
        self.position = find(self.text, self.position, |block| !block.is_digit());
    }

    /// Takes a bare word such as `f32` or `arith.addi`.
    #[inline(always)]
    pub(crate) fn word(&mut self) -> Option<&'a [u8]> {
        if !starts_word(self.peek()) {
            return None;
        }
        let start = self.position;
        self.position = word_end(self.text, start);
        Some(&self.text[start..self.position])
    }

    #[inline]
    pub(crate) fn eat_word(&mut self, word: &str) -> bool {
        let start = self.offset();
        let found =
            self.text[start..].starts_with(word.as_bytes()) && !continues_word(self.byte_at(start + word.len()));
        self.position += if found { word.len() } else { 0 };
        found
    }

    /// Takes `%name`, `^name`, `#name` or `!name`, with its sigil, which must be at the cursor.
    #[inline(always)]
    pub(crate) fn prefixed_name(&mut self) -> Result<&'a [u8]> {
        let start = self.position;
        self.position = name_end(self.text, start + 1);
        if self.position == start + 1 {
            return Err(nameless(self.text, start));
        }
        Ok(&self.text[start..self.position])
    }

    /// Takes an unsigned number, and tells whether it is a float literal.
    #[inline(always)]
    pub(crate) fn number(&mut self) -> Option<(&'a [u8], bool)> {
        if !self.peek().is_ascii_digit() {
            return None;
        }
        let (start, (end, is_float)) = (self.position, self.number_end());
        self.position = end;
        Some((&self.text[start..end], is_float))
    }

    /// Where the number at the cursor ends, and whether it is a float literal.
    #[inline]
    fn number_end(mut self) -> (usize, bool) {
        let start = self.position;
        if self.text[start..].starts_with(b"0x") && self.byte_at(start + 2).is_ascii_hexdigit() {
            return (
                start + 2 + self.text[start + 2..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count(),
                false,
            );
        }
        self.take_digits();
        let is_float = self.byte_at(self.position) == b'.';
        if is_float {
            self.position += 1;
            self.take_digits();
            let digits = self.position + 1 + usize::from(matches!(self.byte_at(self.position + 1), b'+' | b'-'));
            if matches!(self.byte_at(self.position), b'e' | b'E') && self.byte_at(digits).is_ascii_digit() {
                self.position = digits;
                self.take_digits();
            }
        }
        (self.position, is_float)
    }

    /// Takes a decimal or hexadecimal integer without a sign; `what` names it in an error.
    pub(crate) fn unsigned(&mut self, what: &str) -> Result<u64> {
        let before = *self;
        let Some((digits, false)) = self.number() else {
            *self = before;
            return Err(self.expected(what));
        };
        let (body, radix) = digits.strip_prefix(b"0x").map_or((digits, 10), |hex| (hex, 16));
        let add_digit = |value: u64, &digit| {
            value.checked_mul(u64::from(radix))?.checked_add(u64::from(char::from(digit).to_digit(radix)?))
        };
        let too_large =
            || Diagnostic::at(self.position - digits.len(), format_args!("this number is too large for {what}"));
        body.iter().try_fold(0, add_digit).ok_or_else(too_large)
    }

    /// Takes an integer of 64 bits, with or without a `-`; `what` names it in an error.
    pub(crate) fn signed(&mut self, what: &str) -> Result<i64> {
        let start = self.offset();
        let sign = if self.eat(b'-') { -1 } else { 1 };
        let value = sign * i128::from(self.unsigned(what)?);
        value.try_into().map_err(|_| Diagnostic::at(start, "this number is too large for a 64-bit integer"))
    }

    /// Takes the string at the cursor, and returns what is between its quotes, with escapes as written.
    #[inline(always)]
    pub(crate) fn raw_string(&mut self) -> Result<&'a [u8]> {
        let start = self.position;
        let unclosed = || Diagnostic::at(start, "expected '\"' to end this string on its line");
        self.position = string_end(self.text, start).ok_or_else(unclosed)?;
        Ok(&self.text[start + 1..self.position - 1])
    }

    /// Moves from the `<` at the cursor to just past its `>`, without judging what is between them.
    /// If there is none, it returns `false` and stays.
    #[inline(always)]
    pub(crate) fn skip_angles(&mut self) -> bool {
        angles_end(self.text, self.position).map(|end| self.position = end).is_some()
    }

    /// An error at the next token.
    #[cold]
    pub(crate) fn error(&mut self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::at(self.offset(), message)
    }

    /// "expected `what`, found …". When the next token is on a later line, it points at the end of the last one.
    #[cold]
    pub(crate) fn expected(&mut self, what: impl std::fmt::Display) -> Diagnostic {
        let next = self.offset();
        let blamed = if self.byte_at(next).is_ascii() { self.end_of_previous_line(next).unwrap_or(next) } else { next };
        Diagnostic::at(
            blamed,
            format_args!("expected {}, found {}", what.to_string().trim_end(), self.describe_token()),
        )
    }

    /// If `offset` is first on its line, the end of the last token before it.
    fn end_of_previous_line(&self, offset: usize) -> Option<usize> {
        let mut end = offset;
        for (number, line) in self.text[..offset].rsplit(|&byte| byte == b'\n').enumerate() {
            let start = end - line.len();
            let code = memchr::memmem::find(line, b"//").map_or(line, |comment| &line[..comment]).trim_ascii_end();
            if !code.is_empty() {
                return (number > 0).then_some(start + code.len());
            }
            end = start.saturating_sub(1);
        }
        None
    }

    fn describe_token(mut self) -> String {
        const LONGEST: usize = 40;
        let start = self.offset();
        match self.peek() {
            0 => return "the end of the input".into(),
            b'"' => return "a string".into(),
            b'%' | b'^' | b'#' | b'!' | b'@' => drop(self.prefixed_name()),
            byte if !byte.is_ascii_graphic() => return describe_character(&self.text[start..]),
            _ if self.word().is_some() || self.number().is_some() || self.eat_str("->") => {}
            _ => self.position += 1,
        }
        let token = &self.text[start..self.position.min(start + LONGEST)];
        format!("'{}{}'", String::from_utf8_lossy(token), if self.position - start > LONGEST { "…" } else { "" })
    }
}

#[cold]
fn nameless(text: &[u8], sigil: usize) -> Diagnostic {
    Diagnostic::at(sigil, format_args!("expected a name after '{}'", char::from(text[sigil])))
}

/// Names the character that `text` starts with, since editors hide the ones that word processors insert.
fn describe_character(text: &[u8]) -> String {
    let character = String::from_utf8_lossy(&text[..text.len().min(4)]).chars().next().unwrap_or_default();
    let name = match character {
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "a no-break space",
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' | '\u{201e}' => "a smart quote",
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => "a zero-width character",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "a typographic dash",
        char::REPLACEMENT_CHARACTER => return "a byte that is not UTF-8".into(),
        _ if character.is_control() => "a control character",
        _ => "a character outside ASCII",
    };
    format!("{name} (U+{:04X})", u32::from(character))
}
