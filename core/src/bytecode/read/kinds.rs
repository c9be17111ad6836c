//! The kinds of op in a file, and the attributes of each op.

use std::sync::Arc;

use hashbrown::HashMap;

use super::attributes::expected;
use super::{Input, Outline, Tables};
use crate::base::characters::quote;
use crate::base::{Diagnostic, Result};
use crate::bytecode::format::{part, section, version};
use crate::bytecode::properties::{Form, Slot, slots};
use crate::data::{Attribute, NamedAttribute};
use crate::definition::OpDefinition;
use crate::ir::OperationState;
use crate::ir::index::{PropertiesIndex, Span};
use crate::ir::storage::Storage;
use crate::releases::Spelling;
use crate::text::read::{add_properties, adopt_segment_sizes, named_op};

/// The indices of an op's kind, its dictionary and its properties.
type AttributeSource = (u32, Option<u64>, Option<usize>);

pub(super) struct OpKinds<'a> {
    pub(super) all: Vec<OpKind>,
    properties: Vec<Input<'a>>,
    /// Where the first op that had the same kind, dictionary and properties keeps its attributes and its `<...>`.
    known: HashMap<AttributeSource, (Span, Option<PropertiesIndex>)>,
}

pub(super) struct OpKind {
    pub(super) definition: &'static OpDefinition,
    /// Whether its producer knew it, and so stored its properties by position.
    was_registered: bool,
    slots: Vec<Slot>,
    defaults: Vec<NamedAttribute>,
    spelling: Option<Arc<Spelling>>,
}

impl<'a> OpKinds<'a> {
    pub(super) fn read(outline: &Outline<'a>, mut names: Input<'a>, tables: &mut Tables<'a>) -> Result<Self> {
        let mut kinds = Self { all: Vec::new(), properties: Vec::new(), known: HashMap::new() };
        if tables.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
            kinds.all.reserve(names.count()?);
        }
        while !names.is_empty() {
            let dialect = tables.dialects[names.index(tables.dialects.len(), "dialect")?];
            for _ in 0..names.count()? {
                kinds.all.push(OpKind::read(&mut names, dialect, tables)?);
            }
        }
        if tables.version >= version::PROPERTIES {
            let mut input = outline.section(section::PROPERTIES)?;
            let count = if input.is_empty() { 0 } else { input.count()? };
            kinds.properties = (0..count).map(|_| input.sized_part()).collect::<Result<_>>()?;
            input.finish("the properties")?;
        }
        Ok(kinds)
    }

    /// Reads the dictionary and the properties of an op that has these `parts`. Returns its attributes and its `<...>`.
    #[inline]
    pub(super) fn read_attributes(
        &mut self,
        (kind, parts): (usize, u8),
        input: &mut Input<'a>,
        tables: &mut Tables<'a>,
        storage: &mut Storage,
    ) -> Result<(Span, Option<PropertiesIndex>)> {
        let OpKind { defaults, spelling, .. } = &self.all[kind];
        if parts & (part::ATTRIBUTES | part::PROPERTIES) == 0 && defaults.is_empty() && spelling.is_none() {
            return Ok((Span::default(), None));
        }
        let dictionary = if parts & part::ATTRIBUTES != 0 { Some(input.varint()?) } else { None };
        let count = self.properties.len();
        let properties =
            if parts & part::PROPERTIES != 0 { Some(input.index(count, "properties entry")?) } else { None };
        let key = (kind as u32, dictionary, properties);
        if let Some(&(first, opaque)) = self.known.get(&key) {
            tables.spend(first.len as usize, input)?;
            let start = storage.attributes.len();
            storage.attributes.extend_from_within(first.range());
            return Ok((Span::of(start..storage.attributes.len()), opaque));
        }
        let dictionary = dictionary.map(|index| tables.attribute_at(index, input)).transpose()?;
        let properties = properties.map(|index| self.properties[index]);
        let state = self.all[kind].gather(dictionary, properties, tables);
        let state = state.map_err(|error| error.or_at(input.position))?;
        tables.spend(state.attributes.len(), input)?;
        let opaque = state.properties.map(|all| storage.properties.push(all));
        Ok(*self.known.entry(key).or_insert((Span::push(&mut storage.attributes, state.attributes), opaque)))
    }
}

