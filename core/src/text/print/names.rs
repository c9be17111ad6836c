//! The names that values and blocks are printed with.
//!
//! A region is named as a whole before any region inside it. In custom form an inner region goes on from the numbers
//! that the region around it ended with, so siblings reuse them; in generic form no number is used twice.

use std::fmt;
use std::hash::BuildHasher;
use std::io::Write;
use std::ops::Range;

use cranelift_entity::EntityRef;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::base::short_bytes::{append, equal};
use crate::base::with_room;
use crate::data::{Attribute, LocationKind};
use crate::ir::index::RegionIndex;
use crate::ir::{BlockRef, Module, OpRef, Operation, Region, RegionRef, Value};
use crate::numeric::write_u64;

const NUMBER: u32 = 1;
const ARGUMENT: u32 = 2;
const WORD: u32 = 3;
const KIND_BITS: u32 = 2;

/// The next number of each kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    values: u32,
    arguments: u32,
    conflicts: u32,
}

/// A region that has been named.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) region: RegionIndex,
    /// What the regions inside it start from.
    pub(super) counters: Counters,
    words: Range<usize>,
}

pub(super) struct Names<'o> {
    /// The names that another thread gave to the regions around this thread's work.
    outer: Option<&'o Names<'o>>,
    /// By value: its number or word, and then its kind with, above that, one more than the `#n` that follows it.
    /// Plain zeros mean no name, so the pages of values that this thread never names are never touched.
    values: Vec<[u32; 2]>,
    /// By block: one more than its number.
    blocks: Vec<u32>,
    /// The names such as `cst`, end to end, and where each one ends.
    spellings: Vec<u8>,
    ends: Vec<usize>,
    /// Those of them that are taken here.
    taken: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Whether a dialect has suggested a name such as `arg0`, which a plain argument then cannot have.
    has_argument_words: bool,
    suggestion: Vec<u8>,
    /// Whether a name in a value's location goes before any other.
    pub(super) uses_locations: bool,
    pub(super) counters: Counters,
}

impl<'o> Names<'o> {
    pub(super) fn new(module: &Module, outer: Option<&'o Names<'o>>) -> Self {
        Self {
            outer,
            values: vec![[0; 2]; module.storage.values.len()],
            blocks: vec![0; module.storage.blocks.len()],
            spellings: Vec::new(),
            ends: Vec::new(),
            taken: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            has_argument_words: outer.is_some_and(|outer| outer.has_argument_words),
            suggestion: Vec::new(),
            uses_locations: outer.is_some_and(|outer| outer.uses_locations),
            counters: outer.map(|outer| outer.counters).unwrap_or_default(),
        }
    }

    /// Names everything in `root` for the generic form, where the last region comes first.
    pub(super) fn name_all_apart(&mut self, root: OpRef<'_>) {
        self.name_results(root, false);
        let mut pending: Vec<_> = root.regions().map(|region| (region, 0)).collect();
        // The words of each region around the one in hand.
        let mut around: Vec<Range<usize>> = Vec::new();
        while let Some((region, depth)) = pending.pop() {
            around.drain(depth..).for_each(|words| self.release_words(words));
            let first_word = self.ends.len();
            for (number, block) in (1..).zip(region.blocks()) {
                self.name_block(block, number);
                for op in block.ops() {
                    self.name_results(op, false);
                    pending.extend(op.regions().map(|inner| (inner, depth + 1)));
                }
            }
            around.push(first_word..self.ends.len());
        }
    }

    /// Names what is defined directly in `region`, and leaves its words taken.
    pub(super) fn name_region(&mut self, region: RegionRef<'_>) -> Scope {
        let (outer, first_word, owner) = (self.counters, self.ends.len(), region.parent_op());
        let suggest_arguments = owner.definition().argument_names;
        if let Some(suggest) = suggest_arguments {
            region.blocks().flat_map(BlockRef::arguments).for_each(|value| self.values[value.index.index()] = [0; 2]);
            suggest(owner, &mut |value, name| {
                if value.parent_region() == Some(region) {
                    self.name_as(value, name);
                }
            });
        }
        for (number, block) in (1..).zip(region.blocks()) {
            self.name_block(block, number);
            block.ops().for_each(|op| self.name_results(op, true));
        }
        Scope {
            region: region.index,
            counters: std::mem::replace(&mut self.counters, outer),
            words: first_word..self.ends.len(),
        }
    }

