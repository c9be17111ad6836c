//! What the names of ops mean.

use std::sync::Arc;

use hashbrown::HashMap;

use super::data::Reader;
use super::file::Parser;
use crate::base::characters::has_dot;
use crate::base::short_bytes::Key;
use crate::base::{Diagnostic, Result};
use crate::data::NamedAttribute;
use crate::definition::{Context, OpDefinition};
use crate::releases::{CURRENT, Reading, Spelling};
use crate::text::ParseOptions;

/// The text of a name and, unless that is quoted, the address of the default dialect's name.
type Spelt<'a> = (Key<'a>, usize);

/// What the op names in the input have turned out to mean.
pub(super) struct OpNames<'a> {
    /// The prefix that a name without a dot gets.
    pub(super) default_dialect: &'static str,
    /// The index in `kinds`.
    by_text: HashMap<Spelt<'a>, Option<u32>>,
    /// The last entry that was asked for. A word that ends one op by starting the next is asked for twice.
    last: Option<(Spelt<'a>, Option<u32>)>,
    pub(super) kinds: Vec<OpKind>,
}

pub(super) struct OpKind {
    pub(super) definition: &'static OpDefinition,
    /// The attributes that it gets unless it has them.
    pub(super) defaults: Vec<NamedAttribute>,
    pub(super) spelling: Option<Arc<Spelling>>,
}

impl<'a> OpNames<'a> {
    pub(super) fn new() -> Self {
        Self { default_dialect: "builtin", by_text: HashMap::new(), last: None, kinds: Vec::new() }
    }

    /// The registered op that the bare `word` names.
    #[inline]
    pub(super) fn custom(&mut self, word: &'a [u8], reader: &Reader<'_>) -> Option<u32> {
        let key = (Key(word), self.default_dialect.as_ptr().addr() + self.default_dialect.len());
        if let Some((_, kind)) = self.last.filter(|(last, _)| *last == key) {
            return kind;
        }
        let kind = self.by_text.get(&key).copied().unwrap_or_else(|| self.first_custom(key, reader));
        self.last = Some((key, kind));
        kind
    }

    #[cold]
    fn first_custom(&mut self, key @ (Key(word), _): Spelt<'a>, reader: &Reader<'_>) -> Option<u32> {
        let op = reader.file.reading.op(reader.context, &self.in_full(word));
        let kind = op.ok().flatten().map(|op| self.add(op, reader));
        self.by_text.insert(key, kind);
        kind
    }

    fn in_full(&self, word: &[u8]) -> Vec<u8> {
        if has_dot(word) { word.into() } else { [self.default_dialect.as_bytes(), b".", word].concat() }
    }

    fn add(&mut self, definition: &'static OpDefinition, reader: &Reader<'_>) -> u32 {
        let spelling = reader.file.reading.spelling(reader.context, definition, false);
        self.kinds.push(OpKind { definition, defaults: definition.stored_defaults(), spelling });
        self.kinds.len() as u32 - 1
    }
}

impl Parser<'_> {
    /// Reads the name of an op in generic form, and returns its kind.
    pub(super) fn parse_quoted_name(&mut self) -> Result<u32> {
        let offset = self.reader.lexer.position;
        self.reader.lexer.raw_string()?;
        let key = (Key(&self.reader.lexer.text[offset..self.reader.lexer.position]), 0);
        if let Some(&Some(kind)) = self.names.by_text.get(&key) {
            return Ok(kind);
        }
        self.reader.lexer.position = offset;
        let name = self.reader.parse_string()?;
        let Reader { context, options, file, .. } = self.reader;
        let definition = named_op(&name, context, options, file.reading).map_err(|error| error.or_at(offset))?;
        let kind = self.names.add(definition, &self.reader);
        self.names.by_text.insert(key, Some(kind));
        Ok(kind)
    }

    #[cold]
    pub(super) fn unknown_custom_op(&self, word: &[u8], offset: usize) -> Diagnostic {
        let name = String::from_utf8_lossy(&word[..word.len().min(100)]);
        let error = Diagnostic::at(offset, format_args!("custom op '{name}' is unknown"));
        let (context, reading) = (self.reader.context, self.reader.file.reading);
        if let Err(cause) = reading.op(context, &self.names.in_full(word)) {
            return if reading.release == CURRENT { error.with_related(cause) } else { cause.or_at(offset) };
        }
        if let Some(note) = Reading::elsewhere(context, word) {
            return reading.refute(error.with_note(note));
        }
        let meant = self.recovery.wants_suggestions().then(|| {
            let in_default_dialect = format!("{}.{name}", self.names.default_dialect);
            context
                .nearest_op(&name)
                .or_else(|| context.nearest_op(&in_default_dialect).filter(|_| !name.contains('.')))
        });
        match (meant.flatten(), context.dialect_of(word)) {
            (Some(meant), _) if meant.split_once('.').is_some_and(|(_, own)| own == name) => {
                error.with_note(format_args!("did you mean '{meant}'? Older MLIR left out the dialect's name here"))
            }
            (meant, Some(dialect)) if !dialect.allows_unknown_ops => error.suggesting(meant),
            (meant, None) if !name.contains('.') => error.suggesting(meant),
            (meant, _) => error.suggesting(meant).with_note(
                "an unregistered op can be read in generic form: print it with --mlir-print-op-generic, \
                 and read it with --allow-unregistered-dialect",
            ),
        }
    }
}

/// The kind of op that a file may mean by this full name.
pub(crate) fn named_op(
    name: &[u8],
    context: &Context,
    options: &ParseOptions,
    reading: &Reading,
) -> Result<&'static OpDefinition> {
    let error = |message: &str| Err(Diagnostic::error(message));
    let name = match str::from_utf8(name) {
        Ok("") => return error("empty operation name is invalid"),
        Ok(name) if name.contains('\0') => return error("null character not allowed in operation name"),
        Ok(name) => name,
        Err(_) => return error("an operation name must be UTF-8"),
    };
    let dialect = context.dialect(name.split_once('.').map_or(name, |(dialect, _)| dialect));
    match (reading.op(context, name.as_bytes()), dialect) {
        (Ok(Some(definition)), _) => {
            reading.note_generic(context, definition);
            return Ok(definition);
        }
        (Ok(None), _) => {}
        (Err(cause), Some(dialect)) if reading.release == CURRENT && !dialect.allows_unknown_ops => {
            return Err(Diagnostic::error(dialect.refusal_of(name)).with_related(cause));
        }
        (Err(cause), _) => return Err(cause),
    }
    // A name that is refused is not interned.
    let is_foreign = dialect.is_none_or(|dialect| dialect.allows_unknown_ops);
    let message = format_args!("'{}' is not a registered operation", name.escape_debug());
    let elsewhere = Reading::elsewhere(context, name.as_bytes());
    if let Some(note) = elsewhere.as_ref().filter(|_| reading.release != CURRENT) {
        return Err(reading.refute(Diagnostic::error(message).with_note(note)));
    }
    if is_foreign && !options.allow_unregistered_dialects {
        let note = elsewhere.as_deref().unwrap_or("--allow-unregistered-dialect passes it through unchecked");
        return Err(Diagnostic::error(message).with_note(note));
    }
    Ok(context.op(name).filter(|_| !reading.is_named).unwrap_or_else(|| OpDefinition::shared_unregistered(name)))
}
