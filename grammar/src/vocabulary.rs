//! What a rule can tell apart. A skeleton leaves out the rest, so that more ops share one.

use std::collections::{BTreeSet, HashSet};

use pest_meta::ast::Expr;

use crate::shared::HELPERS;
use crate::source::Grammar;

#[derive(Default)]
pub(crate) struct Vocabulary {
    /// The keywords that the rule spells, by itself or in a shared rule.
    pub(crate) words: BTreeSet<String>,
    /// A bit for each ASCII character that it spells outside the leaves and keywords.
    pub(crate) punctuation: u128,
    /// The most commas that it can take outside the leaves; `u8::MAX` if there is no bound.
    pub(crate) commas: u8,
    pub(crate) has_affine_expr: bool,
}

impl Vocabulary {
    pub(crate) fn of(grammar: &Grammar, rule: &str) -> Self {
        let mut walk = Walk { grammar, vocabulary: Self::default(), open: Vec::new(), seen_shared: HashSet::new() };
        walk.vocabulary.commas = walk.rule(rule);
        walk.vocabulary
    }
}

struct Walk<'g> {
    grammar: &'g Grammar,
    vocabulary: Vocabulary,
    /// The grammar's own rules that the walk is inside.
    open: Vec<String>,
    seen_shared: HashSet<String>,
}

/// Each method adds to the vocabulary, and counts commas.
impl Walk<'_> {
    fn rule(&mut self, name: &str) -> u8 {
        if name == "ANY" {
            self.vocabulary.punctuation = u128::MAX;
            return u8::MAX;
        }
        if self.open.iter().any(|open| open == name) {
            return u8::MAX;
        }
        let Some(expression) = self.grammar.expression(name) else { return 0 };
        if !self.grammar.is_own(name) {
            self.vocabulary.has_affine_expr |= name == "affine_expr";
            self.add_shared_words(name);
            // A helper that a grammar uses by itself may look at any comma.
            return if HELPERS.iter().any(|helper| helper.0 == name) { u8::MAX } else { 0 };
        }
        self.open.push(name.into());
        let commas = self.expression(expression);
        self.open.pop();
        commas
    }

    fn expression(&mut self, expression: &Expr) -> u8 {
        match expression {
            Expr::Str(literal) => self.literal(literal),
            Expr::Ident(name) => self.rule(name),
            Expr::Seq(first, second) => self.expression(first).saturating_add(self.expression(second)),
            Expr::Choice(first, second) => self.expression(first).max(self.expression(second)),
            Expr::PosPred(inner) | Expr::NegPred(inner) | Expr::Opt(inner) | Expr::Push(inner) => {
                self.expression(inner)
            }
            Expr::NodeTag(inner, _) => self.expression(inner),
            Expr::RepExact(inner, most) | Expr::RepMax(inner, most) | Expr::RepMinMax(inner, _, most) => {
                self.expression(inner).saturating_mul(u8::try_from(*most).unwrap_or(u8::MAX))
            }
            Expr::Rep(inner) | Expr::RepOnce(inner) | Expr::RepMin(inner, _) => {
                self.expression(inner).saturating_mul(u8::MAX)
            }
            _ => 0,
        }
    }

    fn literal(&mut self, literal: &str) -> u8 {
        self.add_words(literal);
        for byte in literal.split('`').step_by(2).flat_map(str::bytes).filter(u8::is_ascii) {
            self.vocabulary.punctuation |= 1 << byte;
        }
        u8::try_from(literal.matches(',').count()).unwrap_or(u8::MAX)
    }

    fn add_shared_words(&mut self, name: &str) {
        let Some(expression) = self.grammar.expression(name).filter(|_| self.seen_shared.insert(name.into())) else {
            return;
        };
        for inner in expression.iter_top_down() {
            match inner {
                Expr::Str(literal) => self.add_words(&literal),
                Expr::Ident(name) => self.add_shared_words(&name),
                _ => {}
            }
        }
    }

    fn add_words(&mut self, literal: &str) {
        let words = literal.split('`').skip(1).step_by(2).filter(|word| !word.is_empty());
        self.vocabulary.words.extend(words.map(String::from));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vocabulary(text: &str) -> Vocabulary {
        Vocabulary::of(&Grammar::new("a.pest", text).unwrap(), "a")
    }

    #[test]
    fn commas_are_counted_along_the_longest_way() {
        assert_eq!(vocabulary("a = { operand_list ~ type_list }").commas, 0);
        assert_eq!(vocabulary(r#"a = { b ~ (b{2} | b) ~ b? } b = { "," ~ ty }"#).commas, 4);
        assert_eq!(vocabulary(r#"a = { ty ~ ("," ~ ty)* }"#).commas, u8::MAX);
        assert_eq!(vocabulary(r#"a = { ty ~ ("," ~ a)? }"#).commas, u8::MAX);
    }

    #[test]
    fn words_come_from_the_shared_rules_too_but_punctuation_does_not() {
        let found = vocabulary(r#"a = { "`step`[" ~ keyword_attr_dict ~ affine_expr ~ function_type }"#);
        assert_eq!(Vec::from_iter(found.words), ["attributes", "ceildiv", "floordiv", "mod", "step", "symbol"]);
        assert_eq!(found.punctuation, 1 << b'[');
    }
}
