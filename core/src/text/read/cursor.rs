//! Walks a grammar's match for a dialect's parse function.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::data::Reader;
use super::detail::Detail;
use super::lexer::Lexer;
use super::skeleton::{InsideAngles, Skeleton, Token};
use crate::affine::AffineMap;
use crate::base::{Diagnostic, Result, Severity};
use crate::data::{Attribute, FunctionType, Type};
use crate::definition::syntax::grammar::Leaf;
use crate::definition::syntax::matching::Node;
use crate::definition::syntax::parser::sealed;
use crate::definition::{AsmParser, AttributeDefinition, GrammarRule, Types};
use crate::numeric::{Float, FloatKind};

/// What a cursor reads with: a reader alone for a type or attribute, and the whole parser for an op.
pub(super) trait Host<'a> {
    fn reader(&mut self) -> &mut Reader<'a>;

    /// Reads the attribute of this kind whose text, without its name, is at `text`.
    fn stripped_attribute(
        &mut self,
        definition: &'static AttributeDefinition,
        text: Range<usize>,
    ) -> Result<Attribute> {
        self.reader().parse_stripped_attribute(definition, text)
    }
}

impl<'a> Host<'a> for Reader<'a> {
    fn reader(&mut self) -> &mut Reader<'a> {
        self
    }
}

pub(super) struct Cursor<'h, 'a, H> {
    pub(super) host: &'h mut H,
    pub(super) tokens: Vec<Token>,
    pub(super) nodes: Cow<'a, [Node]>,
    pub(super) next: usize,
    /// The offset of the name of the op, type or attribute.
    pub(super) start: usize,
    /// The offset of what was read last.
    pub(super) last: usize,
    /// The offset just past the match.
    pub(super) end: usize,
    /// Whether an op's dictionary has been read.
    pub(super) has_dictionary: bool,
}

impl<'h, 'a, H: Host<'a>> Cursor<'h, 'a, H> {
    #[inline]
    pub(super) fn new(host: &'h mut H, tokens: Vec<Token>, nodes: Cow<'a, [Node]>, text: Range<usize>) -> Self {
        Self { host, tokens, nodes, next: 0, start: text.start, last: text.start, end: text.end, has_dictionary: false }
    }

    /// The next rule that has a parse method. The dialect's own rules before it were not asked about, so they only group.
    #[inline]
    pub(super) fn upcoming(&self) -> Option<(usize, Leaf)> {
        (self.next..self.nodes.len()).find_map(|index| Some((index, self.nodes[index].leaf?)))
    }

    /// Whether one of `wanted` is the very next rule.
    #[inline]
    pub(super) fn is_next(&self, wanted: &[Leaf]) -> bool {
        self.nodes.get(self.next).and_then(|node| node.leaf).is_some_and(|leaf| wanted.contains(&leaf))
    }

    /// Takes one of `wanted`, moves the lexer to it, and returns its text, which is empty if it matched nothing.
    #[inline]
    pub(super) fn take(&mut self, wanted: &[Leaf]) -> Result<Range<usize>> {
        let Some((index, _)) = self.upcoming().filter(|(_, leaf)| wanted.contains(leaf)) else {
            return Err(self.disagreement(wanted[0]));
        };
        self.next = index;
        Ok(self.take_next())
    }

    /// The same for whichever rule is next.
    #[inline(always)]
    pub(super) fn take_next(&mut self) -> Range<usize> {
        let Node { first, end, .. } = self.nodes[self.next];
        self.next += 1;
        if first == end {
            return 0..0;
        }
        self.last = self.tokens[first as usize].start as usize;
        self.host.reader().lexer.position = self.last;
        self.last..self.tokens[end as usize - 1].end as usize
    }

    /// Takes one of `wanted` and reads all of its text.
    #[inline]
    pub(super) fn read<T>(&mut self, wanted: &[Leaf], read: impl FnOnce(&mut H, usize) -> Result<T>) -> Result<T> {
        let text = self.take(wanted)?;
        let value = read(self.host, text.end)?;
        let lexer = &mut self.host.reader().lexer;
        if lexer.position < text.end {
            return Err(lexer.expected(format_args!("the end of {}", wanted[0].in_words())));
        }
        Ok(value)
    }

    /// Reads `leaf`, which is items with commas between them.
    pub(super) fn read_items<T>(&mut self, leaf: Leaf, item: impl Fn(&mut Reader<'a>) -> Result<T>) -> Result<Vec<T>> {
        self.read(&[leaf], |host, end| {
            let reader = host.reader();
            let mut items = vec![item(reader)?];
            while reader.lexer.position < end && reader.lexer.eat(b',') {
                items.push(item(reader)?);
            }
            Ok(items)
        })
    }

    /// Fails if the parse function passed over something, which would be lost.
    #[inline]
    pub(super) fn finish(&self) -> Result<()> {
        match self.nodes[self.next..].iter().find(|node| node.first < node.end && node.leaf.is_some()) {
            Some(Node { leaf: Some(leaf), first, .. }) => Err(Diagnostic::at(
                self.tokens[*first as usize].start as usize,
                format_args!(
                    "the dialect's grammar matched this as `{}`, but its parse function did not read it",
                    leaf.rule_name()
                ),
            )),
            _ => Ok(()),
        }
    }

    #[cold]
    fn disagreement(&self, wanted: Leaf) -> Diagnostic {
        let found = self.upcoming().map_or("nothing more".into(), |(_, leaf)| format!("`{}`", leaf.rule_name()));
        let wanted = wanted.rule_name();
        Diagnostic::at(
            self.last,
            format_args!("the dialect's parse function reads `{wanted}` here, but its grammar matched {found}"),
        )
    }
}

