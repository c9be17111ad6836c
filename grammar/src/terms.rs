//! A rule as the flat list of terms that core's printer follows.

use pest_meta::ast::Expr;

use crate::shared::{Leaf, SPACING};
use crate::source::Grammar;

/// Rules inside rules are written out to this depth, which also ends a rule that holds itself.
const DEEPEST: usize = 16;

pub(crate) enum Term {
    /// One token: a keyword without its backticks, or punctuation.
    Text(String),
    Leaf {
        leaf: &'static Leaf,
        tag: Option<String>,
        line: usize,
    },
    /// A case of core's `Term` that holds nothing.
    Mark(&'static str),
}

/// The terms of `rule`, with the rules that it names written out. `None` if it repeats something without a bound.
pub(crate) fn of(grammar: &Grammar, rule: &str) -> Option<Vec<Term>> {
    let mut writer = Writer { grammar, terms: Vec::new() };
    writer.rule(rule, Place { rule, tag: None, depth: 0 })?;
    Some(writer.terms)
}

#[derive(Clone, Copy)]
struct Place<'g> {
    /// The rule in which the tag stands, or else the innermost one.
    rule: &'g str,
    /// A tag on a rule goes to every leaf inside it that has none.
    tag: Option<&'g str>,
    depth: usize,
}

struct Writer<'g> {
    grammar: &'g Grammar,
    terms: Vec<Term>,
}

impl<'g> Writer<'g> {
    fn rule(&mut self, name: &'g str, place: Place<'g>) -> Option<()> {
        if let Some(leaf) = self.grammar.leaf(name) {
            let line = self.grammar.line(place.rule, place.tag);
            self.terms.push(Term::Leaf { leaf, tag: place.tag.map(String::from), line });
        } else if self.grammar.is_own(name) && place.depth < DEEPEST {
            let rule = if place.tag.is_some() { place.rule } else { name };
            self.expression(self.grammar.expression(name)?, name, Place { rule, depth: place.depth + 1, ..place })?;
        } else if name != "EOI" {
            let (_, case) = SPACING.iter().find(|spacing| spacing.0 == name)?;
            self.terms.push(Term::Mark(case));
        }
        Some(())
    }

    /// `owner` is the rule in which `expression` stands.
    fn expression(&mut self, expression: &'g Expr, owner: &'g str, place: Place<'g>) -> Option<()> {
        match expression {
            Expr::Str(literal) => self.terms.extend(tokens_of(literal).into_iter().map(Term::Text)),
            Expr::Ident(name) => self.rule(name, place)?,
            Expr::PosPred(_) | Expr::NegPred(_) => {}
            Expr::NodeTag(inner, tag) => {
                self.expression(inner, owner, Place { rule: owner, tag: Some(tag), ..place })?
            }
            Expr::Seq(first, second) => {
                self.expression(first, owner, place)?;
                self.expression(second, owner, place)?;
            }
            Expr::RepExact(inner, count) => (0..*count).try_for_each(|_| self.expression(inner, owner, place))?,
            Expr::Opt(_) | Expr::Choice(..) => {
                self.terms.push(Term::Mark("Open"));
                self.alternatives(expression, owner, place)?;
                self.terms.push(Term::Mark("Close"));
            }
            _ => return None,
        }
        Some(())
    }

    /// An option is a choice whose last alternative is empty.
    fn alternatives(&mut self, expression: &'g Expr, owner: &'g str, place: Place<'g>) -> Option<()> {
        match expression {
            Expr::Choice(first, second) => {
                self.alternatives(first, owner, place)?;
                self.terms.push(Term::Mark("Or"));
                self.alternatives(second, owner, place)
            }
            Expr::Opt(inner) => {
                self.alternatives(inner, owner, place)?;
                self.terms.push(Term::Mark("Or"));
                Some(())
            }
            _ => self.expression(expression, owner, place),
        }
    }
}

fn tokens_of(mut literal: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    while let Some(first) = literal.chars().next() {
        let length = match literal.as_bytes() {
            [b'`', ..] => literal[1..].find('`').map_or(literal.len(), |end| end + 2),
            [b'-' | b'<', b'>', ..] => 2,
            [b'.', b'.', b'.', ..] => 3,
            _ => first.len_utf8(),
        };
        let (token, rest) = literal.split_at(length);
        tokens.push(token.replace('`', ""));
        literal = rest;
    }
    tokens
}
