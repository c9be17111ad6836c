//! The builtin attributes, and the way in for the attributes of dialects.

mod build;
mod dense;
mod dense_array;
mod dialect;
mod location;
mod long_numbers;
mod parts;
mod read;
mod resource;
mod scalars;
mod sparse;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

pub use dense::{DenseElements, DenseStrings};
pub use dense_array::DenseArray;
pub use dialect::{AnyDialectAttribute, DialectAttribute};
pub use location::{FileLocation, LocationKind};
pub use parts::{Distinct, NamedAttribute, StridedLayout, SymbolRef};
pub(crate) use resource::FileMetadata;
pub use resource::{Blob, Resource};
pub(crate) use resource::{ExternalValue, ResourceKeys, WeakResource};
pub use scalars::Element;
pub(crate) use scalars::Scalar;
pub use sparse::SparseElements;

use crate::affine::{AffineExpr, AffineMap, IntegerSet};
use crate::base::stack::with_room;
use crate::data::types::{Summary, hash_of};
use crate::data::{Opaque, Type, Writer};
use crate::numeric::{Float, Integer};

/// Constant data: a number, a string, a tensor, a location. Cloning one shares it.
#[derive(Clone)]
pub struct Attribute(Arc<Storage>);

/// What an [`Attribute`] is.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributeKind {
    /// `unit`.
    Unit,
    /// `5 : i32`, `true`. The value is sign-extended unless the type is unsigned, so `true` is -1.
    Integer(Type, Integer),
    /// `1.5 : f32`.
    Float(Float),
    /// `"text"`, and the type that may follow it.
    String(Box<[u8]>, Option<Type>),
    /// A type used as an attribute.
    Type(Type),
    /// `[1, "two"]`.
    Array(Box<[Attribute]>),
    /// `{a = 1, b}`, sorted by name.
    Dictionary(Box<[NamedAttribute]>),
    /// `@outer::@inner`.
    SymbolRef(SymbolRef),
    /// `affine_map<(d0) -> (d0 + 1)>`.
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`.
    IntegerSet(IntegerSet),
    /// `array<i64: 1, 2>`.
    DenseArray(DenseArray),
    /// `dense<[1, 2]> : tensor<2xi32>`.
    DenseElements(DenseElements),
    /// `dense<["a", "b"]> : tensor<2x!demo.string>`.
    DenseStrings(DenseStrings),
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`.
    SparseElements(SparseElements),
    /// `dense_resource<weights> : tensor<2xi32>`.
    DenseResource(Type, Resource),
    /// `strided<[4, 1], offset: ?>`.
    Strided(StridedLayout),
    /// `distinct[0]<42>`.
    Distinct(Distinct),
    /// `loc(...)`.
    Location(LocationKind),
    /// An attribute of a dialect that is not registered, and the type that may follow it.
    Opaque(Opaque, Option<Type>),
    /// An attribute of a registered dialect; read it with [`Attribute::downcast`].
    Dialect(AnyDialectAttribute),
}

struct Storage {
    kind: AttributeKind,
    summary: Summary,
    hash: u64,
}

/// Below this depth a recursion fits in the stack that every caller has left.
const SHALLOW: u32 = 16;

impl Attribute {
    /// Whether anything else holds this very attribute.
    #[inline]
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// No other attribute has it while this one lives. An equal one may have another.
    #[inline]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// What this attribute is, for a `match`.
    #[inline]
    pub fn kind(&self) -> &AttributeKind {
        &self.0.kind
    }

    pub(crate) fn from_kind(kind: AttributeKind) -> Attribute {
        Attribute(Arc::new(Storage { summary: summarize(&kind), hash: hash_of(&kind), kind }))
    }

    #[inline]
    pub(crate) fn summary(&self) -> Summary {
        self.0.summary
    }

    pub(crate) fn downgrade(&self) -> WeakAttribute {
        WeakAttribute(Arc::downgrade(&self.0))
    }
}

