//! An open file, and what is known of it as it is edited.

use std::cmp::Reverse;

use lsp_types::{PublishDiagnosticsParams, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use crate::excerpt::{Excerpt, Unit};
use crate::findings::{self, Finding};
use crate::reading::{Reader, Reading};
use crate::text::Text;

/// A smaller file is read whole after each edit, which takes a few milliseconds.
const LARGE: usize = 256 << 10;

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) text: Text,
    /// The editor's number for the text.
    version: i32,
    /// That of the text as it is now.
    pub(crate) reading: Option<Reading>,
    findings: Vec<Finding>,
    /// Those that no edit has touched since they were read.
    units: Vec<Unit>,
    /// What the last reading of the whole text found.
    release: Option<Release>,
    /// Whether the editor has yet to get the diagnostics of this text.
    pub(crate) is_unchecked: bool,
}

#[derive(PartialEq)]
enum Release {
    Today,
    Other,
}

impl Document {
    pub(crate) fn new(item: TextDocumentItem) -> Self {
        Self {
            uri: item.uri,
            text: Text::new(item.text),
            version: item.version,
            reading: None,
            findings: Vec::new(),
            units: Vec::new(),
            release: None,
            is_unchecked: true,
        }
    }

    /// Returns the reading that is now out of date.
    pub(crate) fn edit(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) -> Option<Reading> {
        for change in changes {
            let Some(lsp_types::Range { start, end }) = change.range else {
                self.replace_all(&change.text);
                continue;
            };
            let start = self.text.offset(start);
            self.replace(start, self.text.offset(end).max(start), &change.text);
        }
        (self.version, self.is_unchecked) = (version, true);
        self.reading.take()
    }

    /// Brings the findings up to date, as far as that can be done at once.
    pub(crate) fn check(&mut self, reader: &Reader) {
        let text = self.text.as_str();
        if text.len() < LARGE || self.release.is_none() {
            return self.adopt(Reading::new(text, &reader.context, &reader.options));
        }
        let excerpt = Excerpt::new(text, &self.units);
        // Text that is being typed has an error as a rule, and then threads and other releases only cost time.
        let options = reader.options.clone().threads(1).other_releases(self.release == Some(Release::Other));
        let mut reading = Reading::new(&excerpt.text, &reader.context, &options);

        self.findings.retain(|finding| excerpt.lacks(finding.offset));
        reading.findings.iter_mut().for_each(|finding| finding.relocate(|offset| excerpt.in_whole(offset)));
        self.findings.append(&mut reading.findings);

        self.units.retain(|unit| excerpt.lacks(unit.range.start));
        for mut unit in Unit::all_in(&reading, &excerpt.text) {
            unit.range = excerpt.range_in_whole(&unit.range);
            self.units.push(unit);
        }
        self.units.sort_by_key(|unit| (unit.range.start, Reverse(unit.range.end)));
    }

    /// Takes a reading of the whole text.
    pub(crate) fn adopt(&mut self, mut reading: Reading) {
        self.findings = std::mem::take(&mut reading.findings);
        self.units = Unit::all_in(&reading, self.text.as_str());
        self.release = Some(if reading.is_of_today() { Release::Today } else { Release::Other });
        self.reading = Some(reading);
    }

    pub(crate) fn diagnostics(&self) -> PublishDiagnosticsParams {
        let diagnostics = findings::to_protocol(&self.findings, &self.uri, &self.text);
        PublishDiagnosticsParams::new(self.uri.clone(), diagnostics, Some(self.version))
    }

    /// Some editors send the whole text for each edit.
    fn replace_all(&mut self, new: &str) {
        let old = self.text.as_str();
        let is_same = |(old, new): &(u8, u8)| old == new;
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(is_same).count());
        let same_at_end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(is_same).count();
        let end = old.ceil_char_boundary(old.len() - same_at_end);
        self.replace(start, end, &new[start..new.len() - (old.len() - end)]);
    }

    fn replace(&mut self, start: usize, end: usize, new: &str) {
        self.text.replace(start..end, new);
        let moved = |offset: usize| if offset < end { offset.min(start) } else { offset - end + start + new.len() };
        self.findings.iter_mut().for_each(|finding| finding.relocate(moved));
        self.units.retain_mut(|unit| {
            let is_untouched = unit.range.end < start || end < unit.range.start;
            unit.range = moved(unit.range.start)..moved(unit.range.end);
            is_untouched
        });
    }
}
