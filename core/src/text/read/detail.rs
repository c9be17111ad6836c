//! What a skeleton can leave out because its rule cannot tell the difference: a word that the rule does not spell, the
//! inside of brackets that it does not open, and the rest of a list or of an affine expression.

use super::lexer::Lexer;
use crate::base::characters::{name_end, string_end};
use crate::base::scan::find;
use crate::base::short_bytes;
use crate::definition::GrammarRule;

/// What a rule can tell apart.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// Positions in `texts`; `None` for every word.
    words: Option<&'static [u16]>,
    texts: &'static [&'static str],
    punctuation: u128,
    commas: usize,
    has_affine_expr: bool,
}

impl Detail {
    /// Leaves nothing out.
    pub(super) const FULL: Self =
        Self { words: None, texts: &[], punctuation: u128::MAX, commas: usize::MAX, has_affine_expr: false };

    #[inline]
    pub(super) fn of(rule: GrammarRule) -> Self {
        rule.own().map_or(Self::FULL, |own| Self {
            words: Some(own.words),
            texts: rule.grammar.texts,
            punctuation: own.punctuation,
            commas: if own.commas == u8::MAX { usize::MAX } else { own.commas.into() },
            has_affine_expr: own.has_affine_expr,
        })
    }

    #[inline]
    pub(super) fn spells_word(&self, word: &[u8]) -> bool {
        let is_it = |&position: &u16| short_bytes::equal(self.texts[usize::from(position)].as_bytes(), word);
        self.words.is_none_or(|words| words.iter().any(is_it))
    }

    #[inline]
    pub(super) fn spells(&self, punctuation: u8) -> bool {
        self.punctuation >> punctuation & 1 != 0
    }

    /// If the rule leaves the brackets that open at `open` to a leaf, the offset of the one that closes them.
    #[inline]
    pub(super) fn end_of_brackets(&self, text: &[u8], open: usize) -> Option<usize> {
        let closer = if text[open] == b'(' { b')' } else { b']' };
        if self.spells(text[open]) {
            return None;
        }
        end_of_items(text, open + 1, false).filter(|&end| text[end] == closer)
    }

    /// If the operator at `offset`, which follows `skeleton` inside brackets, goes on with an affine expression: where
    /// that ends.
    #[inline]
    pub(super) fn end_of_expression(&self, text: &[u8], offset: usize, skeleton: &[u8]) -> Option<usize> {
        let is_binary = self.has_affine_expr && matches!(skeleton.last(), Some(b'%' | b'0' | b')'));
        (is_binary && !self.spells(text[offset])).then(|| end_of_items(text, offset, true)).flatten()
    }
}

/// The offset of the first bracket from `start` on that closes nothing, or of an earlier comma outside brackets.
/// `None` if that is not plain to see, and the tokens must then be taken one by one.
fn end_of_items(text: &[u8], mut at: usize, ends_at_comma: bool) -> Option<usize> {
    let mut depth = 0usize;
    loop {
        at = match ends_at_comma {
            true => find(text, at, |block| block.is_any_of(b"()[]{}\"/,")),
            false => find(text, at, |block| block.is_any_of(b"()[]{}\"/")),
        };
        match *text.get(at)? {
            b')' | b']' | b'}' | b',' if depth == 0 => return Some(at),
            b')' | b']' | b'}' => depth -= 1,
            b'(' | b'[' | b'{' => depth += 1,
            b'"' => at = string_end(text, at)? - 1,
            b'/' => return None,
            _ => {}
        }
        at += 1;
    }
}

/// The kinds of item that a shared rule takes a list of.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Operand,
    Integer,
    Symbol,
    Type,
}

/// Follows the list at the end of a skeleton.
#[derive(Default)]
pub(super) struct List {
    item: Option<Item>,
    /// How many commas stand between its items.
    commas: usize,
    /// Where its last item starts in the skeleton.
    item_start: usize,
}

impl List {
    /// Is told of the comma at the cursor, which follows `skeleton`. Once a list has more commas than the rule can take
    /// by itself, a leaf takes all that remains. The cursor then moves past that, and this returns `true`.
    #[inline]
    pub(super) fn skip_rest(&mut self, skeleton: &[u8], detail: &Detail, lexer: &mut Lexer<'_>) -> bool {
        let (item, length) = match skeleton {
            [.., b'%'] => (Some(Item::Operand), 1),
            [.., b'-', b'0'] => (Some(Item::Integer), 2),
            [.., b'0'] => (Some(Item::Integer), 1),
            [.., b'@'] => (Some(Item::Symbol), 1),
            [.., b'W' | b'!'] => (Some(Item::Type), 1),
            [.., b'W' | b'!', b'<', b'>'] => (Some(Item::Type), 3),
            _ => (None, 0),
        };
        let goes_on = item == self.item && skeleton.len() == self.item_start + length;
        (self.item, self.commas) = (item, if goes_on { self.commas + 1 } else { 0 });
        if let Some(item) = item.filter(|_| self.commas > detail.commas) {
            let start = lexer.position;
            while let Some(end) = end_of_next(item, *lexer, detail) {
                lexer.position = end;
            }
            if lexer.position > start {
                return true;
            }
        }
        self.item_start = skeleton.len() + 1;
        false
    }
}

/// If a comma and such an item are next, where that ends.
fn end_of_next(item: Item, mut lexer: Lexer<'_>, detail: &Detail) -> Option<usize> {
    if !lexer.eat(b',') {
        return None;
    }
    match (item, lexer.peek()) {
        (Item::Operand, b'%') => return end_of_operand(lexer),
        (Item::Integer, _) => {
            lexer.eat(b'-');
            lexer.number().filter(|&(_, is_float)| !is_float)?;
        }
        (Item::Symbol, b'@') => return end_of_symbol(lexer),
        (Item::Type, first) => {
            match first {
                b'!' => lexer.prefixed_name().ok()?,
                _ => lexer.word().filter(|word| !detail.spells_word(word))?,
            };
            let mut ahead = lexer;
            if ahead.peek() == b'<' {
                return ahead.skip_angles().then_some(ahead.position);
            }
        }
        _ => return None,
    }
    Some(lexer.position)
}

/// The end of the `%name` or `%name#1` at the cursor, if it has a name.
#[inline(always)]
pub(super) fn end_of_operand(mut lexer: Lexer<'_>) -> Option<usize> {
    let start = lexer.position;
    let end = name_end(lexer.text, start + 1);
    lexer.position = end;
    let has_number = lexer.peek() == b'#' && lexer.byte_at(lexer.position + 1).is_ascii_digit();
    (end > start + 1).then(|| if has_number { name_end(lexer.text, lexer.position + 1) } else { end })
}

/// The end of the `@name` at the cursor, if it has a name.
#[inline]
pub(super) fn end_of_symbol(mut lexer: Lexer<'_>) -> Option<usize> {
    lexer.position += 1;
    let is_named = match lexer.byte_at(lexer.position) {
        b'"' => lexer.raw_string().is_ok(),
        first => crate::base::characters::starts_word(first) && lexer.word().is_some(),
    };
    is_named.then_some(lexer.position)
}
