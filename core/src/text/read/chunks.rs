//! Reading the ops of a large block on several threads.
//!
//! The block is cut where an op seems to start. Workers take chunks ahead of the main thread, which reads in order. It
//! adopts a worker's ops only on arriving exactly at their first token, and only if their names of values
//! [fit](super::border) those in scope. It reads any other chunk itself, so a wrong guess costs time but never changes
//! the result.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use bumpalo::Bump;

use super::border::{Border, Joint};
use super::file::Parser;
use super::lexer::Lexer;
use crate::base::characters::line_end;
use crate::base::{Diagnostic, Result, threads};
use crate::ir::index::{BlockIndex, LocationIndex, shifted};
use crate::ir::ranges::SourceRanges;
use crate::ir::storage::Storage;

const CHUNK_BYTES: usize = 96 << 10;

/// Which chunks a thread has started on, and which one the main thread is at.
struct Progress {
    taken: Vec<AtomicBool>,
    reached: AtomicUsize,
}

impl Progress {
    /// Whether the caller is the first to ask for the chunk.
    fn take(&self, index: usize) -> bool {
        !self.taken[index].swap(true, Ordering::Relaxed)
    }

    /// The chunks for one of the workers. Those that are left out just ahead of the main thread keep it from waiting,
    /// and let it adopt as it goes.
    fn for_worker(&self, threads: usize) -> impl Iterator<Item = usize> {
        let is_left = move |index: usize| {
            index.is_multiple_of(threads) && index < self.reached.load(Ordering::Relaxed) + 3 * threads
        };
        let ahead = (threads..self.taken.len()).filter(move |&index| !is_left(index));
        ahead.chain((0..self.taken.len()).rev()).filter(|&index| self.take(index))
    }
}

struct Chunk {
    storage: Storage,
    block: BlockIndex,
    border: Border,
    /// The slot, the span of the alias's name, and the offset of its use.
    pending_locations: Vec<(LocationIndex, Range<usize>, usize)>,
    warnings: Vec<Diagnostic>,
    ranges: Option<SourceRanges>,
}

impl<'a> Parser<'a> {
    /// Reads some of the items that lie before `end`, if there are enough to share out.
    pub(super) fn parse_in_chunks(
        &mut self,
        block: BlockIndex,
        end: usize,
        item: fn(&mut Self, BlockIndex) -> Result<()>,
    ) -> Result<()> {
        let start = self.reader.lexer.offset();
        if self.threads == 1 || end.saturating_sub(start) < 4 * CHUNK_BYTES {
            return Ok(());
        }
        let (cuts, threads) = (self.cuts(start, end), threads::thread_count(self.threads));
        if cuts.len() < 4 || threads == 1 {
            return Ok(());
        }
        // No worker takes a chunk that is most of the text. The block inside it is shared out in its turn.
        let is_most = |cut: &[usize]| cut[1] - cut[0] > (end - start) / 2;
        let progress = Progress { taken: cuts.windows(2).map(|cut| is_most(cut).into()).collect(), reached: 0.into() };
        let (sender, finished) = mpsc::channel();
        let allowed = self.threads;
        let threads_for = |cut: &[usize]| if is_most(cut) { allowed } else { 1 };
        self.has_used_threads = true;
        let workers = (1..threads.min(progress.taken.len())).map(|_| {
            let (reader, braces, dialect) = (self.reader.fork(), self.braces, self.names.default_dialect);
            let (cuts, progress, sender) = (&cuts, &progress, sender.clone());
            move || {
                let arena = Bump::new();
                let mut worker = Parser::new(reader, braces, &arena);
                worker.names.default_dialect = dialect;
                worker.scopes.note_inner_names();
                for index in progress.for_worker(threads) {
                    let chunk = worker.parse_chunk(cuts[index]..cuts[index + 1]);
                    if sender.send((index, chunk)).is_err() {
                        break;
                    }
                }
            }
        });
        let workers: Vec<_> = workers.collect();
        drop(sender);
        let result = threads::beside(workers, || {
            let result = self.parse_or_adopt(block, &cuts, &progress, &finished, threads_for, item);
            progress.taken.iter().for_each(|chunk| chunk.store(true, Ordering::Relaxed));
            result
        });
        self.threads = allowed;
        result
    }

