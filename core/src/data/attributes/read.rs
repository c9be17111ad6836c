//! Readers that say whether an attribute is of some kind, and give its contents.

use super::{
    Attribute, AttributeKind, DenseArray, DenseElements, DenseStrings, Distinct, LocationKind, NamedAttribute,
    Resource, SparseElements, StridedLayout, SymbolRef,
};
use crate::affine::{AffineMap, IntegerSet};
use crate::data::Type;
use crate::numeric::{Float, Integer};

macro_rules! readers {
    ($($(#[$doc:meta])* $name:ident -> $result:ty { $pattern:pat => $value:expr })*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self) -> Option<$result> {
            use AttributeKind as Kind;
            match self.kind() {
                $pattern => Some($value),
                _ => None,
            }
        }
    )*};
}

impl Attribute {
    readers! {
        /// The value of an integer of any type: sign-extended unless the type is unsigned.
        as_integer -> &Integer { Kind::Integer(_, value) => value }
        /// The value of a float.
        as_float -> Float { Kind::Float(value) => *value }
        /// The bytes of a string.
        as_bytes -> &[u8] { Kind::String(bytes, _) => bytes }
        /// The type that a type attribute holds. For the type *of* an attribute, see [`Attribute::ty`].
        as_type -> Type { Kind::Type(ty) => *ty }
        /// The items of `[...]`.
        as_array -> &[Attribute] { Kind::Array(items) => items }
        /// The entries of `{...}`, sorted by name.
        as_dictionary -> &[NamedAttribute] { Kind::Dictionary(entries) => entries }
        /// The names of a symbol reference.
        as_symbol_ref -> &SymbolRef { Kind::SymbolRef(symbol) => symbol }
        /// The map of `affine_map<...>`.
        as_affine_map -> &AffineMap { Kind::AffineMap(map) => map }
        /// The set of `affine_set<...>`.
        as_integer_set -> &IntegerSet { Kind::IntegerSet(set) => set }
        /// The contents of `array<...>`, of any element type.
        as_dense_array -> &DenseArray { Kind::DenseArray(array) => array }
        /// The numbers of `dense<...>`.
        as_dense -> &DenseElements { Kind::DenseElements(dense) => dense }
        /// The strings of `dense<...>`.
        as_dense_strings -> &DenseStrings { Kind::DenseStrings(dense) => dense }
        /// The contents of `sparse<...>`.
        as_sparse -> &SparseElements { Kind::SparseElements(sparse) => sparse }
        /// The resource that `dense_resource<...>` names.
        as_resource -> &Resource { Kind::DenseResource(_, resource) => resource }
        /// The contents of `strided<...>`.
        as_strided -> &StridedLayout { Kind::Strided(layout) => layout }
        /// The contents of `distinct[..]<...>`.
        as_distinct -> &Distinct { Kind::Distinct(distinct) => distinct }
        /// The contents of `loc(...)`.
        as_location -> &LocationKind { Kind::Location(location) => location }
    }

    /// Whether this is `unit`.
    #[inline]
    pub fn is_unit(&self) -> bool {
        matches!(self.kind(), AttributeKind::Unit)
    }

    /// Whether this is a location.
    #[inline]
    pub fn is_location(&self) -> bool {
        self.as_location().is_some()
    }

    /// Whether this is `dense`, `sparse` or `dense_resource`.
    #[inline]
    pub fn is_elements(&self) -> bool {
        use AttributeKind::{DenseElements, DenseResource, DenseStrings, SparseElements};
        matches!(self.kind(), DenseElements(_) | DenseStrings(_) | SparseElements(_) | DenseResource(..))
    }

    /// The value of `true` or `false`.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        match self.kind() {
            AttributeKind::Integer(ty, value) if *ty == Type::i1() => Some(!value.is_zero()),
            _ => None,
        }
    }

    /// [`Attribute::as_integer`], if it fits.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        self.as_integer()?.to_i64()
    }

    /// The text of a string that is valid UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        std::str::from_utf8(self.as_bytes()?).ok()
    }

    /// The name in a symbol reference that has only one.
    pub fn as_flat_symbol_ref(&self) -> Option<&[u8]> {
        self.as_symbol_ref().filter(|symbol| symbol.is_flat()).map(SymbolRef::root)
    }

    /// The value of a dictionary's entry.
    pub fn get(&self, name: impl AsRef<[u8]>) -> Option<&Attribute> {
        let entries = self.as_dictionary()?;
        let index = entries.binary_search_by(|entry| entry.name().as_bytes().cmp(name.as_ref())).ok()?;
        Some(entries[index].value())
    }

    /// The type of an attribute that has one. That of a plain string is `none`.
    pub fn ty(&self) -> Option<Type> {
        match self.kind() {
            AttributeKind::Integer(ty, _) | AttributeKind::DenseResource(ty, _) => Some(*ty),
            AttributeKind::Float(value) => Some(Type::float(value.kind())),
            AttributeKind::String(_, ty) | AttributeKind::Opaque(_, ty) => Some(ty.unwrap_or_else(Type::none)),
            AttributeKind::DenseElements(dense) => Some(dense.ty()),
            AttributeKind::DenseStrings(dense) => Some(dense.ty()),
            AttributeKind::SparseElements(sparse) => Some(sparse.ty()),
            AttributeKind::Dialect(value) => value.ty(),
            _ => None,
        }
    }

    /// The name of the dialect that defines this attribute, such as `builtin`.
    pub fn dialect(&self) -> &'static str {
        match self.kind() {
            AttributeKind::Dialect(value) => value.dialect(),
            _ => "builtin",
        }
    }
}
