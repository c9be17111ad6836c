//! The names of the ops that can stand at the cursor.

use lsp_types::{CompletionItem, CompletionItemKind, CompletionResponse, CompletionTextEdit, Documentation, TextEdit};
use mlirs_core::definition::OpDefinition;
use mlirs_core::{Context, Dialect};

use crate::hover::description;
use crate::text::Text;
use crate::tokens::{Kind, continues_word, line_start, token_at, tokens};

pub(crate) fn at(text: &Text, offset: usize, context: &Context) -> Option<CompletionResponse> {
    let content = text.as_str();
    let start = offset - content[..offset].bytes().rev().take_while(|&byte| continues_word(byte)).count();
    let is_generic = content[..start].ends_with('"');
    let is_comment = token_at(content, offset).is_some_and(|token| token.kind == Kind::Comment && token.start < offset);
    if is_comment || !can_start_op(content, start - usize::from(is_generic)) {
        return None;
    }

    let range = text.range(&(start..offset));
    let item = |op: &OpDefinition| CompletionItem {
        label: op.name().to_owned(),
        kind: Some(CompletionItemKind::FUNCTION),
        detail: op.custom_form().map(str::to_owned),
        documentation: Some(Documentation::String(description(op.description()))),
        // Editors end a word at a dot.
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, op.name().to_owned()))),
        ..Default::default()
    };
    let prefix = content[start..offset].split_once('.').map(|(dialect, _)| dialect);
    let dialects = context.dialects().filter(|dialect| prefix.is_none_or(|prefix| prefix == dialect.name()));
    Some(CompletionResponse::Array(dialects.flat_map(Dialect::op_definitions).map(item).collect()))
}

/// At the start of a line or a region, or after the names of results.
fn can_start_op(text: &str, offset: usize) -> bool {
    let before: Vec<_> = tokens(text, line_start(text, offset)..offset).collect();
    let statement = before.rsplit(|token| token.text == "{").next().unwrap_or_default();
    let is_of_results = |text: &str| text.starts_with(|first: char| "%,:".contains(first) || first.is_ascii_digit());
    match statement {
        [] => true,
        [names @ .., last] => {
            last.text == "=" && !names.is_empty() && names.iter().all(|name| is_of_results(name.text))
        }
    }
}