    /// Frees the words of `scope` for its siblings.
    pub(super) fn release(&mut self, scope: &Scope) {
        self.release_words(scope.words.clone());
    }

    fn release_words(&mut self, words: Range<usize>) {
        for word in words {
            let hash = self.hasher.hash_one(spelling(&self.spellings, &self.ends, word));
            if let Ok(entry) = self.taken.find_entry(hash, |&taken| taken as usize == word) {
                entry.remove();
            }
        }
    }

    pub(super) fn reclaim(&mut self, scope: &Scope) {
        scope.words.clone().for_each(|word| self.take(word));
    }

    /// Drops the words of `scope` and of every later one, which have all been released.
    pub(super) fn forget_from(&mut self, scope: &Scope) {
        self.ends.truncate(scope.words.start);
        self.spellings.truncate(self.ends.last().copied().unwrap_or(0));
    }

    /// `%x` or `%x#1`.
    #[inline]
    pub(super) fn write_use(&self, out: &mut Vec<u8>, value: Value<'_>) {
        let member = self.write_group(out, value);
        if member > 0 {
            out.push(b'#');
            write_u64(out, u64::from(member - 1));
        }
    }

    /// `%x, %y:2`
    #[inline]
    pub(super) fn write_results(&self, out: &mut Vec<u8>, op: OpRef<'_>) {
        let mut results = op.results().iter().peekable();
        while let Some(first) = results.next() {
            if self.write_group(out, first) > 0 {
                let later = std::iter::from_fn(|| results.next_if(|&next| self.find(next).1[1] >> KIND_BITS > 1));
                let size = 1 + later.count();
                out.push(b':');
                write_u64(out, size as u64);
            }
            if results.peek().is_some() {
                out.extend_from_slice(b", ");
            }
        }
    }

    pub(super) fn write_block(&self, out: &mut Vec<u8>, block: BlockRef<'_>) {
        match (self.blocks[block.index.index()], self.outer) {
            (0, Some(outer)) => outer.write_block(out, block),
            (0, None) => out.extend_from_slice(b"^INVALIDBLOCK"),
            (number, _) => {
                out.extend_from_slice(b"^bb");
                write_u64(out, u64::from(number - 1));
            }
        }
    }

    #[inline]
    pub(super) fn name_results(&mut self, op: OpRef<'_>, may_suggest: bool) {
        let results = op.data().results.range();
        if let Some(suggest) = op.definition().result_names.filter(|_| may_suggest) {
            suggest(op, &mut |value, name| self.name_as(value, name));
        } else if results.len() == 1 && !self.uses_locations {
            self.values[results.start] = [next(&mut self.counters.values), NUMBER];
            return;
        }
        if let Some(first) = op.results().first().filter(|first| self.values[first.index.index()][1] == 0) {
            self.name_as(first, format_args!(""));
        }
        // A result without a name of its own joins the one before it.
        for index in results.skip(1) {
            if self.values[index][1] == 0 {
                let before = &mut self.values[index - 1];
                before[1] |= u32::from(before[1] >> KIND_BITS == 0) << KIND_BITS;
                self.values[index] = [before[0], before[1] + (1 << KIND_BITS)];
            }
        }
    }

    fn name_block(&mut self, block: BlockRef<'_>, number: u32) {
        self.blocks[block.index.index()] = number;
        for argument in block.arguments() {
            if self.values[argument.index.index()][1] != 0 {
                continue;
            }
            if number > 1 {
                self.name_as(argument, format_args!(""));
                continue;
            }
            let position = self.counters.arguments;
            if self.has_argument_words || self.uses_locations {
                self.name_as(argument, format_args!("arg{position}"));
            } else {
                self.values[argument.index.index()] = [position, ARGUMENT];
            }
            self.counters.arguments += 1;
        }
    }

