//! One op: its results, its name, and its generic form.

use smallvec::SmallVec;

use super::file::Parser;
use super::op_names::OpKind;
use super::properties::{add_properties, adopt_segment_sizes};
use crate::base::{Diagnostic, Result};
use crate::data::Type;
use crate::definition::{Operands, UnresolvedOperand};
use crate::ir::index::{BlockIndex, OpIndex, Span};
use crate::ir::storage::Origin;
use crate::ir::{OperationState, ValueId};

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
        let kind = self.names.custom(word, &self.reader).ok_or_else(|| self.unknown_custom_op(word, offset))?;
        let OpKind { definition, ref spelling, .. } = self.names.kinds[kind as usize];
        let spelling = spelling.clone();
        let no_syntax = || {
            Diagnostic::at(offset, format_args!("'{}' has no custom form; write it in generic form", definition.name()))
        };
        let syntax = spelling.as_ref().and_then(|it| it.syntax).or(definition.syntax.as_ref()).ok_or_else(no_syntax)?;
        let mut state = OperationState::new(definition);
        state.segment_sizes = definition.has_operand_segments().then(|| self.segment_sizes.clone());
        self.parse_custom_form(kind, syntax, spelling.as_deref(), offset, &mut state)?;
        if let Some(spelling) = spelling {
            let outcome = spelling.read(&mut state, spelling.is_custom_form_stored, self.reader.file.reading);
            outcome.map_err(|error| error.or_at(offset))?;
        }
        self.finish_operation(kind, offset, &mut state)
    }

    #[inline]
    fn finish_operation(&mut self, kind: u32, offset: usize, state: &mut OperationState) -> Result<OpIndex> {
        let mut origin = self.implicit_origin(state, offset);
        self.parse_location_into(&mut origin)?;
        state.add_missing(&self.names.kinds[kind as usize].defaults);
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
        let definition = self.names.kinds[kind as usize].definition;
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
        let reading = self.reader.file.reading;
        if self.reader.lexer.peek() == b'{' {
            let end = self.braces.end_of(self.reader.lexer.position, &mut self.last_brace);
            self.parse_dictionary_into(&mut state, end, false)?;
            if definition.has_operand_segments() {
                adopt_segment_sizes(&mut state, reading).map_err(|error| error.or_at(offset))?;
            }
        }
        let spelling = self.names.kinds[kind as usize].spelling.as_deref();
        if let Some(properties) = properties {
            add_properties(&mut state, properties, spelling, reading).map_err(|error| error.or_at(offset))?;
        }
        if let Some(spelling) = spelling {
            spelling.read(&mut state, true, reading).map_err(|error| error.or_at(offset))?;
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

    #[cold]
    fn no_operation(&mut self) -> Diagnostic {
        self.reader.lexer.expected("an operation")
    }
}
