//! The custom form of an op: matching its rule, and handing the match to a reader.

use std::borrow::Cow;
use std::ops::Range;

use bumpalo::Bump;
use hashbrown::HashMap;

use super::cursor::{Cursor, Host};
use super::data::Reader;
use super::detail::Detail;
use super::dictionaries::DictionaryCache;
use super::file::Parser;
use super::signatures::SignatureCache;
use super::skeleton::{Skeleton, Surroundings, Token};
use super::subscripts::SubscriptCache;
use crate::base::characters::has_dot;
use crate::base::short_bytes::Key;
use crate::base::{Diagnostic, Result};
use crate::data::Attribute;
use crate::definition::syntax::grammar::Leaf;
use crate::definition::syntax::matching::Node;
use crate::definition::{AttributeDefinition, GrammarRule, OpDefinition, Syntax, Types};
use crate::ir::OperationState;
use crate::releases::Spelling;

/// A cache starts afresh when it holds this many, so that it stays small in a file where nothing repeats.
pub(super) const MOST_CACHED: usize = 4096;

type RuleIdentity = (usize, u16);

#[derive(Clone, Copy)]
struct Matched<'a> {
    nodes: &'a [Node],
    /// Those of them that a form has to read.
    leaves: &'a [Node],
    /// How many tokens they cover.
    length: u32,
}

/// What the last op of one kind was like, as the next most often is.
#[derive(Clone, Copy)]
struct Recent<'a> {
    detail: Detail,
    skeleton: Key<'a>,
    matched: Matched<'a>,
}

