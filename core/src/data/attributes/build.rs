//! Constructors of the simple attributes.

use std::sync::LazyLock;

use super::{Attribute, AttributeKind, NamedAttribute, StridedLayout, SymbolRef};
use crate::affine::{AffineMap, IntegerSet};
use crate::base::Name;
use crate::data::{Opaque, Type};
use crate::numeric::{Float, FloatKind, Integer};

impl Attribute {
    /// `unit`, whose presence is its meaning.
    pub fn unit() -> Attribute {
        static UNIT: LazyLock<Attribute> = LazyLock::new(|| Attribute::from_kind(AttributeKind::Unit));
        UNIT.clone()
    }

    /// `true` or `false`.
    pub fn bool(value: bool) -> Attribute {
        static BOOLS: LazyLock<[Attribute; 2]> =
            LazyLock::new(|| [0i64, 1].map(|bit| Attribute::integer(Type::i1(), bit)));
        BOOLS[usize::from(value)].clone()
    }

    /// `value : ty`, for an integer type or `index`. Only the low bits of `value` that fit are kept.
    pub fn integer(ty: Type, value: impl Into<Integer>) -> Attribute {
        let value = value.into().wrapped(ty.constant_width().unwrap_or(64), !ty.is_unsigned_integer());
        Attribute::from_kind(AttributeKind::Integer(ty, value))
    }

    /// `value : i32`.
    pub fn i32(value: i32) -> Attribute {
        Attribute::integer(Type::i32(), i64::from(value))
    }

    /// `value : i64`.
    pub fn i64(value: i64) -> Attribute {
        Attribute::integer(Type::i64(), value)
    }

    /// `value : index`.
    pub fn index(value: i64) -> Attribute {
        Attribute::integer(Type::index(), value)
    }

    /// `value : ty`, rounded to the float type `ty` (to `f64` if it is none).
    pub fn float(ty: Type, value: f64) -> Attribute {
        Attribute::from_float(Float::from_f64(ty.float_kind().unwrap_or(FloatKind::F64), value))
    }

    /// A float with exactly these bits.
    pub fn from_float(value: Float) -> Attribute {
        Attribute::from_kind(AttributeKind::Float(value))
    }

    /// `"bytes"`.
    pub fn string(bytes: impl AsRef<[u8]>) -> Attribute {
        Attribute::from_kind(AttributeKind::String(bytes.as_ref().into(), None))
    }

    /// `"bytes" : ty`.
    pub fn typed_string(bytes: impl AsRef<[u8]>, ty: Type) -> Attribute {
        Attribute::from_kind(AttributeKind::String(bytes.as_ref().into(), (!ty.is_none()).then_some(ty)))
    }

    /// A type as an attribute.
    pub fn from_type(ty: Type) -> Attribute {
        Attribute::from_kind(AttributeKind::Type(ty))
    }

    /// `[items]`.
    pub fn array(items: Vec<Attribute>) -> Attribute {
        Attribute::from_kind(AttributeKind::Array(items.into()))
    }

    /// `{entries}`, sorted by name. Of entries with one name, the first is kept.
    pub fn dictionary(mut entries: Vec<NamedAttribute>) -> Attribute {
        entries.sort_by(|left, right| left.name().as_bytes().cmp(right.name().as_bytes()));
        entries.dedup_by_key(|entry| entry.name());
        Attribute::from_kind(AttributeKind::Dictionary(entries.into()))
    }

    /// `@name`.
    pub fn symbol_ref(name: impl AsRef<[u8]>) -> Attribute {
        Attribute::nested_symbol_ref(name, [""; 0])
    }

    /// `@root::@nested`.
    pub fn nested_symbol_ref(root: impl AsRef<[u8]>, nested: impl IntoIterator<Item: AsRef<[u8]>>) -> Attribute {
        let nested = nested.into_iter().map(|name| name.as_ref().into()).collect();
        Attribute::from_kind(AttributeKind::SymbolRef(SymbolRef { root: root.as_ref().into(), nested }))
    }

    /// `affine_map<map>`.
    pub fn affine_map(map: AffineMap) -> Attribute {
        Attribute::from_kind(AttributeKind::AffineMap(map))
    }

    /// `affine_set<set>`.
    pub fn integer_set(set: IntegerSet) -> Attribute {
        Attribute::from_kind(AttributeKind::IntegerSet(set))
    }

    /// `strided<[strides], offset: offset>`.
    pub fn strided(strides: &[i64], offset: i64) -> Attribute {
        Attribute::from_kind(AttributeKind::Strided(StridedLayout { strides: strides.into(), offset }))
    }

    /// `#dialect<data> : ty`, for a dialect that is not registered.
    pub fn opaque(dialect: impl Into<Name>, data: impl AsRef<[u8]>, ty: Option<Type>) -> Attribute {
        let opaque = Opaque::new(dialect.into(), data.as_ref());
        Attribute::from_kind(AttributeKind::Opaque(opaque, ty.filter(|ty| !ty.is_none())))
    }
}

impl From<Type> for Attribute {
    fn from(ty: Type) -> Attribute {
        Attribute::from_type(ty)
    }
}

impl From<AffineMap> for Attribute {
    fn from(map: AffineMap) -> Attribute {
        Attribute::affine_map(map)
    }
}

impl From<IntegerSet> for Attribute {
    fn from(set: IntegerSet) -> Attribute {
        Attribute::integer_set(set)
    }
}
