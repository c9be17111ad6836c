//! The custom form of an op.

use std::borrow::Cow;
use std::ops::Range;

use bumpalo::Bump;
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::cursor::{Cursor, Host};
use super::data::Reader;
use super::file::Parser;
use super::lexer::Lexer;
use super::skeleton::{Skeleton, Surroundings, Token};
use super::subscripts::SubscriptCache;
use crate::affine::AffineExpr;
use crate::base::characters::has_dot;
use crate::base::short_bytes::Key;
use crate::base::suggestions::nearest;
use crate::base::{Diagnostic, Name, Result};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::syntax::grammar::{Leaf, Node};
use crate::definition::{
    Argument, AttributeDefinition, EnumCases, OpAsmParser, Operands, Syntax, Traits, Types, UnresolvedOperand,
};
use crate::interfaces::function::{ARGUMENT_ATTRIBUTES, FUNCTION_TYPE, RESULT_ATTRIBUTES};
use crate::ir::index::BlockIndex;
use crate::ir::storage::Origin;
use crate::ir::{BlockId, Module, OpId, Operation, OperationState};

/// Longer dictionaries hold data, and seldom repeat.
const LONGEST_CACHED_DICTIONARY: usize = 400;
/// The dictionary cache starts afresh when it holds this many, so that it stays small in a file where none repeats.
const MOST_CACHED_DICTIONARIES: usize = 4096;

type RuleIdentity = (usize, u16);

pub(super) struct Caches<'a> {
    arena: &'a Bump,
    /// The nodes and the number of tokens that a rule matches in a skeleton.
    matches: HashMap<(RuleIdentity, Key<'a>), (&'a [Node], u32)>,
    /// By text and, if keywords are allowed, the address of the op's definition.
    dictionaries: HashMap<(Key<'a>, usize), Vec<NamedAttribute>>,
    /// By text and the address of the attribute's definition.
    stripped: HashMap<(Key<'a>, usize), Attribute>,
    /// By the number of inputs, and the inputs and results.
    signatures: HashMap<(usize, SmallVec<[Type; 6]>), Attribute>,
    pub(super) subscripts: SubscriptCache,
    skeleton: Skeleton,
    /// One is in use for each level of nesting.
    token_buffers: Vec<Vec<Token>>,
}

impl<'a> Caches<'a> {
    pub(super) fn new(arena: &'a Bump) -> Self {
        Self {
            arena,
            matches: HashMap::new(),
            dictionaries: HashMap::new(),
            stripped: HashMap::new(),
            signatures: HashMap::new(),
            subscripts: SubscriptCache::default(),
            skeleton: Skeleton::default(),
            token_buffers: Vec::new(),
        }
    }
}

impl<'a> Surroundings<'a> for Parser<'a> {
    const IS_BODY: bool = false;

    #[inline]
    fn starts_op(&mut self, word: &'a [u8]) -> bool {
        has_dot(word)
            || (!self.names.default_dialect.is_empty() && self.names.custom(word, self.reader.context).is_some())
    }

    #[inline]
    fn end_of_braces(&mut self, open: usize) -> Option<usize> {
        self.braces.end_of(open, &mut self.last_brace)
    }
}

impl<'a> Host<'a> for Parser<'a> {
    #[inline]
    fn reader(&mut self) -> &mut Reader<'a> {
        &mut self.reader
    }

    fn stripped_attribute(
        &mut self,
        definition: &'static AttributeDefinition,
        text: Range<usize>,
    ) -> Result<Attribute> {
        let key = (Key(&self.reader.lexer.text[text.clone()]), std::ptr::from_ref(definition).addr());
        if let Some(attribute) = self.caches.stripped.get(&key) {
            return Ok(attribute.clone());
        }
        self.reader.cacheable = true;
        let attribute = self.reader.parse_stripped_attribute(definition, text)?;
        if self.reader.cacheable {
            self.caches.stripped.insert(key, attribute.clone());
        }
        Ok(attribute)
    }
}

