//! What a skeleton can leave out because its rule cannot tell the difference: a word that the rule does not spell, the
//! inside of brackets that it does not open, and the rest of a list or of an affine expression.

use super::lexer::Lexer;
use crate::base::characters::{name_end, starts_word, string_end};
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
        self.spells(word[0]) && self.words.is_none_or(|words| words.iter().any(is_it))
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
        first => starts_word(first) && lexer.word().is_some(),
    };
    is_named.then_some(lexer.position)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::skeleton::{Skeleton, Surroundings, Token};
    use super::*;

    crate::grammar!(inline r#"
        call    = { symbol ~ "(" ~ operand_list ~ ")" ~ ":" ~ function_type }
        load    = { operand ~ subscripts ~ ":" ~ ty }
        bounds  = { "(" ~ affine_expr ~ "," ~ affine_expr ~ ")" }
        lists   = { (operand ~ "," ~ operand ~ ":" | operand ~ "," ~ some_operands | integer_list | symbol_list) ~ types? }
        types   = { ":" ~ (ty ~ "," ~ "`index`" | ty ~ "," ~ ty ~ "->" | type_list) }
    "#);

    struct Nothing;

    impl Surroundings<'_> for Nothing {
        const IS_BODY: bool = false;

        fn starts_op(&mut self, _: &[u8]) -> bool {
            false
        }

        fn end_of_braces(&mut self, _: usize) -> Option<usize> {
            None
        }
    }

    fn scan(text: &str, detail: &Detail) -> (Skeleton, Vec<Token>) {
        let (mut skeleton, mut tokens) = (Skeleton::default(), Vec::new());
        skeleton.scan(Lexer::new(text), &mut Nothing, detail, &mut tokens);
        (skeleton, tokens)
    }

    /// Each rule that matched, with its text.
    fn matches<'t>(rule: Rule, text: &'t str, detail: &Detail) -> Option<Vec<(u16, &'t str)>> {
        let (skeleton, tokens) = scan(text, detail);
        let text_of = |covered: &[Token]| match (covered.first(), covered.last()) {
            (Some(first), Some(last)) => text[first.start as usize..last.end as usize].trim_end(),
            _ => "",
        };
        let nodes = skeleton.try_rule(rule.id()).ok()?.nodes;
        Some(nodes.iter().map(|node| (node.rule, text_of(&tokens[node.first as usize..node.end as usize]))).collect())
    }

    #[test]
    fn lists_types_and_expressions_make_no_new_skeleton() {
        let families = [
            (
                Rule::call,
                "@(%,%):(W,W)->W<>",
                [
                    "@f(%a, %b) : (i32, f32) -> tensor<4xf32>",
                    "@g(%a, %b#1, %c, %d) : (index, i1, !my.type<(1)>, vector<2xi8>) -> memref<?xf32, strided<[1]>>",
                ],
            ),
            (Rule::load, "%[]:W<>", ["%m[] : memref<f32>", "%m[(%i + 1) floordiv 2, symbol(%n) * 3] : memref<?x?xi8>"]),
            (Rule::bounds, "(%+,0)", ["(%i + 1, 4)", "(%i * (symbol(%n) - 2) + %j mod 3, 8)"]),
        ];
        for (rule, wanted, texts) in families {
            for text in texts {
                assert_eq!(scan(text, &Detail::of(rule.id())).0.text, wanted.as_bytes(), "{text}");
            }
        }
    }

    fn list_of(items: &'static [&str]) -> impl Strategy<Value = String> {
        prop::collection::vec(prop::sample::select(items), 1..9).prop_map(|items| items.join(", "))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_is_left_out_never_changes_a_match(
            first in prop_oneof![
                list_of(&["%a", "%b#1", "%c", "%d", "%e", "7"]),
                list_of(&["1", "-2", "0x3", "4", "5", "6.0"]),
                list_of(&["@a", "@\"b, c\"", "@d", "@e::@f"]),
            ],
            types in list_of(&["i32", "f32", "tensor<2xf32>", "!a.b", "!a.b<1, 2>", "index", "(i1, i8) -> i1"]),
            end in prop::sample::select(&["", " -> i1", ", 3", " :"][..]),
        ) {
            let texts = [(Rule::lists, format!("{first} : {types}{end}")), (Rule::call, format!("@f({first}) : ({types}){end}"))];
            for (rule, text) in texts {
                prop_assert_eq!(matches(rule, &text, &Detail::of(rule.id())), matches(rule, &text, &Detail::FULL));
            }
        }
    }
}
