//! The top level of a file, and the state that reading it needs.

use std::sync::Arc;

use bumpalo::Bump;

use super::braces::Braces;
use super::custom::Caches;
use super::data::{FileState, Reader};
use super::op_names::OpNames;
use super::recovery::Recovery;
use super::regions::BlockNames;
use super::scopes::Scopes;
use crate::base::{Diagnostic, Result, Source, threads};
use crate::definition::Context;
use crate::ir::Module;
use crate::ir::index::{BlockIndex, LocationIndex};
use crate::ir::segments::SegmentSizes;
use crate::ir::storage::Origin;
use crate::releases::Reading;
use crate::text::ParseOptions;

/// In less text, finding the lines takes less time than starting a thread for it.
const FEWEST_BYTES_SHARED: usize = 1 << 20;

/// Reads ops. Each thread has its own.
pub(super) struct Parser<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) module: Module,
    pub(super) braces: &'a Braces,
    pub(super) last_brace: usize,
    pub(super) scopes: Scopes<'a>,
    pub(super) blocks: BlockNames<'a>,
    pub(super) names: OpNames<'a>,
    pub(super) caches: Caches<'a>,
    pub(super) segment_sizes: Arc<SegmentSizes>,
    /// Locations that name an alias further down: the slot that each must fill, the name, and its offset.
    pub(super) pending_locations: Vec<(LocationIndex, &'a [u8], usize)>,
    /// How many threads may still be put to work.
    pub(super) threads: usize,
    pub(super) has_used_threads: bool,
    pub(super) recovery: Recovery<'a>,
}

/// Returns the module, the diagnostics and the number of syntax errors. It is not yet verified, except in part if there
/// are any.
pub(crate) fn parse_file(
    context: &Context,
    source: &Source<'_>,
    options: &ParseOptions,
    reading: &Reading,
) -> Result<(Module, Vec<Diagnostic>, usize)> {
    let (text, start) = source.text_to_parse()?;
    let is_shared = text.len() - start >= FEWEST_BYTES_SHARED && threads::thread_count(options.threads) > 1;
    let braces = threads::beside(is_shared.then_some(|| _ = source.lines()), || Braces::pair(text.as_bytes(), start));
    let lines = source.lines();
    let mut threads = options.threads;
    loop {
        let (file, arena) = (FileState::new(&text.as_bytes()[start..], reading), Bump::new());
        let mut reader = Reader::new(&file, text, context, options);
        reader.lexer.position = start;
        let mut parser = Parser { threads, ..Parser::new(reader, &braces, &arena) };
        parser.module.lines = Some(lines.clone());
        // An op takes a line, as a rule.
        parser.module.storage.expect_ops(lines.count().min((text.len() - start) / 16));
        parser.recovery.is_on = braces.unpaired.is_none();
        let is_read_through = parser.parse_top_level(source);
        let mut errors = std::mem::take(&mut parser.recovery.errors);
        // Which of two clashing definitions is at fault would depend on the threads' timing.
        if !errors.is_empty() && parser.has_used_threads && !reading.is_given_up() {
            threads = 1;
            continue;
        }
        parser.module.forget_indexes();
        parser.module.metadata.kept = file.kept_resources();
        parser.module.ranges = parser.take_ranges().map(|ranges| Arc::new(ranges.sorted()));
        let syntax_errors = errors.len();
        if syntax_errors > 0 && options.verify && is_read_through && !reading.needs_upgrade() {
            errors.extend(parser.verify_intact_parts());
        }
        let all = errors.into_iter().chain(parser.reader.warnings);
        let all = all.map(|diagnostic| diagnostic.placed(&|offset| Some(lines.position(offset)))).collect();
        return Ok((parser.module, all, syntax_errors));
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(reader: Reader<'a>, braces: &'a Braces, arena: &'a Bump) -> Self {
        Self {
            module: Module::without_root(reader.context),
            scopes: Scopes::new(reader.options.source_ranges),
            reader,
            braces,
            last_brace: 0,
            blocks: BlockNames::default(),
            names: OpNames::new(),
            caches: Caches::new(arena),
            segment_sizes: Arc::new(SegmentSizes::new()),
            pending_locations: Vec::new(),
            threads: 1,
            has_used_threads: false,
            recovery: Recovery::default(),
        }
    }

    /// Always gives the module a root. Returns whether that holds all of the file but its faulty ops.
    fn parse_top_level(&mut self, source: &Source<'_>) -> bool {
        let (body, text) = (self.module.storage.create_block(), self.reader.lexer.text);
        let outcome = self.parse_items(body).and_then(|()| self.blocks.leave(Default::default()));
        let (is_read_through, undeclared) = (outcome.is_ok(), self.scopes.finish(&mut self.module.storage, text));
        if let Err(error) = outcome {
            let unclosed = self.braces.unpaired.filter(|&brace| text[brace] == b'{');
            let note = unclosed.map(|brace| Diagnostic::at(brace, "this '{' is never closed"));
            self.recovery.errors.push(note.into_iter().fold(error, Diagnostic::with_related));
        } else {
            self.recovery.errors.extend(undeclared);
            self.recovery.errors.extend(self.reader.check_opaque_text().err());
            self.fill_pending_locations();
        }
        if !self.recovery.errors.is_empty() {
            self.stand_in_for_undefined();
        }
        let Err(error) = self.module.choose_root(body, source.name(), self.reader.options.implicit_module) else {
            return is_read_through;
        };
        if self.recovery.errors.is_empty() {
            self.record(error.or_at(self.reader.lexer.position));
        }
        self.module.wrap_as_root(body, Origin::default());
        false
    }

    fn fill_pending_locations(&mut self) {
        for (slot, name, offset) in std::mem::take(&mut self.pending_locations) {
            match self.reader.location_alias(name, offset) {
                Ok(location) => self.module.storage.locations[slot] = location,
                Err(error) => self.record(error),
            }
        }
    }

    fn parse_items(&mut self, body: BlockIndex) -> Result<()> {
        while matches!(self.reader.lexer.peek(), b'#' | b'!') {
            self.parse_or_skip(body, Self::parse_item)?;
        }
        let end = self.reader.lexer.text.len();
        self.parse_in_chunks(body, end, Self::parse_item)?;
        while self.reader.lexer.offset() < end {
            self.parse_or_skip(body, Self::parse_item)?;
        }
        Ok(())
    }

    fn parse_item(&mut self, body: BlockIndex) -> Result<()> {
        let lexer = &mut self.reader.lexer;
        match lexer.peek() {
            b'#' | b'!' => self.reader.parse_alias_definition(),
            b'{' if lexer.text[lexer.position..].starts_with(b"{-#") => {
                self.reader.parse_file_metadata(&mut self.module.metadata)
            }
            _ => self.parse_operation(body),
        }
    }
}
