//! A cursor over a part of the file. It refuses to leave that part, and believes no count.

use crate::base::{Diagnostic, Result};
use crate::bytecode::format::{PADDING, section};

#[derive(Clone, Copy, Default)]
pub(super) struct Input<'a> {
    /// From the start of the file to the end of the part, so that a position is an offset in the file.
    pub(super) file: &'a [u8],
    pub(super) position: usize,
}

impl<'a> Input<'a> {
    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.file[self.position..]
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.position == self.file.len()
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        let Some(&byte) = self.file.get(self.position) else { return Err(self.too_short(1)) };
        self.position += 1;
        Ok(byte)
    }

    #[inline]
    pub(super) fn bytes(&mut self, length: u64) -> Result<&'a [u8]> {
        self.part(length).map(|part| part.rest())
    }

    /// Takes the next `length` bytes as a part of their own.
    #[inline]
    pub(super) fn part(&mut self, length: u64) -> Result<Input<'a>> {
        if length > self.rest().len() as u64 {
            return Err(self.too_short(length));
        }
        let position = self.position;
        self.position += length as usize;
        Ok(Input { file: &self.file[..self.position], position })
    }

    /// Takes a length, and then that many bytes.
    pub(super) fn sized_part(&mut self) -> Result<Input<'a>> {
        let length = self.varint()?;
        self.part(length)
    }

    /// The trailing zeros of the first byte count the bytes that follow it.
    #[inline(always)]
    pub(super) fn varint(&mut self) -> Result<u64> {
        match self.file.get(self.position..).and_then(<[u8]>::first_chunk) {
            Some(&word) if word[0] != 0 => {
                let word = u64::from_le_bytes(word);
                let length = word.trailing_zeros() + 1;
                self.position += length as usize;
                Ok(word << (64 - 8 * length) >> (64 - 7 * length))
            }
            _ => self.varint_by_bytes(),
        }
    }

    fn varint_by_bytes(&mut self) -> Result<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let rest = self.bytes(more.into())?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        Ok(if first == 0 { rest } else { (rest << 8 | u64::from(first)) >> (more + 1) })
    }

    #[inline]
    pub(super) fn signed_varint(&mut self) -> Result<i64> {
        self.varint().map(|zigzag| (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    /// A number with a flag in its lowest bit.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(u64, bool)> {
        self.varint().map(|both| (both >> 1, both & 1 == 1))
    }

    /// As [`flagged`](Self::flagged) if the file's version `has_flag`, and else a plain number.
    #[inline]
    pub(super) fn flagged_if(&mut self, has_flag: bool) -> Result<(u64, Option<bool>)> {
        self.varint().map(|both| (both >> u32::from(has_flag), has_flag.then_some(both & 1 == 1)))
    }

    /// The number of items that follow, each of which takes at least a byte.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        if count > self.rest().len() as u64 { Err(self.too_short(count)) } else { Ok(count as usize) }
    }

    /// An index into a table of `length` items, each of which is a `noun`.
    #[inline]
    pub(super) fn index(&mut self, length: usize, noun: &str) -> Result<usize> {
        let index = self.varint()?;
        self.check_index(index, length, noun)
    }

    #[inline]
    pub(super) fn check_index(&self, index: u64, length: usize, noun: &str) -> Result<usize> {
        if index < length as u64 { Ok(index as usize) } else { Err(self.no_such(noun, index, length)) }
    }

    /// Takes a section, and returns its id and its data.
    pub(super) fn section(&mut self) -> Result<(u8, Input<'a>)> {
        let (id, length) = (self.byte()?, self.varint()?);
        if id & section::ALIGNED != 0 {
            let alignment = self.varint()?;
            self.align(alignment)?;
        }
        Ok((id & !section::ALIGNED, self.part(length)?))
    }

    /// Takes a section that must have this id.
    pub(super) fn nested_section(&mut self, wanted: u8) -> Result<Input<'a>> {
        let start = *self;
        match self.section()? {
            (id, data) if id == wanted => Ok(data),
            _ => Err(start.error(format_args!("expected the {} section", section::NAMES[usize::from(wanted)]))),
        }
    }

    /// Skips the padding up to a multiple of `alignment`.
    pub(super) fn align(&mut self, alignment: u64) -> Result<u32> {
        let valid = u32::try_from(alignment).ok().filter(|alignment| alignment.is_power_of_two());
        let valid = valid.ok_or_else(|| self.error(format_args!("{alignment} is not a valid alignment")))?;
        let padding = self.part((self.position as u64).wrapping_neg() % alignment)?;
        if padding.rest().iter().any(|&byte| byte != PADDING) {
            return Err(padding.error("expected padding"));
        }
        Ok(valid)
    }

    /// Checks that nothing follows `what`.
    #[inline]
    pub(super) fn finish(&self, what: &str) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.error(format_args!("unexpected data after {what}"))) }
    }

    #[cold]
    pub(super) fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::at(self.position, message)
    }

    #[cold]
    fn too_short(&self, needed: u64) -> Diagnostic {
        self.error(format_args!("the data ends early: it has {} of the next {needed} bytes", self.rest().len()))
    }

    #[cold]
    fn no_such(&self, noun: &str, index: u64, length: usize) -> Diagnostic {
        self.error(format_args!("there is no {noun} #{index} among {length}"))
    }
}
