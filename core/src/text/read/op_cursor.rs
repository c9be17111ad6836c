//! Reads the leaves of an op's match, for core's reader or a dialect's parse function.

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::custom::MOST_CACHED;
use super::data::Reader;
use super::file::Parser;
use super::op_names::named_op;
use crate::affine::AffineExpr;
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, DYNAMIC, Type};
use crate::definition::syntax::grammar::Leaf;
use crate::definition::{Argument, Arguments, OpAsmParser, Operands, Traits, UnresolvedOperand};
use crate::ir::index::{BlockIndex, OpIndex};
use crate::ir::{BlockId, BlockRef, Module, OpId, Operation, OperationState, ValueId};

impl<'a> Cursor<'_, 'a, Parser<'a>> {
    /// The last block of the last region of `state`, both of which are made if need be.
    fn last_block(&mut self, state: &mut OperationState) -> BlockIndex {
        if state.regions.is_empty() {
            state.add_region();
        }
        let (storage, last) = (&mut self.host.module.storage, state.regions.len() - 1);
        state.regions[last].last.expand().unwrap_or_else(|| {
            let block = storage.create_block();
            storage.link_block(&mut state.regions[last], block, None);
            block
        })
    }

    /// Appends `op`, which the text only implies, to the last block of `state`.
    fn append(&mut self, state: &mut OperationState, mut op: OperationState) -> OpIndex {
        op.add_missing(&op.definition.stored_defaults());
        for _ in op.regions.len()..op.definition.fixed_region_count() {
            op.add_region();
            self.last_block(&mut op);
        }
        let (block, origin) = (self.last_block(state), self.host.implicit_origin(state, self.start));
        let op = self.host.module.storage.create_op(&mut op, origin);
        self.host.module.storage.link_op(block, op, None);
        op
    }

    /// Ends the last region of `state` with the implicit terminator, unless it has one.
    fn ensure_terminator(&mut self, state: &mut OperationState) -> Result<()> {
        let block = self.last_block(state);
        if self.host.module.block_at(block).last_op().is_some_and(|last| last.has(Traits::TERMINATOR)) {
            return Ok(());
        }
        let terminator = self.host.reader.context.op(state.definition.implicit_terminator.unwrap_or_default());
        let missing = || Diagnostic::error("this op's dialect has not registered its implicit terminator");
        self.append(state, OperationState::new(terminator.ok_or_else(missing)?));
        Ok(())
    }

    /// Reads one of `wanted`, which is a list between brackets.
    fn read_list(&mut self, wanted: &[Leaf], mut item: impl FnMut(&mut Parser<'a>) -> Result<()>) -> Result<()> {
        self.read(wanted, |parser, _| {
            let close = if parser.reader.lexer.peek() == b'(' { b')' } else { b']' };
            parser.reader.lexer.position += 1;
            parser.parse_list(close, &mut item)
        })
    }
}

impl Parser<'_> {
    /// Reads `%x loc(...)`.
    fn parse_untyped_argument(&mut self, ty: Type) -> Result<Argument> {
        let mut argument = Argument::new(self.scopes.parse_name(&mut self.reader.lexer)?, ty);
        self.parse_location_into(&mut argument.origin)?;
        Ok(argument)
    }
}

/// Fails unless there is a type for each operand.
#[inline]
pub(super) fn check_type_count(operands: usize, types: usize) -> Result<()> {
    if operands == types {
        return Ok(());
    }
    Err(Diagnostic::error(format_args!(
        "number of operands and types do not match: got {operands} operands and {types} types"
    )))
}

impl<'a> OpAsmParser for Cursor<'_, 'a, Parser<'a>> {
    #[inline]
    fn parse_operand(&mut self) -> Result<UnresolvedOperand> {
        self.take(&[Leaf::Operand])?;
        self.host.scopes.parse_use(&mut self.host.reader.lexer)
    }

