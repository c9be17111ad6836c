//! Regions, blocks and their labels.

use hashbrown::HashMap;

use super::data::TrailingLocation;
use super::file::Parser;
use crate::base::stack::with_room;
use crate::base::{Diagnostic, Result};
use crate::data::Attribute;
use crate::definition::Argument;
use crate::ir::BlockId;
use crate::ir::index::{BlockIndex, List, Span};
use crate::ir::storage::Origin;

/// The labels of the regions that are open.
#[derive(Default)]
pub(super) struct BlockNames<'a> {
    /// By the depth of the region and the label.
    known: HashMap<(u32, &'a [u8]), Label>,
    /// The labels in `known`, innermost region last.
    order: Vec<&'a [u8]>,
    depth: u32,
}

struct Label {
    block: BlockIndex,
    is_defined: bool,
    first_mention: usize,
}

impl BlockNames<'_> {
    pub(super) fn is_clear(&self) -> bool {
        self.order.is_empty()
    }

    fn enter(&mut self) -> usize {
        self.depth += 1;
        self.order.len()
    }

    pub(super) fn leave(&mut self, level: usize) -> Result<()> {
        let labels = self.order.drain(level..).filter_map(|name| self.known.remove(&(self.depth, name)));
        let undefined = labels.filter(|label| !label.is_defined).map(|label| label.first_mention).min();
        self.depth = self.depth.saturating_sub(1);
        undefined.map_or(Ok(()), |offset| Err(Diagnostic::at(offset, "reference to an undefined block")))
    }
}

impl<'a> Parser<'a> {
    /// Reads `{ ... }`.
    pub(super) fn parse_region(&mut self, arguments: &[Argument]) -> Result<List> {
        let open = self.reader.lexer.offset();
        self.reader.lexer.expect(b'{', "to begin a region")?;
        let limit = self.reader.options.limits.nesting;
        if self.reader.depth >= limit {
            return Err(Diagnostic::at(open, format_args!("this is past the nesting limit of {limit} levels")));
        }
        let mut blocks = List::default();
        if !arguments.is_empty() || self.reader.lexer.peek() != b'}' {
            let (values, labels) = (self.scopes.level(), self.blocks.enter());
            self.reader.depth += 1;
            let result = with_room(|| self.parse_blocks(open, arguments, &mut blocks));
            self.reader.depth -= 1;
            self.scopes.leave(values);
            let labels = self.blocks.leave(labels);
            result?;
            labels.or_else(|error| self.read_on_after(error))?;
        }
        self.reader.lexer.expect(b'}', "to end the region")?;
        Ok(blocks)
    }

    fn parse_blocks(&mut self, open: usize, arguments: &[Argument], blocks: &mut List) -> Result<()> {
        let has_named_arguments = arguments.first().is_some_and(|first| first.name.is_some());
        let mut block = match self.reader.lexer.peek() {
            b'^' if has_named_arguments => {
                return Err(self.reader.lexer.error("invalid block name in region with named arguments"));
            }
            b'^' => self.parse_block_header()?,
            _ => self.module.storage.create_block(),
        };
        if has_named_arguments {
            let mut names = arguments.iter().filter_map(|argument| argument.name);
            names.try_for_each(|name| self.scopes.check_not_awaited(name, self.reader.lexer.text))?;
            arguments.iter().try_for_each(|&argument| self.define_argument(block, argument))?;
        }
        self.module.storage.link_block(blocks, block, None);
        if self.threads != 1 {
            let end = self.braces.end_of(open, &mut self.last_brace).unwrap_or(open);
            self.parse_in_chunks(block, end, Self::parse_operation)?;
        }
        loop {
            match self.reader.lexer.peek() {
                b'}' => return Ok(()),
                b'^' => {
                    block = self.parse_block_header()?;
                    self.module.storage.link_block(blocks, block, None);
                }
                _ => self.parse_or_skip(block, Self::parse_operation)?,
            }
        }
    }

    /// Reads `^name(%x: i32):`.
    fn parse_block_header(&mut self) -> Result<BlockIndex> {
        let offset = self.reader.lexer.offset();
        let name = self.reader.lexer.prefixed_name()?;
        let label = self.label(name, offset);
        if std::mem::replace(&mut label.is_defined, true) {
            return Err(Diagnostic::at(offset, format_args!("redefinition of block '{}'", name.escape_ascii())));
        }
        let block = label.block;
        if self.reader.lexer.eat(b'(') {
            self.parse_list(b')', |parser| {
                let argument = parser.parse_argument()?;
                parser.define_argument(block, argument)
            })?;
        }
        self.reader.lexer.expect(b':', "after the block's name")?;
        Ok(block)
    }

    pub(super) fn parse_successor(&mut self) -> Result<BlockId> {
        if self.reader.lexer.peek() != b'^' {
            return Err(self.reader.lexer.expected("a block name"));
        }
        let offset = self.reader.lexer.position;
        let name = self.reader.lexer.prefixed_name()?;
        Ok(BlockId { index: self.label(name, offset).block, stamp: self.module.stamp })
    }

    fn label(&mut self, name: &'a [u8], offset: usize) -> &mut Label {
        self.blocks.known.entry((self.blocks.depth, name)).or_insert_with(|| {
            self.blocks.order.push(name);
            Label { block: self.module.storage.create_block(), is_defined: false, first_mention: offset }
        })
    }

    /// Reads `%x: i32 loc(...)`.
    pub(super) fn parse_argument(&mut self) -> Result<Argument> {
        let name = self.scopes.parse_name(&mut self.reader.lexer)?;
        self.reader.lexer.expect(b':', "and a type after the argument's name")?;
        let mut argument = Argument::new(name, self.reader.parse_type()?);
        self.parse_location_into(&mut argument.origin)?;
        Ok(argument)
    }

    fn define_argument(&mut self, block: BlockIndex, argument: Argument) -> Result<()> {
        let start = self.module.storage.add_argument(block, argument.ty, argument.origin);
        let Some(name) = argument.name else { return Ok(()) };
        if name.number != 0 {
            return Err(Diagnostic::at(name.offset as usize, "result number not allowed in argument list"));
        }
        self.scopes.define(name, Span { start, len: 1 }, &self.module.storage, self.reader.lexer.text)
    }

    /// Reads a `loc(...)`, if one is next.
    #[inline]
    pub(super) fn parse_location_into(&mut self, origin: &mut Origin) -> Result<()> {
        if self.reader.lexer.peek() != b'l' || !{ self.reader.lexer }.eat_word("loc") {
            return Ok(());
        }
        let location = match self.reader.parse_trailing_location()? {
            TrailingLocation::Known(location) => self.module.storage.locations.push(location),
            TrailingLocation::Alias(name, offset) => {
                let slot = self.module.storage.locations.push(Attribute::unknown_location());
                self.pending_locations.push((slot, name, offset));
                slot
            }
        };
        origin.location = location.into();
        Ok(())
    }

    /// Reads items with commas between them, and then `close`.
    #[inline]
    pub(super) fn parse_list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.reader.lexer.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.reader.lexer.eat(close) {
                return Ok(());
            }
            if !self.reader.lexer.eat(b',') {
                return Err(self.reader.lexer.expected(format_args!("',' or '{}'", char::from(close))));
            }
        }
    }
}
