//! The strings, dialects, attributes and types of a file. An attribute or type is decoded when it is first used.

use std::mem;

use cranelift_entity::packed_option::PackedOption;
use hashbrown::HashMap;

use super::attributes::expected;
use super::{DialectBytecodeReader, Input, Outline};
use crate::base::characters::quote;
use crate::base::source::Point;
use crate::base::stack::with_room;
use crate::base::{Diagnostic, FileName, Result};
use crate::bytecode::TypeEncoding;
use crate::bytecode::format::{attribute_code, section, version};
use crate::data::types::Summary;
use crate::data::{Attribute, Resource, Type};
use crate::definition::Context;
use crate::ir::Module;
use crate::ir::index::LocationIndex;
use crate::releases::Reading;
use crate::text::ParseOptions;
use crate::text::read::{FileState, Reader};

pub(super) struct Tables<'a> {
    pub(super) context: &'a Context,
    pub(super) options: &'a ParseOptions,
    pub(super) version: u64,
    pub(super) dialects: Vec<&'a [u8]>,
    pub(super) resources: Vec<Resource>,
    /// What the entries that are stored as text share.
    pub(super) file_state: FileState<'a>,
    pub(super) warnings: Vec<Diagnostic>,
    file: &'a [u8],
    producer: &'a [u8],
    strings: Vec<&'a [u8]>,
    /// The attributes, then the types, then one that marks the end of the last.
    entries: Vec<Entry>,
    attributes: Vec<Option<Attribute>>,
    types: Vec<Option<Type>>,
    /// By the index of the string attribute.
    file_names: HashMap<u64, FileName>,
    depth: usize,
    /// How many more bytes may be copied out of what the file holds only once.
    allowance: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    start: usize,
    dialect: u32,
    is_text: bool,
    is_builtin: bool,
    /// Whether decoding it has begun.
    is_opened: bool,
}

impl<'a> Tables<'a> {
    /// Leaves `dialects` at the names of the ops.
    pub(super) fn read(
        outline: &Outline<'a>,
        dialects: &mut Input<'a>,
        context: &'a Context,
        options: &'a ParseOptions,
        reading: &'a Reading,
    ) -> Result<Self> {
        let mut tables = Self {
            context,
            options,
            version: outline.version,
            dialects: Vec::new(),
            resources: Vec::new(),
            file_state: FileState::new(outline.file, reading),
            warnings: Vec::new(),
            file: outline.file,
            producer: outline.producer,
            strings: read_strings(outline.section(section::STRINGS)?)?,
            entries: Vec::new(),
            attributes: Vec::new(),
            types: Vec::new(),
            file_names: HashMap::new(),
            depth: 0,
            allowance: options.limits.most_expanded(outline.file.len()),
        };
        tables.read_dialects(dialects)?;
        tables.read_entries(outline.section(section::ENTRY_SIZES)?, outline.section(section::ENTRIES)?)?;
        Ok(tables)
    }

