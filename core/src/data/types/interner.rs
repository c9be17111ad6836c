//! The process-wide table that gives each distinct type one address.

use std::sync::{OnceLock, PoisonError, RwLock};

use hashbrown::HashTable;

use super::{Summary, Type, TypeKind, hash_of};
use crate::data::{Attribute, Writer};

const SHARDS: usize = 32;
/// A tuple with more members than this is printed through an alias.
const LONGEST_INLINE_TUPLE: usize = 16;

static TABLES: [RwLock<HashTable<(u64, Type)>>; SHARDS] = [const { RwLock::new(HashTable::new()) }; SHARDS];

pub(super) struct TypeData {
    pub kind: TypeKind,
    summary: Summary,
    text: OnceLock<Box<[u8]>>,
}

impl TypeData {
    pub const fn new(kind: TypeKind, summary: Summary) -> Self {
        Self { kind, summary, text: OnceLock::new() }
    }
}

impl Type {
    pub(super) fn intern(kind: TypeKind) -> Type {
        let hash = hash_of(&kind);
        let table = &TABLES[(hash >> 32) as usize % SHARDS];
        let find = |table: &HashTable<(u64, Type)>| {
            table.find(hash, |&(known, ty)| known == hash && *ty.kind() == kind).map(|&(_, ty)| ty)
        };
        if let Some(ty) = find(&table.read().unwrap_or_else(PoisonError::into_inner)) {
            return ty;
        }
        // Measuring runs a dialect's printer, which may make types itself, so no lock is held.
        let summary = summarize(&kind);
        let mut table = table.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(ty) = find(&table) {
            return ty;
        }
        let ty = Type(Box::leak(Box::new(TypeData::new(kind, summary))));
        table.insert_unique(hash, (hash, ty), |&(hash, _)| hash);
        ty
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        self.0.summary
    }

    /// Where the printer keeps this type's text, if that never varies.
    #[inline]
    pub(crate) fn text(self) -> &'static OnceLock<Box<[u8]>> {
        &self.0.text
    }

    pub(crate) fn has_alias(self) -> bool {
        self.as_tuple().is_some_and(|members| members.len() > LONGEST_INLINE_TUPLE)
    }
}

fn summarize(kind: &TypeKind) -> Summary {
    let list = |types: &[Type]| Summary::leaf(8).holding_all(types.iter().map(|ty| ty.summary()));
    let shaped = |shape: Option<&[i64]>, element: Type, attributes: [Option<&Attribute>; 2]| {
        Summary::leaf(8 + 3 * shape.map_or(0, <[i64]>::len))
            .holding(element.summary())
            .holding_all(attributes.into_iter().flatten().map(Attribute::summary))
    };
    match kind {
        TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_) | TypeKind::None => Summary::SCALAR,
        TypeKind::Complex(part) => list(&[*part]),
        TypeKind::Tuple(members) if members.len() > LONGEST_INLINE_TUPLE => list(members).aliased(),
        TypeKind::Tuple(members) => list(members),
        TypeKind::Function(function) => list(&function.types),
        TypeKind::Tensor(tensor) => shaped(tensor.shape(), tensor.element_type(), [tensor.encoding(), None]),
        TypeKind::Vector(vector) => shaped(Some(vector.shape()), vector.element_type(), [None, None]),
        TypeKind::MemRef(memref) => {
            shaped(memref.shape(), memref.element_type(), [memref.layout(), memref.memory_space()])
        }
        TypeKind::Opaque(opaque) => Summary::opaque(opaque),
        TypeKind::Dialect(value) => Writer::measure(|writer| value.print(writer)),
    }
}
