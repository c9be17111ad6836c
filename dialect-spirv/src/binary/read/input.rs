//! The words of a binary, and a cursor over one instruction.

use std::fmt::{self, Display};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use mlirs_core::definition::{AttributeConstraint, Enumeration};
use mlirs_core::load::Importer;
use mlirs_core::{Diagnostic, Result};

use crate::binary::format::{HEADER_WORDS, MAGIC};
use crate::{Opcode, Version};

/// The operands of an instruction that have not been read yet.
#[derive(Clone, Copy, Default)]
pub(super) struct Instruction<'a> {
    pub(super) place: Place,
    words: &'a [u32],
}

/// How a message names an instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) number: u32,
    /// Counted in words.
    pub(super) position: u32,
}

/// The instructions from a position on.
pub(super) struct Instructions<'a> {
    file: &'a [u32],
    position: usize,
}

/// The words of a file in either byte order, and the version in its header.
pub(super) fn words_of(bytes: &[u8], importer: &mut Importer<'_>) -> Result<(Vec<u32>, Version)> {
    let (words, rest) = bytes.as_chunks();
    let orders: [fn([u8; 4]) -> u32; 2] = [u32::from_le_bytes, u32::from_be_bytes];
    let Some(order) = orders.into_iter().find(|order| words.first().is_none_or(|&first| order(first) == MAGIC)) else {
        let error = Diagnostic::error("this is not a SPIR-V binary, since it does not start with the magic number");
        return Err(error.with_note("--serialize-spirv takes MLIR, and spirv-as takes SPIR-V's own text"));
    };
    if !rest.is_empty() || words.len() < HEADER_WORDS {
        importer.seek(bytes.len());
        let part = if words.len() < HEADER_WORDS { "its header" } else { "a word" };
        return Err(Diagnostic::error(format_args!("the file ends inside {part}")));
    }
    let [_, major, minor, _] = order(words[1]).to_be_bytes();
    let Some(version) = Version::from_value(minor.into()).filter(|_| major == 1) else {
        importer.seek(4);
        let newest = Version::CASES.iter().last().map_or("", |(name, _)| name);
        return Err(Diagnostic::error(format_args!(
            "this is SPIR-V v{major}.{minor}, and this program reads up to {newest}"
        )));
    };
    Ok((words.iter().copied().map(order).collect(), version))
}

impl<'a> Instructions<'a> {
    pub(super) fn new(file: &'a [u32]) -> Self {
        Self { file, position: HEADER_WORDS }
    }

    /// Also moves `importer` there, or to the end of the file.
    pub(super) fn next(&mut self, importer: &mut Importer<'_>) -> Result<Option<Instruction<'a>>> {
        importer.seek(4 * self.position);
        let Some((&first, rest)) = self.file[self.position..].split_first() else { return Ok(None) };
        let (place, length) =
            (Place { number: first & 0xffff, position: self.position as u32 }, (first >> 16) as usize);
        let operands = length.checked_sub(1).ok_or_else(|| place.error("has a length of 0 words"))?;
        let Some(words) = rest.get(..operands) else {
            return Err(place.error(format_args!("has {length} words, but the file ends after {}", rest.len() + 1)));
        };
        self.position += length;
        Ok(Some(Instruction { place, words }))
    }

    /// A hash of the whole binary, which is the same each time that it is read.
    pub(super) fn hash(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.file)
    }
}

impl<'a> Instruction<'a> {
    #[inline]
    pub(super) fn opcode(&self) -> Option<Opcode> {
        Opcode::from_value(self.place.number)
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub(super) fn word(&mut self) -> Result<u32> {
        self.words.split_off_first().copied().ok_or_else(|| self.error("has too few operands"))
    }

    /// The next word, which stays unread.
    pub(super) fn peek(mut self) -> Result<u32> {
        self.word()
    }

    pub(super) fn rest(&mut self) -> &'a [u32] {
        std::mem::take(&mut self.words)
    }

    pub(super) fn case<E: Enumeration>(&mut self) -> Result<E> {
        let word = self.word()?;
        self.case_of(word)
    }

    pub(super) fn case_of<E: Enumeration>(&self, word: u32) -> Result<E> {
        let wanted = <E as AttributeConstraint>::DESCRIPTION.trim_start_matches("valid SPIR-V ");
        E::from_value(word)
            .ok_or_else(|| self.error(format_args!("has the {wanted} {word}, which the spirv dialect lacks")))
    }

    pub(super) fn string(&mut self) -> Result<Vec<u8>> {
        let text: Vec<u8> =
            self.words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
        self.words = self.words.get(text.len() / 4 + 1..).ok_or_else(|| self.error("has a string without an end"))?;
        Ok(text)
    }

    /// The bits of a number that is this wide.
    pub(super) fn literal(&mut self, width: u32) -> Result<u64> {
        let low = u64::from(self.word()?);
        Ok(if width > 32 { u64::from(self.word()?) << 32 | low } else { low })
    }

    /// Nothing may be dropped, so all operands must have been read.
    #[inline]
    pub(super) fn finish(&self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.error("has more operands than the spirv dialect can hold")) }
    }

    pub(super) fn error(&self, message: impl Display) -> Diagnostic {
        self.place.error(message)
    }
}

impl Place {
    pub(super) fn offset(self) -> usize {
        4 * self.position as usize
    }

    #[cold]
    pub(super) fn error(self, message: impl Display) -> Diagnostic {
        Diagnostic::error(format_args!("{self} {message}"))
    }

    /// As [`error`](Self::error), for an instruction that is no longer the one in hand.
    #[cold]
    pub(super) fn blame(self, importer: &mut Importer<'_>, message: impl Display) -> Diagnostic {
        importer.seek(self.offset());
        self.error(message)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match spirv::Op::from_u32(self.number) {
            Some(name) => write!(f, "Op{name:?} at word {}", self.position),
            None => write!(f, "the unknown instruction {} at word {}", self.number, self.position),
        }
    }
}
