//! Where ops and values are written in the input text.
//!
//! The tables are keyed by the offset that each op and argument keeps anyway. So they cost a module that is read
//! without them nothing, and need no care when threads' stores are joined or ops are moved.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::storage::Origin;
use crate::definition::OpDefinition;
use crate::ir::{OpRef, Operation, Value};

/// Each list is in the order of the text once it is [sorted](Self::sorted).
#[derive(Default)]
pub(crate) struct SourceRanges {
    pub(crate) ops: Vec<OpText>,
    pub(crate) names: Vec<NameText>,
    pub(crate) uses: Vec<UseText>,
}

pub(crate) struct OpText {
    /// The offset in its origin. An op shares that with the terminators that it implies, and with an op that it wraps.
    pub(crate) offset: u32,
    pub(crate) definition: &'static OpDefinition,
    pub(crate) whole: Range<u32>,
    pub(crate) name: Range<u32>,
}

/// A `%name` that defines `count` values.
pub(crate) struct NameText {
    pub(crate) text: Range<u32>,
    pub(crate) count: u32,
}

#[derive(PartialEq)]
pub(crate) struct UseText {
    /// The start of the name that defines the value, and the value's position among those of that name.
    pub(crate) value: (u32, u32),
    pub(crate) text: Range<u32>,
}

impl<'m> OpRef<'m> {
    /// All of its text, from the names of its results through its regions and its `loc(...)`.
    ///
    /// Ranges count bytes in [`Source::text`](crate::Source::text). They are known for what is spelt out in text that
    /// was read with [`source_ranges`](crate::ParseOptions::source_ranges), and a copy has those of its original.
    pub fn source_range(self) -> Option<Range<usize>> {
        self.text().map(|text| widened(&text.whole))
    }

    /// The text of its name, with the quotes of the generic form.
    pub fn name_range(self) -> Option<Range<usize>> {
        self.text().map(|text| widened(&text.name))
    }

    fn text(self) -> Option<&'m OpText> {
        let (ops, offset) = (&self.module.ranges.as_ref()?.ops, offset_of(self.data().origin)?);
        let mut here = ops[ops.partition_point(|op| op.offset < offset)..].iter().take_while(|op| op.offset == offset);
        here.find(|op| op.definition == self.definition())
    }
}

impl<'m> Value<'m> {
    /// The `%name` that defines it, which the results of a group such as `%name:2` share. See [`OpRef::source_range`].
    pub fn source_range(self) -> Option<Range<usize>> {
        self.name().map(|(name, _)| widened(&name.text))
    }

    /// Each `%name` that uses it in the text as that was read, in order, and without the `#1` that may follow.
    pub fn source_uses(self) -> impl Iterator<Item = Range<usize>> + 'm {
        let uses = self.module.ranges.as_ref().map_or(&[][..], |ranges| &ranges.uses);
        let value = self.name().map(|(name, number)| (name.text.start, number));
        let from_first = &uses[uses.partition_point(|each| Some(each.value) < value)..];
        from_first.iter().take_while(move |each| Some(each.value) == value).map(|each| widened(&each.text))
    }

    /// The name that defines it, and its position among the values of that name.
    fn name(self) -> Option<(&'m NameText, u32)> {
        let ranges = self.module.ranges.as_ref()?;
        let Some(op) = self.defining_op() else {
            let offset = offset_of(self.origin())?;
            return ranges.names_in(offset..offset + 1).first().map(|name| (name, 0));
        };
        let (op, mut number) = (op.text()?, self.position() as u32);
        for name in ranges.names_in(op.whole.start..op.name.start) {
            if number < name.count {
                return Some((name, number));
            }
            number -= name.count;
        }
        None
    }
}

impl SourceRanges {
    pub(crate) fn append(&mut self, mut other: Self) {
        self.ops.append(&mut other.ops);
        self.names.append(&mut other.names);
        self.uses.append(&mut other.uses);
    }

    pub(crate) fn sorted(mut self) -> Self {
        self.ops.sort_by_key(|op| op.offset);
        self.names.sort_by_key(|name| name.text.start);
        self.uses.sort_by_key(|each| (each.value, each.text.start));
        // A reader may go over one operand twice.
        self.uses.dedup();
        self
    }

    /// Those that start in `text`.
    fn names_in(&self, text: Range<u32>) -> &[NameText] {
        let first_from = |offset: u32| self.names.partition_point(|name| name.text.start < offset);
        &self.names[first_from(text.start)..first_from(text.end)]
    }
}

fn offset_of(origin: Origin) -> Option<u32> {
    origin.offset.map(|offset| offset.index() as u32)
}

fn widened(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