/// Names an attribute without keeping it alive.
pub(crate) struct WeakAttribute(Weak<Storage>);

impl WeakAttribute {
    pub(crate) fn upgrade(&self) -> Option<Attribute> {
        self.0.upgrade().map(Attribute)
    }
}

fn summarize(kind: &AttributeKind) -> Summary {
    let typed = |size: usize, ty: Option<Type>| Summary::leaf(size).holding_all(ty.map(Type::summary));
    match kind {
        AttributeKind::Unit => Summary::SCALAR,
        AttributeKind::Integer(_, value) => Summary::leaf(8 + value.signed_bits() as usize / 3),
        AttributeKind::Float(_) => Summary::leaf(16),
        AttributeKind::String(bytes, ty) => typed(2 + bytes.len(), *ty),
        AttributeKind::Type(ty) => typed(0, Some(*ty)),
        AttributeKind::Array(items) => Summary::leaf(2).holding_all(items.iter().map(Attribute::summary)),
        AttributeKind::Dictionary(entries) => {
            Summary::leaf(2 + entries.iter().map(|entry| entry.name().as_bytes().len()).sum::<usize>())
                .holding_all(entries.iter().map(|entry| entry.value().summary()))
        }
        AttributeKind::SymbolRef(symbol) => {
            let size = symbol.root().len() + symbol.nested().map(|name| name.len() + 3).sum::<usize>();
            Summary { names_symbol: true, ..Summary::leaf(size) }
        }
        AttributeKind::AffineMap(map) => affine(map.num_inputs(), map.results()),
        AttributeKind::IntegerSet(set) => affine(set.num_inputs(), set.constraints().iter().map(|each| each.expr())),
        AttributeKind::DenseArray(array) => Summary::leaf(10 + 3 * array.len()),
        AttributeKind::DenseElements(dense) => typed(8 + dense.bytes().len(), Some(dense.ty())).varying(),
        AttributeKind::DenseStrings(dense) => {
            typed(dense.stored().iter().map(|text| text.len() + 4).sum(), Some(dense.ty())).varying()
        }
        AttributeKind::SparseElements(sparse) => {
            let size = sparse.indices().summary().size.saturating_add(sparse.values().summary().size);
            typed(size as usize, Some(sparse.ty())).varying()
        }
        AttributeKind::DenseResource(ty, resource) => {
            let summary = typed(16 + resource.key().len(), Some(*ty)).varying().with_identity();
            Summary { is_elided: resource.is_placeholder(), ..summary }
        }
        AttributeKind::Strided(layout) => Summary::leaf(12 + 3 * layout.strides().len()),
        AttributeKind::Distinct(distinct) if distinct.referenced().is_unit() => {
            Summary::leaf(12).varying().with_identity()
        }
        AttributeKind::Distinct(distinct) => {
            Summary::leaf(12).holding(distinct.referenced().summary()).aliased().with_identity()
        }
        AttributeKind::Location(location) => location.summarize().aliased(),
        AttributeKind::Opaque(opaque, ty) => Summary::opaque(opaque).holding_all(ty.map(Type::summary)),
        AttributeKind::Dialect(value) => {
            Writer::measure(|writer| value.print(writer)).holding_all(value.ty().map(Type::summary))
        }
    }
}

fn affine<'a>(num_inputs: usize, exprs: impl IntoIterator<Item = &'a AffineExpr>) -> Summary {
    Summary::leaf(16 + 4 * (num_inputs + exprs.into_iter().map(|expr| expr.size() as usize).sum::<usize>())).aliased()
}

impl PartialEq for Attribute {
    #[inline]
    fn eq(&self, other: &Attribute) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && with_room(|| self.kind() == other.kind()))
    }
}

impl Eq for Attribute {}

impl Hash for Attribute {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if self.summary.depth > SHALLOW {
            with_room(|| self.kind = AttributeKind::Unit);
        }
    }
}