    /// Offsets at which an op probably starts: at the start of a line, outside all braces.
    fn cuts(&self, start: usize, end: usize) -> Vec<usize> {
        let (text, mut cuts) = (self.reader.lexer.text, vec![start]);
        let (mut last_cut, mut last_close) = (start, start);
        for (open, close) in self.braces.outermost(start, end).chain([(end, end)]) {
            while last_cut + CHUNK_BYTES < open {
                let line_break = line_end(&text[..open], last_close.max(last_cut + CHUNK_BYTES));
                let mut next_line = Lexer { text, position: line_break };
                // Aliases are read in order.
                if next_line.offset() >= open || matches!(next_line.peek(), b'#' | b'!' | b'}') {
                    break;
                }
                last_cut = next_line.position;
                cuts.push(last_cut);
            }
            last_close = close;
        }
        cuts
    }

    fn parse_or_adopt(
        &mut self,
        block: BlockIndex,
        cuts: &[usize],
        progress: &Progress,
        finished: &mpsc::Receiver<(usize, Option<Chunk>)>,
        threads_for: impl Fn(&[usize]) -> usize,
        item: fn(&mut Self, BlockIndex) -> Result<()>,
    ) -> Result<()> {
        let text = self.reader.lexer.text;
        let mut chunks: Vec<Option<Option<Chunk>>> = cuts.windows(2).map(|_| None).collect();
        for (index, cut) in cuts.windows(2).enumerate() {
            progress.reached.store(index, Ordering::Relaxed);
            self.threads = threads_for(cut);
            let is_shared = self.threads == 1 && !progress.take(index);
            if is_shared && self.reader.lexer.offset() == cut[0] && self.scopes.forward.is_empty() {
                while chunks[index].is_none() {
                    let Ok((done, chunk)) = finished.recv() else { break };
                    chunks[done] = Some(chunk);
                }
                if let Some(chunk) = chunks[index].take().flatten()
                    && let Some(joint) = self.scopes.fit(&chunk.border, &chunk.storage, &self.module.storage, text)
                {
                    self.adopt(chunk, joint, block);
                    self.reader.lexer.position = cut[1];
                }
            }
            while self.reader.lexer.offset() < cut[1] {
                if matches!(self.reader.lexer.peek(), b'^' | b'}') {
                    return Ok(());
                }
                self.parse_or_skip(block, item)?;
            }
        }
        Ok(())
    }

    fn adopt(&mut self, mut chunk: Chunk, joint: Joint, block: BlockIndex) {
        let storage = &mut self.module.storage;
        let (first_value, first_operand) = (storage.values.len(), storage.operands.len());
        let shift = storage.absorb(chunk.storage, chunk.block, block);
        self.scopes.join(joint, storage, first_value, first_operand);
        let text = self.reader.lexer.text;
        let pending = chunk.pending_locations.into_iter();
        self.pending_locations.extend(pending.map(|(slot, name, offset)| (shifted(slot, shift), &text[name], offset)));
        self.reader.warnings.append(&mut chunk.warnings);
        if let (Some(log), Some(ranges)) = (&mut self.scopes.log, chunk.ranges) {
            log.ranges.append(ranges);
        }
    }

    /// The ops in `text`, if they fill it exactly and name no block outside it.
    fn parse_chunk(&mut self, text: Range<usize>) -> Option<Chunk> {
        let (block, dialect) = (self.module.storage.create_block(), self.names.default_dialect);
        self.reader.lexer.position = text.start;
        let mut is_whole = true;
        while is_whole && self.reader.lexer.offset() < text.end {
            is_whole = self.parse_operation(block).is_ok();
        }
        is_whole &= self.reader.lexer.position == text.end && self.blocks.is_clear();
        let input = self.reader.lexer.text;
        let border = self.scopes.take_border(&mut self.module.storage, input);
        (self.blocks, self.names.default_dialect) = (Default::default(), dialect);
        let span_of = |name: &[u8]| {
            let start = name.as_ptr().addr() - input.as_ptr().addr();
            start..start + name.len()
        };
        let next = Storage::sized_like(&self.module.storage);
        let chunk = Chunk {
            storage: std::mem::replace(&mut self.module.storage, next),
            block,
            border,
            pending_locations: self
                .pending_locations
                .drain(..)
                .map(|(slot, name, offset)| (slot, span_of(name), offset))
                .collect(),
            warnings: std::mem::take(&mut self.reader.warnings),
            ranges: self.take_ranges(),
        };
        is_whole.then_some(chunk)
    }
}
