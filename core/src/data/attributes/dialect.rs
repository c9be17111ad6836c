//! Attributes that dialects define.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

use super::{Attribute, AttributeKind};
use crate::data::{AsmPrinter, Type};

/// A Rust value that is an MLIR attribute. [`Attribute::new`] wraps it and [`Attribute::downcast`] gives it back.
pub trait DialectAttribute: Any + Eq + Hash + Debug + Send + Sync {
    /// The name with its dialect, such as `spirv.vce`.
    const NAME: &'static str;

    /// Prints what follows the name, such as `<v1.0, [], []>`.
    fn print(&self, printer: &mut dyn AsmPrinter);

    /// [`DialectAttribute::NAME`], unless one Rust type stands for several attributes.
    fn name(&self) -> &'static str {
        Self::NAME
    }

    /// Its type, if it has one. The printer writes it after a colon.
    fn ty(&self) -> Option<Type> {
        None
    }

    /// Whether it can name the memory space of a memref.
    fn is_memory_space(&self) -> bool {
        true
    }

    /// Whether it can be the layout of a memref.
    fn is_memref_layout(&self) -> bool {
        false
    }
}

/// Some [`DialectAttribute`].
pub struct AnyDialectAttribute(Box<dyn Erased>);

impl Attribute {
    /// The attribute that `value` describes.
    pub fn new(value: impl DialectAttribute) -> Attribute {
        Attribute::from_kind(AttributeKind::Dialect(AnyDialectAttribute(Box::new(value))))
    }

    /// The dialect's own value, if this attribute is a `T`.
    #[inline]
    pub fn downcast<T: DialectAttribute>(&self) -> Option<&T> {
        match self.kind() {
            AttributeKind::Dialect(value) => (&*value.0 as &dyn Any).downcast_ref(),
            _ => None,
        }
    }

    /// Whether this attribute is a `T`.
    #[inline]
    pub fn is<T: DialectAttribute>(&self) -> bool {
        self.downcast::<T>().is_some()
    }
}

impl AnyDialectAttribute {
    /// Its [`DialectAttribute::name`].
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    pub(crate) fn dialect(&self) -> &'static str {
        self.name().split_once('.').map_or(self.name(), |(dialect, _)| dialect)
    }

    pub(crate) fn print(&self, printer: &mut dyn AsmPrinter) {
        self.0.print(printer);
    }

    pub(crate) fn ty(&self) -> Option<Type> {
        self.0.ty()
    }

    pub(crate) fn is_memory_space(&self) -> bool {
        self.0.is_memory_space()
    }

    pub(crate) fn is_memref_layout(&self) -> bool {
        self.0.is_memref_layout()
    }
}

/// [`DialectAttribute`] as a trait object.
trait Erased: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, state: &mut dyn Hasher);
    fn print(&self, printer: &mut dyn AsmPrinter);
    fn ty(&self) -> Option<Type>;
    fn is_memory_space(&self) -> bool;
    fn is_memref_layout(&self) -> bool;
}

impl<T: DialectAttribute> Erased for T {
    fn name(&self) -> &'static str {
        DialectAttribute::name(self)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut state: &mut dyn Hasher) {
        (T::NAME, self).hash(&mut state);
    }

    fn print(&self, printer: &mut dyn AsmPrinter) {
        DialectAttribute::print(self, printer);
    }

    fn ty(&self) -> Option<Type> {
        DialectAttribute::ty(self)
    }

    fn is_memory_space(&self) -> bool {
        DialectAttribute::is_memory_space(self)
    }

    fn is_memref_layout(&self) -> bool {
        DialectAttribute::is_memref_layout(self)
    }
}

impl PartialEq for AnyDialectAttribute {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for AnyDialectAttribute {}

impl Hash for AnyDialectAttribute {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.feed(state);
    }
}

impl Debug for AnyDialectAttribute {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
