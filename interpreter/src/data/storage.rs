//! The bytes behind a tensor or a buffer, and which of them have been set.

use mlirs_core::Attribute;

use super::{Memory, Number, Scratch, View};
use crate::Outcome;

pub(crate) struct Storage {
    bytes: Bytes,
    /// A 1 for each byte that has been set; empty once all have.
    marks: Vec<u8>,
    unset: usize,
}

enum Bytes {
    Own(Scratch<u8>),
    /// Weights are used where they lie.
    Constant(Attribute),
}

impl Storage {
    /// As many zero bytes as the product of `sizes`.
    pub(super) fn zeros(memory: &Memory, sizes: &[usize]) -> Outcome<Self> {
        Ok(Self { bytes: Bytes::Own(memory.zeros(sizes)?), marks: Vec::new(), unset: 0 })
    }

    pub(super) fn of_constant(constant: Attribute) -> Self {
        Self { bytes: Bytes::Constant(constant), marks: Vec::new(), unset: 0 }
    }

    pub(super) fn into_unset(self) -> Self {
        let length = self.bytes().len();
        Self { marks: vec![0; length], unset: length, ..self }
    }

    pub(super) fn duplicate(&self, memory: &Memory) -> Outcome<Self> {
        let mut bytes = memory.zeros(&[self.bytes().len()])?;
        bytes.copy_from_slice(self.bytes());
        Ok(Self { bytes: Bytes::Own(bytes), marks: self.marks.clone(), unset: self.unset })
    }

    pub(super) fn is_constant(&self) -> bool {
        matches!(self.bytes, Bytes::Constant(_))
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Own(bytes) => bytes,
            Bytes::Constant(constant) => constant.tensor_bytes().unwrap_or_default(),
        }
    }

    /// Empty for a constant, which is duplicated before it is changed.
    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.bytes {
            Bytes::Own(bytes) => bytes,
            Bytes::Constant(_) => &mut [],
        }
    }

    pub(super) fn is_all_set(&self) -> bool {
        self.unset == 0
    }

    /// The first byte that has not been set.
    pub(super) fn first_unset(&self) -> Option<usize> {
        self.marks.iter().position(|&mark| mark == 0)
    }

    /// The `size` bytes from `start` on; `None` past the end.
    #[inline(always)]
    pub(super) fn get(&self, start: usize, size: usize) -> Option<Number> {
        let rest = self.bytes().get(start..)?;
        let bits = match size {
            4 => u32::from_le_bytes(*rest.first_chunk()?).into(),
            8 => u64::from_le_bytes(*rest.first_chunk()?).into(),
            1 => (*rest.first()?).into(),
            2 => u16::from_le_bytes(*rest.first_chunk()?).into(),
            _ => u128::from_le_bytes(*rest.first_chunk()?),
        };
        let is_set = self.unset == 0 || self.marks[start..start + size].iter().all(|&mark| mark != 0);
        Some(if is_set { Number::from_bits(bits) } else { Number::UNSET })
    }

    /// Poison leaves the bytes unset. `None` past the end.
    #[inline(always)]
    pub(super) fn set(&mut self, start: usize, size: usize, number: Number) -> Option<()> {
        let (rest, bits) = (self.bytes_mut().get_mut(start..)?, number.bits());
        match size {
            4 => *rest.first_chunk_mut()? = (bits as u32).to_le_bytes(),
            8 => *rest.first_chunk_mut()? = (bits as u64).to_le_bytes(),
            1 => *rest.first_mut()? = bits as u8,
            2 => *rest.first_chunk_mut()? = (bits as u16).to_le_bytes(),
            _ => *rest.first_chunk_mut()? = bits.to_le_bytes(),
        }
        if self.unset > 0 || number.is_poison() {
            self.mark(start, size, !number.is_poison());
        }
        Some(())
    }

    fn mark(&mut self, start: usize, size: usize, is_set: bool) {
        if self.unset == 0 {
            self.marks = vec![1; self.bytes().len()];
        }
        for mark in &mut self.marks[start..start + size] {
            self.unset = self.unset + usize::from(*mark) - usize::from(is_set);
            *mark = is_set.into();
        }
        if self.unset == 0 {
            self.marks = Vec::new();
        }
    }

    /// Copies numbers of `size` bytes, set or not, between views of one shape. Each view counts from the byte that is
    /// given with it, and lies within its storage.
    pub(super) fn copy(&mut self, to: (usize, &View), source: &Self, from: (usize, &View), size: usize) {
        if to.1.is_empty() {
            return;
        }
        View::copy(&mut self.bytes_mut()[to.0..], to.1, &source.bytes()[from.0..], from.1, size);
        if self.unset > 0 || source.unset > 0 {
            for (target, origin) in to.1.positions().zip(from.1.positions()) {
                let is_set = source.unset == 0 || source.marks[from.0 + origin * size] != 0;
                if self.unset > 0 || !is_set {
                    self.mark(to.0 + target * size, size, is_set);
                }
            }
        }
    }
}
