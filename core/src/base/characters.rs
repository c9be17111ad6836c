//! The classes of bytes that the text format is made of, and where its words, strings and lines end.

use memchr::{memchr2, memchr3};

use super::scan::find;

const LETTER: u8 = 1;
const DIGIT: u8 = 2;
/// `$` and `.`, which continue a word but do not start one.
const JOINER: u8 = 4;
const SPACE: u8 = 8;

static CLASS: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => LETTER,
            b'0'..=b'9' => DIGIT,
            b'$' | b'.' => JOINER,
            b' ' | b'\t' | b'\n' | b'\r' | 0 => SPACE,
            _ => 0,
        };
        byte += 1;
    }
    table
};

/// Whether a bare word can start with `byte`.
#[inline]
pub(crate) fn starts_word(byte: u8) -> bool {
    CLASS[usize::from(byte)] & LETTER != 0
}

/// Whether a bare word can go on with `byte`.
#[inline]
pub(crate) fn continues_word(byte: u8) -> bool {
    CLASS[usize::from(byte)] & (LETTER | DIGIT | JOINER) != 0
}

#[inline]
pub(crate) fn is_word(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&first| starts_word(first))
        && bytes.iter().fold(true, |all, &byte| all & continues_word(byte))
}

/// The offset of the first byte from `start` on that a bare word cannot go on with.
#[inline(always)]
pub(crate) fn word_end(text: &[u8], start: usize) -> usize {
    find(text, start, |block| !(block.is_letter_or_digit() | block.is_any_of(b"_.$")))
}

/// The end of the name that starts at `start`, after a sigil. One that starts with a digit has only digits.
#[inline(always)]
pub(crate) fn name_end(text: &[u8], start: usize) -> usize {
    match text.get(start) {
        Some(b'0'..=b'9') => find(text, start, |block| !block.is_digit()),
        _ => find(text, start, |block| !(block.is_letter_or_digit() | block.is_any_of(b"_.$-"))),
    }
}

/// Whether `word` has the prefix of a dialect. Words are too short for `contains` to pay.
#[inline]
#[expect(clippy::manual_contains)]
pub(crate) fn has_dot(word: &[u8]) -> bool {
    word.iter().any(|&byte| byte == b'.')
}

/// Whether a comment starts at `offset`. The `//` of a URL in an opaque dialect type or attribute is none.
pub(crate) fn starts_comment_in_body(text: &[u8], offset: usize) -> bool {
    text[offset..].starts_with(b"//") && !matches!(text[..offset], [.., b':'] | [.., b':', b'/'])
}

/// The offset just past the string that opens at `start`, or `None` if it does not close on its line.
pub(crate) fn string_end(text: &[u8], start: usize) -> Option<usize> {
    /// Most strings end before a call to `memchr` would have paid.
    const SHORT: usize = 64;
    let mut at = find(&text[..text.len().min(start + 1 + SHORT)], start + 1, |block| block.is_any_of(b"\"\\\n"));
    if text.get(at) == Some(&b'"') {
        return Some(at + 1);
    }
    loop {
        at += memchr3(b'"', b'\\', b'\n', text.get(at..)?)?;
        match text[at] {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => return None,
        }
    }
}

/// The offset of the line break that ends the line of `start`, or the end of the text.
pub(crate) fn line_end(text: &[u8], start: usize) -> usize {
    memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length)
}

/// The offset of the first byte from `at` on that is neither white space nor in a comment.
#[inline(never)]
pub(crate) fn blanks_end(text: &[u8], mut at: usize) -> usize {
    loop {
        at = match text.get(at) {
            Some(&byte) if CLASS[usize::from(byte)] & SPACE != 0 => find(text, at + 1, |block| !block.is_any_of(b" ")),
            Some(b'/') if text.get(at + 1) == Some(&b'/') => line_end(text, at),
            _ => return at,
        };
    }
}

/// Input text, cut short and escaped, for a message.
pub(crate) fn quote(text: &[u8]) -> String {
    const LONGEST: usize = 100;
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    let escaped = |character: char| {
        if character.is_control() { character.escape_default().to_string() } else { character.into() }
    };
    format!("'{}{}'", shown.chars().map(escaped).collect::<String>(), if text.len() > LONGEST { "…" } else { "" })
}

/// The byte that the text after a backslash stands for, and how much of that text it takes.
pub(crate) fn unescape(text: &[u8]) -> Option<(u8, usize)> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    match *text {
        [byte @ (b'"' | b'\\'), ..] => Some((byte, 1)),
        [b'n', ..] => Some((b'\n', 1)),
        [b't', ..] => Some((b'\t', 1)),
        [high, low, ..] => Some(((digit(high)? * 16 + digit(low)?) as u8, 2)),
        _ => None,
    }
}
