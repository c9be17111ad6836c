//! Reading on after a syntax error, so that one run reports every independent error and no other.
//!
//! A [placeholder](super::placeholders) takes the place of the op at fault. The names that it would have defined then
//! stand for any value, and neither the ops around it nor those that depend on it are verified.

use hashbrown::HashSet;

use super::file::Parser;
use super::lexer::Lexer;
use super::placeholders::PLACEHOLDER;
use crate::base::characters::{line_end, starts_word};
use crate::base::suggestions::MOST_SUGGESTIONS;
use crate::base::{Diagnostic, Result};
use crate::data::Attribute;
use crate::definition::Traits;
use crate::ir::index::{BlockIndex, OpIndex};
use crate::ir::{Module, OpRef, Operation, Value};
use crate::verify;

/// After an error, finding the next op may take a look at the whole text. This bounds the sum of those looks.
const MOST_BYTES_SEARCHED: usize = 1 << 30;
const FEWEST_ERRORS_READ: usize = 100;

#[derive(Default)]
pub(super) struct Recovery<'a> {
    /// Off where a failure only means that another thread must look, and where the braces do not pair.
    pub(super) is_on: bool,
    pub(super) errors: Vec<Diagnostic>,
    /// The blocks that lack an op.
    gaps: Vec<BlockIndex>,
    broken_aliases: HashSet<&'a [u8]>,
}

impl Recovery<'_> {
    /// Whether the user will see the next error, so that it is worth looking for what was meant.
    pub(super) fn wants_suggestions(&self) -> bool {
        self.is_on && self.errors.len() < MOST_SUGGESTIONS
    }
}

impl<'a> Parser<'a> {
    /// Reads an item of `block`, or records why it cannot and moves to the next.
    #[inline]
    pub(super) fn parse_or_skip(
        &mut self,
        block: BlockIndex,
        item: fn(&mut Self, BlockIndex) -> Result<()>,
    ) -> Result<()> {
        let (start, first_block) = (self.reader.lexer.offset(), self.module.storage.blocks.next_key());
        item(self, block).or_else(|error| self.recover(block, start, first_block, error))
    }

    /// Records an `error` for which nothing needs to be skipped, or returns it if errors end the reading.
    #[cold]
    pub(super) fn read_on_after(&mut self, error: Diagnostic) -> Result<()> {
        if !self.recovery.is_on {
            return Err(error);
        }
        self.record(error);
        Ok(())
    }

    /// Records `error`, unless it follows from an alias whose definition has an error.
    pub(super) fn record(&mut self, error: Diagnostic) {
        let mut lexer = Lexer { position: error.offset().unwrap_or(0), ..self.reader.lexer };
        let name = matches!(lexer.peek(), b'#' | b'!').then(|| lexer.prefixed_name().ok()).flatten();
        if !name.is_some_and(|name| self.recovery.broken_aliases.contains(name)) {
            self.recovery.errors.push(error);
        }
    }

