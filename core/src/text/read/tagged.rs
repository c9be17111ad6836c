//! The one reader of every form that follows the tags of its rule.

use std::ops::Range;

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::file::Parser;
use super::op_cursor::check_type_count;
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::signature::RESULT_SIZES;
use crate::definition::syntax::form::{Form, Implied, Piece, Values};
use crate::definition::syntax::grammar::Leaf;
use crate::definition::syntax::spelling::{NUMBER_TYPES, Spelling};
use crate::definition::{
    Arguments, Arity, AsmParser, AttributeDeclaration, Group, OpAsmParser, OpDefinition, Operands, Traits,
    TypeConstraint, Types,
};
use crate::ir::OperationState;

const FEW_GROUPS: usize = 6;

/// A stretch of one of the lists in [`Parts`].
#[derive(Clone, Copy, Default)]
struct Run {
    start: u32,
    end: u32,
}

impl Run {
    #[inline]
    fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The types of a group.
#[derive(Clone, Copy, Default)]
enum Typed {
    #[default]
    Unknown,
    Each(Type),
    Listed(Run),
}

/// What has been read of an op's operands and types, which the text may give in any order.
struct Parts<'f> {
    form: &'f Form,
    definition: &'static OpDefinition,
    operands: Operands,
    types: Types,
    /// The operands and the types of each group.
    groups: SmallVec<[(Run, Typed); FEW_GROUPS]>,
    /// Lists that run through all the groups of their kind.
    has_one_operand_list: bool,
    operand_types: Option<Run>,
    result_types: Option<Run>,
    /// Those of the next region.
    arguments: Arguments,
    /// Which of them have the types of which group.
    argument_groups: SmallVec<[(Run, u8); 2]>,
    are_resolved: bool,
    /// The offset of the last single type, which is the one that others are derived from.
    type_offset: usize,
}

impl<'a> Cursor<'_, 'a, Parser<'a>> {
    #[inline]
    pub(super) fn read_by_tags(&mut self, form: &Form, state: &mut OperationState) -> Result<()> {
        let mut parts = Parts::new(form, state.definition);
        while let Some(node) = self.nodes.get(self.next) {
            let piece = form.pieces[usize::from(node.slot)];
            let piece = piece.ok_or_else(|| Diagnostic::error("this op's rule has a part that its form lacks"))?;
            self.read_piece(piece, &mut parts, state)?;
        }
        for _ in state.regions.len()..state.definition.fixed_region_count() {
            state.add_region();
        }
        self.resolve(&mut parts, state)?;
        if !parts.add_results(state)? && state.definition.infers_types() {
            self.host.infer_results(state)?;
        }
        if state.definition.has(Traits::RESULT_SEGMENTS) {
            state.set(RESULT_SIZES, parts.result_sizes());
        }
        Ok(())
    }

