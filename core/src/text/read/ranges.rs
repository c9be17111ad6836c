//! Noting where ops and values are written, for a caller that has asked for it.

use std::ops::Range;

use cranelift_entity::EntityRef;
use hashbrown::HashMap;

use super::file::Parser;
use super::lexer::Lexer;
use crate::base::characters::{starts_comment_in_body, string_end};
use crate::definition::UnresolvedOperand;
use crate::ir::index::OpIndex;
use crate::ir::ranges::{NameText, OpText, SourceRanges, UseText};

/// What one thread has noted. Its methods are kept out of line, since most readings have none.
#[derive(Default)]
pub(super) struct RangeLog {
    pub(super) ranges: SourceRanges,
    /// The uses of the values that are not defined yet.
    awaited: HashMap<UnresolvedOperand, Vec<Range<u32>>>,
}

impl RangeLog {
    /// `definition` is the offset of the name that `operand` refers to, if that has been read.
    #[inline(never)]
    pub(super) fn note_use(&mut self, operand: UnresolvedOperand, definition: Option<u32>, text: &[u8]) {
        let text = name_range(operand, text);
        match definition {
            Some(offset) => self.ranges.uses.push(UseText { value: (offset, operand.number), text }),
            None => self.awaited.entry(operand).or_default().push(text),
        }
    }

    #[inline(never)]
    pub(super) fn note_definition(&mut self, name: UnresolvedOperand, count: u32, text: &[u8]) {
        self.ranges.names.push(NameText { text: name_range(name, text), count });
    }

    /// Ties the uses that came before it to the value that `name` has just defined.
    #[inline(never)]
    pub(super) fn settle_uses(&mut self, name: UnresolvedOperand) {
        let uses = self.awaited.remove(&name).into_iter().flatten();
        self.ranges.uses.extend(uses.map(|text| UseText { value: (name.offset, name.number), text }));
    }

    /// Drops the uses that came before a definition with an error.
    pub(super) fn forget_uses(&mut self, name: UnresolvedOperand) {
        self.awaited.retain(|used, _| used.slot != name.slot);
    }

    /// Says that the op that was noted last starts at `offset`, with the names of its results.
    #[inline(never)]
    pub(super) fn note_start(&mut self, offset: usize) {
        if let Some(op) = self.ranges.ops.last_mut() {
            op.whole.start = offset as u32;
        }
    }
}

impl Parser<'_> {
    /// Notes that `op` is what has been read since `start`, where its name is.
    #[inline]
    pub(super) fn note_op(&mut self, op: OpIndex, start: usize) {
        if self.scopes.log.is_some() {
            self.note_text(op, start..self.reader.lexer.position);
        }
    }

    /// Notes that `op` is written as `range`, which starts with its name and may end with blanks.
    #[inline(never)]
    pub(super) fn note_text(&mut self, op: OpIndex, range: Range<usize>) {
        let (Some(log), data) = (&mut self.scopes.log, &self.module.storage.ops[op]) else { return };
        let mut lexer = Lexer { text: &self.reader.lexer.text[..range.end], position: range.start };
        if lexer.word().is_none() && lexer.peek() == b'"' {
            lexer.position = string_end(lexer.text, range.start).unwrap_or(range.start);
        }
        let end = range.start + without_last_blanks(&lexer.text[range.start..]).len();
        log.ranges.ops.push(OpText {
            offset: data.origin.offset.expand().map_or(range.start, EntityRef::index) as u32,
            definition: data.definition,
            whole: range.start as u32..end as u32,
            name: range.start as u32..lexer.position as u32,
        });
    }

    /// What has been noted since the last call.
    pub(super) fn take_ranges(&mut self) -> Option<SourceRanges> {
        self.scopes.log.as_deref_mut().map(|log| std::mem::take(log).ranges)
    }
}

fn name_range(name: UnresolvedOperand, text: &[u8]) -> Range<u32> {
    let spelling = Lexer { text, position: name.offset as usize }.prefixed_name().unwrap_or_default();
    name.offset..name.offset + spelling.len() as u32
}

/// Looking for more of an op takes the lexer past the spaces and comments after it.
fn without_last_blanks(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_end();
        let line = memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1);
        match comment_start(text, line) {
            Some(comment) => text = &text[..comment],
            None => return text,
        }
    }
}

/// The first comment from `at` on, which is outside any string.
fn comment_start(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let found = at + memchr::memchr2(b'"', b'/', &text[at..])?;
        at = match text[found] {
            b'"' => string_end(text, found)?,
            _ if starts_comment_in_body(text, found) => return Some(found),
            _ => found + 1,
        };
    }
}
