//! Bytes on their way out. Tensor data and padding are only noted, and go straight from their owner to the output.

use std::io::{self, Read};

use crate::bytecode::format::{PADDING, section};
use crate::data::{Attribute, Blob, DenseElements};

/// A length that is filled in later takes this many bytes.
const LATE_LENGTH: usize = 5;

#[derive(Default)]
pub(super) struct Buffer<'a> {
    pub(super) bytes: Vec<u8>,
    /// Each with the position in `bytes` that it comes before.
    bulk: Vec<(usize, Bulk<'a>)>,
    bulk_length: u64,
    /// What its start must be a multiple of, if anything.
    alignment: u32,
}

pub(super) enum Bulk<'a> {
    Elements(Attribute),
    Blob(&'a Blob),
    Padding(u64),
}

impl<'a> Buffer<'a> {
    pub(super) fn len(&self) -> u64 {
        self.bytes.len() as u64 + self.bulk_length
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    #[inline]
    pub(super) fn varint(&mut self, value: u64) {
        match (value | 1).ilog2() / 7 + 1 {
            1 => self.byte((value as u8) << 1 | 1),
            length @ ..=8 => self.bytes.extend_from_slice(&encode(value, length as usize)[..length as usize]),
            _ => self.bytes.extend([0].into_iter().chain(value.to_le_bytes())),
        }
    }

    #[inline]
    pub(super) fn count(&mut self, count: usize) {
        self.varint(count as u64);
    }

    #[inline]
    pub(super) fn flagged(&mut self, value: u64, flag: bool) {
        self.varint(value << 1 | u64::from(flag));
    }

    /// Leaves the flag out where the format does not have it yet.
    #[inline]
    pub(super) fn flagged_if(&mut self, has_flag: bool, value: u64, flag: bool) {
        if has_flag { self.flagged(value, flag) } else { self.varint(value) }
    }

    /// Writes the length of `bytes`, and then them.
    pub(super) fn sized(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.bytes.extend_from_slice(bytes);
    }

    pub(super) fn bulk(&mut self, bulk: Bulk<'a>) {
        self.bulk_length += if let Bulk::Padding(length) = bulk { length } else { bulk.bytes().len() as u64 };
        self.bulk.push((self.bytes.len(), bulk));
    }

    pub(super) fn align(&mut self, alignment: u32) {
        self.alignment = self.alignment.max(alignment);
        self.bulk(Bulk::Padding(self.len().wrapping_neg() % u64::from(alignment)));
    }

    /// Moves everything out of `other`, which keeps its capacity.
    pub(super) fn append(&mut self, other: &mut Buffer<'a>) {
        self.bulk.extend(other.bulk.drain(..).map(|(position, bulk)| (self.bytes.len() + position, bulk)));
        self.bulk_length += std::mem::take(&mut other.bulk_length);
        self.bytes.append(&mut other.bytes);
    }

    pub(super) fn section(&mut self, id: u8, mut data: Buffer<'a>) {
        self.byte(if data.alignment > 1 { id | section::ALIGNED } else { id });
        self.varint(data.len());
        if data.alignment > 1 {
            self.varint(data.alignment.into());
            self.align(data.alignment);
        }
        self.append(&mut data);
    }

    /// Starts a section that will hold no bulk, and returns what [`close_section`](Self::close_section) needs.
    pub(super) fn open_section(&mut self, id: u8) -> usize {
        self.byte(id);
        self.bytes.extend([0; LATE_LENGTH]);
        self.bytes.len()
    }

    pub(super) fn close_section(&mut self, start: usize) {
        let length = encode((self.bytes.len() - start) as u64, LATE_LENGTH);
        self.bytes[start - LATE_LENGTH..start].copy_from_slice(&length[..LATE_LENGTH]);
    }

    pub(super) fn write_to(&self, sink: &mut dyn io::Write) -> io::Result<()> {
        let mut written = 0;
        for (position, bulk) in &self.bulk {
            sink.write_all(&self.bytes[written..*position])?;
            match bulk {
                Bulk::Padding(length) => drop(io::copy(&mut io::repeat(PADDING).take(*length), sink)?),
                _ => sink.write_all(bulk.bytes())?,
            }
            written = *position;
        }
        sink.write_all(&self.bytes[written..])
    }
}

impl Bulk<'_> {
    fn bytes(&self) -> &[u8] {
        match self {
            Bulk::Elements(dense) => dense.as_dense().map_or(&[], DenseElements::bytes),
            Bulk::Blob(blob) => blob.bytes(),
            Bulk::Padding(_) => &[],
        }
    }
}

/// `value` in the first `length` bytes, of which the trailing zeros of the first count the others.
#[inline]
fn encode(value: u64, length: usize) -> [u8; 8] {
    ((value << 1 | 1) << (length - 1)).to_le_bytes()
}
