//! What reading a text gives: a module for each of its parts, and what is wrong with them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use mlirs_core::releases::CURRENT;
use mlirs_core::{Context, Module, OpId, OpRef, Operation, ParseOptions, Source};

use crate::findings::Finding;

pub(crate) const SPLIT_MARKER: &str = "// -----";
const UNREADABLE: &str = "builtin.unreadable";

/// How files are read.
pub(crate) struct Reader {
    pub(crate) context: Context,
    pub(crate) options: ParseOptions,
}

pub(crate) struct Reading {
    pub(crate) parts: Vec<Part>,
    pub(crate) findings: Vec<Finding>,
}

/// What lies between two split markers.
pub(crate) struct Part {
    pub(crate) range: Range<usize>,
    pub(crate) module: Module,
    /// The ops by where their text starts.
    starts: OnceCell<Vec<(usize, OpId)>>,
}

impl Reading {
    pub(crate) fn new(text: &str, context: &Context, options: &ParseOptions) -> Self {
        // Decoding would drop a byte order mark, and so move every offset.
        let text = text.strip_prefix('\u{feff}').map_or(Cow::Borrowed(text), |rest| Cow::Owned(format!("   {rest}")));
        let (whole, options) = (Source::new("", text.as_bytes()), options.clone().source_ranges(true));
        let (mut parts, mut findings) = (Vec::new(), Vec::new());
        for source in whole.split(SPLIT_MARKER) {
            let (module, diagnostics) = context.parse_and_recover(&source, &options);
            findings.extend(diagnostics.iter().map(|each| Finding::new(each, source.range().start)));
            parts.push(Part { range: source.range(), module, starts: OnceCell::new() });
        }
        Self { parts, findings }
    }

    pub(crate) fn part_at(&self, offset: usize) -> Option<&Part> {
        self.parts[..self.parts.partition_point(|part| part.range.start <= offset)].last()
    }

    /// Whether nothing in it was read as another release of MLIR.
    pub(crate) fn is_of_today(&self) -> bool {
        self.parts.iter().all(|part| part.module.input_release().is_none_or(|release| release == CURRENT))
    }
}

impl Part {
    /// The innermost op whose text holds `offset`, or else the root.
    pub(crate) fn op_at(&self, offset: usize) -> OpRef<'_> {
        let starts = self.starts.get_or_init(|| {
            let mut starts =
                Vec::from_iter(self.module.walk().filter_map(|op| Some((op.source_range()?.start, op.id()))));
            starts.sort_by_key(|&(start, _)| start);
            starts
        });
        let last = starts[..starts.partition_point(|&(start, _)| start <= offset)].last();
        let last = last.and_then(|&(_, op)| self.module.op(op).ok());
        let mut outward = std::iter::successors(last, |op| op.parent_op());
        outward.find(|op| op.source_range().is_some_and(|range| range.contains(&offset))).unwrap_or(self.module.root())
    }

    /// The text of `op`, which for an implied module is all of the part.
    pub(crate) fn range_of(&self, op: OpRef<'_>) -> Range<usize> {
        op.source_range().unwrap_or(self.range.clone())
    }
}

/// Whether `op` stands for text with a syntax error.
pub(crate) fn is_unreadable(op: OpRef<'_>) -> bool {
    op.name() == UNREADABLE
}
