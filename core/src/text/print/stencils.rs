//! The text of ops that differ only in the names of their operands.
//!
//! What a tagged form prints follows from the op's kind, types and attributes. So once two ops have had the same, the
//! text is kept with gaps for the operands, and later ones need neither a plan nor the text of their parts.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::names::Names;
use crate::base::short_bytes::{Key, append, equal};
use crate::ir::index::ValueIndex;
use crate::ir::{OpRef, Operation, Value};

/// They start afresh at this many, so that they stay small in a file where little repeats.
const MOST_KNOWN: usize = 1 << 15;
const LONGEST_TEXT: usize = 512;
const MOST_OPERANDS: usize = 16;

#[derive(Default)]
pub(super) struct Stencils {
    known: HashTable<Known>,
    hasher: DefaultHashBuilder,
    /// Each stencil is its key, and then its parts. A part is its length in two bytes, its text, and in one byte the
    /// position of the operand that follows it. All lie side by side, so that a hit touches little memory.
    all: Vec<u8>,
    /// What tells the op in hand from others: addresses, which stay good while its module is borrowed.
    key: Vec<u8>,
    hash: u64,
    /// Where the op in hand has printed each value, if it is to become a stencil.
    uses: Option<Vec<(Range<usize>, ValueIndex)>>,
}

#[derive(Clone, Copy)]
struct Known {
    hash: u64,
    /// Where its stencil starts and ends; an op that was seen once has none yet.
    stencil: (u32, u32),
}

impl Stencils {
    /// Writes what follows the name of `op`, if that is known. If not, it must be printed and then [`end`](Self::end)ed.
    #[inline]
    pub(super) fn write(&mut self, op: OpRef<'_>, names: &Names<'_>, out: &mut Vec<u8>) -> bool {
        self.take_key(op);
        let Some(&Known { stencil: (start, end), .. }) = self.known.find(self.hash, |known| known.hash == self.hash)
        else {
            self.note_first(op);
            return false;
        };
        let stencil = self.all[start as usize..end as usize].split_at_checked(self.key.len());
        let Some((_, mut parts)) = stencil.filter(|(key, _)| equal(key, &self.key)) else {
            self.uses = (start == end && has_distinct_operands(op)).then(Vec::new);
            return false;
        };
        let operands = op.operands();
        while let Some((&length, rest)) = parts.split_first_chunk() {
            let (text, rest) = rest.split_at(u16::from_le_bytes(length).into());
            append(out, text);
            let Some((&operand, rest)) = rest.split_first() else { break };
            names.write_use(out, operands.at(operand.into()));
            parts = rest;
        }
        true
    }

    /// Writes the name of `value`.
    #[inline]
    pub(super) fn write_use(&mut self, value: Value<'_>, names: &Names<'_>, out: &mut Vec<u8>) {
        let start = out.len();
        names.write_use(out, value);
        if let Some(uses) = &mut self.uses {
            uses.push((start..out.len(), value.index));
        }
    }

    /// `op` has been printed from `start` to the end of `out`. There is no start if that text is not all of it.
    #[inline]
    pub(super) fn end(&mut self, op: OpRef<'_>, out: &[u8], start: Option<usize>) {
        if let (Some(uses), Some(start)) = (self.uses.take(), start)
            && out.len() - start <= LONGEST_TEXT
        {
            self.cut(op, out, start, &uses);
        }
    }

    #[cold]
    fn cut(&mut self, op: OpRef<'_>, out: &[u8], mut copied: usize, uses: &[(Range<usize>, ValueIndex)]) -> Option<()> {
        let (first, all) = (self.all.len(), &mut self.all);
        let add_text = |all: &mut Vec<u8>, text: &[u8]| {
            all.extend_from_slice(&(text.len() as u16).to_le_bytes());
            all.extend_from_slice(text);
        };
        all.extend_from_slice(&self.key);
        for (name, value) in uses {
            add_text(all, &out[copied..name.start]);
            all.push(op.operands().iter().position(|operand| operand.index == *value)? as u8);
            copied = name.end;
        }
        add_text(all, &out[copied..]);
        let known = self.known.find_mut(self.hash, |known| known.hash == self.hash)?;
        known.stencil = (first.try_into().ok()?, all.len().try_into().ok()?);
        Some(())
    }

    #[inline]
    fn take_key(&mut self, op: OpRef<'_>) {
        let (operands, results, attributes) = (op.operands(), op.results(), op.attributes().as_slice());
        self.key.clear();
        // With the counts in it, no key is the start of another.
        for count in [operands.len(), results.len(), attributes.len()] {
            self.key.extend_from_slice(&(count as u32).to_le_bytes());
        }
        let mut add = |address: usize| self.key.extend_from_slice(&address.to_le_bytes());
        add(std::ptr::from_ref(op.definition()).addr());
        operands.types().for_each(|ty| add(ty.address()));
        results.types().for_each(|ty| add(ty.address()));
        for attribute in attributes {
            add(attribute.name().address());
            add(attribute.value().address());
        }
        self.hash = self.hasher.hash_one(Key(&self.key));
    }

    fn note_first(&mut self, op: OpRef<'_>) {
        if !op.attributes().into_iter().all(|each| each.value().is_shared()) {
            return;
        }
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
            self.all.clear();
        }
        self.known.insert_unique(self.hash, Known { hash: self.hash, stencil: (0, 0) }, |known| known.hash);
    }
}

/// Only then does a name in the text say which operand it stands for.
fn has_distinct_operands(op: OpRef<'_>) -> bool {
    let operands = op.operands();
    let is_first = |(position, value)| operands.iter().take(position).all(|earlier| earlier != value);
    operands.len() <= MOST_OPERANDS && operands.iter().enumerate().all(is_first)
}