pub(super) struct Caches<'a> {
    arena: &'a Bump,
    /// By the number of the kind.
    recent: Vec<Option<Recent<'a>>>,
    matches: HashMap<(RuleIdentity, Key<'a>), (Key<'a>, Matched<'a>)>,
    /// By text and the address of the attribute's definition.
    stripped: HashMap<(Key<'a>, usize), Attribute>,
    /// By a number and the address of the function that made them of it.
    pub(super) made: HashMap<(i64, usize), Attribute>,
    pub(super) dictionaries: DictionaryCache<'a>,
    pub(super) signatures: SignatureCache,
    pub(super) subscripts: SubscriptCache,
    skeleton: Skeleton,
    /// One is in use for each level of nesting.
    token_buffers: Vec<Vec<Token>>,
}

impl<'a> Caches<'a> {
    pub(super) fn new(arena: &'a Bump) -> Self {
        Self {
            arena,
            recent: Vec::new(),
            matches: HashMap::new(),
            stripped: HashMap::new(),
            made: HashMap::new(),
            dictionaries: HashMap::new(),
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
        has_dot(word) || (!self.names.default_dialect.is_empty() && self.names.custom(word, &self.reader).is_some())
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
        kind: u32,
        syntax: &Syntax,
        spelling: Option<&Spelling>,
        offset: usize,
        state: &mut OperationState,
    ) -> Result<()> {
        let mut tokens = self.caches.token_buffers.pop().unwrap_or_default();
        let Matched { nodes, leaves, length } =
            self.match_rule(kind as usize, &syntax.rule, state.definition, &mut tokens)?;
        let end = tokens[..length as usize].last().map_or(self.reader.lexer.position, |last| last.end as usize);
        // The scan has already crossed the blanks after the op.
        let next = tokens.get(length as usize).map_or(self.caches.skeleton.stop, |token| token.start as usize);
        let outer_dialect = std::mem::replace(&mut self.names.default_dialect, state.definition.default_dialect);
        let nodes = if syntax.by_hand.is_some() { nodes } else { leaves };
        let mut cursor = Cursor::new(self, tokens, Cow::Borrowed(nodes), offset..end);
        let result = cursor.read_form(syntax, spelling, state);
        let Cursor { tokens, end: reached, .. } = cursor;
        self.caches.token_buffers.push(tokens);
        self.names.default_dialect = outer_dialect;
        self.reader.lexer.position = if reached == end && result.is_ok() { next } else { reached };
        result.map_err(|error| error.or_at(offset))
    }

    /// Matches the tokens at the cursor, which it leaves in `tokens`, against the rule of an op.
    #[inline]
    fn match_rule(
        &mut self,
        kind: usize,
        rule: &GrammarRule,
        definition: &OpDefinition,
        tokens: &mut Vec<Token>,
    ) -> Result<Matched<'a>> {
        let mut skeleton = std::mem::take(&mut self.caches.skeleton);
        let recent = self.caches.recent.get(kind).copied().flatten();
        let detail = recent.map_or_else(|| Detail::of(*rule), |recent| recent.detail);
        tokens.clear();
        skeleton.scan(self.reader.lexer, self, &detail, tokens);
        let matched = match recent.filter(|recent| recent.skeleton == Key(&skeleton.text)) {
            Some(recent) => recent.matched,
            None => {
                let (skeleton, matched) = self.match_other_skeleton(*rule, definition.name(), &mut skeleton, tokens)?;
                let all = &mut self.caches.recent;
                all.resize(all.len().max(kind + 1), None);
                all[kind] = Some(Recent { detail, skeleton, matched });
                matched
            }
        };
        self.caches.skeleton = skeleton;
        Ok(matched)
    }

    #[inline(never)]
    fn match_other_skeleton(
        &mut self,
        rule: GrammarRule,
        name: &str,
        skeleton: &mut Skeleton,
        tokens: &mut Vec<Token>,
    ) -> Result<(Key<'a>, Matched<'a>)> {
        match self.caches.matches.get(&(rule.identity(), Key(&skeleton.text))) {
            Some(&known) => Ok(known),
            None => self.match_new_skeleton(rule, name, skeleton, tokens),
        }
    }

    #[cold]
    fn match_new_skeleton(
        &mut self,
        rule: GrammarRule,
        name: &str,
        skeleton: &mut Skeleton,
        tokens: &mut Vec<Token>,
    ) -> Result<(Key<'a>, Matched<'a>)> {
        let subject = format!("'{name}'");
        let found = skeleton.run(rule, tokens, &self.reader, &subject).or_else(|_| {
            // What was left out cannot mend the match, but may be where it goes wrong.
            tokens.clear();
            skeleton.scan(self.reader.lexer, self, &Detail::FULL, tokens);
            skeleton.run(rule, tokens, &self.reader, &subject)
        });
        let found = found.map_err(|error| {
            let form = self.recovery.wants_suggestions().then(|| format!("its form is: {name} {}", rule.form()));
            form.into_iter().fold(error, Diagnostic::with_note)
        })?;
        let arena = self.caches.arena;
        let says_nothing = |node: &Node| node.first == node.end && node.leaf.is_some_and(Leaf::is_dictionary);
        let leaves: Vec<_> =
            found.nodes.iter().filter(|node| node.leaf.is_some() && !says_nothing(node)).copied().collect();
        let (nodes, leaves) = (arena.alloc_slice_copy(&found.nodes), arena.alloc_slice_copy(&leaves));
        let matched = Matched { nodes, leaves, length: found.end };
        let text = Key(arena.alloc_slice_copy(&skeleton.text));
        self.caches.matches.insert((rule.identity(), text), (text, matched));
        Ok((text, matched))
    }

    /// Gives `state` the result types that its op infers.
    pub(super) fn infer_results(&self, state: &mut OperationState) -> Result<()> {
        let operands: Types = state.operands.iter().map(|id| self.module.storage.values[id.index].ty).collect();
        let types = state.definition.infer_for_text(self.reader.context, &operands, state.attributes())?;
        state.add_result_types(types);
        Ok(())
    }
}

impl<'a> Cursor<'_, 'a, Parser<'a>> {
    #[inline]
    fn read_form(&mut self, syntax: &Syntax, spelling: Option<&Spelling>, state: &mut OperationState) -> Result<()> {
        let definition = state.definition;
        match syntax.by_hand {
            None => {
                let form = spelling.and_then(Spelling::form).unwrap_or_else(|| definition.form(syntax));
                self.read_by_tags(form.map_err(Diagnostic::error)?, state)?;
            }
            Some((parse, _)) => {
                parse(self, state)?;
                self.finish()?;
                if state.result_types.is_empty() && definition.signature.results.fixed > 0 {
                    self.host.infer_results(state)?;
                }
            }
        }
        syntax.completion.map_or(Ok(()), |complete| complete(self, state))?;
        // Without a dictionary, whatever was replaced is a parse function's own.
        if self.has_dictionary { state.check_nothing_replaced() } else { Ok(()) }
    }
}
