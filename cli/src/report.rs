//! Writing diagnostics to standard error, for people or as JSON.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::{AnsiColor, Style};
use mlirs_core::base::Severity;
use mlirs_core::{Diagnostic, Source};
use serde_json::{Value, json};

use crate::flags::Flags;

const DEFAULT_LIMIT: u64 = 50;
/// How much of a line is shown on each side of the caret, in bytes.
const CONTEXT: usize = 100;
/// A message that quotes a huge op, type or name is cut to this many bytes.
const LONGEST_MESSAGE: usize = 4000;

pub(crate) struct Reporter {
    is_json: bool,
    has_colour: bool,
    limit: u64,
    /// How many errors have come, and how many other diagnostics, so that warnings never crowd out an error.
    errors: u64,
    others: u64,
}

impl Reporter {
    pub(crate) fn new(flags: &Flags) -> Self {
        let limit = flags.number("error-limit").unwrap_or(DEFAULT_LIMIT);
        Self {
            is_json: flags.text("diagnostics-format") == Some("json"),
            has_colour: io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            limit: if limit == 0 || flags.text("verify-diagnostics").is_some() { u64::MAX } else { limit },
            errors: 0,
            others: 0,
        }
    }

    pub(crate) fn report(&mut self, diagnostic: &Diagnostic, source: Option<&Source<'_>>) {
        let count = if diagnostic.severity() == Severity::Error { &mut self.errors } else { &mut self.others };
        *count += 1;
        if *count <= self.limit {
            self.write(diagnostic, source);
        }
    }

    pub(crate) fn finish(&self) {
        for (count, noun) in [(self.errors, "error"), (self.others, "warning")] {
            if let Some(more) = count.checked_sub(self.limit).filter(|&more| more > 0) {
                let plural = if more == 1 { "" } else { "s" };
                let note = Diagnostic::error(format_args!("{more} more {noun}{plural}; --error-limit=0 shows all"));
                self.write(&note.with_severity(Severity::Note), None);
            }
        }
    }

    fn write(&self, diagnostic: &Diagnostic, source: Option<&Source<'_>>) {
        let text = if self.is_json {
            format!("{}\n", to_json(diagnostic, source))
        } else {
            let notes =
                diagnostic.notes().iter().map(|note| self.to_text(note, source.filter(|_| note.offset().is_some())));
            std::iter::once(self.to_text(diagnostic, source)).chain(notes).collect()
        };
        // If standard error cannot be written, there is nobody to tell.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn to_text(&self, diagnostic: &Diagnostic, source: Option<&Source<'_>>) -> String {
        let (colour, level) = match diagnostic.severity() {
            Severity::Error => (AnsiColor::BrightRed, Level::ERROR),
            Severity::Warning => (AnsiColor::Yellow, Level::WARNING),
            _ => (AnsiColor::BrightCyan, Level::NOTE),
        };
        let style = if self.has_colour { colour.on_default().bold() } else { Style::new() };
        let place = match (diagnostic.position(), source) {
            (Some(position), _) => format!("{position}: "),
            (None, Some(source)) => format!("{}: ", source.name()),
            (None, None) => String::new(),
        };
        let (place, severity, message) =
            (escaped(&place), diagnostic.severity(), escaped(&shortened(diagnostic.message())));
        let mut text = format!("{place}{style}{severity}:{style:#} {message}\n");
        if let Some(((span, source), position)) = span_of(diagnostic, source).zip(source).zip(diagnostic.position()) {
            let (line, span) = excerpt(source.text(), span);
            let snippet =
                Snippet::source(line).line_start(position.line as usize).annotation(AnnotationKind::Primary.span(span));
            let renderer = if self.has_colour { Renderer::styled() } else { Renderer::plain() };
            let _ = writeln!(
                text,
                "{}",
                renderer.term_width(4 * CONTEXT).render(&[Group::with_level(level).element(snippet)])
            );
        }
        text
    }
}

fn to_json(diagnostic: &Diagnostic, source: Option<&Source<'_>>) -> Value {
    let position = diagnostic.position();
    json!({
        "severity": diagnostic.severity().to_string(),
        "message": shortened(diagnostic.message()),
        "file": position.map(|position| &position.file).or(source.map(Source::name)).map(|name| name.to_string()),
        "line": position.map(|position| position.line),
        "column": position.map(|position| position.column),
        "span": span_of(diagnostic, source).map(|span| json!({ "start": span.start, "end": span.end })),
        "notes": diagnostic.notes().iter().map(|note| to_json(note, source)).collect::<Vec<_>>(),
    })
}

/// The name, number or single character that a diagnostic points at.
fn span_of(diagnostic: &Diagnostic, source: Option<&Source<'_>>) -> Option<Range<usize>> {
    // Line 0 is that of an input which was read as a binary.
    let source = source.filter(|_| diagnostic.position().is_some_and(|position| position.line > 0));
    let (offset, text) =
        diagnostic.position().and(diagnostic.offset()).zip(source).map(|(at, source)| (at, source.text()))?;
    let start = text.floor_char_boundary(offset);
    let first = text[start..].chars().next().filter(|first| !matches!(first, '\n' | '\r'));
    let rest = start + first.map_or(0, char::len_utf8);
    let continues = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte);
    let is_name = first.is_some_and(|first| first.is_ascii_alphanumeric() || "_%^@#!\"".contains(first));
    Some(start..rest + if is_name { text[rest..].bytes().take(CONTEXT / 2).take_while(continues).count() } else { 0 })
}

/// The line around `span`, cut short on both sides, and where `span` lies in that.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    let earliest = text.ceil_char_boundary(span.start.saturating_sub(CONTEXT));
    let latest = text.floor_char_boundary(span.start + CONTEXT);
    let (before, after) = (&text[earliest..span.start], &text[span.end..latest]);
    let before = match before.rfind(['\n', '\r']) {
        None if earliest > 0 => format!("...{before}"),
        found => before[found.map_or(0, |at| at + 1)..].to_owned(),
    };
    let after = match after.find(['\n', '\r']) {
        None if latest < text.len() => format!("{after}..."),
        found => after[..found.unwrap_or(after.len())].to_owned(),
    };
    let [before, token, after] = [&before, &text[span], &after].map(escaped);
    (format!("{before}{token}{after}"), before.len()..before.len() + token.len())
}

fn shortened(message: &str) -> String {
    let kept = &message[..message.floor_char_boundary(LONGEST_MESSAGE)];
    format!("{kept}{}", if kept.len() < message.len() { "..." } else { "" })
}

/// Nothing from the input may move the cursor, change colours or turn the text around.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let is_directional = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if is_directional || (character.is_control() && !matches!(character, '\n' | '\t')) {
            safe.extend(character.escape_unicode());
        } else {
            safe.push(character);
        }
    }
    safe
}
