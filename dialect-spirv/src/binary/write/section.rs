//! A run of instructions.

use mlirs_core::{Diagnostic, Enumeration, Result};
use smallvec::SmallVec;

use crate::Opcode;

/// An instruction counts its words, its first included, in 16 bits.
const MOST_OPERANDS: u64 = u16::MAX as u64 - 1;

pub(super) type Words = SmallVec<[u32; 8]>;

#[derive(Default)]
pub(super) struct Section(Vec<u32>);

impl Section {
    #[inline]
    pub(super) fn push(&mut self, opcode: Opcode, operands: &[u32]) -> Result<()> {
        self.push_number(opcode.value(), operands)
    }

    pub(super) fn push_number(&mut self, number: u32, operands: &[u32]) -> Result<()> {
        check_length(operands.len() as u64)?;
        self.0.push((operands.len() as u32 + 1) << 16 | number);
        self.0.extend_from_slice(operands);
        Ok(())
    }

    /// Appends whole instructions.
    pub(super) fn append(&mut self, instructions: &[u32]) {
        self.0.extend_from_slice(instructions);
    }
}

impl std::ops::Deref for Section {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0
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