impl<'a> Parser<'a> {
    /// Reads what follows the name, which is at `offset`, of an op in custom form.
    #[inline]
    pub(super) fn parse_custom_form(
        &mut self,
        syntax: &Syntax,
        offset: usize,
        state: &mut OperationState,
    ) -> Result<()> {
        let mut tokens = self.caches.token_buffers.pop().unwrap_or_default();
        tokens.clear();
        let mut skeleton = std::mem::take(&mut self.caches.skeleton);
        skeleton.scan(self.reader.lexer, self, &mut tokens);
        let (nodes, matched) = match self.caches.matches.get(&(syntax.rule.identity(), Key(&skeleton.text))) {
            Some(&known) => known,
            None => {
                let name = state.definition.name();
                let found =
                    skeleton.run(syntax.rule, &tokens, &self.reader, &format!("'{name}'")).map_err(|error| {
                        let form = self
                            .recovery
                            .wants_suggestions()
                            .then(|| format!("its form is: {name} {}", syntax.rule.form()));
                        form.into_iter().fold(error, Diagnostic::with_note)
                    })?;
                let arena = self.caches.arena;
                let known = (&*arena.alloc_slice_copy(&found.nodes), found.end);
                self.caches
                    .matches
                    .insert((syntax.rule.identity(), Key(arena.alloc_slice_copy(&skeleton.text))), known);
                known
            }
        };
        self.caches.skeleton = skeleton;

        let end = tokens[..matched as usize].last().map_or(self.reader.lexer.position, |last| last.end as usize);
        let outer_dialect = std::mem::replace(&mut self.names.default_dialect, state.definition.default_dialect);
        let mut cursor = Cursor::new(self, tokens, Cow::Borrowed(nodes), offset..end);
        let result = (syntax.parse)(&mut cursor, state).and_then(|()| cursor.finish());
        let Cursor { tokens, end, has_dictionary, .. } = cursor;
        // Without a dictionary, whatever was replaced is the parse function's own.
        let result = result.and_then(|()| if has_dictionary { state.check_nothing_replaced() } else { Ok(()) });
        self.caches.token_buffers.push(tokens);
        self.names.default_dialect = outer_dialect;
        self.reader.lexer.position = end;
        result.map_err(|error| error.or_at(offset))
    }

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

