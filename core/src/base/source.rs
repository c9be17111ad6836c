//! An input file, and the lines and columns in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memchr::{memchr_iter, memchr2, memmem};

use super::characters::{line_end, string_end};
use crate::base::{Diagnostic, FileName, Position, Result};

/// Offsets are kept in 32 bits, with a few values to spare.
const LONGEST_TEXT: usize = u32::MAX as usize - 16;

/// What a file of bytecode starts with.
pub(crate) const BYTECODE_MAGIC: &[u8] = b"ML\xefR";

/// The name and the bytes of an input: bytecode, or text in UTF-8 or, after a byte order mark, UTF-16.
pub struct Source<'a> {
    name: FileName,
    bytes: &'a [u8],
    /// The text, and whether a byte had to be replaced to get it.
    decoded: OnceLock<(Cow<'a, str>, bool)>,
    /// The part of the text to read, if not all of it.
    part: Option<Range<usize>>,
    lines: OnceLock<Arc<Lines>>,
}

impl<'a> Source<'a> {
    /// `name` is what diagnostics and locations call it.
    pub fn new(name: &str, bytes: &'a [u8]) -> Self {
        Self { name: FileName::new(name), bytes, decoded: OnceLock::new(), part: None, lines: OnceLock::new() }
    }

    /// Its name.
    pub fn name(&self) -> &FileName {
        &self.name
    }

    /// Its bytes, as they were given.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Whether it starts as a binary format that is often met beside MLIR does.
    pub fn is_binary(&self) -> bool {
        self.is_bytecode() || self.foreign_format().is_some()
    }

    /// Whether it is a whole file, and not one of the parts that [`split`](Self::split) gives.
    pub fn is_whole(&self) -> bool {
        self.part.is_none()
    }

    /// The text that the offsets of diagnostics count in. For a part of a file, it is still the whole file's.
    pub fn text(&self) -> &str {
        &self.decoded().0
    }

    /// Where in [`text`](Self::text) this source lies.
    pub fn range(&self) -> Range<usize> {
        self.part.clone().unwrap_or(0..self.text().len())
    }

    /// The line and column of an offset in [`text`](Self::text).
    pub fn position(&self, offset: usize) -> Position {
        self.lines().position(offset)
    }

    /// Places `diagnostic` at an offset in [`text`](Self::text), unless it has a place.
    pub fn place(&self, diagnostic: Diagnostic, offset: usize) -> Diagnostic {
        diagnostic.or_at(offset).placed(&|offset| Some(self.position(offset)))
    }

    /// The parts between the occurrences of `marker`. Each is read on its own, and keeps its line numbers.
    pub fn split(&self, marker: &str) -> Vec<Source<'_>> {
        let ((text, is_lossy), all) = (self.decoded(), self.range());
        let markers = memmem::find_iter(&text.as_bytes()[all.clone()], marker).map(|offset| all.start + offset);
        // A longer rule of dashes is still just a marker.
        let after_marker = |offset: usize| {
            let rest = text.get(offset + marker.len()..all.end).unwrap_or_default();
            all.end - rest.trim_start_matches(|next| marker.ends_with(next) && next == '-').len()
        };
        let mut start = all.start;
        let part = |end: usize| Source {
            name: self.name.clone(),
            bytes: text.as_bytes(),
            decoded: OnceLock::from((Cow::Borrowed(&**text), *is_lossy)),
            part: Some(std::mem::replace(&mut start, after_marker(end)).min(end)..end),
            lines: OnceLock::from(self.lines().clone()),
        };
        markers.filter(|_| !marker.is_empty()).chain([all.end]).map(part).collect()
    }

    pub(crate) fn is_bytecode(&self) -> bool {
        self.bytes.starts_with(BYTECODE_MAGIC)
    }

    /// The text up to the end of what is to be read, and where in it to start.
    pub(crate) fn text_to_parse(&self) -> Result<(&str, usize)> {
        if let Some(format) = self.foreign_format() {
            return Err(Diagnostic::error(format_args!("this is not MLIR but {format}")));
        }
        let refusal = |length: usize| {
            let message = format_args!("this is past the size limit of 4 GiB for text; use bytecode");
            if length > LONGEST_TEXT { Err(Diagnostic::error(message)) } else { Ok(()) }
        };
        refusal(self.bytes.len())?;
        let ((text, is_lossy), part) = (self.decoded(), self.range());
        refusal(text.len())?;
        let text = &text[..part.end];
        match is_lossy.then(|| replacement_in_string(text, part.start)).flatten() {
            Some(offset) => {
                let error = Diagnostic::error("this string holds a byte that is not UTF-8");
                Err(self.place(
                    error.with_note("save the file as UTF-8, or write the byte as an escape such as \\E9"),
                    offset,
                ))
            }
            None => Ok((text, part.start)),
        }
    }

    pub(crate) fn lines(&self) -> &Arc<Lines> {
        self.lines.get_or_init(|| {
            let breaks = memchr_iter(b'\n', self.text().as_bytes()).map(|offset| offset as u32).collect();
            Arc::new(Lines { file: self.name.clone(), breaks })
        })
    }

    fn foreign_format(&self) -> Option<&'static str> {
        Some(match self.bytes {
            [3, 2, 0x23, 7, ..] | [7, 0x23, 2, 3, ..] => {
                "a SPIR-V binary; mlirs-translate --deserialize-spirv reads it"
            }
            [_, _, 0, 0, b'T', b'F', b'L', b'3', ..] => "a TFLite model; convert it to TOSA first",
            [_, _, _, 0, b'T', b'O', b'S', b'A', ..] => "a .tosa file; mlirs-translate --deserialize-tosa reads it",
            [b'P', b'K', 3, 4, ..] => "a zip archive, as PyTorch and Keras models are; export it to MLIR first",
            [0x1f, 0x8b, ..] => "a gzip file; unpack it first",
            _ => return None,
        })
    }

    fn decoded(&self) -> &(Cow<'a, str>, bool) {
        self.decoded.get_or_init(|| {
            let (text, _, is_lossy) = encoding_rs::UTF_8.decode(self.bytes);
            (text, is_lossy)
        })
    }
}

/// A [`Position`] that borrows the name of its file.
#[derive(Clone, Copy)]
pub(crate) struct Point<'a> {
    pub(crate) file: &'a FileName,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

/// Where the lines of a text end. A module keeps this, and not the text.
pub(crate) struct Lines {
    file: FileName,
    breaks: Vec<u32>,
}

impl Lines {
    pub(crate) fn count(&self) -> usize {
        self.breaks.len() + 1
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let Point { file, line, column } = self.point(offset);
        Position { file: file.clone(), line, column }
    }

    pub(crate) fn point(&self, offset: usize) -> Point<'_> {
        let line = self.breaks.partition_point(|&end| (end as usize) < offset);
        let start = self.breaks[..line].last().map_or(0, |&end| end as usize + 1);
        Point { file: &self.file, line: line as u32 + 1, column: (offset - start + 1) as u32 }
    }
}

/// The first replaced byte that would change the program. One in a comment does not, and any other is no token.
fn replacement_in_string(text: &str, mut at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    loop {
        let start = at + memchr2(b'"', b'/', &bytes[at..])?;
        at = match bytes[start..] {
            [b'/', b'/', ..] => line_end(bytes, start),
            [b'/', ..] => start + 1,
            _ => string_end(bytes, start).unwrap_or_else(|| line_end(bytes, start)),
        };
        if bytes[start] == b'"'
            && let Some(found) = text[start..at].find(char::REPLACEMENT_CHARACTER)
        {
            return Some(start + found);
        }
    }
}
