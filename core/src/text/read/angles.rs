//! The `<...>` inside a dialect's type or attribute, paired once so that each level need not scan those below it.

use super::lexer::Lexer;

/// The offset of each `<`, in order, and the offset just past its `>`; 0 while that is not known.
#[derive(Default)]
pub(crate) struct AnglePairs(Vec<(usize, usize)>);

impl AnglePairs {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Notes a `<`, and returns what [`close`](Self::close) needs.
    pub(super) fn open(&mut self, offset: usize) -> usize {
        self.0.push((offset, 0));
        self.0.len() - 1
    }

    pub(super) fn close(&mut self, index: usize, end: usize) {
        self.0[index].1 = end;
    }

    /// The end of the pair that opens at the lexer's position, if it is known and within the lexer's text.
    pub(super) fn end_at(&self, lexer: &Lexer<'_>) -> Option<usize> {
        let index = self.0.binary_search_by_key(&lexer.position, |&(open, _)| open).ok()?;
        Some(self.0[index].1).filter(|end| (1..=lexer.text.len()).contains(end))
    }

    /// As [`Lexer::skip_angles`].
    pub(super) fn skip(&self, lexer: &mut Lexer<'_>) -> bool {
        self.end_at(lexer).map(|end| lexer.position = end).is_some() || lexer.skip_angles()
    }
}