/// Matches all of `body` against `rule`, appending to `tokens`.
pub(super) fn match_body(
    reader: &Reader<'_>,
    rule: GrammarRule,
    body: Range<usize>,
    tokens: &mut Vec<Token>,
    subject: &str,
) -> Result<Vec<Node>> {
    let (mut skeleton, base) = (Skeleton::default(), tokens.len());
    let inside = Lexer { text: &reader.lexer.text[..body.end], position: body.start };
    skeleton.scan(inside, &mut InsideAngles(&reader.angles), &Detail::FULL, tokens);
    let mut found = skeleton.run(rule, &tokens[base..], reader, subject)?;
    let rest = tokens.get(base + found.end as usize).map_or(skeleton.stop, |token| token.start as usize);
    if rest < body.end {
        return Err(Lexer { position: rest, ..reader.lexer }.expected(format_args!("'>' to end {subject}")));
    }
    found.nodes.iter_mut().for_each(|node| (node.first, node.end) = (node.first + base as u32, node.end + base as u32));
    Ok(found.nodes)
}

impl<'a, H: Host<'a>> sealed::Cursor for Cursor<'_, 'a, H> {
    fn is_at(&mut self, rule: GrammarRule, advance: bool) -> bool {
        let is_at = self.nodes.get(self.next).is_some_and(|node| node.rule == rule.index);
        self.next += usize::from(is_at && advance);
        is_at
    }

    fn enter_rule(&mut self, rule: GrammarRule) -> Result<()> {
        let text = self.take(&[Leaf::Angles])?;
        let inner = match_body(self.host.reader(), rule, text.start + 1..text.end - 1, &mut self.tokens, "'<...>'")?;
        self.nodes.to_mut().splice(self.next..self.next, inner);
        Ok(())
    }

    fn error_at_last(&self, message: &dyn std::fmt::Display) -> Diagnostic {
        Diagnostic::at(self.last, message)
    }

    fn shared(&mut self, id: TypeId, make: fn() -> Arc<dyn Any + Send + Sync>) -> Arc<dyn Any + Send + Sync> {
        self.host.reader().file.shared(id, make)
    }
}

impl<'a, H: Host<'a>> AsmParser for Cursor<'_, 'a, H> {
    #[inline]
    fn parse_type(&mut self) -> Result<Type> {
        self.read(&[Leaf::Type, Leaf::FunctionType], |host, end| host.reader().parse_type_ending_at(end))
    }

