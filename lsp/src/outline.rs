//! The aliases and symbols of a file, as a tree.

use std::ops::Range;

use lsp_types::{DocumentSymbol, SymbolKind};
use mlirs_core::interfaces::function;
use mlirs_core::{OpRef, Operation, Traits, Type};

use crate::findings::shortened;
use crate::names::{alias_definitions, symbol_definition};
use crate::reading::Reading;
use crate::text::Text;
use crate::tokens::{line_end, tokens};

/// What lies deeper is listed at this depth, since clients read the tree by recursion.
const DEEPEST: usize = 30;
const LONGEST_TEXT: usize = 200;

pub(crate) fn of(reading: &Reading, text: &Text) -> Vec<DocumentSymbol> {
    let (content, mut all) = (text.as_str(), Vec::new());
    for part in &reading.parts {
        for alias in alias_definitions(content, part) {
            let line = alias.start..line_end(content, alias.start);
            // A file with debug information has an alias for the location of each op.
            if tokens(content, line.clone()).nth(2).is_none_or(|token| token.text != "loc") {
                let kind = if alias.text.starts_with('!') { SymbolKind::CLASS } else { SymbolKind::CONSTANT };
                all.push(entry(text, alias.text, kind, &line, &alias.range()));
            }
        }
        add_symbols(&mut all, part.module.root(), text, 0);
    }
    all.sort_by_key(|entry| entry.range.start);
    all
}

/// Adds `root` if it is a symbol, and those in it.
fn add_symbols(entries: &mut Vec<DocumentSymbol>, root: OpRef<'_>, text: &Text, depth: usize) {
    let mut walk = root.walk();
    while let Some(op) = walk.next() {
        let Some(mut entry) = symbol_entry(op, text).filter(|_| depth == 0 || op != root) else { continue };
        if depth < DEEPEST {
            walk.skip_regions();
            add_symbols(entry.children.insert(Vec::new()), op, text, depth + 1);
        }
        entries.push(entry);
    }
}

fn symbol_entry(op: OpRef<'_>, text: &Text) -> Option<DocumentSymbol> {
    let (is_function, is_table) = (op.has(Traits::FUNCTION), op.has(Traits::SYMBOL_TABLE));
    let name = match symbol_definition(text.as_str(), op) {
        Some(token) => token.range(),
        None => is_table.then(|| op.name_range())??,
    };
    let kind = match (is_function, is_table) {
        (true, _) => SymbolKind::FUNCTION,
        (_, true) => SymbolKind::MODULE,
        _ => SymbolKind::VARIABLE,
    };
    let ty = function::ty(op).map(|ty| Type::function(ty.inputs(), ty.results()).to_string());
    let detail = Some(shortened(ty.as_deref().unwrap_or(op.name()), LONGEST_TEXT));
    let spelling = text.as_str()[name.clone()].trim_start_matches('@');
    Some(DocumentSymbol { detail, ..entry(text, spelling, kind, &op.source_range()?, &name) })
}

#[expect(deprecated, reason = "the protocol's struct has a deprecated field, and no default")]
fn entry(text: &Text, name: &str, kind: SymbolKind, whole: &Range<usize>, own: &Range<usize>) -> DocumentSymbol {
    DocumentSymbol {
        name: shortened(name, LONGEST_TEXT),
        detail: None,
        kind,
        tags: None,
        deprecated: None,
        range: text.range(whole),
        selection_range: text.range(own),
        children: None,
    }
}