    #[inline(always)]
    fn read_piece(&mut self, piece: Piece, parts: &mut Parts<'_>, state: &mut OperationState) -> Result<()> {
        let first_operand = parts.operands.len();
        match piece {
            Piece::Operands(values, leaf) => {
                let end = self.take_next().end;
                if leaf == Leaf::Operand {
                    parts.operands.push(self.host.scopes.parse_use(&mut self.host.reader.lexer)?);
                } else {
                    self.host.parse_operands_up_to(end, &mut parts.operands)?;
                }
                match values {
                    Values::Group(group) => parts.end_group(group, first_operand),
                    _ => parts.has_one_operand_list = true,
                }
            }
            Piece::Type(values) => {
                let (ty, groups) = (self.read_type()?, parts.form.groups(values));
                if let Some(kind) = parts.definition.value_group(groups.start).constraint().kind {
                    kind.check(ty).map_err(|error| error.or_at(self.last))?;
                }
                parts.type_offset = self.last;
                parts.groups[groups].iter_mut().for_each(|group| group.1 = Typed::Each(ty));
            }
            Piece::Types(values, _) => parts.add_types(values, &self.parse_types()?),
            Piece::Result(group, ty) => {
                self.next += 1;
                parts.groups[usize::from(group)].1 = Typed::Each(ty);
            }
            Piece::FunctionType => {
                let function = self.parse_function_type()?;
                parts.add_types(Values::Operands, function.inputs());
                parts.add_types(Values::Results, function.results());
            }
            Piece::Attribute(position, spelling) => {
                let declared = &state.definition.attributes()[usize::from(position)];
                set(state, position, self.read_attribute(spelling, declared, parts.form)?);
            }
            Piece::WithOperands { attribute, group, leaf } => {
                let (value, operands) =
                    if leaf == Leaf::Subscripts { self.parse_affine_map() } else { self.parse_index_list() }?;
                set(state, attribute, value);
                operands.iter().for_each(|&operand| parts.operands.push(operand));
                parts.end_group(group, first_operand);
            }
            Piece::Dictionary(_) => self.parse_attributes(state)?,
            Piece::Successor(_) => drop(self.parse_successor(state)?),
            Piece::Signature => parts.arguments = self.parse_function_signature(state)?,
            Piece::Arguments { group, leaf, .. } => self.read_arguments(group, leaf, parts)?,
            Piece::Region { position, .. } => self.read_region(position, parts, state)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn read_type(&mut self) -> Result<Type> {
        let end = self.take_next().end;
        let reader = &mut self.host.reader;
        let ty = reader.parse_type_ending_at(end)?;
        if reader.lexer.position < end { Err(reader.lexer.expected("the end of a type")) } else { Ok(ty) }
    }

    fn read_attribute(
        &mut self,
        spelling: Spelling,
        declared: &AttributeDeclaration,
        form: &Form,
    ) -> Result<Attribute> {
        Ok(match (spelling, declared.enumeration) {
            (Spelling::Case(_), Some(enumeration)) => self.parse_stripped_attribute(enumeration)?,
            (Spelling::Whole | Spelling::Case(_), _) => self.parse_attribute()?,
            (Spelling::Bare(leaf), _) => self.read_bare_attribute(leaf, declared)?,
            (Spelling::Text(Leaf::Keyword), _) => Attribute::string(self.parse_keyword()?),
            (Spelling::Text(Leaf::Symbol), _) => Attribute::string(self.parse_symbol_name()?),
            (Spelling::Text(_), _) => Attribute::string(self.parse_string()?),
            (Spelling::Reference, _) => {
                self.read(&[Leaf::Symbol], |parser, end| parser.reader.parse_attribute_ending_at(end, None))?
            }
            (Spelling::References, _) => Attribute::array(
                self.read_items(Leaf::SymbolList, |reader| reader.parse_symbol_name().map(Attribute::symbol_ref))?,
            ),
            (Spelling::Integers, _) => declared.list_of(&self.parse_integers()?),
            (Spelling::Type, _) => self.parse_type()?.into(),
            (Spelling::AffineMap, _) => self.parse_bare_affine_map()?.into(),
            (Spelling::Constant(position), _) => {
                self.next += 1;
                form.constants[usize::from(position)].clone()
            }
        })
    }

    fn read_bare_attribute(&mut self, leaf: Leaf, declared: &AttributeDeclaration) -> Result<Attribute> {
        self.read(&[leaf], |parser, end| {
            let (reader, brackets) = (&mut parser.reader, usize::from(leaf == Leaf::Angles));
            reader.lexer.position += brackets;
            let start = reader.lexer.offset();
            let mut value = reader.parse_attribute_ending_at(end - brackets, None)?;
            if !declared.accepts(&value) && matches!(reader.lexer.byte_at(start), b'0'..=b'9' | b'-') {
                let after = reader.lexer;
                let typed = NUMBER_TYPES.iter().find_map(|ty| {
                    reader.lexer.position = start;
                    reader.parse_attribute_ending_at(end - brackets, Some(ty())).ok().filter(|it| declared.accepts(it))
                });
                (value, reader.lexer) = (typed.unwrap_or(value), after);
            }
            if leaf == Leaf::Angles {
                reader.lexer.expect(b'>', "after the attribute")?;
            }
            Ok(value)
        })
    }

    fn read_arguments(&mut self, group: u8, leaf: Leaf, parts: &mut Parts<'_>) -> Result<()> {
        let (first, first_operand) = (parts.arguments.len(), parts.operands.len());
        if leaf == Leaf::UntypedArgument {
            parts.arguments.push(self.parse_untyped_argument(Type::none())?);
        } else {
            let (arguments, values) = self.parse_assignments()?;
            parts.arguments.0.extend_from_slice(&arguments);
            parts.operands.0.extend_from_slice(&values);
            parts.end_group(group, first_operand);
        }
        parts.argument_groups.push((Run::new(first..parts.arguments.len()), group));
        Ok(())
    }

    fn read_region(&mut self, position: u8, parts: &mut Parts<'_>, state: &mut OperationState) -> Result<()> {
        // An operand cannot be a value of the region, and its errors come first in the file.
        if !parts.form.goes_on_after_region {
            self.resolve(parts, state)?;
        }
        for _ in state.regions.len()..usize::from(position) {
            state.add_region();
        }
        let arguments = parts.take_arguments()?;
        self.parse_region(state, &arguments).map(drop)
    }

    /// Gives `state` its operands, in the order of their declaration.
    #[inline(always)]
    fn resolve(&mut self, parts: &mut Parts<'_>, state: &mut OperationState) -> Result<()> {
        if std::mem::replace(&mut parts.are_resolved, true) {
            return Ok(());
        }
        if parts.has_one_operand_list {
            if let Some(types) = parts.operand_types {
                return self.resolve_operands(&parts.operands, &parts.types[types.range()], state);
            }
            parts.share_out_operands()?;
        }
        let groups = &parts.groups[..parts.form.operand_groups];
        if state.definition.has_operand_segments() {
            state.set_operand_segments(&groups.iter().map(|group| group.0.range().len()).collect::<SmallVec<[_; 8]>>());
        }
        if let Some(types) = parts.operand_types {
            let in_order: Operands =
                groups.iter().flat_map(|group| &parts.operands[group.0.range()]).copied().collect();
            return self.resolve_operands(&in_order, &parts.types[types.range()], state);
        }
        for (position, group) in groups.iter().enumerate() {
            let operands = &parts.operands[group.0.range()];
            match parts.types_of(position)? {
                Typed::Each(ty) => {
                    for &operand in operands {
                        self.host.resolve_into(operand, ty, state)?;
                    }
                }
                Typed::Listed(types) => self.resolve_operands(operands, &parts.types[types.range()], state)?,
                Typed::Unknown => check_type_count(operands.len(), 0)?,
            }
        }
        Ok(())
    }
}

#[inline]
fn set(state: &mut OperationState, position: u8, value: Attribute) {
    state.put(NamedAttribute::new(state.definition.attribute_names()[usize::from(position)], value));
}

impl<'f> Parts<'f> {
    #[inline(always)]
    fn new(form: &'f Form, definition: &'static OpDefinition) -> Self {
        Self {
            form,
            definition,
            operands: Operands::default(),
            types: Types::default(),
            groups: match form.implied.len() {
                count @ ..=FEW_GROUPS => SmallVec::from_buf_and_len(Default::default(), count),
                count => SmallVec::from_elem(Default::default(), count),
            },
            has_one_operand_list: false,
            operand_types: None,
            result_types: None,
            arguments: Arguments::default(),
            argument_groups: SmallVec::new(),
            are_resolved: false,
            type_offset: 0,
        }
    }

    /// The operands from `first` on are those of `group`.
    #[inline]
    fn end_group(&mut self, group: u8, first: usize) {
        self.groups[usize::from(group)].0 = Run::new(first..self.operands.len());
    }

    #[inline(always)]
    fn add_types(&mut self, values: Values, types: &[Type]) {
        let first = self.types.len();
        // These lists are too short to be worth a call of `memcpy`.
        types.iter().for_each(|&ty| self.types.push(ty));
        let (types, groups) = (Run::new(first..self.types.len()), self.form.groups(values));
        match values {
            Values::Operands => self.operand_types = Some(types),
            Values::Results => self.result_types = Some(types),
            _ => {}
        }
        if let [only] = &mut self.groups[groups] {
            only.1 = Typed::Listed(types);
        }
    }

    /// Divides the one list of operands among the groups.
    #[inline]
    fn share_out_operands(&mut self) -> Result<()> {
        let (declared, count) = (&self.definition.signature.operands, self.operands.len());
        if !declared.allows(count) {
            return self.keep_miscounted_operands();
        }
        let mut start = 0;
        for (group, declared_group) in self.groups.iter_mut().zip(declared.groups) {
            let size = if declared_group.arity() == Arity::One { 1 } else { declared.varying_size(count) };
            group.0 = Run::new(start..start + size);
            start += size;
        }
        if start == count { Ok(()) } else { self.keep_miscounted_operands() }
    }

    /// If they all have one type, the verifier can count them, and does so in MLIR's words.
    #[cold]
    fn keep_miscounted_operands(&mut self) -> Result<()> {
        let (count, groups) = (self.operands.len(), &mut self.groups[..self.form.operand_groups]);
        if groups.is_empty() || !groups.iter().all(|group| matches!(group.1, Typed::Each(_))) {
            let (name, wanted) = (self.definition.name(), self.definition.signature.operands.fixed);
            return Err(Diagnostic::error(format_args!("'{name}' takes {wanted} operand(s), but has {count}")));
        }
        groups.iter_mut().for_each(|group| group.0 = Run::default());
        groups[0].0 = Run::new(0..count);
        Ok(())
    }

    /// As written, or else as implied.
    #[inline(always)]
    fn types_of(&self, group: usize) -> Result<Typed> {
        let own_types = |group: usize| match (self.groups[group].1, self.form.implied[group]) {
            (Typed::Unknown, Some(Implied::Exactly(ty))) => Typed::Each(ty),
            (written, _) => written,
        };
        match (own_types(group), self.form.implied[group]) {
            (Typed::Unknown, Some(Implied::Like(source))) => Ok(own_types(source.into())),
            (Typed::Unknown, Some(Implied::Derived(source, derive))) => match own_types(source.into()) {
                Typed::Each(ty) => self.derive(group, source.into(), ty, derive).map(Typed::Each),
                _ => Ok(Typed::Unknown),
            },
            (own, _) => Ok(own),
        }
    }

    #[inline]
    fn derive(&self, group: usize, source: usize, ty: Type, derive: fn(Type) -> Option<Type>) -> Result<Type> {
        let (source, name) = (self.definition.value_group(source), self.definition.value_group(group).name());
        if !source.constraint().accepts(ty) {
            let (name, wanted) = (source.name(), source.constraint().description());
            return Err(Diagnostic::at(self.type_offset, format_args!("'{name}' must be {wanted}, but got '{ty}'")));
        }
        derive(ty).ok_or_else(|| Diagnostic::at(self.type_offset, format_args!("'{ty}' implies no type for '{name}'")))
    }

    /// Returns whether the types are known.
    #[inline(always)]
    fn add_results(&self, state: &mut OperationState) -> Result<bool> {
        if let Some(types) = self.result_types {
            self.types[types.range()].iter().for_each(|&ty| state.add_result_type(ty));
            return Ok(true);
        }
        let mut are_known = self.definition.results().is_empty();
        for (group, declared) in (self.form.operand_groups..).zip(self.definition.results()) {
            let is_written = !matches!(self.groups[group].1, Typed::Unknown);
            match self.types_of(group)? {
                Typed::Each(ty) if is_written || declared.arity() == Arity::One => state.add_result_type(ty),
                Typed::Listed(types) => state.result_types.extend_from_slice(&self.types[types.range()]),
                _ => continue,
            }
            are_known = true;
        }
        Ok(are_known)
    }

    #[cold]
    fn result_sizes(&self) -> Attribute {
        let size = |(group, declared): (&(Run, Typed), &Group<TypeConstraint>)| match group.1 {
            Typed::Listed(types) => types.range().len() as i32,
            Typed::Each(_) => 1,
            Typed::Unknown => (declared.arity() == Arity::One).into(),
        };
        let groups = self.groups[self.form.operand_groups..].iter().zip(self.definition.results());
        Attribute::i32_array(&Vec::from_iter(groups.map(size)))
    }

    /// The arguments of the next region, with their types.
    fn take_arguments(&mut self) -> Result<Arguments> {
        let mut arguments = std::mem::take(&mut self.arguments);
        for (run, group) in std::mem::take(&mut self.argument_groups) {
            let (named, values) = (&mut arguments.0[run.range()], self.groups[usize::from(group)].0.range().len());
            if named.len() != values {
                let message = format_args!("expected a value for each argument: found {values} for {}", named.len());
                return Err(Diagnostic::error(message));
            }
            match self.types_of(group.into())? {
                Typed::Each(ty) => named.iter_mut().for_each(|argument| argument.ty = ty),
                Typed::Listed(types) => {
                    check_type_count(values, types.range().len())?;
                    named.iter_mut().zip(&self.types[types.range()]).for_each(|(argument, &ty)| argument.ty = ty);
                }
                Typed::Unknown => check_type_count(values, 0)?,
            }
        }
        Ok(arguments)
    }
}
