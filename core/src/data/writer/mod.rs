//! Writing types and attributes.
//!
//! Alias names, distinct ids and resource keys depend on the whole file, so text is gathered with *holes* where
//! they go, and [`Writer::finish`] fills them.

mod aliases;
mod asm_printer;
mod attributes;
mod elements;
mod file;
mod metadata;
mod options;
mod text;
mod types;

use std::mem;

pub use asm_printer::AsmPrinter;
pub use options::PrintOptions;

use crate::data::types::Summary;
use crate::data::{Attribute, NamedAttribute, Resource, Type};

/// Text being gathered.
pub struct Writer {
    pub(crate) out: Vec<u8>,
    /// The holes in `out`, by position.
    holes: Vec<(usize, Hole)>,
    /// The text before `out`.
    earlier: Vec<Piece>,
    /// What may get an alias, in the order that numbers the aliases.
    visits: Vec<Visit>,
    options: PrintOptions,
    /// When set, nested types and attributes are added to it and not printed.
    measured: Option<Summary>,
    /// The innermost dialect type being printed.
    in_hand: Option<Type>,
    /// The recursive types being printed.
    cycles: Vec<Option<Type>>,
}

/// A state of a [`Writer`].
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pieces: usize,
    text: usize,
    holes: usize,
    visits: usize,
}

#[derive(Default)]
struct Piece {
    text: Vec<u8>,
    holes: Vec<(usize, Hole)>,
}

/// A type or attribute of a kind that is printed through an alias.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Aliasable {
    Type(Type),
    Attribute(Attribute),
}

enum Hole {
    /// The alias if there is one, and else the whole text.
    Alias(Aliasable),
    /// The same for a location inside `loc(...)`.
    Location(Aliasable),
    DistinctId(u64),
    ResourceKey(Resource),
    /// The data of a large `dense` attribute, which is encoded only on its way out.
    Hex(Attribute),
    /// The indentation of a deep line. All of it together grows with the square of the depth.
    Spaces(usize),
}

struct Visit {
    item: Aliasable,
    /// Whether the alias may be defined after its use, as that of an op's location may.
    deferrable: bool,
}

impl Writer {
    pub(crate) fn new(options: &PrintOptions) -> Writer {
        Writer {
            out: Vec::new(),
            holes: Vec::new(),
            earlier: Vec::new(),
            visits: Vec::new(),
            options: options.clone(),
            measured: None,
            in_hand: None,
            cycles: Vec::new(),
        }
    }

    /// A writer of one type or attribute, without aliases, as `release` spells it.
    pub(crate) fn for_release(release: u32) -> Writer {
        Writer::new(&PrintOptions { release: Some(release), ..PrintOptions::default().local_scope(true) })
    }

    /// Summarizes a dialect's type or attribute from what it prints.
    pub(crate) fn measure(print: impl FnOnce(&mut Writer)) -> Summary {
        let mut writer = Writer { measured: Some(Summary::leaf(16)), ..Writer::new(&PrintOptions::default()) };
        print(&mut writer);
        let summary = writer.measured.unwrap_or_default();
        Summary { size: summary.size.saturating_add(writer.out.len() as u64), ..summary }
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark { pieces: self.earlier.len(), text: self.out.len(), holes: self.holes.len(), visits: self.visits.len() }
    }

    /// Where the text since `mark` starts in `out`, unless there has been a hole or a visit too.
    #[inline]
    pub(crate) fn plain_text_since(&self, mark: Mark) -> Option<usize> {
        let is_plain =
            (mark.pieces, mark.holes, mark.visits) == (self.earlier.len(), self.holes.len(), self.visits.len());
        is_plain.then_some(mark.text)
    }

    /// Takes back everything that was written and visited since `mark`.
    pub(crate) fn rewind(&mut self, mark: Mark) {
        if let Some(piece) = self.earlier.drain(mark.pieces..).next() {
            (self.out, self.holes) = (piece.text, piece.holes);
        }
        self.out.truncate(mark.text);
        self.holes.truncate(mark.holes);
        self.visits.truncate(mark.visits);
    }

    /// Writes something that has an alias only if something else gives it one. Returns whether it could have had one.
    #[inline]
    pub(crate) fn unvisited(&mut self, write: impl FnOnce(&mut Writer)) -> bool {
        let count = self.visits.len();
        write(self);
        self.visits.drain(count..).len() > 0
    }

    /// Gives aliases to what is in `attribute`, without writing it.
    pub(crate) fn visit_all_in(&mut self, attribute: &Attribute) {
        let start = self.mark();
        self.attribute(attribute);
        self.rewind(Mark { visits: self.visits.len(), ..start });
    }

    /// An empty writer, with room for as much text as this one has.
    pub(crate) fn sibling(&self) -> Writer {
        Writer { out: Vec::with_capacity(self.out.len() + self.out.len() / 8), ..Writer::new(&self.options) }
    }

    /// Writes `key = value, ...` between `open` and `close`, or nothing if there are no entries.
    #[inline]
    pub(crate) fn entries<'e>(
        &mut self,
        open: &str,
        mut entries: impl Iterator<Item = &'e NamedAttribute>,
        close: &str,
    ) {
        if let Some(first) = entries.next() {
            self.put(open);
            self.list(std::iter::once(first).chain(entries), Writer::named_attribute);
            self.put(close);
        }
    }

    #[inline]
    pub(crate) fn indentation(&mut self, spaces: usize) {
        const MOST_BUFFERED: usize = 64;
        if spaces > MOST_BUFFERED {
            return self.hole(Hole::Spaces(spaces));
        }
        let end = self.out.len() + spaces;
        while self.out.len() < end {
            self.out.extend_from_slice(&[b' '; 16]);
        }
        self.out.truncate(end);
    }

    /// Logs a visit to an op's location, ahead of printing it.
    pub(crate) fn visit_location(&mut self, location: &Attribute) {
        self.visit(Aliasable::Attribute(location.clone()), true);
    }

    /// Continues with the text of `other`, without copying it.
    pub(crate) fn append(&mut self, mut other: Writer) {
        let piece = self.take_piece();
        self.earlier.push(piece);
        self.earlier.append(&mut other.earlier);
        self.visits.append(&mut other.visits);
        (self.out, self.holes) = (other.out, other.holes);
    }

    #[inline]
    fn put(&mut self, text: &str) {
        crate::base::short_bytes::append(&mut self.out, text.as_bytes());
    }

    #[inline]
    pub(crate) fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Writer, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(", ");
            }
            write(self, item);
        }
    }

    fn hole(&mut self, hole: Hole) {
        self.holes.push((self.out.len(), hole));
    }

    /// An alias is defined outside every recursive type, so none can be used inside one.
    fn uses_aliases(&self) -> bool {
        !self.options.local_scope && self.cycles.is_empty()
    }

    fn visit(&mut self, item: Aliasable, deferrable: bool) {
        if self.uses_aliases() {
            self.visits.push(Visit { item, deferrable });
        }
    }

    fn take_piece(&mut self) -> Piece {
        Piece { text: mem::take(&mut self.out), holes: mem::take(&mut self.holes) }
    }

    /// Accounts for a child when measuring, and says whether that is all there is to do.
    #[inline]
    fn measures(&mut self, child: impl FnOnce() -> Summary) -> bool {
        if let Some(summary) = &mut self.measured {
            *summary = summary.holding(child());
        }
        self.measured.is_some()
    }
}
