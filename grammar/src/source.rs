//! Reading a grammar, and finding its mistakes.

use std::collections::HashMap;

use pest::error::{Error, ErrorVariant};
use pest::iterators::{Pair, Pairs};
use pest_meta::ast::{Expr, Rule};
use pest_meta::parser::{self, Rule as Syntax, rename_meta_rule};
use pest_meta::validator::validate_pairs;

use crate::shared::{self, HELPERS, LEAVES, Leaf};

/// A grammar that has no mistake, with the shared rules.
pub(crate) struct Grammar {
    pub(crate) path: String,
    /// Its own, then the shared ones.
    pub(crate) rules: Vec<Rule>,
    pub(crate) shared_text: String,
    /// Where each of its own rules starts, and by `rule#tag` where each tag first stands in a rule.
    lines: HashMap<String, usize>,
}

impl Grammar {
    /// An error is a message that quotes the line of `path` which is at fault.
    pub(crate) fn new(path: &str, text: &str) -> Result<Self, String> {
        Self::read(path, text).map_err(|errors| {
            let report = |error: Error<Syntax>| error.renamed_rules(rename_meta_rule).with_path(path).to_string();
            format!("this grammar has a mistake\n{}", errors.into_iter().map(report).collect::<Vec<_>>().join("\n\n"))
        })
    }

    /// The expression of the rule of this name, unless pest itself defines it.
    pub(crate) fn expression(&self, name: &str) -> Option<&Expr> {
        self.rules.iter().find(|rule| rule.name == name).map(|rule| &rule.expr)
    }

    pub(crate) fn is_own(&self, name: &str) -> bool {
        self.lines.contains_key(name)
    }

    pub(crate) fn leaf(&self, name: &str) -> Option<&'static Leaf> {
        LEAVES.iter().find(|leaf| leaf.rule == name && !self.is_own(name))
    }

    /// The line of `tag` in `rule`, or else of the rule.
    pub(crate) fn line(&self, rule: &str, tag: Option<&str>) -> usize {
        let of_tag = tag.and_then(|tag| self.lines.get(&format!("{rule}#{tag}")));
        of_tag.or(self.lines.get(rule)).copied().unwrap_or(1)
    }

    fn read(path: &str, text: &str) -> Result<Self, Vec<Error<Syntax>>> {
        let own = parser::parse(Syntax::grammar_rules, text).map_err(|error| vec![error])?;
        let mistakes: Vec<_> = own.clone().flatten().filter_map(|pair| mistake_in(&pair)).collect();
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        let lines = lines_of(own);
        let shared_text = shared::rules_beside(|name| lines.contains_key(name));
        // The shared rules come last, so that every line keeps its number.
        let whole = format!("{text}{shared_text}");
        let pairs = parser::parse(Syntax::grammar_rules, &whole).map_err(|error| vec![error])?;
        validate_pairs(pairs.clone())?;
        Ok(Self { path: path.into(), rules: parser::consume_rules(pairs)?, shared_text, lines })
    }
}

fn lines_of(rules: Pairs<'_, Syntax>) -> HashMap<String, usize> {
    let mut lines = HashMap::new();
    for rule in rules {
        let Some(name) = defined_name(&rule) else { continue };
        lines.insert(name.as_str().to_owned(), name.line_col().0);
        for tag in rule.into_inner().flatten().filter(|pair| pair.as_rule() == Syntax::tag_id) {
            lines.entry(format!("{}{}", name.as_str(), tag.as_str())).or_insert(tag.line_col().0);
        }
    }
    lines
}

fn defined_name<'s>(pair: &Pair<'s, Syntax>) -> Option<Pair<'s, Syntax>> {
    let first = pair.clone().into_inner().next()?;
    (pair.as_rule() == Syntax::grammar_rule && first.as_rule() == Syntax::identifier).then_some(first)
}

/// What pest would accept, although no skeleton can match it or no reader can follow it.
fn mistake_in(pair: &Pair<'_, Syntax>) -> Option<Error<Syntax>> {
    let (place, message) = match pair.as_rule() {
        Syntax::inner_str => (pair.clone(), format!("this can never match: {}", advice_for(pair.as_str().as_bytes())?)),
        Syntax::range | Syntax::insensitive_string => (pair.clone(), "a grammar sees tokens, not characters".into()),
        Syntax::term if has_misplaced_tag(pair) => {
            (pair.clone(), "a tag stands before a rule, as in `#lhs = operand`; after a keyword, tag a `flag`".into())
        }
        _ => {
            let name = defined_name(pair).filter(|name| HELPERS.iter().any(|helper| helper.0 == name.as_str()))?;
            (name, "the shared rules need this name".into())
        }
    };
    Some(Error::new_from_span(ErrorVariant::CustomError { message }, place.as_span()))
}

/// pest gives a tag to whichever rule matched last, which is not the one meant if anything else is tagged.
fn has_misplaced_tag(term: &Pair<'_, Syntax>) -> bool {
    let parts: Vec<Syntax> = term.clone().into_inner().map(|part| part.as_rule()).collect();
    matches!(parts[..], [Syntax::tag_id, _, after, ..] if after != Syntax::identifier)
}

fn advice_for(mut literal: &[u8]) -> Option<&'static str> {
    while let [first, rest @ ..] = literal {
        literal = match (first, rest) {
            (b'`', _) => match rest.iter().position(|&byte| byte == b'`') {
                Some(end) => &rest[end + 1..],
                None => return Some("a keyword ends with a backtick too"),
            },
            (b'<' | b'-', [b'>', after @ ..]) | (b'.', [b'.', b'.', after @ ..]) => after,
            (b'<' | b'>', _) => return Some("`<...>` is one token, which the rule `angles` matches"),
            (b'.', _) => return Some("a dot is part of a keyword, or of \"...\""),
            (b' ', _) => return Some("a grammar sees no white space; the rule `space` prints some"),
            (b'\\', _) => return Some("a string is one token, which the rule `string` matches"),
            (b'1'..=b'9', _) => return Some("a number is one token, which the rule `integer` matches"),
            (b'S' | b'F' | b'D', _) => rest,
            _ if first.is_ascii_alphabetic() => return Some("write a keyword between backticks, as in \"`to`\""),
            _ => rest,
        };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_skeleton_holds_passes() {
        let text = r#"a = { "`step`" ~ "->" ~ "<>" ~ "%:" ~ "S]" ~ "..." ~ #size = integer? } // "to" <"#;
        assert_eq!(Grammar::new("a.pest", text).err(), None);
    }

    #[test]
    fn a_rule_of_its_own_takes_the_place_of_a_shared_one() {
        let grammar = Grammar::new("a.pest", "body = { region ~ ty }").unwrap();
        assert!(grammar.leaf("body").is_none() && grammar.leaf("region").is_some());
    }

    #[test]
    fn each_mistake_points_at_its_line() {
        let mistakes = [
            r#""to""#,
            r#""`to""#,
            r#""<""#,
            r#"".""#,
            r#"", ""#,
            r#""4""#,
            r#""\"""#,
            "'a'..'z'",
            r#"#exact = "`exact`""#,
            "opernad",
            "operand ~ ~ ty",
            "operand_list*",
            "ty }\nparens = { ty",
        ];
        let report =
            |mistake| Grammar::new("src/a.pest", &format!("first = {{ ty }}\n\nsecond = {{ {mistake} }}")).err();
        insta::assert_snapshot!(mistakes.map(|mistake| report(mistake).unwrap()).join("\n\n"));
    }
}
