//! The text of ops that differ only in the names of their operands.
//!
//! What a tagged form prints follows from the op's kind, types and attributes. So once two ops have had the same, the
//! text is kept with gaps for the operands, and later ones need neither a plan nor the text of their parts.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::names::Names;
use crate::base::short_bytes::append;
use crate::ir::index::ValueIndex;
use crate::ir::{OpRef, Operation, Value};

/// They start afresh at this many, so that they stay small in a file where little repeats.
const MOST_STENCILS: usize = 1 << 13;
const LONGEST_TEXT: usize = 512;
const MOST_OPERANDS: usize = 16;

#[derive(Default)]
pub(super) struct Stencils {
    known: HashTable<Known>,
    hasher: DefaultHashBuilder,
    /// What tells the op in hand from others: addresses, which stay good while its module is borrowed.
    key: Vec<usize>,
    hash: u64,
    /// Where the op in hand has printed each value, if it is to become a stencil.
    uses: Option<Vec<(Range<usize>, ValueIndex)>>,
}

struct Known {
    hash: u64,
    stencil: Option<Box<Stencil>>,
}

struct Stencil {
    key: Box<[usize]>,
    text: Box<[u8]>,
    /// Each is an offset in the text, and the position of the operand that goes there.
    gaps: Box<[(u16, u16)]>,
}

impl Stencils {
    /// Writes what follows the name of `op`, if that is known. If not, it must be printed and then [`end`](Self::end)ed.
    #[inline]
    pub(super) fn write(&mut self, op: OpRef<'_>, names: &Names<'_>, out: &mut Vec<u8>) -> bool {
        self.take_key(op);
        let hash = self.hash;
        match self.known.find(hash, |known| known.hash == hash) {
            Some(Known { stencil: Some(stencil), .. }) if stencil.key.iter().eq(&self.key) => {
                let (operands, mut written) = (op.operands(), 0);
                for &(offset, operand) in &stencil.gaps {
                    append(out, &stencil.text[written..offset.into()]);
                    names.write_use(out, operands.at(operand.into()));
                    written = offset.into();
                }
                append(out, &stencil.text[written..]);
                return true;
            }
            Some(_) => self.uses = has_distinct_operands(op).then(Vec::new),
            None => self.note_first(),
        }
        false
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
            && let Some(known) = self.known.find_mut(self.hash, |known| known.hash == self.hash)
        {
            known.stencil = Stencil::cut(op, &self.key, out, start, &uses).map(Box::new);
        }
    }

    #[inline]
    fn take_key(&mut self, op: OpRef<'_>) {
        let (key, operands, results) = (&mut self.key, op.operands(), op.results());
        key.clear();
        key.extend_from_slice(&[std::ptr::from_ref(op.definition()).addr(), operands.len(), results.len()]);
        operands.types().for_each(|ty| key.push(ty.address()));
        results.types().for_each(|ty| key.push(ty.address()));
        for attribute in op.attributes() {
            key.extend_from_slice(&[attribute.name().address(), attribute.value().address()]);
        }
        self.hash = self.hasher.hash_one(&key[..]);
    }

    fn note_first(&mut self) {
        if self.known.len() >= MOST_STENCILS {
            self.known.clear();
        }
        self.known.insert_unique(self.hash, Known { hash: self.hash, stencil: None }, |known| known.hash);
    }
}

impl Stencil {
    #[cold]
    fn cut(
        op: OpRef<'_>,
        key: &[usize],
        out: &[u8],
        start: usize,
        uses: &[(Range<usize>, ValueIndex)],
    ) -> Option<Self> {
        let (mut text, mut gaps, mut copied) = (Vec::new(), Vec::new(), start);
        for (name, value) in uses {
            text.extend_from_slice(&out[copied..name.start]);
            let operand = op.operands().iter().position(|operand| operand.index == *value)?;
            gaps.push((text.len() as u16, operand as u16));
            copied = name.end;
        }
        text.extend_from_slice(&out[copied..]);
        Some(Self { key: key.into(), text: text.into(), gaps: gaps.into() })
    }
}

/// Only then does a name in the text say which operand it stands for.
fn has_distinct_operands(op: OpRef<'_>) -> bool {
    let operands = op.operands();
    let is_first = |(position, value)| operands.iter().take(position).all(|earlier| earlier != value);
    operands.len() <= MOST_OPERANDS && operands.iter().enumerate().all(is_first)
}
