//! Evenly spaced elements of buffers, which a loop checks once and then reaches without their memrefs.

use std::cell::{Cell, RefMut};
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Buffer, Number};

/// Elements that are all set, and lie within a buffer that is alive.
pub(crate) struct Line {
    pub(super) buffer: Rc<Buffer>,
    pub(super) spacing: Spacing,
}

/// In bytes.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) start: usize,
    pub(super) stride: isize,
    pub(super) size: usize,
}

impl Spacing {
    #[inline(always)]
    pub(super) fn byte(self, turn: usize) -> usize {
        self.start.wrapping_add_signed(self.stride * turn as isize)
    }
}

/// A line whose buffer is borrowed. The bytes are cells because several lines may cross them.
#[derive(Clone, Copy)]
pub(crate) struct OpenLine<'b> {
    bytes: &'b [Cell<u8>],
    spacing: Spacing,
}

impl Line {
    /// Calls `work` with all of `lines` open. It must reach no buffer in another way.
    pub(crate) fn with_open<T>(lines: &[Self], work: impl FnOnce(&[OpenLine<'_>]) -> T) -> T {
        let mut buffers = SmallVec::<[&Rc<Buffer>; 4]>::new();
        let mut number_of = |buffer| {
            buffers.iter().position(|known| Rc::ptr_eq(known, buffer)).unwrap_or_else(|| {
                buffers.push(buffer);
                buffers.len() - 1
            })
        };
        let numbers: SmallVec<[_; 8]> = lines.iter().map(|line| number_of(&line.buffer)).collect();
        let mut borrowed: SmallVec<[RefMut<'_, [u8]>; 4]> = buffers.iter().map(|buffer| buffer.bytes_mut()).collect();
        let cells: SmallVec<[_; 4]> =
            borrowed.iter_mut().map(|bytes| Cell::from_mut(&mut **bytes).as_slice_of_cells()).collect();
        let open = |(line, number): (&Self, usize)| OpenLine { bytes: cells[number], spacing: line.spacing };
        work(&lines.iter().zip(numbers).map(open).collect::<SmallVec<[_; 8]>>())
    }
}

impl OpenLine<'_> {
    #[inline(always)]
    pub(crate) fn load(&self, turn: usize) -> Number {
        let start = self.spacing.byte(turn);
        // A size that is known becomes one instruction.
        Number::from_bits(match self.spacing.size {
            4 => u32::from_le_bytes(self.cells(start).each_ref().map(Cell::get)).into(),
            8 => u64::from_le_bytes(self.cells(start).each_ref().map(Cell::get)).into(),
            size => self.bytes[start..start + size].iter().rfold(0, |bits, byte| bits << 8 | u128::from(byte.get())),
        })
    }

    /// `number` is no poison.
    #[inline(always)]
    pub(crate) fn store(&self, turn: usize, number: Number) {
        let (start, bytes) = (self.spacing.byte(turn), number.bits().to_le_bytes());
        let copy = |cells: &[Cell<u8>]| cells.iter().zip(bytes).for_each(|(cell, byte)| cell.set(byte));
        match self.spacing.size {
            4 => copy(self.cells::<4>(start)),
            8 => copy(self.cells::<8>(start)),
            size => copy(&self.bytes[start..start + size]),
        }
    }

    #[inline(always)]
    fn cells<const SIZE: usize>(&self, start: usize) -> &[Cell<u8>; SIZE] {
        self.bytes[start..].first_chunk().expect("a line lies within its buffer")
    }
}
