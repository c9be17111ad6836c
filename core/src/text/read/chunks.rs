//! Reading the functions of a large module on several threads.
//!
//! The block is cut where an op seems to start. Workers take chunks ahead of the main thread, which reads
//! in order. It adopts a worker's ops only on arriving exactly at their first token with no value name in scope, and
//! reads any other chunk itself, so a wrong guess costs time but never changes the result.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use bumpalo::Bump;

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
        if self.threads == 1 || end.saturating_sub(start) < 4 * CHUNK_BYTES || !self.scopes.is_clear() {
            return Ok(());
        }
        let (cuts, threads) = (self.cuts(start, end), threads::thread_count(self.threads));
        if cuts.len() < 4 || threads == 1 {
            return Ok(());
        }
        let progress = Progress { taken: cuts.windows(2).map(|_| false.into()).collect(), reached: 0.into() };
        let (sender, finished) = mpsc::channel();
        let allowed = std::mem::replace(&mut self.threads, 1);
        self.has_used_threads = true;
        let workers = (1..threads.min(progress.taken.len())).map(|_| {
            let (reader, braces, dialect) = (self.reader.fork(), self.braces, self.names.default_dialect);
            let (cuts, progress, sender) = (&cuts, &progress, sender.clone());
            move || {
                let arena = Bump::new();
                let mut worker = Parser::new(reader, braces, &arena);
                worker.names.default_dialect = dialect;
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
            let result = self.parse_or_adopt(block, &cuts, &progress, &finished, item);
            progress.taken.iter().for_each(|chunk| chunk.store(true, Ordering::Relaxed));
            result
        });
        self.threads = allowed;
        result
    }

    /// Offsets at which an op probably starts: on the line after a closing brace.
    fn cuts(&self, start: usize, end: usize) -> Vec<usize> {
        let (text, mut cuts) = (self.reader.lexer.text, vec![start]);
        let (mut last_cut, mut last_close, mut line_break) = (start, start, 0);
        for (open, close) in self.braces.outermost(start, end) {
            if last_close >= last_cut + CHUNK_BYTES {
                if line_break < last_close {
                    line_break = line_end(text, last_close);
                }
                if line_break < open {
                    last_cut = Lexer { text, position: line_break }.offset();
                    cuts.push(last_cut);
                }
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
        item: fn(&mut Self, BlockIndex) -> Result<()>,
    ) -> Result<()> {
        let mut chunks: Vec<Option<Option<Chunk>>> = cuts.windows(2).map(|_| None).collect();
        for (index, cut) in cuts.windows(2).enumerate() {
            progress.reached.store(index, Ordering::Relaxed);
            if !progress.take(index) && self.reader.lexer.offset() == cut[0] && self.scopes.is_clear() {
                while chunks[index].is_none() {
                    let Ok((done, chunk)) = finished.recv() else { break };
                    chunks[done] = Some(chunk);
                }
                if let Some(chunk) = chunks[index].take().flatten() {
                    self.adopt(chunk, block);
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

    fn adopt(&mut self, mut chunk: Chunk, block: BlockIndex) {
        let shift = self.module.storage.absorb(chunk.storage, chunk.block, block);
        let text = self.reader.lexer.text;
        let pending = chunk.pending_locations.into_iter();
        self.pending_locations.extend(pending.map(|(slot, name, offset)| (shifted(slot, shift), &text[name], offset)));
        self.reader.warnings.append(&mut chunk.warnings);
        if let (Some(log), Some(ranges)) = (&mut self.scopes.log, chunk.ranges) {
            log.ranges.append(ranges);
        }
    }

    /// The ops in `text`, if they fill it exactly and name nothing outside it.
    fn parse_chunk(&mut self, text: Range<usize>) -> Option<Chunk> {
        let (block, dialect) = (self.module.storage.create_block(), self.names.default_dialect);
        self.reader.lexer.position = text.start;
        let mut is_whole = true;
        while is_whole && self.reader.lexer.offset() < text.end {
            is_whole = self.parse_operation(block).is_ok();
        }
        is_whole &= self.reader.lexer.position == text.end && self.scopes.is_clear() && self.blocks.is_clear();
        let input = self.reader.lexer.text;
        self.scopes.finish(&mut self.module.storage, input);
        self.scopes.leave(0);
        (self.blocks, self.names.default_dialect) = (Default::default(), dialect);
        let span_of = |name: &[u8]| {
            let start = name.as_ptr().addr() - input.as_ptr().addr();
            start..start + name.len()
        };
        let next = Storage::sized_like(&self.module.storage);
        let chunk = Chunk {
            storage: std::mem::replace(&mut self.module.storage, next),
            block,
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