impl OpKind {
    fn read<'a>(input: &mut Input<'a>, dialect: &[u8], tables: &mut Tables<'a>) -> Result<Self> {
        let start = input.position;
        let (name, was_registered) = input.flagged_if(tables.version >= version::PROPERTIES)?;
        tables.spend(dialect.len(), input)?;
        let name = match tables.string_at(name, input)? {
            b"" => dialect.into(),
            name => [dialect, b".", name].concat(),
        };
        let (context, reading) = (tables.context, tables.file_state.reading);
        let definition = named_op(&name, context, tables.options, reading).map_err(|error| error.or_at(start))?;
        let spelling = reading.spelling(context, definition, true);
        let (slots, defaults) = (slots(definition, spelling.as_deref(), tables.version), definition.stored_defaults());
        Ok(Self { definition, was_registered: was_registered == Some(true), slots, defaults, spelling })
    }

    /// An op of this kind that has only its attributes, sorted.
    #[inline(never)]
    fn gather<'a>(
        &self,
        dictionary: Option<Attribute>,
        properties: Option<Input<'a>>,
        tables: &mut Tables<'a>,
    ) -> Result<OperationState> {
        let mut state = OperationState::new(self.definition);
        let (spelling, reading) = (self.spelling.as_deref(), tables.file_state.reading);
        if let Some(dictionary) = dictionary {
            let entries = dictionary.as_dictionary().ok_or_else(|| expected("a dictionary", &dictionary))?;
            state.attributes.extend(entries.iter().cloned());
            if self.definition.has_operand_segments() {
                adopt_segment_sizes(&mut state, reading)?;
            }
        }
        match properties {
            Some(input) if self.was_registered => self.read_slots(input, tables, &mut state)?,
            Some(mut input) => {
                add_properties(&mut state, tables.attribute(&mut input)?, spelling, reading)?;
                input.finish("the properties of an operation")?;
            }
            None => {}
        }
        spelling.map_or(Ok(()), |spelling| spelling.read(&mut state, true, reading))?;
        state.check_nothing_replaced()?;
        state.add_missing(&self.defaults);
        state.attributes.sort_by_key(NamedAttribute::name);
        Ok(state)
    }

    fn read_slots<'a>(&self, mut input: Input<'a>, tables: &mut Tables<'a>, state: &mut OperationState) -> Result<()> {
        let start = input.position;
        let misfit = |tables: &Tables<'a>, why: std::fmt::Arguments<'_>| {
            let name = quote(self.definition.name().as_bytes());
            Err(tables.foreign(start, format_args!("the properties of {name} cannot be read: {why}")))
        };
        if !self.definition.is_registered() {
            return misfit(tables, format_args!("the op is not registered"));
        }
        for &Slot { name, form } in &self.slots {
            let value = match form {
                Form::Sizes(groups) => read_segment_sizes(&mut input, groups).ok(),
                Form::Flag => match input.byte() {
                    Ok(0) => Some(Attribute::bool(false)),
                    byte => (byte == Ok(1)).then(Attribute::unit),
                },
                Form::Required | Form::Optional => match input.flagged_if(form == Form::Optional) {
                    Ok((0, Some(false))) => continue,
                    Ok((index, None | Some(true))) if tables.has_attribute(index) => {
                        Some(tables.attribute_at(index, &input)?)
                    }
                    _ => None,
                },
            };
            let declaration =
                self.definition.attribute_position(name).map(|index| &self.definition.attributes()[index]);
            let fits = |value: &Attribute| declaration.map_or(value.as_i32_array().is_some(), |own| own.accepts(value));
            let is_judged_later = self.spelling.as_ref().is_some_and(|spelling| spelling.has_other_form(name));
            match value.filter(|value| is_judged_later || fits(value)) {
                Some(value) => state.put(NamedAttribute::new(name, value)),
                None => return misfit(tables, format_args!("'{name}' is not where this program has it")),
            }
        }
        if let Some(name) = self.spelling.as_deref().and_then(Spelling::appended).filter(|_| !input.is_empty())
            && input.flagged() != Ok((0, false))
        {
            return misfit(tables, format_args!("'{name}' has no equivalent today"));
        }
        if input.is_empty() { Ok(()) } else { misfit(tables, format_args!("there are more than this program knows")) }
    }
}

/// The sizes come either all in order, or only where they are not zero, each with its index in its low bits.
fn read_segment_sizes(input: &mut Input<'_>, groups: usize) -> Result<Attribute> {
    const MOST_INDEX_BITS: usize = 8;
    let (mut sizes, (count, is_sparse)) = (vec![0; groups], input.flagged()?);
    let index_bits = if is_sparse && count > 0 { input.index(MOST_INDEX_BITS + 1, "index width")? } else { 0 };
    if !is_sparse && count != groups as u64 {
        return Err(Diagnostic::error("wrong number of operand groups"));
    }
    for position in 0..count {
        let both = input.varint()?;
        let index = if is_sparse { both % (1 << index_bits) } else { position };
        let size = input.check_index(both >> index_bits, i32::MAX as usize, "size")?;
        sizes[input.check_index(index, groups, "operand group")?] = size as i32;
    }
    Ok(Attribute::i32_array(&sizes))
}
