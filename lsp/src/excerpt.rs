//! Reading only what an edit can have changed in a large file.
//!
//! A *unit* is a function, a module or a part of the file, which the rest can do without unless it names it. An excerpt
//! is the text without the units that no edit has touched and that nothing in it names. So it lacks the callers of an
//! edited function, whose findings stay as they were until the whole file has been read.

use std::collections::HashMap;
use std::ops::Range;

use mlirs_core::{OpRef, Operation, Traits};

use crate::reading::Reading;
use crate::tokens::{Kind, line_end, line_start, tokens};

pub(crate) struct Unit {
    pub(crate) range: Range<usize>,
    name: Option<Box<[u8]>>,
}

impl Unit {
    /// Each before those inside it.
    pub(crate) fn all_in(reading: &Reading, text: &str) -> Vec<Self> {
        let (mut units, mut part_start) = (Vec::new(), 0);
        for part in &reading.parts {
            // It takes along the marker before it.
            if reading.parts.len() > 1 {
                units.push(Self { range: part_start..part.range.end, name: None });
            }
            part_start = part.range.end;
            let mut walk = part.module.walk();
            while let Some(op) = walk.next() {
                units.extend(Self::of(op, text));
                if op.has(Traits::FUNCTION) {
                    walk.skip_regions();
                }
            }
        }
        units
    }

    fn of(op: OpRef<'_>, text: &str) -> Option<Self> {
        let is_in_table = op.parent_op().is_none_or(|parent| parent.has(Traits::SYMBOL_TABLE));
        let is_apart = op.has(Traits::ISOLATED_FROM_ABOVE) && op.operands().is_empty() && op.results().is_empty();
        let range = (is_in_table && is_apart).then(|| op.source_range())??;
        // What is typed before it on its line can make a comment of it.
        let before = text[..range.start].trim_end_matches([' ', '\t']).len();
        let start = if before == 0 || text[..before].ends_with(['\n', '\r']) { before } else { range.start };
        Some(Self { range: start..range.end, name: op.symbol_name().map(Box::from) })
    }
}

pub(crate) struct Excerpt {
    pub(crate) text: String,
    /// What has been left out, in order.
    gaps: Vec<Gap>,
}

struct Gap {
    original: Range<usize>,
    /// Where in the excerpt it would be.
    offset: usize,
}

impl Excerpt {
    /// `units` are those that no edit has touched.
    pub(crate) fn new(whole: &str, units: &[Unit]) -> Self {
        let mut outermost: Vec<&Unit> = Vec::new();
        for unit in units {
            if outermost.last().is_none_or(|last| last.range.end <= unit.range.start) {
                outermost.push(unit);
            }
        }
        let (mut text, mut gaps, mut copied) = (String::new(), Vec::new(), 0);
        for (unit, _) in outermost.iter().zip(which_are_named(whole, &outermost)).filter(|(_, is_named)| !is_named) {
            let between = &whole[copied..unit.range.start];
            match gaps.last_mut().filter(|_| between.trim_ascii().is_empty()) {
                Some(Gap { original, .. }) => original.end = unit.range.end,
                None => {
                    text += between;
                    gaps.push(Gap { original: unit.range.clone(), offset: text.len() });
                }
            }
            copied = unit.range.end;
        }
        Self { text: text + &whole[copied..], gaps }
    }

    /// Whether this offset of the whole text has been left out.
    pub(crate) fn lacks(&self, offset: usize) -> bool {
        let next = self.gaps.partition_point(|gap| gap.original.end <= offset);
        self.gaps.get(next).is_some_and(|gap| gap.original.contains(&offset))
    }

    /// Where an offset of the excerpt is in the whole text.
    pub(crate) fn in_whole(&self, offset: usize) -> usize {
        let before = self.gaps[..self.gaps.partition_point(|gap| gap.offset <= offset)].last();
        before.map_or(offset, |gap| gap.original.end + offset - gap.offset)
    }

    /// The same for a range, which takes in no gap after its end.
    pub(crate) fn range_in_whole(&self, range: &Range<usize>) -> Range<usize> {
        let start = self.in_whole(range.start);
        start..if range.is_empty() { start } else { self.in_whole(range.end - 1) + 1 }
    }
}

/// For each of `units`, whether the text between them names it, directly or through others.
fn which_are_named(whole: &str, units: &[&Unit]) -> Vec<bool> {
    let mut by_name: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (index, unit) in units.iter().enumerate() {
        if let Some(name) = &unit.name {
            by_name.entry(name).or_default().push(index);
        }
    }
    let starts = [0].into_iter().chain(units.iter().map(|unit| unit.range.end));
    let ends = units.iter().map(|unit| unit.range.start).chain([whole.len()]);
    let mut pending: Vec<_> = starts.zip(ends).map(|(start, end)| start..end).collect();
    let mut is_named = vec![false; units.len()];
    while let Some(range) = pending.pop().filter(|_| !by_name.is_empty()) {
        for name in names_in(whole, range) {
            for index in by_name.remove(&name[..]).unwrap_or_default() {
                is_named[index] = true;
                pending.push(units[index].range.clone());
            }
        }
    }
    is_named
}

/// Only lines that have an `@` or a string are looked at, and the generic form names some symbols by a string.
fn names_in(whole: &str, range: Range<usize>) -> Vec<Vec<u8>> {
    const LONGEST_NAME: usize = 4096;
    let (text, mut at, mut names) = (&whole[..range.end], range.start, Vec::new());
    while let Some(length) = memchr::memchr2(b'@', b'"', &text.as_bytes()[at..]) {
        let line = at + line_start(&text[at..], length)..line_end(text, at + length);
        at = line.end;
        let candidates = tokens(text, line).filter(|token| matches!(token.kind, Kind::Symbol | Kind::String));
        names.extend(candidates.filter(|token| token.text.len() < LONGEST_NAME).map(|token| token.symbol_name()));
    }
    names
}
