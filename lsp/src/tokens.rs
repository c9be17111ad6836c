//! The tokens of a text, as far as finding names needs them. They are the same in every dialect and in a broken file.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name` or `@"name"`
    Symbol,
    /// `#name` or `!name`, without a dialect.
    Alias,
    String,
    Comment,
    /// A word, a number or a single character.
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token<'t> {
    pub(crate) kind: Kind,
    pub(crate) text: &'t str,
    pub(crate) start: usize,
}

impl Token<'_> {
    pub(crate) fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The name that a symbol or a string spells.
    pub(crate) fn symbol_name(&self) -> Vec<u8> {
        let spelling = self.text.strip_prefix('@').unwrap_or(self.text);
        let Some(quoted) = spelling.strip_prefix('"') else { return spelling.into() };
        let (mut name, mut rest) = (Vec::new(), quoted.as_bytes());
        let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
        loop {
            let (byte, length) = match *rest {
                [] | [b'"', ..] => return name,
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
                [b'\\', high, low, ..] => (digit(high) * 16 + digit(low), 3),
                [byte, ..] => (byte, 1),
            };
            name.push(byte);
            rest = &rest[length..];
        }
    }
}

/// The tokens in `range`, without the comments.
pub(crate) fn tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = Token<'_>> + Clone {
    with_comments(text, range).filter(|token| token.kind != Kind::Comment)
}

/// The token that a cursor at `offset` is in, or else the one that it is just after.
pub(crate) fn token_at(text: &str, offset: usize) -> Option<Token<'_>> {
    let line = with_comments(text, line_start(text, offset)..text.len());
    let touching = line.take_while(|token| token.start <= offset).filter(|token| offset <= token.range().end);
    touching.max_by_key(|token| token.text.len() > 1 || token.text.starts_with(char::is_alphabetic))
}

/// The token that starts at `offset`, or the empty place there.
pub(crate) fn span_at(text: &str, offset: usize) -> Range<usize> {
    let start = text.floor_char_boundary(offset);
    let token = with_comments(text, start..text.len()).next().filter(|token| token.start == start);
    token.map_or(start..start, |token| token.range())
}

pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |end| end + 1)
}

pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[offset..]).map_or(text.len(), |length| offset + length)
}

pub(crate) fn continues_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)
}

fn with_comments(text: &str, range: Range<usize>) -> impl Iterator<Item = Token<'_>> + Clone {
    let (text, mut at) = (&text[..range.end], range.start);
    std::iter::from_fn(move || {
        let start = text.len() - text[at..].trim_ascii_start().len();
        let (kind, end) = scan(text, start)?;
        at = end;
        Some(Token { kind, text: &text[start..end], start })
    })
}

/// The kind and the end of the token that starts at `start`.
fn scan(text: &str, start: usize) -> Option<(Kind, usize)> {
    let bytes = text.as_bytes();
    let end_of =
        |from: usize, goes_on: fn(u8) -> bool| from + bytes[from..].iter().take_while(|&&it| goes_on(it)).count();
    let name_end = || match bytes.get(start + 1) {
        Some(b'0'..=b'9') => end_of(start + 1, |byte| byte.is_ascii_digit()),
        _ => end_of(start + 1, |byte| continues_word(byte) || byte == b'-'),
    };
    Some(match bytes[start..] {
        [] => return None,
        // The `//` of a URL in a dialect's type starts no comment.
        [b'/', b'/', ..] if !matches!(bytes[..start], [.., b':'] | [.., b':', b'/']) => {
            (Kind::Comment, line_end(text, start))
        }
        [b'"', ..] => (Kind::String, string_end(text, start)),
        [b'@', b'"', ..] => (Kind::Symbol, string_end(text, start + 1)),
        [b'@', ..] => (Kind::Symbol, end_of(start + 1, continues_word)),
        [b'%', ..] => (Kind::Value, name_end()),
        [b'^', ..] => (Kind::Block, name_end()),
        [b'#' | b'!', ..] => {
            let end = name_end();
            let is_of_dialect = bytes[start..end].contains(&b'.') || bytes.get(end) == Some(&b'<');
            // As in `%pair#1`.
            let is_result_number = bytes[start] == b'#'
                && bytes.get(start + 1).is_some_and(u8::is_ascii_digit)
                && bytes[..start].last().is_some_and(|&byte| continues_word(byte));
            (if is_of_dialect || is_result_number || end == start + 1 { Kind::Other } else { Kind::Alias }, end)
        }
        [first, ..] if continues_word(first) => (Kind::Other, end_of(start, continues_word)),
        _ => (Kind::Other, text.ceil_char_boundary(start + 1)),
    })
}

/// A string that is not closed ends with its line.
fn string_end(text: &str, start: usize) -> usize {
    let (bytes, mut at) = (text.as_bytes(), start + 1);
    while let Some(length) = memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..]) {
        at += length;
        match bytes[at..] {
            [b'"', ..] => return at + 1,
            [b'\n', ..] => return at,
            [_, b'"' | b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
    text.len()
}
