//! The small structures inside attributes.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Attribute, AttributeKind};
use crate::base::Name;

/// An entry of a dictionary, or an attribute of an op.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttribute {
    name: Name,
    value: Attribute,
}

impl NamedAttribute {
    /// `name = value`.
    #[inline]
    pub fn new(name: impl Into<Name>, value: Attribute) -> Self {
        Self { name: name.into(), value }
    }

    /// The key.
    #[inline]
    pub fn name(&self) -> Name {
        self.name
    }

    /// The value.
    #[inline]
    pub fn value(&self) -> &Attribute {
        &self.value
    }

    /// The value, without its key.
    #[inline]
    pub fn into_value(self) -> Attribute {
        self.value
    }
}

/// A path of symbol names, such as `@outer::@inner`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SymbolRef {
    pub(super) root: Box<[u8]>,
    pub(super) nested: Box<[Box<[u8]>]>,
}

impl SymbolRef {
    /// The first name.
    pub fn root(&self) -> &[u8] {
        &self.root
    }

    /// The names after the first.
    pub fn nested(&self) -> impl ExactSizeIterator<Item = &[u8]> + DoubleEndedIterator + Clone {
        self.nested.iter().map(|name| &**name)
    }

    /// The last name.
    pub fn leaf(&self) -> &[u8] {
        self.nested.last().unwrap_or(&self.root)
    }

    /// Whether there is only one name.
    pub fn is_flat(&self) -> bool {
        self.nested.is_empty()
    }
}

/// A memref layout given by strides and an offset, any of which may be [`DYNAMIC`](crate::DYNAMIC).
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct StridedLayout {
    pub(super) strides: Box<[i64]>,
    pub(super) offset: i64,
}

impl StridedLayout {
    /// The distance in elements between neighbours in each dimension.
    pub fn strides(&self) -> &[i64] {
        &self.strides
    }

    /// The position of the first element.
    pub fn offset(&self) -> i64 {
        self.offset
    }
}

/// An attribute that equals only its own clones.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Distinct {
    identity: u64,
    referenced: Attribute,
}

impl Distinct {
    /// The attribute between its angle brackets.
    pub fn referenced(&self) -> &Attribute {
        &self.referenced
    }

    /// Unique in the process, and never printed.
    pub(crate) fn identity(&self) -> u64 {
        self.identity
    }
}

impl Attribute {
    /// A new `distinct[..]<referenced>`, unequal to every attribute made before.
    pub fn distinct(referenced: Attribute) -> Attribute {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let identity = NEXT.fetch_add(1, Ordering::Relaxed);
        Attribute::from_kind(AttributeKind::Distinct(Distinct { identity, referenced }))
    }
}
