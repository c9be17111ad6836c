//! What a name in the text stands for, and where else that is named.
//!
//! Values and symbols are looked up in the module. The scopes of blocks and aliases show in the text alone.

use std::ops::Range;

use mlirs_core::{OpRef, Operation, Region, Traits, Value};

use crate::reading::{Part, Reading};
use crate::tokens::{Kind, Token, line_start, token_at, tokens};

/// A name that has a definition.
pub(crate) struct Name<'a> {
    pub(crate) part: &'a Part,
    pub(crate) text: &'a str,
    /// Where it was asked for.
    pub(crate) token: Token<'a>,
    pub(crate) definition: Range<usize>,
    pub(crate) meaning: Meaning<'a>,
}

pub(crate) enum Meaning<'a> {
    /// Several for a group such as `%pair:2`.
    Values(Vec<Value<'a>>),
    /// With the labels and successors of its region, whatever their names.
    Block(Vec<Token<'a>>),
    Symbol(OpRef<'a>),
    Alias,
}

impl<'a> Name<'a> {
    pub(crate) fn at(reading: &'a Reading, text: &'a str, offset: usize) -> Option<Self> {
        let (part, token) = (reading.part_at(offset)?, token_at(text, offset)?);
        let (definition, meaning) = match token.kind {
            Kind::Value => {
                let value = value_at(part, text, &token)?;
                (value.source_range()?, Meaning::Values(group_of(value)))
            }
            Kind::Block => {
                let names = blocks_beside(text, part, &token);
                let label = names.iter().find(|each| each.text == token.text && is_label(text, each))?;
                (label.range(), Meaning::Block(names))
            }
            Kind::Symbol | Kind::String => {
                let line = line_start(text, token.start)..token.range().end;
                let symbol = symbols_in(part, text, line).last().filter(|(found, _)| *found == token)?.1;
                (symbol_definition(text, symbol)?.range(), Meaning::Symbol(symbol))
            }
            Kind::Alias => {
                (alias_definitions(text, part).find(|each| each.text == token.text)?.range(), Meaning::Alias)
            }
            Kind::Comment | Kind::Other => return None,
        };
        Some(Self { part, text, token, definition, meaning })
    }

    /// Its definition and its uses, in the order of the text.
    pub(crate) fn occurrences(&self) -> Vec<Range<usize>> {
        let whole = self.part.range.clone();
        let spelt_alike = |each: Token<'_>| (each.text == self.token.text).then(|| each.range());
        let mut all: Vec<_> = match &self.meaning {
            Meaning::Values(values) => values.iter().flat_map(|value| value.source_uses()).collect(),
            Meaning::Block(names) => names.iter().cloned().filter_map(spelt_alike).collect(),
            Meaning::Symbol(symbol) => {
                let found = symbols_in(self.part, self.text, whole).filter(|(_, found)| found == symbol);
                found.map(|(token, _)| token.range()).collect()
            }
            Meaning::Alias => tokens(self.text, whole).filter_map(spelt_alike).collect(),
        };
        all.extend([self.definition.clone(), self.token.range()]);
        all.sort_by_key(|range| range.start);
        all.dedup();
        all
    }
}

fn value_at<'a>(part: &'a Part, text: &str, token: &Token<'_>) -> Option<Value<'a>> {
    let (op, range) = (part.op_at(token.start), token.range());
    let mut defined =
        op.results().iter().chain(op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments()));
    let is_spelt_so = |value: &Value<'_>| value.source_range().is_some_and(|name| text[name] == *token.text);
    let used = || op.operands().iter().find(is_spelt_so);
    // An op with a syntax error has no operands.
    let visible = || visible_from(op).find(is_spelt_so);
    defined.find(|value| value.source_range().as_ref() == Some(&range)).or_else(used).or_else(visible)
}

/// The values of the regions around `op`, from the inside out.
pub(crate) fn visible_from(op: OpRef<'_>) -> impl Iterator<Item = Value<'_>> {
    let regions = std::iter::once(op).chain(op.ancestors()).filter_map(Operation::parent_region);
    let blocks = regions.flat_map(Region::blocks);
    blocks.flat_map(|block| block.arguments().iter().chain(block.ops().flat_map(Operation::results)))
}

fn group_of(value: Value<'_>) -> Vec<Value<'_>> {
    let (name, op) = (value.source_range(), value.defining_op());
    op.map_or(vec![value], |op| op.results().iter().filter(|result| result.source_range() == name).collect())
}

/// The names of blocks that stand directly in the same braces as `token`.
fn blocks_beside<'a>(text: &'a str, part: &Part, token: &Token<'_>) -> Vec<Token<'a>> {
    let op = part.op_at(token.start);
    let is_label = is_label(text, token);
    let owner = if is_label { op } else { op.parent_op().unwrap_or(op) };
    let mut open: Vec<Vec<Token<'a>>> = vec![Vec::new()];
    let holds_token = |names: &Vec<Token<'_>>| names.iter().any(|each| each.start == token.start);
    for each in tokens(text, part.range_of(owner)) {
        match each.text {
            "{" => open.push(Vec::new()),
            "}" => match open.pop() {
                Some(names) if holds_token(&names) => return names,
                _ => {}
            },
            _ if each.kind == Kind::Block => open.last_mut().into_iter().for_each(|names| names.push(each.clone())),
            _ => {}
        }
    }
    open.into_iter().find(holds_token).unwrap_or_default()
}

/// A label has a colon after its arguments, which a successor has not.
fn is_label(text: &str, name: &Token<'_>) -> bool {
    let mut depth = 0;
    let after_arguments = tokens(text, name.range().end..text.len()).find(|token| {
        let is_outside = depth == 0 && token.text != "(";
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        is_outside || token.kind == Kind::Block
    });
    after_arguments.is_some_and(|token| token.text == ":")
}

/// Each token in `range` that names a symbol, with that symbol.
fn symbols_in<'a>(part: &'a Part, text: &'a str, range: Range<usize>) -> impl Iterator<Item = (Token<'a>, OpRef<'a>)> {
    let mut last: Option<(usize, Option<OpRef<'a>>)> = None;
    symbol_tokens(text, range).filter_map(move |token| {
        let outer = last.filter(|&(end, _)| text[end..token.start].trim() == "::");
        let symbol = match outer {
            Some((_, outer)) => outer.and_then(|outer| outer.symbol(token.symbol_name())),
            None => symbol_at(part, text, &token),
        };
        last = Some((token.range().end, symbol));
        Some((token, symbol?))
    })
}

/// Those with an `@`, and the string after each `sym_name =`.
pub(crate) fn symbol_tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = Token<'_>> {
    let mut before = ["", ""];
    tokens(text, range).filter(move |token| {
        let is_name = token.kind == Kind::Symbol || (token.kind == Kind::String && before == ["sym_name", "="]);
        before = [before[1], token.text];
        is_name
    })
}

fn symbol_at<'a>(part: &'a Part, text: &str, token: &Token<'_>) -> Option<OpRef<'a>> {
    let (op, name) = (part.op_at(token.start), token.symbol_name());
    if op.symbol_name() == Some(&name) && symbol_definition(text, op).as_ref() == Some(token) {
        return Some(op);
    }
    // The order in which the verifier looks.
    let mut around = op.ancestors().filter(|op| op.has(Traits::SYMBOL_TABLE));
    let mut tables = around.next().into_iter().chain([op]).chain(around);
    tables.find_map(|table| table.symbol(&name)).filter(|_| token.kind == Kind::Symbol)
}

/// The token in the op's own text that gives it its name.
pub(crate) fn symbol_definition<'t>(text: &'t str, symbol: OpRef<'_>) -> Option<Token<'t>> {
    let (name, whole) = (symbol.symbol_name()?, symbol.source_range()?);
    let inner = || symbol.regions().flat_map(Region::ops).filter_map(OpRef::source_range);
    let is_generic = text[symbol.name_range()?].starts_with('"');
    let find = |range| {
        let mut candidates = symbol_tokens(text, range).filter(|token| !is_generic || token.kind == Kind::String);
        candidates.find(|token| token.symbol_name() == name)
    };
    let before_regions = whole.start..inner().next().map_or(whole.end, |first| first.start);
    find(before_regions).or_else(|| find(inner().last()?.end..whole.end))
}

/// The name of each alias where it is defined.
pub(crate) fn alias_definitions<'t>(text: &'t str, part: &Part) -> impl Iterator<Item = Token<'t>> + use<'t> {
    let mut all = tokens(text, part.range.clone()).peekable();
    std::iter::from_fn(move || {
        loop {
            let token = all.next()?;
            if token.kind == Kind::Alias && all.peek()?.text == "=" {
                return Some(token);
            }
        }
    })
}
