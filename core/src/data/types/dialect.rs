//! Types that dialects define.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

use super::{Type, TypeKind};
use crate::data::AsmPrinter;

/// A Rust value that is an MLIR type. [`Type::new`] interns it and [`Type::downcast`] gives it back.
///
/// A recursive type keeps its body in a `OnceLock`, compares and hashes without it, and prints through
/// [`AsmPrinter::enter_cycle`].
pub trait DialectType: Any + Eq + Hash + Debug + Send + Sync {
    /// The name with its dialect, such as `spirv.array`.
    const NAME: &'static str;

    /// Prints what follows the name, such as `<4 x f32>`.
    fn print(&self, printer: &mut dyn AsmPrinter);

    /// Whether a `vector` may hold this type.
    fn is_vector_element(&self) -> bool {
        false
    }

    /// Whether a `memref` may hold this type.
    fn is_memref_element(&self) -> bool {
        false
    }

    /// The integer or float type whose numbers stand for values of this one in `dense<type : [...]>`.
    fn dense_stand_in(&self) -> Option<Type> {
        None
    }

    /// The element type, if this is a shaped type.
    fn element_type(&self) -> Option<Type> {
        None
    }

    /// The dimensions, if this is a shaped type with a rank.
    fn shape(&self) -> Option<&[i64]> {
        None
    }

    /// A shaped type like this one with another shape and element type.
    fn reshaped(&self, shape: Option<&[i64]>, element: Type) -> Option<Type> {
        let _ = (shape, element);
        None
    }
}

/// Some [`DialectType`].
pub struct AnyDialectType(Box<dyn Erased>);

impl Type {
    /// The type that `value` describes.
    pub fn new(value: impl DialectType) -> Type {
        Type::intern(TypeKind::Dialect(AnyDialectType(Box::new(value))))
    }

    /// The dialect's own value, if this type is a `T`.
    #[inline]
    pub fn downcast<T: DialectType>(self) -> Option<&'static T> {
        match self.kind() {
            TypeKind::Dialect(value) => (&*value.0 as &dyn Any).downcast_ref(),
            _ => None,
        }
    }

    /// Whether this type is a `T`.
    #[inline]
    pub fn is<T: DialectType>(self) -> bool {
        self.downcast::<T>().is_some()
    }
}

impl AnyDialectType {
    /// Its [`DialectType::NAME`].
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    pub(crate) fn dialect(&self) -> &'static str {
        self.name().split_once('.').map_or(self.name(), |(dialect, _)| dialect)
    }

    pub(crate) fn print(&self, printer: &mut dyn AsmPrinter) {
        self.0.print(printer);
    }

    pub(crate) fn dense_stand_in(&self) -> Option<Type> {
        self.0.dense_stand_in()
    }

    pub(super) fn hooks(&self) -> &dyn Erased {
        &*self.0
    }
}

/// [`DialectType`] as a trait object.
pub(super) trait Erased: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, state: &mut dyn Hasher);
    fn print(&self, printer: &mut dyn AsmPrinter);
    fn is_vector_element(&self) -> bool;
    fn is_memref_element(&self) -> bool;
    fn dense_stand_in(&self) -> Option<Type>;
    fn element_type(&self) -> Option<Type>;
    fn shape(&self) -> Option<&[i64]>;
    fn reshaped(&self, shape: Option<&[i64]>, element: Type) -> Option<Type>;
}

impl<T: DialectType> Erased for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut state: &mut dyn Hasher) {
        (T::NAME, self).hash(&mut state);
    }

    fn print(&self, printer: &mut dyn AsmPrinter) {
        DialectType::print(self, printer);
    }

    fn is_vector_element(&self) -> bool {
        DialectType::is_vector_element(self)
    }

    fn is_memref_element(&self) -> bool {
        DialectType::is_memref_element(self)
    }

    fn dense_stand_in(&self) -> Option<Type> {
        DialectType::dense_stand_in(self)
    }

    fn element_type(&self) -> Option<Type> {
        DialectType::element_type(self)
    }

    fn shape(&self) -> Option<&[i64]> {
        DialectType::shape(self)
    }

    fn reshaped(&self, shape: Option<&[i64]>, element: Type) -> Option<Type> {
        DialectType::reshaped(self, shape, element)
    }
}

impl PartialEq for AnyDialectType {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for AnyDialectType {}

impl Hash for AnyDialectType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.feed(state);
    }
}

impl Debug for AnyDialectType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
