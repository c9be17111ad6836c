//! The requests that the server answers.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{
    Completion, DocumentHighlightRequest, DocumentSymbolRequest, GotoDefinition, HoverRequest, PrepareRenameRequest,
    References, Rename, Request as Kind,
};
use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentSymbolResponse, GotoDefinitionResponse, Location,
    PrepareRenameResponse, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use mlirs_core::Context;
use serde_json::{Value, json};

use crate::document::Document;
use crate::names::Name;
use crate::{completion, hover, outline, rename};

/// Those that are answered from a reading of the whole file.
const OF_READING: [&str; 7] = [
    DocumentHighlightRequest::METHOD,
    DocumentSymbolRequest::METHOD,
    GotoDefinition::METHOD,
    HoverRequest::METHOD,
    PrepareRenameRequest::METHOD,
    References::METHOD,
    Rename::METHOD,
];

pub(crate) fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "completionProvider": { "triggerCharacters": ["."] },
        "definitionProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
    })
}

pub(crate) fn is_known(method: &str) -> bool {
    method == Completion::METHOD || needs_reading(method)
}

pub(crate) fn needs_reading(method: &str) -> bool {
    OF_READING.contains(&method)
}

pub(crate) fn answer(request: Request, document: &Document, context: &Context) -> Response {
    let (text, reading) = (&document.text, document.reading.as_ref());
    let name_at = |at: &TextDocumentPositionParams| Name::at(reading?, text.as_str(), text.offset(at.position));
    let location = |range| Location::new(document.uri.clone(), text.range(&range));
    match request.method.as_str() {
        Completion::METHOD => respond::<Completion>(request, |asked| {
            Ok(completion::at(text, text.offset(asked.text_document_position.position), context))
        }),
        DocumentSymbolRequest::METHOD => respond::<DocumentSymbolRequest>(request, |_| {
            Ok(reading.map(|reading| DocumentSymbolResponse::Nested(outline::of(reading, text))))
        }),
        HoverRequest::METHOD => respond::<HoverRequest>(request, |asked| {
            let offset = text.offset(asked.text_document_position_params.position);
            Ok(reading.and_then(|reading| hover::at(reading, text, offset)))
        }),
        GotoDefinition::METHOD => respond::<GotoDefinition>(request, |asked| {
            let name = name_at(&asked.text_document_position_params);
            Ok(name.map(|name| GotoDefinitionResponse::Scalar(location(name.definition))))
        }),
        References::METHOD => respond::<References>(request, |asked| {
            Ok(name_at(&asked.text_document_position).map(|name| {
                let is_wanted = |range: &_| asked.context.include_declaration || *range != name.definition;
                name.occurrences().into_iter().filter(is_wanted).map(location).collect()
            }))
        }),
        DocumentHighlightRequest::METHOD => respond::<DocumentHighlightRequest>(request, |asked| {
            let highlight =
                |range| DocumentHighlight { range: text.range(&range), kind: Some(DocumentHighlightKind::TEXT) };
            let name = name_at(&asked.text_document_position_params);
            Ok(name.map(|name| name.occurrences().into_iter().map(highlight).collect()))
        }),
        PrepareRenameRequest::METHOD => respond::<PrepareRenameRequest>(request, |asked| {
            Ok(name_at(&asked).map(|name| PrepareRenameResponse::Range(text.range(&name.token.range()))))
        }),
        _ => respond::<Rename>(request, |asked| {
            let name = name_at(&asked.text_document_position).ok_or("nothing that is defined has its name here")?;
            let edits = rename::edits(&name, &asked.new_name)?;
            let edits = edits.into_iter().map(|(range, new)| TextEdit::new(text.range(&range), new)).collect();
            Ok(Some(WorkspaceEdit::new(HashMap::from([(document.uri.clone(), edits)]))))
        }),
    }
}

/// An `Err` is shown to the user.
fn respond<K: Kind>(request: Request, answer: impl FnOnce(K::Params) -> Result<K::Result, String>) -> Response {
    match serde_json::from_value(request.params).map(answer) {
        Ok(Ok(result)) => Response::new_ok(request.id, result),
        Ok(Err(reason)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, reason),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
