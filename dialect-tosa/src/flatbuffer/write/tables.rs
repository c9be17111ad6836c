//! Lays out tables as a flatbuffer, from front to back: each table, and then what it refers to.

use std::borrow::Cow;
use std::rc::Rc;

use hashbrown::HashMap;

use crate::flatbuffer::schema::{IDENTIFIER, Slot};

/// The offsets in a flatbuffer reach no further.
pub(super) const LARGEST_FLATBUFFER: u64 = i32::MAX as u64;
/// Data is aligned for any element type.
const DATA_ALIGNMENT: usize = 8;
/// No field takes more than this for its place, its offset, its length and its padding.
pub(super) const FIELD_OVERHEAD: u64 = 32;

#[derive(Default)]
pub(super) struct Table<'m>(Vec<(usize, Field<'m>)>);

pub(super) enum Field<'m> {
    U8(u8),
    I32(i32),
    U32(u32),
    U64(u64),
    String(Rc<[u8]>),
    Bytes(Cow<'m, [u8]>),
    Integers(Vec<i32>),
    Table(Table<'m>),
    /// Of strings, or of tables.
    List(Vec<Field<'m>>),
    /// Data that follows the flatbuffer. The field is its offset in the file.
    Outside(Cow<'m, [u8]>),
}

impl<'m> Table<'m> {
    pub(super) fn with(mut self, Slot(number, _): Slot, field: Field<'m>) -> Self {
        self.0.push((number, field));
        self
    }

    /// At least the bytes that it takes.
    pub(super) fn size(&self) -> u64 {
        FIELD_OVERHEAD + self.0.iter().map(|(_, field)| field.size()).sum::<u64>()
    }

    /// The file that has this table as its root. `None` if the flatbuffer is too large for its offsets.
    pub(super) fn into_file(self) -> Option<Vec<u8>> {
        let mut layout = Layout::default();
        layout.bytes.reserve(self.size().try_into().ok()?);
        layout.bytes.extend([0; 4]);
        layout.bytes.extend(IDENTIFIER);
        layout.link(0, Field::Table(self));
        if layout.bytes.len() as u64 > LARGEST_FLATBUFFER {
            return None;
        }
        for (field, data) in std::mem::take(&mut layout.outside) {
            let start = layout.align(DATA_ALIGNMENT, 0);
            layout.set(field, (start as u64).to_le_bytes());
            layout.bytes.extend_from_slice(&data);
        }
        Some(layout.bytes)
    }
}

impl<'m> Field<'m> {
    pub(super) fn strings(strings: impl IntoIterator<Item = Rc<[u8]>>) -> Self {
        Self::List(strings.into_iter().map(Self::String).collect())
    }

    pub(super) fn tables(tables: impl IntoIterator<Item = Table<'m>>) -> Self {
        Self::List(tables.into_iter().map(Self::Table).collect())
    }

    fn size(&self) -> u64 {
        let content = match self {
            Self::U8(_) | Self::I32(_) | Self::U32(_) | Self::U64(_) => 0,
            Self::String(string) => string.len() as u64,
            Self::Bytes(bytes) | Self::Outside(bytes) => bytes.len() as u64,
            Self::Integers(integers) => 4 * integers.len() as u64,
            Self::Table(table) => table.size(),
            Self::List(items) => items.iter().map(Self::size).sum(),
        };
        FIELD_OVERHEAD + content
    }

    /// The bytes that it takes in its table, to which it is aligned too.
    fn width(&self) -> usize {
        match self {
            Self::U8(_) => 1,
            Self::U64(_) | Self::Outside(_) => 8,
            _ => 4,
        }
    }
}

#[derive(Default)]
struct Layout<'m> {
    bytes: Vec<u8>,
    /// Where each list of field offsets is. Tables with the same fields share one.
    shared: HashMap<Vec<u16>, usize>,
    outside: Vec<(usize, Cow<'m, [u8]>)>,
}

impl<'m> Layout<'m> {
    /// Fills the place `at` with a number, or with the offset of something that is written now.
    fn link(&mut self, at: usize, field: Field<'m>) {
        let start = match field {
            Field::U8(number) => return self.set(at, [number]),
            Field::I32(number) => return self.set(at, number.to_le_bytes()),
            Field::U32(number) => return self.set(at, number.to_le_bytes()),
            Field::U64(number) => return self.set(at, number.to_le_bytes()),
            Field::Outside(data) => return self.outside.push((at, data)),
            Field::Table(table) => self.table(table),
            Field::String(string) => {
                let start = self.vector(string.len(), 4, &string);
                self.bytes.push(0);
                start
            }
            Field::Bytes(bytes) => self.vector(bytes.len(), DATA_ALIGNMENT, &bytes),
            Field::Integers(integers) => {
                let bytes: Vec<u8> = integers.iter().flat_map(|integer| integer.to_le_bytes()).collect();
                self.vector(integers.len(), 4, &bytes)
            }
            Field::List(items) => {
                let start = self.vector(items.len(), 4, &vec![0; 4 * items.len()]);
                (1..).zip(items).for_each(|(position, item)| self.link(start + 4 * position, item));
                start
            }
        };
        self.set(at, ((start - at) as u32).to_le_bytes());
    }

    fn table(&mut self, Table(mut fields): Table<'m>) -> usize {
        // With the widest first, no field needs padding.
        fields.sort_by_key(|(_, field)| std::cmp::Reverse(field.width()));
        let slot_count = fields.iter().map(|&(number, _)| number + 1).max().unwrap_or_default();
        // The sizes of this list and of the table come before the offsets.
        let (mut offsets, mut size) = (vec![0; 2 + slot_count], 4);
        for (number, field) in &fields {
            offsets[2 + number] = size as u16;
            size += field.width();
        }
        (offsets[0], offsets[1]) = (2 * offsets.len() as u16, size as u16);
        let list = self.shared.get(&offsets).copied().unwrap_or_else(|| {
            let list = self.align(2, 0);
            self.bytes.extend(offsets.iter().flat_map(|offset| offset.to_le_bytes()));
            self.shared.insert(offsets.clone(), list);
            list
        });

        let start = self.align(fields.first().map_or(4, |(_, widest)| widest.width().max(4)), 4);
        self.bytes.resize(start + size, 0);
        self.set(start, ((start - list) as u32).to_le_bytes());
        for (number, field) in fields {
            self.link(start + usize::from(offsets[2 + number]), field);
        }
        start
    }

    fn vector(&mut self, count: usize, alignment: usize, items: &[u8]) -> usize {
        let start = self.align(alignment, 4);
        self.bytes.extend((count as u32).to_le_bytes());
        self.bytes.extend_from_slice(items);
        start
    }

    /// Pads so that what comes `ahead` bytes from the end is aligned, and gives the end.
    fn align(&mut self, alignment: usize, ahead: usize) -> usize {
        let end = (self.bytes.len() + ahead).next_multiple_of(alignment) - ahead;
        self.bytes.resize(end, 0);
        end
    }

    fn set<const N: usize>(&mut self, at: usize, bytes: [u8; N]) {
        self.bytes[at..at + N].copy_from_slice(&bytes);
    }
}