    fn parse_function_type(&mut self) -> Result<&'static FunctionType> {
        let ty = self.parse_type()?;
        ty.as_function()
            .ok_or_else(|| Diagnostic::at(self.last, format_args!("expected a function type, found '{ty}'")))
    }

    fn parse_types(&mut self) -> Result<Types> {
        let mut types = Types::default();
        if self.is_next(&[Leaf::TypeList, Leaf::ArrowTypes]) {
            self.read(&[Leaf::TypeList, Leaf::ArrowTypes], |host, end| {
                let reader = host.reader();
                let in_parens = end > 0 && reader.lexer.eat_str("->") && reader.lexer.eat(b'(');
                if end == 0 || (in_parens && reader.lexer.eat(b')')) {
                    return Ok(());
                }
                types.push(reader.parse_type()?);
                while reader.lexer.position < end && reader.lexer.eat(b',') {
                    types.push(reader.parse_type()?);
                }
                if in_parens { reader.lexer.expect(b')', "to end the types") } else { Ok(()) }
            })?;
        }
        Ok(types)
    }

    fn parse_attribute(&mut self) -> Result<Attribute> {
        self.read(&[Leaf::Attribute, Leaf::BareAttribute], |host, end| {
            host.reader().parse_attribute_ending_at(end, None)
        })
    }

    fn parse_attribute_of_type(&mut self, ty: Type) -> Result<Attribute> {
        self.read(&[Leaf::BareAttribute], |host, end| host.reader().parse_attribute_ending_at(end, Some(ty)))
    }

    fn parse_stripped_attribute(&mut self, definition: &'static AttributeDefinition) -> Result<Attribute> {
        if matches!(self.upcoming(), Some((_, Leaf::Attribute | Leaf::BareAttribute))) {
            return self.parse_attribute();
        }
        let text = self.take(&[Leaf::Angles, Leaf::Keyword, Leaf::BracedKeyword, Leaf::String])?;
        self.host.stripped_attribute(definition, text)
    }

    fn parse_keyword(&mut self) -> Result<&str> {
        let text = self.take(&[Leaf::Keyword])?;
        Ok(str::from_utf8(&self.host.reader().lexer.text[text]).unwrap_or_default())
    }

    fn parse_string(&mut self) -> Result<Vec<u8>> {
        self.read(&[Leaf::String], |host, _| host.reader().parse_string().map(Cow::into_owned))
    }

    fn parse_symbol_name(&mut self) -> Result<Vec<u8>> {
        self.read(&[Leaf::Symbol], |host, _| host.reader().parse_symbol_name().map(Cow::into_owned))
    }

    fn parse_integer(&mut self) -> Result<i64> {
        self.read(&[Leaf::Integer], |host, _| host.reader().lexer.signed("a 64-bit integer"))
    }

    fn parse_integers(&mut self) -> Result<Vec<i64>> {
        if !self.is_next(&[Leaf::IntegerList]) {
            return Ok(Vec::new());
        }
        self.read_items(Leaf::IntegerList, |reader| reader.lexer.signed("a 64-bit integer"))
    }

    fn parse_dimension(&mut self) -> Result<i64> {
        let size = self.parse_integer()?;
        match &self.host.reader().lexer.text[self.last..] {
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => {
                Err(Diagnostic::at(self.last, "a size cannot be hexadecimal; if this one is 0, put a space after it"))
            }
            _ => Ok(size),
        }
    }

    fn parse_float(&mut self, kind: FloatKind) -> Result<Float> {
        let attribute = self.read(&[Leaf::Number], |host, _| host.reader().parse_attribute(Some(Type::float(kind))))?;
        attribute.as_float().ok_or_else(|| Diagnostic::at(self.last, "expected a floating point literal"))
    }

    fn parse_bare_affine_map(&mut self) -> Result<AffineMap> {
        self.read(&[Leaf::BareAffineMap], |host, _| host.reader().parse_bare_affine_map())
    }

    fn doubt_release(&mut self) {
        self.host.reader().file.reading.doubt();
    }

    fn confirm_release(&mut self) {
        self.host.reader().file.reading.note_evidence();
    }

    fn refuse(&mut self, what: &str, reason: &str) -> Diagnostic {
        let reading = self.host.reader().file.reading;
        reading.refuse(what, crate::releases::only(reading.release), reason)
    }

    fn is_stated_release(&mut self, release: u32) -> bool {
        self.host.reader().options.input_release == Some(release)
    }

    fn emit_warning(&mut self, message: &str) {
        let warning = Diagnostic::at(self.last, message).with_severity(Severity::Warning);
        self.host.reader().warnings.push(warning);
        self.depends_on_surroundings();
    }

    fn depends_on_surroundings(&mut self) {
        self.host.reader().cacheable = false;
    }
}