    /// The verifier's diagnostics for what no syntax error has touched: whole functions, and in the others single ops.
    pub(super) fn verify_intact_parts(&self) -> Vec<Diagnostic> {
        let module: &Module = &self.module;
        let gap_owners = || self.recovery.gaps.iter().filter_map(|&block| module.block_at(block).parent_op());
        let may_lack_symbol = self
            .recovery
            .gaps
            .iter()
            .any(|&block| module.block_at(block).parent_op().is_none_or(|owner| owner.has(Traits::SYMBOL_TABLE)));
        let mut damaged = HashSet::new();
        let damage = |damaged: &mut HashSet<OpIndex>, op: OpRef<'_>| {
            std::iter::once(op).chain(op.ancestors()).find(|op| !damaged.insert(op.index));
        };
        gap_owners().for_each(|owner| damage(&mut damaged, owner));
        for op in module.walk() {
            let is_lost = |value: Value<'_>| value.defining_op().is_some_and(|op| damaged.contains(&op.index));
            let names_symbol = || op.attributes().into_iter().any(|each| holds_symbol(each.value()));
            if op.name() == PLACEHOLDER || op.operands().iter().any(is_lost) || (may_lack_symbol && names_symbol()) {
                damage(&mut damaged, op);
            }
        }
        let (mut found, mut walk) = (Vec::new(), module.walk());
        while let Some(op) = walk.next() {
            if damaged.contains(&op.index) {
                if op.name() == PLACEHOLDER {
                    walk.skip_regions();
                }
                continue;
            }
            if op.has(Traits::ISOLATED_FROM_ABOVE) {
                found.extend(verify::all(op, 1));
            } else if op.regions().is_empty() && !op.has(Traits::TERMINATOR) {
                found.extend(op.verify().err());
            }
            walk.skip_regions();
        }
        found
    }

    #[cold]
    fn recover(&mut self, block: BlockIndex, start: usize, first_block: BlockIndex, error: Diagnostic) -> Result<()> {
        let result = self.skip_item(block, start, error);
        let Lexer { text, position } = self.reader.lexer;
        // An alias or the metadata is no op, and nothing is left at the end of the text.
        if !matches!(text[start..], [] | [b'#' | b'!', ..] | [b'{', b'-', b'#', ..]) {
            self.stand_in_for_text(block, start..if result.is_ok() { position } else { text.len() }, first_block);
        }
        result
    }

    fn skip_item(&mut self, block: BlockIndex, start: usize, error: Diagnostic) -> Result<()> {
        let mut lexer = Lexer { position: start, ..self.reader.lexer };
        if !self.recovery.is_on || lexer.peek() == 0 || self.reader.file.reading.is_given_up() {
            return Err(error);
        }
        if self.recovery.gaps.len() >= FEWEST_ERRORS_READ.max(MOST_BYTES_SEARCHED / lexer.text.len()) {
            self.recovery.is_on = false;
            return Err(error.with_note("there are too many errors to read on"));
        }
        self.record(error);
        self.recovery.gaps.push(block);
        match lexer.peek() {
            b'#' | b'!' => self.recovery.broken_aliases.extend(lexer.prefixed_name().ok()),
            _ => {
                while let Ok(name) = self.scopes.parse_name(&mut lexer) {
                    self.scopes.excuse(name);
                    skip_result_count(&mut lexer);
                    lexer.eat(b',');
                }
                lexer.eat(b'=');
            }
        }
        self.reader.lexer.position = self.next_item(lexer, start);
        Ok(())
    }

    /// The offset of the first thing after the token at `lexer` that a block or a file can go on with.
    fn next_item(&mut self, mut lexer: Lexer<'a>, start: usize) -> usize {
        // Whether an op's name here would be the name of the op at fault, or of one that it wraps.
        let mut is_own = true;
        loop {
            let (byte, at) = (lexer.peek(), lexer.position);
            let starts_line = || {
                lexer.text[..at]
                    .iter()
                    .rfind(|byte| !matches!(byte, b' ' | b'\t'))
                    .is_some_and(|byte| b"\n\r".contains(byte))
            };
            let is_next = match byte {
                0 => true,
                b'}' => self.reader.depth > 0,
                b'{' => self.reader.depth == 0 && lexer.text[at..].starts_with(b"{-#"),
                b'#' | b'!' => self.reader.depth == 0 && is_alias_definition(lexer),
                b'^' => self.reader.depth > 0 && starts_line() && is_label(lexer),
                b'%' => self.is_op_with_results(lexer),
                _ => !is_own && self.is_op_name(lexer),
            };
            if is_next && (at > start || byte == 0) {
                return at;
            }
            is_own = byte == b'=' || { lexer }.eat_word("wraps");
            let end = match byte {
                b'{' => self.braces.end_of(at, &mut self.last_brace),
                b'"' => lexer.raw_string().is_err().then(|| line_end(lexer.text, at)),
                b'%' | b'^' | b'#' | b'!' | b'@' => lexer.prefixed_name().ok().and(None),
                _ => lexer.word().or_else(|| Some(lexer.number()?.0)).and(None),
            };
            lexer.position = end.unwrap_or(lexer.position).max(at + 1);
        }
    }

    fn is_op_with_results(&mut self, mut lexer: Lexer<'a>) -> bool {
        const MOST_NAMES: usize = 1000;
        for _ in 0..MOST_NAMES {
            if lexer.peek() != b'%' || lexer.prefixed_name().is_err() {
                break;
            }
            skip_result_count(&mut lexer);
            if !lexer.eat(b',') {
                // `affine.for %i = max ...` has no op's name after its `=`, and a mistyped name has an operand after it.
                let is_word = { lexer }.eat(b'=') && lexer.eat(b'=') && starts_word(lexer.peek());
                let mut after = lexer;
                let takes_operand = is_word && after.word().is_some() && matches!(after.peek(), b'%' | b'@');
                return (is_word || lexer.peek() == b'"') && (takes_operand || self.is_op_name(lexer));
            }
        }
        false
    }

    fn is_op_name(&mut self, mut lexer: Lexer<'a>) -> bool {
        if lexer.peek() == b'"' {
            // A named location also has a string before `(`.
            return lexer.raw_string().is_ok() && lexer.eat(b'(') && matches!(lexer.peek(), b'%' | b')');
        }
        lexer.word().is_some_and(|word| word.contains(&b'.') || self.names.custom(word, &self.reader).is_some())
    }
}

fn holds_symbol(attribute: &Attribute) -> bool {
    let is_symbol = |attribute: &Attribute| attribute.as_symbol_ref().is_some();
    is_symbol(attribute) || attribute.as_array().is_some_and(|items| items.iter().any(is_symbol))
}

/// Takes the `:2` of `%x:2`.
fn skip_result_count(lexer: &mut Lexer<'_>) {
    let mut ahead = *lexer;
    if ahead.eat(b':') && ahead.number().is_some() {
        *lexer = ahead;
    }
}

fn is_alias_definition(mut lexer: Lexer<'_>) -> bool {
    lexer.prefixed_name().is_ok() && lexer.eat(b'=')
}

/// A label ends its line with a colon, which a successor does not.
fn is_label(lexer: Lexer<'_>) -> bool {
    let line = &lexer.text[lexer.position..line_end(lexer.text, lexer.position)];
    memchr::memmem::find(line, b"//").map_or(line, |comment| &line[..comment]).trim_ascii_end().ends_with(b":")
}
