//! A run of instructions.

use mlirs_core::definition::Enumeration;
use mlirs_core::{Diagnostic, OpRef, Result};
use smallvec::SmallVec;

use crate::Opcode;

/// An instruction counts its words, its first included, in 16 bits.
pub(super) const MOST_OPERANDS: u64 = u16::MAX as u64 - 1;

pub(super) type Words = SmallVec<[u32; 8]>;

#[derive(Default)]
pub(super) struct Section<'m> {
    words: Vec<u32>,
    /// For each instruction, the op that it was written for.
    origins: Vec<OpRef<'m>>,
}

/// A place between two instructions of a section.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    word: usize,
    instruction: usize,
}

impl<'m> Section<'m> {
    #[inline]
    pub(super) fn push(&mut self, origin: OpRef<'m>, opcode: Opcode, operands: &[u32]) -> Result<()> {
        self.push_number(origin, opcode.value(), operands)
    }

    pub(super) fn push_number(&mut self, origin: OpRef<'m>, number: u32, operands: &[u32]) -> Result<()> {
        check_length(operands.len() as u64)?;
        self.words.push((operands.len() as u32 + 1) << 16 | number);
        self.words.extend_from_slice(operands);
        self.origins.push(origin);
        Ok(())
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.append_part(other, Position::default(), other.end());
    }

    pub(super) fn append_part(&mut self, other: &Self, start: Position, end: Position) {
        self.words.extend_from_slice(&other.words[start.word..end.word]);
        self.origins.extend_from_slice(&other.origins[start.instruction..end.instruction]);
    }

    pub(super) fn end(&self) -> Position {
        Position { word: self.words.len(), instruction: self.origins.len() }
    }

    pub(super) fn words(&self) -> &[u32] {
        &self.words
    }

    /// The words of each instruction, with its op.
    pub(super) fn instructions(&self) -> impl Iterator<Item = (&[u32], OpRef<'m>)> {
        let mut rest = self.words();
        self.origins.iter().map_while(move |&origin| Some((rest.split_off(..(*rest.first()? >> 16) as usize)?, origin)))
    }
}

pub(super) fn check_length(operands: u64) -> Result<()> {
    if operands > MOST_OPERANDS {
        return Err(Diagnostic::error(format_args!(
            "this needs an instruction with {operands} operands, and SPIR-V allows {MOST_OPERANDS}"
        )));
    }
    Ok(())
}

pub(super) fn string(text: &[u8]) -> Result<Words> {
    if text.contains(&0) {
        let text = text.escape_ascii();
        return Err(Diagnostic::error(format_args!("\"{text}\" holds a zero byte, which would end a SPIR-V string")));
    }
    let (whole, rest) = text.as_chunks();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    Ok(whole.iter().copied().chain([last]).map(u32::from_le_bytes).collect())
}