    fn name_as(&mut self, value: Value<'_>, name: fmt::Arguments<'_>) {
        self.suggestion.clear();
        match self.uses_locations.then(|| first_name_in(&value.location()).map(Vec::from)).flatten() {
            Some(located) => self.suggestion = located,
            // Writing to a vector cannot fail.
            None => drop(self.suggestion.write_fmt(name)),
        }
        if self.suggestion.is_empty() {
            self.values[value.index.index()] = [next(&mut self.counters.values), NUMBER];
            return;
        }
        let start = self.spellings.len();
        write_sanitized(&mut self.spellings, &self.suggestion);
        let (stem_end, argument) = (self.spellings.len(), argument_number(&self.spellings[start..]));
        self.has_argument_words |= argument.is_some();
        let mut conflicts = argument.is_some_and(|number| number < self.counters.arguments);
        while conflicts || self.is_taken(&self.spellings[start..]) {
            self.spellings.truncate(stem_end);
            self.spellings.push(b'_');
            write_u64(&mut self.spellings, u64::from(next(&mut self.counters.conflicts)));
            conflicts = false;
        }
        self.values[value.index.index()] = [self.ends.len() as u32, WORD];
        self.ends.push(self.spellings.len());
        self.take(self.ends.len() - 1);
    }

    fn is_taken(&self, name: &[u8]) -> bool {
        let is_it = |&word: &u32| equal(spelling(&self.spellings, &self.ends, word as usize), name);
        self.taken.find(self.hasher.hash_one(name), is_it).is_some()
            || self.outer.is_some_and(|outer| !outer.taken.is_empty() && outer.is_taken(name))
    }

    fn take(&mut self, word: usize) {
        let hash = |&word: &u32| self.hasher.hash_one(spelling(&self.spellings, &self.ends, word as usize));
        self.taken.insert_unique(hash(&(word as u32)), word as u32, hash);
    }

    #[inline]
    fn find(&self, value: Value<'_>) -> (&Names<'o>, [u32; 2]) {
        match (self.values.get(value.index.index()), self.outer) {
            (Some([_, 0]), Some(outer)) => (outer, outer.values[value.index.index()]),
            (name, _) => (self, name.copied().unwrap_or_default()),
        }
    }

    /// Writes the name without its `#n`, and returns one more than that `n`, or 0.
    #[inline]
    fn write_group(&self, out: &mut Vec<u8>, value: Value<'_>) -> u32 {
        let (names, [id, rest]) = self.find(value);
        match rest % (1 << KIND_BITS) {
            NUMBER => {
                out.push(b'%');
                write_u64(out, u64::from(id));
            }
            ARGUMENT => {
                out.extend_from_slice(b"%arg");
                write_u64(out, u64::from(id));
            }
            WORD if (id as usize) < names.ends.len() => {
                out.push(b'%');
                append(out, spelling(&names.spellings, &names.ends, id as usize));
            }
            _ => out.extend_from_slice(b"<<UNKNOWN SSA VALUE>>"),
        }
        rest >> KIND_BITS
    }
}

#[inline]
fn next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

#[inline]
fn spelling<'s>(spellings: &'s [u8], ends: &[usize], word: usize) -> &'s [u8] {
    &spellings[ends[..word].last().copied().unwrap_or(0)..ends[word]]
}

fn first_name_in(location: &Attribute) -> Option<&[u8]> {
    with_room(|| match location.as_location()? {
        LocationKind::Name { name, .. } => Some(&**name),
        LocationKind::CallSite { callee, caller } => first_name_in(callee).or_else(|| first_name_in(caller)),
        LocationKind::Fused { locations, .. } => locations.iter().find_map(first_name_in),
        _ => None,
    })
}

/// The `3` of `arg3`.
fn argument_number(name: &[u8]) -> Option<u32> {
    let digits = name.strip_prefix(b"arg").filter(|digits| matches!(digits, [b'0'] | [b'1'..=b'9', ..]))?;
    str::from_utf8(digits).ok()?.parse().ok()
}

fn write_sanitized(out: &mut Vec<u8>, name: &[u8]) {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    if name.first().is_some_and(|&first| first.is_ascii_digit() || !(is_plain(first) || first == b' ')) {
        out.push(b'_');
    }
    for &byte in name {
        match byte {
            b' ' => out.push(b'_'),
            _ if is_plain(byte) => out.push(byte),
            _ => out.extend_from_slice(format!("{byte:X}").as_bytes()),
        }
    }
}