        let keyword = |name: Name, word: &[u8]| {
            (definition.attributes()[definition.attribute_position(name)?].from_keyword)(word)
        };
        let mut entries = Vec::new();
        self.reader.cacheable = true;
        let result = self.reader.parse_dictionary(&mut entries, if keywords { Some(&keyword) } else { None });
        result.map_err(|error| {
            let word = error.offset().and_then(|position| Lexer { position, ..self.reader.lexer }.word());
            let cases = definition.attributes().iter().filter_map(|each| each.cases).flat_map(EnumCases::iter);
            error.suggesting(word.filter(|_| keywords).and_then(|word| nearest(word, cases.map(|(name, _)| name))))
        })?;
        entries.sort_by_key(NamedAttribute::name);
        add_attributes(state, &entries).map_err(|error| error.or_at(start))?;
        if let Some(key) = key.filter(|_| self.reader.cacheable && Some(self.reader.lexer.position) == end) {
            if self.caches.dictionaries.len() >= MOST_CACHED_DICTIONARIES {
                self.caches.dictionaries.clear();
            }
            self.caches.dictionaries.insert(key, entries);
        }
        Ok(())
    }

    /// Reads `(%x: i32 {a} loc(...), ...) -> (f32 {b}, ...)`, up to `end`.
    fn parse_signature(&mut self, end: usize, state: &mut OperationState) -> Result<Vec<Argument>> {
        let (mut arguments, mut results) = (Vec::<Argument>::new(), Types::default());
        let (mut argument_attributes, mut result_attributes) = (Vec::new(), Vec::new());
        self.reader.lexer.expect(b'(', "to start the arguments")?;
        self.parse_list(b')', |parser| {
            let lexer = &mut parser.reader.lexer;
            let (mut origin, is_named) = (Origin::at(lexer.offset()), lexer.peek() == b'%');
            if arguments.first().is_some_and(|first| first.name.is_some() != is_named) {
                return Err(lexer.error(if is_named {
                    "expected type instead of SSA identifier"
                } else {
                    "expected SSA identifier"
                }));
            }
            let name = is_named.then(|| parser.scopes.parse_name(lexer)).transpose()?;
            if is_named {
                lexer.expect(b':', "and a type after the argument's name")?;
            }
            let ty = parser.reader.parse_type()?;
            parser.parse_signature_attributes(arguments.len(), &mut argument_attributes)?;
            parser.parse_location_into(&mut origin)?;
            arguments.push(Argument { name, ty, origin });
            Ok(())
        })?;
        if self.reader.lexer.position < end && self.reader.lexer.eat_str("->") {
            if self.reader.lexer.eat(b'(') {
                self.parse_list(b')', |parser| {
                    results.push(parser.reader.parse_type()?);
                    parser.parse_signature_attributes(results.len() - 1, &mut result_attributes)
                })?;
            } else {
                results.push(self.reader.parse_type()?);
            }
        }

        let inputs: Types = arguments.iter().map(Argument::ty).collect();
        state.set(FUNCTION_TYPE, self.function_type_attribute(&inputs, &results));
        let lists = [
            (ARGUMENT_ATTRIBUTES, argument_attributes, inputs.len()),
            (RESULT_ATTRIBUTES, result_attributes, results.len()),
        ];
        for (name, mut list, count) in lists.into_iter().filter(|(_, list, _)| !list.is_empty()) {
            list.resize(count, Attribute::dictionary(Vec::new()));
            state.set(name, Attribute::array(list));
        }
        Ok(arguments)
    }

    /// Interning takes a lock that all threads share, and a file has few distinct signatures.
    fn function_type_attribute(&mut self, inputs: &[Type], results: &[Type]) -> Attribute {
        let known = &mut self.caches.signatures;
        if known.len() >= MOST_CACHED_DICTIONARIES {
            known.clear();
        }
        let key = (inputs.len(), inputs.iter().chain(results).copied().collect());
        known.entry(key).or_insert_with(|| Type::function(inputs, results).into()).clone()
    }

    /// If a dictionary with entries is next, makes it the one at `index` in `list`.
    fn parse_signature_attributes(&mut self, index: usize, list: &mut Vec<Attribute>) -> Result<()> {
        let mut entries = Vec::new();
        if self.reader.lexer.peek() == b'{' {
            self.reader.parse_dictionary(&mut entries, None)?;
        }
        if !entries.is_empty() {
            list.resize(index, Attribute::dictionary(Vec::new()));
            list.push(Attribute::dictionary(entries));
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

impl<'a> Cursor<'_, 'a, Parser<'a>> {
    #[inline]
    fn read_attributes(&mut self, state: &mut OperationState, keywords: bool) -> Result<()> {
        let text = self.take(&[Leaf::Dictionary, Leaf::KeywordDictionary])?;
        if text.is_empty() {
            return Ok(());
        }
        self.has_dictionary = true;
        self.host.reader.lexer.eat_word("attributes");
        self.host.parse_dictionary_into(state, Some(text.end), keywords)
    }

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
}

impl<'a> OpAsmParser for Cursor<'_, 'a, Parser<'a>> {
    fn parse_operand(&mut self) -> Result<UnresolvedOperand> {
        self.take(&[Leaf::Operand])?;
        self.host.scopes.parse_use(&mut self.host.reader.lexer)
    }

    fn parse_operands(&mut self) -> Result<Operands> {
        let mut operands = Operands::default();
        if self.is_next(&[Leaf::OperandList]) {
            let end = self.take(&[Leaf::OperandList])?.end;
            let lexer = &mut self.host.reader.lexer;
            while lexer.position < end {
                lexer.eat(b',');
                operands.push(self.host.scopes.parse_use(lexer)?);
            }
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
        if operands.len() != types.len() {
            let message = format_args!(
                "number of operands and types do not match: got {} operands and {} types",
                operands.len(),
                types.len()
            );
            return Err(Diagnostic::error(message));
        }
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
        self.read_attributes(state, false)
    }

    fn parse_attributes_with_keywords(&mut self, state: &mut OperationState) -> Result<()> {
        self.read_attributes(state, true)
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
            if parser.reader.lexer.position < end {
                parser.parse_location_into(&mut argument.origin)?;
            }
            Ok(argument)
        })
    }

    fn parse_function_signature(&mut self, state: &mut OperationState) -> Result<Vec<Argument>> {
        self.read(&[Leaf::FunctionSignature], |parser, end| parser.parse_signature(end, state))
    }

    fn parse_affine_map(&mut self) -> Result<(Attribute, Operands)> {
        self.take(&[Leaf::Subscripts])?;
        let tokens = self.last_tokens();
        self.host.parse_subscripts(&self.tokens[tokens])
    }

    fn parse_affine_expr(&mut self, dims: &mut Operands, symbols: &mut Operands) -> Result<AffineExpr> {
        self.read(&[Leaf::AffineExpr], |parser, _| parser.parse_next_affine_expr(dims, symbols))
    }

    fn parse_region(&mut self, state: &mut OperationState, arguments: &[Argument]) -> Result<bool> {
        let text = self.take(&[Leaf::Region])?;
        let blocks = self.host.parse_region(state.definition, arguments)?;
        // The braces were paired without knowing which `//` starts a comment; the region itself knows.
        if self.end == text.end {
            self.end = self.host.reader.lexer.position;
        }
        state.regions.push(blocks);
        Ok(blocks.first.is_some())
    }

    fn ensure_block(&mut self, state: &mut OperationState) {
        self.last_block(state);
    }

    fn ensure_terminator(&mut self, state: &mut OperationState, mut terminator: OperationState) {
        let block = self.last_block(state);
        if !self.host.module.block_at(block).last_op().is_some_and(|last| last.has(Traits::TERMINATOR)) {
            terminator.add_missing(&terminator.definition.stored_defaults());
            for _ in terminator.regions.len()..terminator.definition.fixed_region_count() {
                terminator.add_region();
                self.last_block(&mut terminator);
            }
            let origin = self.host.implicit_origin(state, self.start);
            let op = self.host.module.storage.create_op(&mut terminator, origin);
            self.host.module.storage.link_op(block, op, None);
        }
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
