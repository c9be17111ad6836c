//! One quick pass that pairs the braces of a file.

use memchr::{memchr3, memmem};

use super::lexer::{line_end, starts_comment_in_body, string_end};

/// Each `{` in order, with the end of its `}`. One that is never closed ends with the text.
pub(super) struct Braces {
    pairs: Vec<(u32, u32)>,
    /// The innermost `{` that is never closed, or else the first `}` that closes nothing.
    pub(super) unpaired: Option<usize>,
}

impl Braces {
    pub(super) fn pair(text: &[u8], start: usize) -> Self {
        let (mut pairs, mut open, mut stray) = (Vec::new(), Vec::new(), None);
        // Few files have comments, so the next `//` is looked for only once the last one has been passed.
        let finder = memmem::Finder::new("//");
        let slashes_from = |at: usize, found: usize| {
            // Looking further would search long strings of data.
            let end = text.len().min(found.max(at) + (4 << 10));
            finder.find(&text[at..end]).map_or(end - 1, |skipped| at + skipped)
        };
        let (mut at, mut slashes) = (start, start);
        while let Some(found) = memchr3(b'{', b'}', b'"', &text[at..]).map(|skipped| at + skipped) {
            while slashes < found && at <= found {
                if slashes >= at && text[slashes..].starts_with(b"//") {
                    at = if starts_comment_in_body(text, slashes) { line_end(text, slashes) } else { slashes + 2 };
                }
                slashes = slashes_from(at, found);
            }
            if at > found {
                continue;
            }
            at = found + 1;
            match text[found] {
                b'{' => {
                    open.push(pairs.len());
                    pairs.push((found as u32, text.len() as u32));
                }
                b'}' => match open.pop() {
                    Some(index) => pairs[index].1 = at as u32,
                    None => stray = stray.or(Some(found)),
                },
                _ => at = string_end(text, found).unwrap_or_else(|| line_end(text, found)),
            }
        }
        Self { unpaired: open.last().map(|&index| pairs[index].0 as usize).or(stray), pairs }
    }

    /// The end of the pair that opens at `open`. `hint` is the index of the pair that was asked for last.
    #[inline]
    pub(super) fn end_of(&self, open: usize, hint: &mut usize) -> Option<usize> {
        let is_it = |index: &usize| self.pairs.get(*index).is_some_and(|pair| pair.0 as usize == open);
        *hint = (*hint..*hint + 3).find(is_it).unwrap_or_else(|| self.first_from(open));
        is_it(hint).then(|| self.pairs[*hint].1 as usize)
    }

    /// The outermost pairs that open in `start..end`.
    pub(super) fn outermost(&self, start: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
        let from = move |offset| self.pairs.get(self.first_from(offset)).map(|pair| (pair.0 as usize, pair.1 as usize));
        std::iter::successors(from(start), move |&(_, close)| from(close)).take_while(move |&(open, _)| open < end)
    }

    fn first_from(&self, offset: usize) -> usize {
        self.pairs.partition_point(|pair| (pair.0 as usize) < offset)
    }
}
