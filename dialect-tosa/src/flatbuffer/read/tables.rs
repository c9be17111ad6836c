//! Finds the fields of a flatbuffer's tables, with every offset checked. No call takes longer for a longer field.

use mlirs_core::{Diagnostic, Result};

use crate::flatbuffer::schema::Slot;

#[derive(Clone, Copy, Default)]
pub(super) struct Table<'b> {
    file: &'b [u8],
    pub(super) start: usize,
    /// For each slot, how far after the start its field is, or 0.
    offsets: &'b [[u8; 2]],
}

impl<'b> Table<'b> {
    pub(super) fn root(file: &'b [u8]) -> Result<Self> {
        let damaged = || damage("the root table");
        Self::at(file, follow(file, 0).ok_or_else(damaged)?).ok_or_else(damaged)
    }

    pub(super) fn has(self, slot: Slot) -> bool {
        self.place(slot).is_some()
    }

    /// Whether it has a field after its first `count` slots.
    pub(super) fn has_more_than(self, count: usize) -> bool {
        const MOST_SLOTS: usize = 64;
        self.offsets.len() > MOST_SLOTS || self.offsets.iter().skip(count).any(|&offset| offset != [0, 0])
    }

    pub(super) fn bool(self, slot: Slot) -> Result<Option<bool>> {
        Ok(self.u8(slot)?.map(|byte| byte != 0))
    }

    pub(super) fn u8(self, slot: Slot) -> Result<Option<u8>> {
        self.field(slot, |at| array(self.file, at).map(u8::from_le_bytes))
    }

    pub(super) fn i32(self, slot: Slot) -> Result<Option<i32>> {
        self.field(slot, |at| array(self.file, at).map(i32::from_le_bytes))
    }

    pub(super) fn u32(self, slot: Slot) -> Result<u32> {
        self.field(slot, |at| array(self.file, at).map(u32::from_le_bytes)).map(Option::unwrap_or_default)
    }

    pub(super) fn u64(self, slot: Slot) -> Result<u64> {
        self.field(slot, |at| array(self.file, at).map(u64::from_le_bytes)).map(Option::unwrap_or_default)
    }

    pub(super) fn bytes(self, slot: Slot) -> Result<&'b [u8]> {
        self.field(slot, |at| vector(self.file, at, 1).map(|(_, bytes)| bytes)).map(Option::unwrap_or_default)
    }

    pub(super) fn string(self, slot: Slot) -> Result<&'b [u8]> {
        self.field(slot, |at| string(self.file, at)).map(Option::unwrap_or_default)
    }

    pub(super) fn integers(self, slot: Slot) -> Result<impl ExactSizeIterator<Item = i32> + use<'b>> {
        let (_, bytes) = self.field(slot, |at| vector(self.file, at, 4))?.unwrap_or_default();
        Ok(bytes.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)))
    }

    /// A table that is absent has no fields.
    pub(super) fn table(self, slot: Slot) -> Result<Self> {
        self.field(slot, |at| Self::at(self.file, follow(self.file, at)?)).map(Option::unwrap_or_default)
    }

    pub(super) fn strings(self, slot: Slot) -> Result<impl Iterator<Item = Result<&'b [u8]>> + use<'b>> {
        self.list(slot, string)
    }

    pub(super) fn tables(self, slot: Slot) -> Result<impl Iterator<Item = Result<Self>> + use<'b>> {
        self.list(slot, |file, at| Self::at(file, follow(file, at)?))
    }

    /// Bytes anywhere in the file, even after the flatbuffer.
    pub(super) fn outside(self, offset: u64, size: u64) -> Option<&'b [u8]> {
        self.file.get(offset.try_into().ok()?..)?.get(..size.try_into().ok()?)
    }

    fn at(file: &'b [u8], start: usize) -> Option<Self> {
        let back = i32::from_le_bytes(array(file, start)?);
        let layout = usize::try_from(start as i64 - i64::from(back)).ok()?;
        let size = u16::from_le_bytes(array(file, layout)?);
        // The first two numbers are the sizes of the layout and of the table.
        let offsets = file.get(layout..)?.get(4..size.into())?.as_chunks().0;
        Some(Self { file, start, offsets })
    }

    fn place(self, Slot(number, _): Slot) -> Option<usize> {
        let offset = u16::from_le_bytes(*self.offsets.get(number)?);
        (offset != 0).then(|| self.start.saturating_add(offset.into()))
    }

    fn field<T>(self, slot: Slot, read: impl FnOnce(usize) -> Option<T>) -> Result<Option<T>> {
        self.place(slot).map(|at| read(at).ok_or_else(|| damage_in(slot))).transpose()
    }

    fn list<T>(
        self,
        slot: Slot,
        read: fn(&'b [u8], usize) -> Option<T>,
    ) -> Result<impl Iterator<Item = Result<T>> + use<'b, T>> {
        let (first, offsets) = self.field(slot, |at| vector(self.file, at, 4))?.unwrap_or_default();
        Ok((first..first + offsets.len()).step_by(4).map(move |at| read(self.file, at).ok_or_else(|| damage_in(slot))))
    }
}

fn array<const N: usize>(file: &[u8], at: usize) -> Option<[u8; N]> {
    file.get(at..)?.first_chunk().copied()
}

/// Where the offset at `at` leads.
fn follow(file: &[u8], at: usize) -> Option<usize> {
    at.checked_add(u32::from_le_bytes(array(file, at)?) as usize)
}

/// The start and the bytes of the items that the offset at `at` leads to.
fn vector(file: &[u8], at: usize, item_size: usize) -> Option<(usize, &[u8])> {
    let start = follow(file, at)?;
    let count = u32::from_le_bytes(array(file, start)?) as usize;
    Some((start + 4, file[start + 4..].get(..count.checked_mul(item_size)?)?))
}

fn string(file: &[u8], at: usize) -> Option<&[u8]> {
    let (start, bytes) = vector(file, at, 1)?;
    (file.get(start + bytes.len()) == Some(&0)).then_some(bytes)
}

fn damage_in(Slot(_, name): Slot) -> Diagnostic {
    damage(&format!("the field '{}'", name.to_lowercase()))
}

fn damage(part: &str) -> Diagnostic {
    Diagnostic::error(format_args!("the file is cut short or damaged: {part} cannot be read"))
}
