//! Renaming, which is refused wherever it could change what the file means.

use std::ops::Range;

use mlirs_core::ir::SymbolUses;
use mlirs_core::{Attribute, OpRef, Operation, Region, Value};

use crate::names::{Meaning, Name, visible_from};
use crate::reading::is_unreadable;
use crate::tokens::{Kind, Token, tokens};

/// The new text for each occurrence of `name`, or why there is none. `new` may leave out the sigil.
pub(crate) fn edits(name: &Name<'_>, new: &str) -> Result<Vec<(Range<usize>, String)>, String> {
    let occurrences = name.occurrences();
    let new = match name.meaning {
        Meaning::Symbol(symbol) => return symbol_edits(name, symbol, new, occurrences),
        _ => spelling(name, new)?,
    };
    let is_taken = match &name.meaning {
        Meaning::Values(values) => is_value_name_taken(name, values[0], &new)?,
        Meaning::Block(names) => names.iter().any(|token| token.text == new),
        _ => tokens(name.text, name.part.range.clone()).any(|token| token.text == new),
    };
    if is_taken && new != name.token.text {
        return Err(format!("the name {new} is taken"));
    }
    Ok(occurrences.into_iter().map(|range| (range, new.clone())).collect())
}

/// `new` with the sigil of `name`.
fn spelling(name: &Name<'_>, new: &str) -> Result<String, String> {
    let sigil = &name.token.text[..1];
    let spelt = format!("{sigil}{}", new.strip_prefix(sigil).unwrap_or(new));
    let first = tokens(&spelt, 0..spelt.len()).next();
    if spelt.len() > 1 && first.is_some_and(|token| token.kind == name.token.kind && token.text == spelt) {
        return Ok(spelt);
    }
    let others = if name.token.kind == Kind::Alias { "_$-" } else { "_$.-" };
    Err(format!("{new:?} is no name: that is a number, or letters, digits and {others} that start with no digit"))
}

fn is_value_name_taken(name: &Name<'_>, value: Value<'_>, new: &str) -> Result<bool, String> {
    let owner = value.parent_region().map_or(name.part.module.root(), Region::parent_op);
    check_is_readable(name, owner, |text| text == name.token.text)?;
    let is_new = |value: Value<'_>| value.source_range().is_some_and(|range| name.text[range] == *new);
    Ok(tokens(name.text, name.part.range_of(owner)).any(|token| token.text == new) || visible_from(owner).any(is_new))
}

fn symbol_edits(
    name: &Name<'_>,
    symbol: OpRef<'_>,
    new: &str,
    occurrences: Vec<Range<usize>>,
) -> Result<Vec<(Range<usize>, String)>, String> {
    let whole = tokens(new, 0..new.len()).next().filter(|token| token.text == new);
    let is_spelt = whole.as_ref().is_some_and(|token| matches!(token.kind, Kind::Symbol | Kind::String));
    let bytes = whole.filter(|_| is_spelt).map_or(new.strip_prefix('@').unwrap_or(new).into(), |it| it.symbol_name());
    if bytes.is_empty() {
        return Err("a symbol needs a name".to_owned());
    }
    let (reference, string) = (Attribute::symbol_ref(&bytes).to_string(), Attribute::string(&bytes).to_string());
    let mut users = occurrences.iter().map(|range| name.part.op_at(range.start));
    let is_other = |table: OpRef<'_>| table.symbol(&bytes).is_some_and(|other| other != symbol);
    if symbol.parent_op().is_some_and(is_other) || users.any(|user| user.nearest_symbol_table().is_some_and(is_other)) {
        return Err(format!("the name {reference} is taken"));
    }

    let root = name.part.module.root();
    let old = Attribute::symbol_ref(symbol.symbol_name().unwrap_or_default()).to_string();
    check_is_readable(name, root, |text| text == old || text == name.token.text)?;
    for &user in SymbolUses::new(root).users(symbol.id()) {
        let Some(range) = name.part.module.op(user).ok().and_then(OpRef::source_range) else { continue };
        let next = occurrences.get(occurrences.partition_point(|each| each.start < range.start));
        // Otherwise only a type that the op infers has the name.
        let may_spell_it = |token: Token<'_>| {
            token.kind == Kind::Alias || (token.kind == Kind::String && token.text.contains(old[1..].trim_matches('"')))
        };
        if next.is_none_or(|next| next.start >= range.end) && tokens(name.text, range).any(may_spell_it) {
            return Err(format!("an op names {old} through an alias or a string, which would be left as it is"));
        }
    }
    let spelt = |range: &Range<usize>| if name.text[range.start..].starts_with('@') { &reference } else { &string };
    Ok(occurrences.into_iter().map(|range| (range.clone(), spelt(&range).clone())).collect())
}

/// Nobody can tell what a name means in an op that has a syntax error.
fn check_is_readable(name: &Name<'_>, scope: OpRef<'_>, is_it: impl Fn(&str) -> bool) -> Result<(), String> {
    let unreadable = scope.walk().filter(|&op| is_unreadable(op)).filter_map(OpRef::source_range);
    match unreadable.flat_map(|range| tokens(name.text, range)).any(|token| is_it(token.text)) {
        true => Err(format!("an op with a syntax error names {}; mend that first", name.token.text)),
        false => Ok(()),
    }
}
