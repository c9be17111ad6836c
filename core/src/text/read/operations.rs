//! One op: its results, its name, and its generic form.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::file::Parser;
use crate::base::characters::has_dot;
use crate::base::short_bytes::Key;
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::signature::SEGMENT_SIZES;
use crate::definition::{Context, OpDefinition, Operands, UnresolvedOperand};
use crate::ir::index::{BlockIndex, OpIndex, Span};
use crate::ir::storage::Origin;
use crate::ir::{OperationState, ValueId};
use crate::text::ParseOptions;

/// The name up to MLIR 16.
const OLD_SEGMENT_SIZES: &str = "operand_segment_sizes";

/// What the op names in the input have turned out to mean.
pub(super) struct OpNames<'a> {
    /// The prefix that a name without a dot gets.
    pub(super) default_dialect: &'static str,
    /// The index in `kinds`, by the text and, unless that is quoted, the address of the default dialect's name.
    pub(super) by_text: HashMap<(Key<'a>, usize), Option<u32>>,
    /// Each with the attributes that it gets by default.
    pub(super) kinds: Vec<(&'static OpDefinition, Vec<NamedAttribute>)>,
}

impl<'a> OpNames<'a> {
    /// The registered op that the bare `word` names.
    #[inline]
    pub(super) fn custom(&mut self, word: &'a [u8], context: &Context) -> Option<u32> {
        let key = (Key(word), self.default_dialect.as_ptr().addr() + self.default_dialect.len());
        self.by_text.get(&key).copied().unwrap_or_else(|| self.first_custom(key, context))
    }

    #[cold]
    fn first_custom(&mut self, key @ (Key(word), _): (Key<'a>, usize), context: &Context) -> Option<u32> {
        let name = if has_dot(word) { word } else { &[self.default_dialect.as_bytes(), b".", word].concat() };
        let kind = context.op(name).map(|op| self.add(op));
        self.by_text.insert(key, kind);
        kind
    }

    fn add(&mut self, definition: &'static OpDefinition) -> u32 {
        self.kinds.push((definition, definition.stored_defaults()));
        self.kinds.len() as u32 - 1
    }
}

impl<'a> Parser<'a> {
    /// Reads an op and appends it to `block`.
    pub(super) fn parse_operation(&mut self, block: BlockIndex) -> Result<()> {
        let start = self.reader.lexer.offset();
        let mut names = SmallVec::<[(UnresolvedOperand, u32); 2]>::new();
        if self.reader.lexer.peek() == b'%' {
            loop {
                names.push(self.parse_result_group()?);
                if !self.reader.lexer.eat(b',') {
                    break;
                }
            }
            self.reader.lexer.expect(b'=', "after the names of the results")?;
        }
        let op = if self.reader.lexer.peek() == b'"' {
            self.parse_generic_operation()
        } else {
            self.parse_custom_operation()
        }?;
        self.module.storage.link_op(block, op, None);
        if names.is_empty() {
            return Ok(());
        }
        if let Some(log) = &mut self.scopes.log {
            log.note_start(start);
        }

        let results = self.module.storage.ops[op].results;
        let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
        if results.len == 0 {
            return Err(Diagnostic::at(start, "cannot name an operation with no results"));
        }
        if named != u64::from(results.len) {
            let message = format_args!("operation defines {} results but was provided {named} to bind", results.len);
            return Err(Diagnostic::at(start, message));
        }
        let mut unnamed = results;
        for &(name, len) in &names {
            self.scopes.define(name, Span { len, ..unnamed }, &self.module.storage, self.reader.lexer.text)?;
            unnamed = unnamed.skip(len);
        }
        Ok(())
    }

    /// Reads `%x` or `%x:2`.
    #[inline]
    fn parse_result_group(&mut self) -> Result<(UnresolvedOperand, u32)> {
        let lexer = &mut self.reader.lexer;
        let name = self.scopes.parse_name(lexer)?;
        match if lexer.eat(b':') { lexer.unsigned("the number of results")? } else { 1 } {
            0 => Err(Diagnostic::at(name.offset as usize, "expected named operation to have at least 1 result")),
            count => Ok((name, count.try_into().unwrap_or(u32::MAX))),
        }
    }

    #[inline]
    fn parse_custom_operation(&mut self) -> Result<OpIndex> {
        let offset = self.reader.lexer.offset();
        let Some(word) = self.reader.lexer.word() else { return Err(self.no_operation()) };
        let kind = self.names.custom(word, self.reader.context).ok_or_else(|| self.unknown_custom_op(word, offset))?;
        let definition = self.names.kinds[kind as usize].0;
        let no_syntax = || {
            Diagnostic::at(offset, format_args!("'{}' has no custom form; write it in generic form", definition.name()))
        };
        let syntax = definition.syntax.as_ref().ok_or_else(no_syntax)?;
        let mut state = OperationState::new(definition);
        state.segment_sizes = definition.has_operand_segments().then(|| self.segment_sizes.clone());
        self.parse_custom_form(kind, syntax, offset, &mut state)?;
        self.finish_operation(kind, offset, &mut state)
    }

    #[inline]
    fn finish_operation(&mut self, kind: u32, offset: usize, state: &mut OperationState) -> Result<OpIndex> {
        let mut origin = self.implicit_origin(state, offset);
        self.parse_location_into(&mut origin)?;
        state.add_missing(&self.names.kinds[kind as usize].1);
        let op = self.module.storage.create_op(state, origin);
        self.note_op(op, offset);
        Ok(op)
    }

    /// Where the op at `offset` comes from, unless a `loc(...)` follows it.
    #[inline]
    pub(super) fn implicit_origin(&self, state: &OperationState, offset: usize) -> Origin {
        state.wrapped.map_or(Origin::at(offset), |wrapped| self.module.storage.ops[wrapped].origin)
    }

    /// Reads `"name"(operands)[successors] <properties> (regions) {attributes} : type`.
    pub(super) fn parse_generic_operation(&mut self) -> Result<OpIndex> {
        let offset = self.reader.lexer.offset();
        let kind = self.parse_quoted_name()?;
        let definition = self.names.kinds[kind as usize].0;
        let (mut state, mut operands) = (OperationState::new(definition), Operands::default());
        self.reader.lexer.expect(b'(', "to start the operands")?;
        self.parse_list(b')', |parser| {
            parser.scopes.parse_use(&mut parser.reader.lexer).map(|operand| operands.push(operand))
        })?;
        if self.reader.lexer.peek() == b'[' {
            self.parse_generic_successors(&mut state)?;
        }
        let mut properties = None;
        if self.reader.lexer.eat(b'<') {
            let start = self.reader.lexer.offset();
            properties = Some(match self.braces.end_of(start, &mut self.last_brace) {
                Some(end) => self.reader.parse_known_attribute(start..end)?,
                None => self.reader.parse_attribute(None)?,
            });
            self.reader.lexer.expect(b'>', "to end the properties")?;
        }
        if self.reader.lexer.eat(b'(') {
            loop {
                state.regions.push(self.parse_region(&[])?);
                if !self.reader.lexer.eat(b',') {
                    break;
                }
            }
            self.reader.lexer.expect(b')', "to end the regions")?;
        }
        if self.reader.lexer.peek() == b'{' {
            let end = self.braces.end_of(self.reader.lexer.position, &mut self.last_brace);
            self.parse_dictionary_into(&mut state, end, false)?;
            if definition.has_operand_segments() {
                adopt_segment_sizes(&mut state).map_err(|error| error.or_at(offset))?;
            }
        }
        if let Some(properties) = properties {
            add_properties(&mut state, properties).map_err(|error| error.or_at(offset))?;
        }

        self.reader.lexer.expect(b':', "and the operation's type")?;
        let type_offset = self.reader.lexer.offset();
        let ty = self
            .reader
            .parse_type_in_line()?
            .as_function()
            .ok_or_else(|| Diagnostic::at(type_offset, "expected function type"))?;
        if ty.inputs().len() != operands.len() {
            let (wanted, plural) = (operands.len(), if operands.len() == 1 { "" } else { "s" });
            let message = format_args!("expected {wanted} operand type{plural} but had {}", ty.inputs().len());
            return Err(Diagnostic::at(type_offset, message));
        }
        operands.iter().zip(ty.inputs()).try_for_each(|(&operand, &ty)| self.resolve_into(operand, ty, &mut state))?;
        state.add_result_types(ty.results().iter().copied());
        self.finish_operation(kind, offset, &mut state)
    }

    fn parse_generic_successors(&mut self, state: &mut OperationState) -> Result<()> {
        if !state.definition.may_have(crate::definition::Traits::TERMINATOR) {
            return Err(self.reader.lexer.error("successors in non-terminator"));
        }
        self.reader.lexer.position += 1;
        if self.reader.lexer.peek() == b']' {
            return Err(self.reader.lexer.expected("a block name"));
        }
        self.parse_list(b']', |parser| parser.parse_successor().map(|block| state.successors.push(block)))
    }

    /// Appends the operands, with commas between them, from the cursor to `end`.
    #[inline]
    pub(super) fn parse_operands_up_to(&mut self, end: usize, operands: &mut Operands) -> Result<()> {
        let lexer = &mut self.reader.lexer;
        while lexer.position < end {
            lexer.eat(b',');
            operands.push(self.scopes.parse_use(lexer)?);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn resolve_into(
        &mut self,
        operand: UnresolvedOperand,
        ty: Type,
        state: &mut OperationState,
    ) -> Result<()> {
        let index = self.scopes.resolve(operand, ty, &mut self.module.storage, self.reader.lexer.text)?;
        state.operands.push(ValueId { stamp: self.module.stamp, index });
        Ok(())
    }

    /// Reads the name of an op in generic form, and returns its kind.
    fn parse_quoted_name(&mut self) -> Result<u32> {
        let offset = self.reader.lexer.position;
        self.reader.lexer.raw_string()?;
        let key = (Key(&self.reader.lexer.text[offset..self.reader.lexer.position]), 0);
        if let Some(&Some(kind)) = self.names.by_text.get(&key) {
            return Ok(kind);
        }
        self.reader.lexer.position = offset;
        let name = self.reader.parse_string()?;
        let definition =
            named_op(&name, self.reader.context, self.reader.options).map_err(|error| error.or_at(offset))?;
        let kind = self.names.add(definition);
        self.names.by_text.insert(key, Some(kind));
        Ok(kind)
    }

    #[cold]
    fn no_operation(&mut self) -> Diagnostic {
        self.reader.lexer.expected("an operation")
    }

    #[cold]
    fn unknown_custom_op(&self, word: &[u8], offset: usize) -> Diagnostic {
        let name = String::from_utf8_lossy(&word[..word.len().min(100)]);
        let error = Diagnostic::at(offset, format_args!("custom op '{name}' is unknown"));
        let context = self.reader.context;
        if let Some(advice) = context.advice(&name, None) {
            return error.with_note(advice);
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
pub(crate) fn named_op(name: &[u8], context: &Context, options: &ParseOptions) -> Result<&'static OpDefinition> {
    let error = |message: &str| Err(Diagnostic::error(message));
    let name = match str::from_utf8(name) {
        Ok("") => return error("empty operation name is invalid"),
        Ok(name) if name.contains('\0') => return error("null character not allowed in operation name"),
        Ok(name) => name,
        Err(_) => return error("an operation name must be UTF-8"),
    };
    if let Some(definition) = context.op(name) {
        return Ok(definition);
    }
    // A name that is refused is not interned.
    let dialect = context.dialect(name.split_once('.').map_or(name, |(dialect, _)| dialect));
    let is_foreign = dialect.is_none_or(|dialect| dialect.allows_unknown_ops);
    if is_foreign && !options.allow_unregistered_dialects {
        let message = format_args!("'{}' is not a registered operation", name.escape_debug());
        return Err(Diagnostic::error(message).with_note(
            context.advice(name, None).as_deref().unwrap_or("--allow-unregistered-dialect passes it through unchecked"),
        ));
    }
    Ok(context.op_or_unregistered(name))
}

/// Takes the sizes of the operand groups from an op's dictionary, under either name.
pub(crate) fn adopt_segment_sizes(state: &mut OperationState) -> Result<()> {
    let groups = state.definition.operands().len();
    let given = [OLD_SEGMENT_SIZES, SEGMENT_SIZES].map(|name| state.remove_attribute(name));
    for sizes in given.into_iter().flatten() {
        if sizes.as_i32_array().is_none_or(|sizes| sizes.len() != groups) {
            let message = format_args!("'{SEGMENT_SIZES}' must be an array<i32> of {groups} sizes");
            return Err(Diagnostic::error(message));
        }
        state.set(SEGMENT_SIZES, sizes);
    }
    state.check_nothing_replaced()
}

/// Adds the `<{...}>` of an op to what its dictionary gave. What a registered op does not declare is set aside for
/// the verifier, which may have a better explanation.
pub(crate) fn add_properties(state: &mut OperationState, properties: Attribute) -> Result<()> {
    let definition = state.definition;
    if !definition.is_registered() {
        state.properties = Some(properties);
        return Ok(());
    }
    let invalid = |why: &str| Diagnostic::error(format_args!("invalid properties for op {}: {why}", definition.name()));
    if definition.attributes().is_empty() && !definition.has_operand_segments() {
        return Err(invalid("this operation does not support properties"));
    }
    let mut unknown = Vec::new();
    for entry in properties.as_dictionary().ok_or_else(|| invalid("expected a dictionary"))? {
        let is_sizes = entry.name() == SEGMENT_SIZES || entry.name() == OLD_SEGMENT_SIZES;
        if is_sizes && definition.has_operand_segments() {
            entry.value().as_i32_array().ok_or_else(|| invalid("the operand segment sizes must be an array<i32>"))?;
            state.set(SEGMENT_SIZES, entry.value().clone());
        } else if definition.is_inherent(entry.name()) {
            state.put(entry.clone());
        } else {
            unknown.push(entry.clone());
        }
    }
    state.properties = (!unknown.is_empty()).then(|| Attribute::dictionary(unknown));
    state.check_nothing_replaced()
}
