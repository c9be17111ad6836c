//! Diagnostics that follow the text as it is edited, and their form in the protocol.

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, Uri};
use mlirs_core::Diagnostic;
use mlirs_core::base::Severity;

use crate::text::Text;
use crate::tokens::span_at;

/// More would only slow the editor down.
const MOST_SHOWN: usize = 500;
const LONGEST_MESSAGE: usize = 4000;
/// The token at fault may be megabytes of weights.
const LONGEST_SPAN: usize = 200;

#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) offset: usize,
    severity: DiagnosticSeverity,
    message: String,
    /// The notes that have a place of their own. The others are part of the message.
    related: Vec<(usize, String)>,
}

impl Finding {
    /// A diagnostic without a place gets `start`.
    pub(crate) fn new(diagnostic: &Diagnostic, start: usize) -> Self {
        let offset = diagnostic.offset().unwrap_or(start);
        let (mut message, mut related) = (shortened(diagnostic.message(), LONGEST_MESSAGE), Vec::new());
        for note in diagnostic.notes() {
            let text = shortened(note.message(), LONGEST_MESSAGE);
            match note.offset().filter(|&own| own != offset) {
                Some(own) => related.push((own, text)),
                None => message += &format!("\nnote: {text}"),
            }
        }
        let severity = match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::INFORMATION,
        };
        Self { offset, severity, message, related }
    }

    pub(crate) fn relocate(&mut self, new_offset: impl Fn(usize) -> usize) {
        self.offset = new_offset(self.offset);
        self.related.iter_mut().for_each(|(offset, _)| *offset = new_offset(*offset));
    }

    fn to_protocol(&self, uri: &Uri, text: &Text) -> lsp_types::Diagnostic {
        let range_at = |offset: usize| {
            let nearby = &text.as_str()[..text.as_str().floor_char_boundary(offset + LONGEST_SPAN)];
            text.range(&span_at(nearby, offset))
        };
        let related = self.related.iter().map(|(offset, message)| DiagnosticRelatedInformation {
            location: Location::new(uri.clone(), range_at(*offset)),
            message: message.clone(),
        });
        lsp_types::Diagnostic {
            range: range_at(self.offset),
            severity: Some(self.severity),
            source: Some("mlirs".to_owned()),
            message: self.message.clone(),
            related_information: (!self.related.is_empty()).then(|| related.collect()),
            ..Default::default()
        }
    }
}

/// Errors come first, so that warnings never crowd one out.
pub(crate) fn to_protocol(findings: &[Finding], uri: &Uri, text: &Text) -> Vec<lsp_types::Diagnostic> {
    let mut ordered = Vec::from_iter(findings);
    ordered.sort_by_key(|finding| (finding.severity, finding.offset));
    ordered.iter().take(MOST_SHOWN).map(|finding| finding.to_protocol(uri, text)).collect()
}

pub(crate) fn shortened(text: &str, longest: usize) -> String {
    let kept = &text[..text.floor_char_boundary(longest)];
    format!("{kept}{}", if kept.len() < text.len() { "..." } else { "" })
}
