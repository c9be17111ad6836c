//! One quick pass that pairs the braces of a file.

use crate::base::characters::{line_end, starts_comment_in_body, string_end};
use crate::base::scan::find_far;

/// Each `{` in order. One that is never closed ends with the text.
pub(super) struct Braces {
    pairs: Vec<Pair>,
    /// The innermost `{` that is never closed, or else the first `}` that closes nothing.
    pub(super) unpaired: Option<usize>,
}

struct Pair {
    open: u32,
    /// The offset just past the `}`.
    end: u32,
    /// The index of the first pair that opens after that.
    next: u32,
}

impl Braces {
    pub(super) fn pair(text: &[u8], mut at: usize) -> Self {
        let (mut pairs, mut open, mut stray) = (Vec::<Pair>::new(), Vec::new(), None);
        loop {
            let found = find_far(text, at, |block| block.is_any_of(b"{}\"/"));
            at = found + 1;
            match text.get(found) {
                Some(b'{') => {
                    open.push(pairs.len());
                    pairs.push(Pair { open: found as u32, end: text.len() as u32, next: u32::MAX });
                }
                Some(b'}') => match open.pop() {
                    Some(index) => (pairs[index].end, pairs[index].next) = (at as u32, pairs.len() as u32),
                    None => stray = stray.or(Some(found)),
                },
                Some(b'"') => at = string_end(text, found).unwrap_or_else(|| line_end(text, found)),
                Some(_) if starts_comment_in_body(text, found) => at = line_end(text, found),
                Some(_) => {}
                None => break,
            }
        }
        Self { unpaired: open.last().map(|&index| pairs[index].open as usize).or(stray), pairs }
    }

    /// The end of the pair that opens at `open`. `hint` is the index of the pair that was asked for last.
    #[inline]
    pub(super) fn end_of(&self, open: usize, hint: &mut usize) -> Option<usize> {
        let is_it = |index: &usize| self.pairs.get(*index).is_some_and(|pair| pair.open as usize == open);
        *hint = (*hint..*hint + 3).find(is_it).unwrap_or_else(|| self.first_from(open));
        is_it(hint).then(|| self.pairs[*hint].end as usize)
    }

    /// The outermost pairs that open in `start..end`.
    pub(super) fn outermost(&self, start: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
        let pairs =
            std::iter::successors(self.pairs.get(self.first_from(start)), |pair| self.pairs.get(pair.next as usize));
        pairs.map(|pair| (pair.open as usize, pair.end as usize)).take_while(move |&(open, _)| open < end)
    }

    fn first_from(&self, offset: usize) -> usize {
        self.pairs.partition_point(|pair| (pair.open as usize) < offset)
    }
}
