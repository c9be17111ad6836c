//! The dictionary of an op.

use hashbrown::HashMap;

use super::custom::MOST_CACHED;
use super::file::Parser;
use super::lexer::Lexer;
use crate::base::short_bytes::Key;
use crate::base::suggestions::nearest;
use crate::base::{Diagnostic, Name, Result};
use crate::data::NamedAttribute;
use crate::definition::{AttributeDeclaration, EnumCases};
use crate::ir::OperationState;

/// Longer dictionaries hold data, and seldom repeat.
const LONGEST_CACHED_DICTIONARY: usize = 400;

/// By text and, if keywords are allowed, the address of the op's definition.
pub(super) type DictionaryCache<'a> = HashMap<(Key<'a>, usize), Vec<NamedAttribute>>;

impl Parser<'_> {
    /// Reads the dictionary at the cursor, which ends at `end` if its braces pair.
    pub(super) fn parse_dictionary_into(
        &mut self,
        state: &mut OperationState,
        end: Option<usize>,
        keywords: bool,
    ) -> Result<()> {
        let (start, definition) = (self.reader.lexer.offset(), state.definition);
        let text =
            end.filter(|&end| end - start <= LONGEST_CACHED_DICTIONARY).map(|end| &self.reader.lexer.text[start..end]);
        let key = text.map(|text| (Key(text), if keywords { std::ptr::from_ref(definition).addr() } else { 0 }));
        if let Some((key, known)) = key.and_then(|key| self.caches.dictionaries.get_key_value(&key)) {
            self.reader.lexer.position = start + key.0.0.len();
            return add_attributes(state, known).map_err(|error| error.or_at(start));
        }

        let keyword =
            |name: Name, word: &[u8]| definition.attributes()[definition.attribute_position(name)?].case_named(word);
        let mut entries = Vec::new();
        self.reader.cacheable = true;
        let result = self.reader.parse_dictionary(&mut entries, if keywords { Some(&keyword) } else { None });
        result.map_err(|error| {
            let word = error.offset().and_then(|position| Lexer { position, ..self.reader.lexer }.word());
            let cases =
                definition.attributes().iter().filter_map(AttributeDeclaration::cases).flat_map(EnumCases::iter);
            error.suggesting(word.filter(|_| keywords).and_then(|word| nearest(word, cases.map(|(name, _)| name))))
        })?;
        entries.sort_by_key(NamedAttribute::name);
        add_attributes(state, &entries).map_err(|error| error.or_at(start))?;
        if let Some(key) = key.filter(|_| self.reader.cacheable && Some(self.reader.lexer.position) == end) {
            if self.caches.dictionaries.len() >= MOST_CACHED {
                self.caches.dictionaries.clear();
            }
            self.caches.dictionaries.insert(key, entries);
        }
        Ok(())
    }
}

/// `entries` has no name twice.
#[inline]
fn add_attributes(state: &mut OperationState, entries: &[NamedAttribute]) -> Result<()> {
    let is_set = |entry: &&NamedAttribute| state.attributes.iter().any(|old| old.name() == entry.name());
    if let Some(entry) = entries.iter().find(is_set) {
        return Err(Diagnostic::error(format_args!(
            "attribute '{}' occurs more than once in the attribute list",
            entry.name()
        )));
    }
    state.attributes.extend(entries.iter().cloned());
    Ok(())
}
