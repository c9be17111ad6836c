//! Reading types and attributes.

mod affine;
mod aliases;
mod attributes;
mod elements;
mod file_state;
mod identities;
mod locations;
mod metadata;
mod numbers;
mod old_syntax;
mod opaque;
mod strings;
mod typed_elements;
mod types;

use std::mem;
use std::sync::Arc;

use hashbrown::HashMap;

use aliases::Aliases;
pub(crate) use file_state::FileState;
pub(crate) use locations::TrailingLocation;

use super::angles::AnglePairs;
use super::lexer::Lexer;
use crate::base::short_bytes::Key;
use crate::base::stack::with_room;
use crate::base::{Diagnostic, FileName, Limits, Name, Result};
use crate::data::types::Summary;
use crate::data::{Attribute, Type};
use crate::definition::Context;
use crate::text::ParseOptions;

/// Looking up what lies deeper than this inside something new would scan its text too many times.
const DEEPEST_LOOKUP: u32 = 3;
/// A cache starts afresh when it holds this many, so that it stays small in a file where nothing repeats.
const MOST_CACHED: usize = 1 << 14;

/// Reads the syntax that every dialect shares. Each thread has its own.
pub(crate) struct Reader<'a> {
    pub(crate) lexer: Lexer<'a>,
    pub(crate) context: &'a Context,
    pub(crate) options: &'a ParseOptions,
    pub(crate) file: &'a FileState<'a>,
    pub(crate) depth: usize,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Cleared on reading something that the same text need not mean, or do, elsewhere.
    pub(crate) cacheable: bool,
    /// Those of the outermost type or attribute of a dialect that was read last.
    pub(crate) angles: AnglePairs,
    aliases: Arc<Aliases<'a>>,
    types: HashMap<Key<'a>, Type>,
    /// By text, and by the type that follows or was expected.
    attributes: HashMap<(Key<'a>, Option<Type>), Attribute>,
    names: HashMap<Key<'a>, Name>,
    file_names: HashMap<Key<'a>, FileName>,
    /// How many types and attributes around the cursor were not in a cache.
    misses: u32,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(file: &'a FileState<'a>, text: &'a str, context: &'a Context, options: &'a ParseOptions) -> Self {
        Self::at(Lexer::new(text), file, context, options)
    }

    /// A reader for another thread, at the same place and with the aliases defined so far.
    pub(crate) fn fork(&self) -> Reader<'a> {
        let fresh = Self::at(self.lexer, self.file, self.context, self.options);
        Reader { depth: self.depth, aliases: self.aliases.clone(), ..fresh }
    }

    fn at(lexer: Lexer<'a>, file: &'a FileState<'a>, context: &'a Context, options: &'a ParseOptions) -> Self {
        Reader {
            lexer,
            context,
            options,
            file,
            depth: 0,
            warnings: Vec::new(),
            cacheable: true,
            angles: AnglePairs::default(),
            aliases: Arc::default(),
            types: HashMap::new(),
            attributes: HashMap::new(),
            names: HashMap::new(),
            file_names: HashMap::new(),
            misses: 0,
        }
    }

    /// Reads one level deeper.
    #[inline]
    pub(crate) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.options.limits.check_depth(self.depth).map_err(|error| error.or_at(self.lexer.offset()))?;
        self.depth += 1;
        let result = with_room(|| read(self));
        self.depth -= 1;
        result
    }

    /// Interns `text` without taking the process-wide lock twice for it.
    #[inline]
    pub(crate) fn name(&mut self, text: &'a [u8]) -> Name {
        *self.names.entry(Key(text)).or_insert_with(|| self.file.reading.attribute_name(text))
    }

    /// Reads as if the input stopped at `end`. An error comes from a second reading, which can say what follows.
    #[inline]
    fn within<T>(&mut self, end: usize, read: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let whole = self.lexer;
        self.lexer.text = &whole.text[..end];
        let result = read(self);
        self.lexer.text = whole.text;
        result.map_err(|error| {
            self.lexer = whole;
            // Reading twice at every level of a nested type would take exponential time.
            if self.misses == 0 { read(self).err().unwrap_or(error) } else { error }
        })
    }

    /// Reads items with commas between them, and then `close`.
    #[inline]
    fn list(&mut self, close: u8, what: &str, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.lexer.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.lexer.eat(close) {
                return Ok(());
            }
            if !self.lexer.eat(b',') {
                return Err(self.lexer.expected(format_args!("',' or '{}' in {what}", char::from(close))));
            }
        }
    }

    /// The text from `start` through the `<...>` at the cursor, if it is worth looking up and ends within `window`.
    #[inline]
    fn cache_key(&mut self, start: usize, window: usize) -> Option<&'a [u8]> {
        if self.misses >= DEEPEST_LOOKUP || self.lexer.byte_at(self.lexer.position) != b'<' {
            return None;
        }
        let text = self.lexer.text;
        let mut scout =
            Lexer { text: &text[..text.len().min(self.lexer.position.saturating_add(window))], ..self.lexer };
        scout.skip_angles().then(|| &text[start..scout.position])
    }

    /// Reads what was not in a cache, and says whether it may go in.
    fn read_afresh<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, bool)> {
        let outer = mem::replace(&mut self.cacheable, true);
        self.misses += 1;
        let result = self.nested(read);
        self.misses -= 1;
        let cacheable = self.cacheable;
        self.cacheable &= outer;
        Ok((result?, cacheable))
    }

    /// Refuses what aliases have made deeper or larger than text could be.
    fn check_expansion(&self, summary: Summary, start: usize) -> Result<()> {
        summary.check(&self.options.limits, self.lexer.text.len()).map_err(|error| error.or_at(start))
    }
}

impl Summary {
    /// Checks a type or attribute from a file of `file_size` bytes.
    #[inline]
    pub(crate) fn check(self, limits: &Limits, file_size: usize) -> Result<()> {
        limits.check_depth((self.depth as usize).saturating_sub(1))?;
        limits.check_expanded(self.size, file_size)
    }
}
