//! The text of an open file, and the protocol's positions in it, which count UTF-16 units.

use std::ops::Range;

use lsp_types::Position;

/// A long line gets a mark this often, so that finding a column never takes a walk along all of it.
const MARK_DISTANCE: usize = 4096;

pub(crate) struct Text {
    content: String,
    /// Where each line starts, and the places in long lines whose columns are known.
    marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
struct Mark {
    offset: usize,
    position: Position,
}

impl Text {
    pub(crate) fn new(content: String) -> Self {
        let mut marks = vec![Mark { offset: 0, position: Position::default() }];
        add_marks(&mut marks, &content);
        Self { content, marks }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.content
    }

    pub(crate) fn replace(&mut self, range: Range<usize>, new: &str) {
        // The edit may split or join the two halves of a CRLF, so a mark at either end does not count.
        let kept_before = self.marks.partition_point(|mark| mark.offset < range.start).max(1);
        let mut after = self.marks.split_off(kept_before);
        let first_kept = after.iter().position(|mark| mark.offset > range.end && mark.position.character == 0);
        after.drain(..first_kept.unwrap_or(after.len()));
        self.content.replace_range(range.clone(), new);

        let moved = |offset: usize| offset - range.len() + new.len();
        let end = after.first().map_or(self.content.len(), |mark| moved(mark.offset));
        add_marks(&mut self.marks, &self.content[..end]);
        let Some((&old, rest)) = after.split_first() else { return };
        let line = self.marks.last().map_or(0, |mark| mark.position.line);
        self.marks.extend(rest.iter().map(|&Mark { offset, position }| Mark {
            offset: moved(offset),
            position: Position::new(position.line - old.position.line + line, position.character),
        }));
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let mark = self.marks[self.marks.partition_point(|mark| mark.position <= position) - 1];
        if mark.position.line < position.line {
            return self.content.len();
        }
        let mut column = mark.position.character;
        let is_reached = |character: char| {
            column += character.len_utf16() as u32;
            column > position.character || matches!(character, '\n' | '\r')
        };
        self.content[mark.offset..].find(is_reached).map_or(self.content.len(), |length| mark.offset + length)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let offset = self.content.floor_char_boundary(offset);
        let mark = self.marks[self.marks.partition_point(|mark| mark.offset <= offset) - 1];
        Position::new(mark.position.line, mark.position.character + utf16_length(&self.content[mark.offset..offset]))
    }

    pub(crate) fn range(&self, range: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(range.start), self.position(range.end))
    }
}

/// Marks what follows the last of `marks`.
fn add_marks(marks: &mut Vec<Mark>, text: &str) {
    let Some(mut last) = marks.last().copied() else { return };
    let (bytes, start) = (text.as_bytes(), last.offset);
    let breaks = memchr::memchr2_iter(b'\n', b'\r', &bytes[start..]).map(|length| start + length);
    for line_end in breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).chain([text.len()]) {
        while line_end - last.offset > 2 * MARK_DISTANCE {
            let offset = text.floor_char_boundary(last.offset + MARK_DISTANCE);
            let column = last.position.character + utf16_length(&text[last.offset..offset]);
            last = Mark { offset, position: Position::new(last.position.line, column) };
            marks.push(last);
        }
        if line_end < text.len() {
            last = Mark { offset: line_end + 1, position: Position::new(last.position.line + 1, 0) };
            marks.push(last);
        }
    }
}

fn utf16_length(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.encode_utf16().count() }) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The position of each offset that has one, worked out from the start.
    fn positions(text: &str) -> Vec<(usize, Position)> {
        let (mut all, mut position) = (Vec::new(), Position::default());
        for (offset, character) in text.char_indices() {
            if !(character == '\n' && text[..offset].ends_with('\r')) {
                all.push((offset, position));
            }
            position.character += character.len_utf16() as u32;
            if character == '\n' || (character == '\r' && !text[offset..].starts_with("\r\n")) {
                position = Position::new(position.line + 1, 0);
            }
        }
        all.push((text.len(), position));
        all
    }

    #[test]
    fn positions_stay_right_through_edits() {
        let long = "é😀x".repeat(1500);
        let pieces = ["", "\n", "\r", "\r\n", "a", "é", "😀", "ab\ncd\n", &long];
        let mut seed = 19u64;
        let mut below = |end: usize| {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (seed >> 33) as usize % end
        };
        for _ in 0..40 {
            let mut text = Text::new(String::new());
            for _ in 0..12 {
                let start = text.as_str().floor_char_boundary(below(text.as_str().len() + 1));
                let end = text.as_str().floor_char_boundary(start + below(4));
                text.replace(start..end, pieces[below(pieces.len())]);
                let all = positions(text.as_str());
                for &(offset, position) in all.iter().rev().step_by(1 + all.len() / 20) {
                    assert_eq!((text.position(offset), text.offset(position)), (position, offset));
                }
            }
        }
    }

    #[test]
    fn a_position_past_the_end_stands_for_the_end() {
        let text = Text::new("ab\r\ncd".to_owned());
        assert_eq!(
            [Position::new(0, 9), Position::new(1, 9), Position::new(9, 0)].map(|at| text.offset(at)),
            [2, 6, 6]
        );
    }
}
