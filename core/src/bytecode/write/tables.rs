//! The strings, dialects, attributes and types that have been used so far.

use hashbrown::HashMap;

use super::{Buffer, DialectBytecodeWriter};
use crate::base::source::Point;
use crate::base::stack::with_room;
use crate::base::{FileName, Name};
use crate::bytecode::TypeEncoding;
use crate::bytecode::format::attribute_code;
use crate::data::attributes::ResourceKeys;
use crate::data::{Attribute, AttributeKind, Type, TypeKind, Writer};
use crate::definition::Context;

pub(super) struct Tables {
    pub(super) version: u64,
    pub(super) strings: Numbering,
    pub(super) dialects: Numbering,
    pub(super) resources: ResourceKeys,
    release: u32,
    context: Context,
    attribute_indices: HashMap<Attribute, u64>,
    type_indices: HashMap<Type, u64>,
    /// The indices of the string attributes that hold these names.
    name_indices: HashMap<Name, u64>,
    file_indices: HashMap<FileName, u64>,
    attributes: Entries,
    types: Entries,
    /// Empty buffers that have capacity.
    spare: Vec<Buffer<'static>>,
}

/// Byte strings, numbered in the order of their first use.
#[derive(Default)]
pub(super) struct Numbering(HashMap<Box<[u8]>, u64>);

#[derive(Default)]
struct Entries {
    data: Buffer<'static>,
    /// Each one's dialect, size, and whether it is encoded rather than text.
    sizes: Vec<(u64, u64, bool)>,
}

/// The index of the builtin dialect.
pub(super) const BUILTIN: u64 = 0;

impl Tables {
    pub(super) fn new(context: &Context, version: u64, release: u32) -> Self {
        Self {
            version,
            release,
            strings: Numbering::default(),
            dialects: Numbering(HashMap::from([(b"builtin"[..].into(), BUILTIN)])),
            resources: ResourceKeys::default(),
            context: context.clone(),
            attribute_indices: HashMap::new(),
            type_indices: HashMap::new(),
            name_indices: HashMap::new(),
            file_indices: HashMap::new(),
            attributes: Entries::default(),
            types: Entries::default(),
            spare: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) -> u64 {
        self.type_indices.get(&ty).copied().unwrap_or_else(|| self.add_type(ty))
    }

    #[inline]
    pub(super) fn attribute(&mut self, attribute: &Attribute) -> u64 {
        self.attribute_indices.get(attribute).copied().unwrap_or_else(|| self.add_attribute(attribute))
    }

    /// The index of the string attribute that holds `name`.
    #[inline]
    pub(super) fn name(&mut self, name: Name) -> u64 {
        self.name_indices.get(&name).copied().unwrap_or_else(|| {
            let index = self.attribute(&Attribute::string(name));
            *self.name_indices.entry(name).or_insert(index)
        })
    }

    /// The same for the name of a file.
    #[inline]
    pub(super) fn file_name(&mut self, name: &FileName) -> u64 {
        self.file_indices.get(name).copied().unwrap_or_else(|| {
            let index = self.attribute(&Attribute::string(name.as_bytes()));
            *self.file_indices.entry(name.clone()).or_insert(index)
        })
    }

    /// The index of a new `loc("file":line:column)`. Few ops share one, so none is looked up.
    #[inline]
    pub(super) fn point(&mut self, point: Point<'_>) -> u64 {
        let (file, Entries { data, sizes }) = (self.file_name(point.file), &mut self.attributes);
        let start = data.len();
        for number in [attribute_code::FILE_POINT, file, point.line.into(), point.column.into()] {
            data.varint(number);
        }
        sizes.push((BUILTIN, data.len() - start, true));
        sizes.len() as u64 - 1
    }

    /// The sections of the sizes of the attributes and types, of their data, and of the strings.
    pub(super) fn finish(mut self) -> (Buffer<'static>, Buffer<'static>, Buffer<'static>) {
        let (mut sizes, mut strings) = (Buffer::default(), Buffer::default());
        let both = [&self.attributes.sizes, &self.types.sizes];
        both.iter().for_each(|entries| sizes.count(entries.len()));
        for run in both.iter().flat_map(|entries| entries.chunk_by(|left, right| left.0 == right.0)) {
            sizes.varint(run[0].0);
            sizes.count(run.len());
            run.iter().for_each(|&(_, size, is_encoded)| sizes.flagged(size, is_encoded));
        }
        self.attributes.data.append(&mut self.types.data);

        let all = self.strings.in_order();
        strings.count(all.len());
        all.iter().rev().for_each(|string| strings.count(string.len() + 1));
        for string in all {
            strings.bytes.extend_from_slice(string);
            strings.byte(0);
        }
        (sizes, self.attributes.data, strings)
    }

    fn add_type(&mut self, ty: Type) -> u64 {
        let dialect = if let TypeKind::Opaque(opaque) = ty.kind() {
            opaque.dialect().as_bytes()
        } else {
            ty.dialect().as_bytes()
        };
        let encoding = self.context.dialect(ty.dialect()).and_then(|dialect| dialect.interface::<TypeEncoding>());
        let encode = |writer: &mut DialectBytecodeWriter<'_>| match encoding {
            Some(encoding) => (encoding.write)(writer, ty),
            None => writer.builtin_type(ty),
        };
        let index = self.add(|tables| &mut tables.types, dialect, encode, |writer| writer.ty(ty));
        *self.type_indices.entry(ty).or_insert(index)
    }

    fn add_attribute(&mut self, attribute: &Attribute) -> u64 {
        let dialect = match attribute.kind() {
            AttributeKind::Opaque(opaque, _) => opaque.dialect().as_bytes(),
            _ => attribute.dialect().as_bytes(),
        };
        let encode = |writer: &mut DialectBytecodeWriter<'_>| writer.builtin_attribute(attribute);
        let index = self.add(|tables| &mut tables.attributes, dialect, encode, |writer| writer.attribute(attribute));
        *self.attribute_indices.entry(attribute.clone()).or_insert(index)
    }

    /// Adds an entry after those that it uses. It is stored as text if `encode` writes nothing.
    fn add(
        &mut self,
        table: fn(&mut Self) -> &mut Entries,
        dialect: &[u8],
        encode: impl FnOnce(&mut DialectBytecodeWriter<'_>),
        print: impl FnOnce(&mut Writer),
    ) -> u64 {
        let mut writer = DialectBytecodeWriter { out: self.spare.pop().unwrap_or_default(), tables: self };
        with_room(|| encode(&mut writer));
        let (mut data, dialect) = (writer.out, self.dialects.index(dialect));
        let is_encoded = data.len() > 0;
        if !is_encoded {
            let mut writer = Writer::for_release(self.release);
            print(&mut writer);
            data.bytes = writer.into_text(&mut self.resources);
            data.byte(0);
        }
        let entries = table(self);
        let index = entries.sizes.len() as u64;
        entries.sizes.push((dialect, data.len(), is_encoded));
        entries.data.append(&mut data);
        self.spare.push(data);
        index
    }
}

impl Numbering {
    pub(super) fn index(&mut self, bytes: &[u8]) -> u64 {
        let next = self.0.len() as u64;
        *self.0.entry_ref(bytes).or_insert(next)
    }

    pub(super) fn in_order(&self) -> Vec<&[u8]> {
        let mut all = vec![&[][..]; self.0.len()];
        self.0.iter().for_each(|(bytes, &index)| all[index as usize] = bytes);
        all
    }
}
