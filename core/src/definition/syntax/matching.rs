//! Running pest on a skeleton.

use std::sync::{Mutex, PoisonError};

use pest::RuleType;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::Pairs;

use super::grammar::{Grammar, Leaf};

/// One rule that matched. `first..end` counts bytes of the skeleton at first, and then tokens.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) rule: u16,
    pub(crate) leaf: Option<Leaf>,
    /// See [`Leaf::slot`].
    pub(crate) slot: u16,
    pub(crate) first: u32,
    pub(crate) end: u32,
}

/// The rules that matched, each before those inside it.
#[doc(hidden)]
pub struct Match {
    pub(crate) nodes: Vec<Node>,
    pub(crate) end: u32,
}

/// How far a rule got, and what it would have taken there.
#[doc(hidden)]
pub struct Mismatch {
    pub(crate) at: u32,
    pub(crate) expected: Vec<String>,
}

type Parse<'p, 's, R> = &'p dyn Fn() -> Result<Pairs<'s, R>, Error<R>>;

impl Grammar {
    pub fn run<R: RuleType>(&self, parse: Parse<'_, '_, R>, position: fn(R) -> u16) -> Result<Match, Mismatch> {
        let Ok(pairs) = parse() else { return Err(explain(parse, &|rule| self.leaf_at(position(rule)))) };
        let mut nodes = Vec::new();
        self.add_nodes(pairs, None, position, &mut nodes);
        let end = nodes.iter().map(|node| node.end).max().unwrap_or(0);
        // The rule that was asked for says nothing that its reader does not know.
        if nodes.first().is_some_and(|node| node.leaf.is_none()) {
            nodes.remove(0);
        }
        Ok(Match { nodes, end })
    }

    fn add_nodes<R: RuleType>(
        &self,
        pairs: Pairs<'_, R>,
        outer_tag: Option<&str>,
        position: fn(R) -> u16,
        nodes: &mut Vec<Node>,
    ) {
        for pair in pairs {
            let (rule, span) = (position(pair.as_rule()), pair.as_span());
            let (leaf, tag) = (self.leaf_at(rule), pair.as_node_tag().or(outer_tag));
            let slot = leaf.map_or(0, |leaf| leaf.slot(tag.and_then(|tag| self.position_of_tag(leaf, tag))));
            nodes.push(Node { rule, leaf, slot, first: span.start() as u32, end: span.end() as u32 });
            if leaf.is_none() {
                self.add_nodes(pair.clone().into_inner(), tag, position, nodes);
            }
        }
    }

    fn leaf_at(&self, position: u16) -> Option<Leaf> {
        self.rules.get(usize::from(position))?.leaf
    }

    fn position_of_tag(&self, leaf: Leaf, tag: &str) -> Option<u16> {
        self.tags.iter().position(|&known| known == (leaf, tag)).map(|position| position as u16)
    }
}

/// Matches again with pest's record of the literals that it tried, which is a process-wide switch and slow.
#[cold]
fn explain<R: RuleType>(parse: Parse<'_, '_, R>, leaf: &dyn Fn(R) -> Option<Leaf>) -> Mismatch {
    static SWITCH: Mutex<()> = Mutex::new(());
    let error = {
        let _only_user = SWITCH.lock().unwrap_or_else(PoisonError::into_inner);
        pest::set_error_detail(true);
        let error = parse().err();
        pest::set_error_detail(false);
        error
    };
    let Some((attempts, error)) = error.and_then(|error| Some((error.parse_attempts()?, error))) else {
        return Mismatch { at: 0, expected: Vec::new() };
    };
    let mut expected = Vec::new();
    if let ErrorVariant::ParsingError { positives, .. } = &error.variant
        && error.location == InputLocation::Pos(attempts.max_position)
    {
        expected.extend(positives.iter().filter_map(|&rule| leaf(rule)).map(|leaf| leaf.in_words().to_owned()));
    }
    // Where one of these could start, the literals are mostly its own alternatives.
    let is_open_ended =
        expected.iter().any(|words| ["a type", "an attribute", "an affine expression"].contains(&&**words));
    if !is_open_ended {
        expected.extend(attempts.expected_tokens().iter().filter_map(|token| describe_literal(&token.to_string())));
    }
    expected.sort();
    expected.dedup();
    Mismatch { at: attempts.max_position as u32, expected }
}

fn describe_literal(literal: &str) -> Option<String> {
    Some(match literal.as_bytes() {
        [b'%', ..] => "an SSA value".into(),
        [b'^', ..] => "a block name".into(),
        [b'@', ..] => "a symbol name".into(),
        [b'S'] => "a string".into(),
        [b'0'] => "an integer".into(),
        [b'`', _, ..] => format!("'{}'", literal.split('`').nth(1)?),
        [b'-', b'>', ..] => "'->'".into(),
        [b'.', ..] => "'...'".into(),
        [first, ..] if b"()[]{}<,:=*?+-|".contains(first) => format!("'{}'", char::from(*first)),
        _ => return None,
    })
}