    fn parse_operands(&mut self) -> Result<Operands> {
        let (mut operands, lists) = (Operands::default(), [Leaf::OperandList, Leaf::SomeOperands]);
        if self.is_next(&lists) {
            let end = self.take(&lists)?.end;
            self.host.parse_operands_up_to(end, &mut operands)?;
        }
        Ok(operands)
    }

    fn resolve_operand(&mut self, operand: UnresolvedOperand, ty: Type, state: &mut OperationState) -> Result<()> {
        self.host.resolve_into(operand, ty, state)
    }

    fn resolve_operands(
        &mut self,
        operands: &[UnresolvedOperand],
        types: &[Type],
        state: &mut OperationState,
    ) -> Result<()> {
        check_type_count(operands.len(), types.len())?;
        operands.iter().zip(types).try_for_each(|(&operand, &ty)| self.host.resolve_into(operand, ty, state))
    }

    fn resolve_operands_as(
        &mut self,
        operands: &[UnresolvedOperand],
        ty: Type,
        state: &mut OperationState,
    ) -> Result<()> {
        operands.iter().try_for_each(|&operand| self.host.resolve_into(operand, ty, state))
    }

    fn parse_attributes(&mut self, state: &mut OperationState) -> Result<()> {
        let has_keywords = matches!(self.upcoming(), Some((_, Leaf::EnumDictionary)));
        let text = self.take(&[Leaf::Dictionary, Leaf::KeywordDictionary, Leaf::EnumDictionary])?;
        if text.is_empty() {
            return Ok(());
        }
        self.has_dictionary = true;
        self.host.reader.lexer.eat_word("attributes");
        self.host.parse_dictionary_into(state, Some(text.end), has_keywords)
    }

    fn parse_index_list(&mut self) -> Result<(Attribute, Operands)> {
        let (mut numbers, mut operands) = (SmallVec::<[i64; 8]>::new(), Operands::default());
        self.read_list(&[Leaf::IndexList, Leaf::IndexTuple], |parser| {
            let lexer = &mut parser.reader.lexer;
            numbers.push(match lexer.peek() {
                b'%' => parser.scopes.parse_use(lexer).map(|operand| operands.push(operand)).map(|()| DYNAMIC)?,
                _ => lexer.signed("an integer or an SSA value")?,
            });
            Ok(())
        })?;
        Ok((Attribute::i64_array(&numbers), operands))
    }

    fn parse_successor(&mut self, state: &mut OperationState) -> Result<BlockId> {
        let block = self.read(&[Leaf::Successor], |parser, _| parser.parse_successor())?;
        state.successors.push(block);
        Ok(block)
    }

    fn parse_argument(&mut self) -> Result<Argument> {
        self.read(&[Leaf::Argument], |parser, _| parser.parse_argument())
    }

    fn parse_untyped_argument(&mut self, ty: Type) -> Result<Argument> {
        self.read(&[Leaf::UntypedArgument], |parser, end| {
            let mut argument = Argument::new(parser.scopes.parse_name(&mut parser.reader.lexer)?, ty);
            // A location after the end is the op's own.
            if parser.reader.lexer.position < end {
                parser.parse_location_into(&mut argument.origin)?;
            }
            Ok(argument)
        })
    }