    pub(super) fn string(&mut self, input: &mut Input<'a>) -> Result<&'a [u8]> {
        let index = input.varint()?;
        self.string_at(index, input)
    }

    pub(super) fn string_at(&mut self, index: u64, user: &Input<'a>) -> Result<&'a [u8]> {
        let string = self.strings[user.check_index(index, self.strings.len(), "string")?];
        self.spend(string.len(), user).map(|()| string)
    }

    #[inline]
    pub(super) fn ty(&mut self, input: &mut Input<'a>) -> Result<Type> {
        let index = input.varint()?;
        self.type_at(index, input)
    }

    #[inline]
    pub(super) fn type_at(&mut self, index: u64, user: &Input<'a>) -> Result<Type> {
        let index = user.check_index(index, self.types.len(), "type")?;
        self.types[index].map_or_else(|| self.decode_type(index), Ok)
    }

    pub(super) fn has_attribute(&self, index: u64) -> bool {
        index < self.attributes.len() as u64
    }

    #[inline]
    pub(super) fn attribute(&mut self, input: &mut Input<'a>) -> Result<Attribute> {
        let index = input.varint()?;
        self.attribute_at(index, input)
    }

    #[inline]
    pub(super) fn attribute_at(&mut self, index: u64, user: &Input<'a>) -> Result<Attribute> {
        let index = user.check_index(index, self.attributes.len(), "attribute")?;
        self.attributes[index].clone().map_or_else(|| self.decode_attribute(index), Ok)
    }

    /// For each attribute, where `module` now keeps it if it is a well-formed `loc("file":line:column)`. Most ops have
    /// one of their own, so it is worth reading them in the order in which they lie, and making no attributes.
    pub(super) fn read_points(&mut self, module: &mut Module) -> Vec<PackedOption<LocationIndex>> {
        let (count, mut last_file) = (self.attributes.len(), None::<(u64, FileName)>);
        let read = |index| {
            let (name, line, column) = self.point(index)?;
            if last_file.as_ref().is_none_or(|&(last, _)| last != name) {
                last_file = Some((name, self.plain_file_name(name)?));
            }
            Some(module.add_point(Point { file: &last_file.as_ref()?.1, line, column }))
        };
        (0..count).map(read).map(PackedOption::from).collect()
    }

    /// What follows `code` in an attribute of that kind. Whatever is amiss is left for [`decode`](Self::decode) to report.
    #[inline]
    fn after_code(&self, index: usize, code: u64) -> Option<(Input<'a>, usize)> {
        let entry =
            self.entries[..self.attributes.len()].get(index).filter(|entry| entry.is_builtin && !entry.is_text)?;
        let mut input = Input { file: self.file, position: entry.start };
        (input.varint().ok()? == code).then_some((input, self.entries[index + 1].start))
    }

    #[inline]
    fn point(&self, index: usize) -> Option<(u64, u32, u32)> {
        let (mut input, end) = self.after_code(index, attribute_code::FILE_POINT)?;
        let (name, line, column) = (input.varint().ok()?, input.varint().ok()?, input.varint().ok()?);
        (input.position == end).then_some((name, line.try_into().ok()?, column.try_into().ok()?))
    }

    fn plain_file_name(&mut self, index: u64) -> Option<FileName> {
        if let Some(known) = self.file_names.get(&index) {
            return Some(known.clone());
        }
        let (mut input, end) = self.after_code(index.try_into().ok()?, attribute_code::STRING)?;
        let name = self.string(&mut input).ok().filter(|_| input.position == end)?;
        Some(self.file_names.entry(index).or_insert(FileName::new(name)).clone())
    }

    pub(super) fn file_name(&mut self, input: &mut Input<'a>) -> Result<FileName> {
        let index = input.varint()?;
        let attribute = self.attribute_at(index, input)?;
        let name = attribute.as_bytes().ok_or_else(|| expected("a string", &attribute))?;
        Ok(self.file_names.entry(index).or_insert_with(|| FileName::new(name)).clone())
    }

    /// Accounts for a copy, since a few bytes can ask for any number of copies of something large.
    #[inline]
    pub(super) fn spend(&mut self, bytes: usize, user: &Input<'a>) -> Result<()> {
        let most = self.options.limits.expanded_size;
        let error =
            || user.error(format_args!("what the file repeats is past the expanded size limit of {most} bytes"));
        self.allowance = self.allowance.checked_sub(bytes as u64).ok_or_else(error)?;
        Ok(())
    }

    /// An error about something that the file's producer may know better than we do.
    #[cold]
    pub(super) fn foreign(&self, offset: usize, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::at(offset, format_args!("{message}; the file was written by {}", quote(self.producer))).with_note(
            "generic text can be read instead: print it with the producer's own mlir-opt and --mlir-print-op-generic",
        )
    }

    fn read_dialects(&mut self, input: &mut Input<'a>) -> Result<()> {
        for _ in 0..input.count()? {
            let (name, has_version) = input.flagged_if(self.version >= version::DIALECT_VERSIONS)?;
            let name = self.string_at(name, input)?;
            if has_version == Some(true) {
                let mut version = input.nested_section(section::DIALECT_VERSION)?;
                let (start, is_first) = (version.position, version.varint().is_ok_and(|number| number <= 1));
                let is_known = |dialect| is_first && self.file_state.reading.has_version_of(dialect);
                if self.context.dialect(name).is_some_and(|dialect| !is_known(dialect)) {
                    return Err(self.foreign(start, format_args!("dialect {} has an unknown version", quote(name))));
                }
            }
            self.dialects.push(name);
        }
        Ok(())
    }

    fn read_entries(&mut self, mut sizes: Input<'a>, mut data: Input<'a>) -> Result<()> {
        let (attributes, types) = (sizes.count()?, sizes.count()?);
        self.entries.reserve_exact(attributes + types + 1);
        while self.entries.len() < attributes + types {
            let dialect = sizes.index(self.dialects.len(), "dialect")?;
            let (dialect, is_builtin) = (dialect as u32, self.dialects[dialect] == b"builtin");
            for _ in 0..sizes.count()? {
                let (size, is_encoded) = sizes.flagged()?;
                let start = data.part(size)?.position;
                self.entries.push(Entry { start, dialect, is_text: !is_encoded, is_builtin, is_opened: false });
            }
        }
        if self.entries.len() > attributes + types {
            return Err(sizes.error("there are more attributes and types than were announced"));
        }
        self.entries.push(Entry {
            start: data.position,
            dialect: 0,
            is_text: true,
            is_builtin: false,
            is_opened: true,
        });
        (self.attributes, self.types) = (vec![None; attributes], vec![None; types]);
        sizes.finish("the sizes of the attributes and types")
    }

    #[inline(never)]
    fn decode_attribute(&mut self, index: usize) -> Result<Attribute> {
        let attribute = self.decode(index, Attribute::summary, |reader, entry| match entry {
            Entry { is_text: true, .. } => reader.tables.parse(&mut reader.input, |text| text.parse_attribute(None)),
            Entry { is_builtin: true, .. } => reader.builtin_attribute(),
            _ => Err(reader.tables.no_encoding(entry, "attributes")),
        })?;
        Ok(self.attributes[index].insert(attribute).clone())
    }

    #[inline(never)]
    fn decode_type(&mut self, index: usize) -> Result<Type> {
        let ty = self.decode(self.attributes.len() + index, |ty: &Type| ty.summary(), Self::type_of_entry)?;
        self.file_state.note_type(ty);
        Ok(*self.types[index].insert(ty))
    }

    fn type_of_entry(reader: &mut DialectBytecodeReader<'_, 'a>, entry: Entry) -> Result<Type> {
        let dialect = reader.tables.context.dialect(reader.tables.dialects[entry.dialect as usize]);
        match dialect.and_then(|dialect| dialect.interface::<TypeEncoding>()) {
            _ if entry.is_text => reader.tables.parse(&mut reader.input, |text| text.parse_type()),
            _ if entry.is_builtin => reader.builtin_type(),
            Some(encoding) => (encoding.read)(reader),
            None => Err(reader.tables.no_encoding(entry, "types")),
        }
    }

    fn decode<T>(
        &mut self,
        index: usize,
        summary: fn(&T) -> Summary,
        read: impl FnOnce(&mut DialectBytecodeReader<'_, 'a>, Entry) -> Result<T>,
    ) -> Result<T> {
        let (entry, limits) = (self.entries[index], &self.options.limits);
        let input = Input { file: &self.file[..self.entries[index + 1].start], position: entry.start };
        if mem::replace(&mut self.entries[index].is_opened, true) {
            return Err(input.error("this attribute or type contains itself"));
        }
        limits.check_depth(self.depth).map_err(|error| error.or_at(entry.start))?;
        self.depth += 1;
        let value = with_room(|| {
            let mut reader = DialectBytecodeReader { tables: self, input };
            let value = read(&mut reader, entry)?;
            reader.input.finish("an attribute or type").map(|()| value)
        });
        self.depth -= 1;
        let value = value.and_then(|value| summary(&value).check(limits, self.file.len()).map(|()| value));
        value.map_err(|error| error.or_at(entry.start))
    }

    /// Reads an entry that is stored as text.
    fn parse<T>(&mut self, input: &mut Input<'a>, parse: fn(&mut Reader<'_>) -> Result<T>) -> Result<T> {
        let start = *input;
        let text =
            input.bytes(input.rest().len() as u64)?.strip_suffix(b"\0").and_then(|text| str::from_utf8(text).ok());
        let text = text.ok_or_else(|| start.error("expected the text of an attribute or type"))?;
        self.file_state.number_distinct_apart(start.position);
        let mut reader = Reader::new(&self.file_state, text, self.context, self.options);
        let value = parse(&mut reader).and_then(|value| match reader.lexer.offset() == text.len() {
            true => Ok(value),
            false => Err(reader.lexer.expected("the end of the attribute or type")),
        });
        self.warnings.extend(reader.warnings.into_iter().map(|warning| warning.shifted(start.position)));
        value.map_err(|error| error.shifted(start.position))
    }

    #[cold]
    fn no_encoding(&self, entry: Entry, noun: &str) -> Diagnostic {
        let dialect = quote(self.dialects[entry.dialect as usize]);
        self.foreign(entry.start, format_args!("the encoding of the {noun} of dialect {dialect} is not known"))
    }
}

/// The lengths come in reverse order, and each counts a closing zero.
fn read_strings(mut input: Input<'_>) -> Result<Vec<&[u8]>> {
    let mut strings = vec![&[][..]; input.count()?];
    for string in strings.iter_mut().rev() {
        let length = input.count()?;
        let (before, bytes) = input.file.split_at(input.file.len() - length);
        *string = bytes.strip_suffix(b"\0").ok_or_else(|| Diagnostic::at(before.len(), "this string has no end"))?;
        input.file = before;
    }
    input.finish("the lengths of the strings").map(|()| strings)
}