    fn parse_untyped_arguments(&mut self, ty: Type) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        self.read_list(&[Leaf::UntypedArguments], |parser| {
            parser.parse_untyped_argument(ty).map(|it| arguments.push(it))
        })?;
        Ok(arguments)
    }

    fn parse_assignments(&mut self) -> Result<(Arguments, Operands)> {
        let (mut arguments, mut values) = (Arguments::default(), Operands::default());
        if self.is_next(&[Leaf::Assignments]) {
            self.read_list(&[Leaf::Assignments], |parser| {
                arguments.push(parser.parse_untyped_argument(Type::none())?);
                parser.reader.lexer.expect(b'=', "and a value after the argument's name")?;
                parser.scopes.parse_use(&mut parser.reader.lexer).map(|value| values.push(value))
            })?;
        }
        Ok((arguments, values))
    }

    fn parse_function_signature(&mut self, state: &mut OperationState) -> Result<Arguments> {
        self.read(&[Leaf::FunctionSignature], |parser, end| parser.parse_signature(end, state))
    }

    #[inline]
    fn parse_affine_map(&mut self) -> Result<(Attribute, Operands)> {
        let end = self.take(&[Leaf::Subscripts])?.end;
        self.host.parse_subscripts(end)
    }

    fn parse_affine_expr(&mut self, dims: &mut Operands, symbols: &mut Operands) -> Result<AffineExpr> {
        self.read(&[Leaf::AffineExpr], |parser, _| parser.parse_next_affine_expr(dims, symbols))
    }

    fn parse_region(&mut self, state: &mut OperationState, arguments: &[Argument]) -> Result<bool> {
        let implies_terminator = matches!(self.upcoming(), Some((_, Leaf::Body)));
        let text = self.take(&[Leaf::Region, Leaf::Body])?;
        let blocks = self.host.parse_region(arguments)?;
        // The braces were paired without knowing which `//` starts a comment; the region itself knows.
        if self.end == text.end {
            self.end = self.host.reader.lexer.position;
        }
        state.regions.push(blocks);
        if implies_terminator {
            self.ensure_terminator(state)?;
        } else if state.definition.has(Traits::SINGLE_BLOCK.with(Traits::NO_TERMINATOR)) {
            self.last_block(state);
        }
        Ok(blocks.first.is_some())
    }

    fn build_region(&mut self, state: &mut OperationState, types: &[Type]) -> Vec<ValueId> {
        state.add_region();
        let (block, origin) = (self.last_block(state), self.host.implicit_origin(state, self.start));
        let module = &mut self.host.module;
        types
            .iter()
            .map(|&ty| ValueId { index: module.storage.add_argument(block, ty, origin), stamp: module.stamp })
            .collect()
    }

    fn last_block_of(&self, state: &OperationState) -> Option<BlockRef<'_>> {
        Some(self.host.module.block_at(state.regions.last()?.last.expand()?))
    }

    fn build_operation(&mut self, state: &mut OperationState, mut op: OperationState) -> Result<Vec<ValueId>> {
        op.operands.iter().try_for_each(|&operand| self.host.module.value(operand).map(drop))?;
        if op.result_types.is_empty() {
            self.host.infer_results(&mut op)?;
        }
        let op = self.append(state, op);
        Ok(self.host.module.op_at(op).results().ids())
    }

    fn parse_braced_op(&mut self) -> Result<OperationState> {
        self.read(&[Leaf::BracedOp], |parser, _| {
            let Reader { context, options, file, .. } = parser.reader;
            let lexer = &mut parser.reader.lexer;
            lexer.position += 1;
            let offset = lexer.offset();
            let name = lexer.word().ok_or_else(|| lexer.expected("the name of an op"))?;
            let definition = named_op(name, context, options, file.reading).map_err(|error| error.or_at(offset))?;
            let mut op = OperationState::new(definition);
            if lexer.peek() == b'{' {
                parser.parse_dictionary_into(&mut op, None, false)?;
            }
            parser.reader.lexer.expect(b'}', "after the op")?;
            Ok(op)
        })
    }

    fn shared_attribute(&mut self, number: i64, make: fn(i64) -> Attribute) -> Attribute {
        let made = &mut self.host.caches.made;
        if made.len() >= MOST_CACHED {
            made.clear();
        }
        made.entry((number, make as usize)).or_insert_with(|| make(number)).clone()
    }

    fn parse_wrapped_operation(&mut self, state: &mut OperationState) -> Result<OpId> {
        self.host.reader.lexer.position = self.end;
        if self.host.reader.lexer.peek() != b'"' {
            return Err(self.host.reader.lexer.expected("an operation in generic form"));
        }
        let op = self.host.parse_generic_operation()?;
        self.end = self.host.reader.lexer.position;
        state.wrapped = Some(op);
        state.add_region();
        let block = self.last_block(state);
        self.host.module.storage.link_op(block, op, None);
        Ok(self.host.module.op_at(op).id())
    }

    fn module(&self) -> &Module {
        &self.host.module
    }
}
