//! What operands, results, attributes and regions must be: the constraints that most dialects need.

use crate::affine::{AffineMap, IntegerSet};
use crate::attribute_constraints;
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, FunctionType, NamedAttribute, Type};
use crate::definition::AttributeDefinition;
use crate::ir::{Region, RegionRef};
use crate::numeric::{Float, FloatKind};

/// A test on a type, and the words in which the verifier states it.
#[derive(Clone, Copy)]
pub struct TypeConstraint {
    description: &'static str,
    accepts: fn(Type) -> bool,
    pub(crate) kind: Option<Kind>,
    pub(crate) implication: Option<Implication>,
    /// The first release that has another constraint, if any has, and that one.
    pub(crate) widening: Option<(Option<u32>, &'static TypeConstraint)>,
}

/// A kind of type that a custom form can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An integer of any width and signedness.
    Integer,
    /// `index`.
    Index,
    /// A float.
    Float,
    /// A vector.
    Vector,
    /// A ranked or unranked tensor.
    Tensor,
    /// A ranked tensor.
    RankedTensor,
    /// A ranked or unranked memref.
    MemRef,
    /// A ranked memref.
    RankedMemRef,
}

impl Kind {
    /// Fails, without a place, unless `ty` is of this kind.
    #[inline]
    pub fn check(self, ty: Type) -> Result<()> {
        let (holds, noun) = match self {
            Self::Integer => (ty.is_integer(), "an integer"),
            Self::Index => (ty.is_index(), "an index"),
            Self::Float => (ty.is_float(), "a float"),
            Self::Vector => (ty.is_vector(), "a vector"),
            Self::Tensor => (ty.is_tensor(), "a tensor"),
            Self::RankedTensor => (ty.is_tensor() && ty.rank().is_some(), "a ranked tensor"),
            Self::MemRef => (ty.is_memref(), "a memref"),
            Self::RankedMemRef => (ty.is_memref() && ty.rank().is_some(), "a ranked memref"),
        };
        if holds { Ok(()) } else { Err(Diagnostic::error(format_args!("expected {noun} type, found '{ty}'"))) }
    }
}

/// Where a part gets its type if none is given. A string is the name of another part.
#[derive(Clone, Copy)]
pub(crate) enum Implication {
    Exactly(fn() -> Type),
    Like(&'static str),
    Derived(&'static str, fn(Type) -> Option<Type>),
}

impl Implication {
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Exactly(_))
    }
}

impl TypeConstraint {
    /// `description` completes "operand #0 must be …".
    pub const fn new(description: &'static str, accepts: fn(Type) -> bool) -> Self {
        Self { description, accepts, kind: None, implication: None, widening: None }
    }

    /// An op that has the [rules](crate::OpRef::has_rules_since) of `release` or of a later one needs only `wider`.
    pub const fn widened_since(self, release: u32, wider: &'static TypeConstraint) -> Self {
        Self { widening: Some((Some(release), wider)), ..self }
    }

    /// An op that has its [own rules](crate::OpRef::has_own_rules) may also have a type that `wider` accepts.
    pub const fn widened(self, wider: &'static TypeConstraint) -> Self {
        Self { widening: Some((None, wider)), ..self }
    }

    /// Makes a custom form refuse a type of another kind at once, before the ops that use it go wrong.
    pub const fn of_kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// The part has this type unless another is given. A custom form need not write it, nor a builder give it to a
    /// result. This is not verified, and neither are [`like`](Self::like) and [`derived_from`](Self::derived_from).
    pub const fn implied(self, ty: fn() -> Type) -> Self {
        Self { implication: Some(Implication::Exactly(ty)), ..self }
    }

    /// Implies the type of the operand or result called `part`; if that is variadic, its types one by one.
    pub const fn like(self, part: &'static str) -> Self {
        Self { implication: Some(Implication::Like(part)), ..self }
    }

    /// Implies what `derive` makes of the type of `part`, which has passed its own constraint.
    pub const fn derived_from(self, part: &'static str, derive: fn(Type) -> Option<Type>) -> Self {
        Self { implication: Some(Implication::Derived(part, derive)), ..self }
    }

    /// Implies the element type of `part`.
    pub const fn element_of(self, part: &'static str) -> Self {
        self.derived_from(part, |ty| Some(ty.element_type()))
    }

    /// What it asks for.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Whether `ty` passes.
    #[inline]
    pub fn accepts(&self, ty: Type) -> bool {
        (self.accepts)(ty)
    }
}

/// A kind of attribute that an op can ask for, and the Rust value that its accessor returns.
/// [`attribute_constraints!`] and [`enumeration!`](crate::enumeration) implement it.
pub trait AttributeConstraint: 'static {
    /// What the accessor returns.
    type Value<'a>;

    /// Completes "failed to satisfy constraint: …".
    const DESCRIPTION: &'static str;

    #[doc(hidden)]
    const IS_NATIVE_FLAG: bool = false;

    #[doc(hidden)]
    const ENUMERATION: Option<&'static AttributeDefinition> = None;

    /// The value of `attribute`, or `None` if it is not of this kind.
    fn read(attribute: &Attribute) -> Option<Self::Value<'_>>;

    #[doc(hidden)]
    fn number_of_case(_attribute: &Attribute) -> Option<u32> {
        None
    }
}

/// How many blocks a region must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionConstraint {
    /// Any number.
    Any,
    /// Exactly one.
    OneBlock,
    /// None or one.
    AtMostOneBlock,
    /// One or more.
    AtLeastOneBlock,
}

impl RegionConstraint {
    pub(crate) fn unmet_by(self, region: RegionRef<'_>) -> Option<&'static str> {
        match (self, region.blocks().take(2).count()) {
            (Self::OneBlock, 0 | 2) => Some("region with 1 blocks"),
            (Self::AtMostOneBlock, 2) => Some("region with at most 1 blocks"),
            (Self::AtLeastOneBlock, 0) => Some("region with at least 1 blocks"),
            _ => None,
        }
    }
}

/// Every type.
pub const ANY: TypeConstraint = TypeConstraint::new("any type", |_| true);
/// `index`.
pub const INDEX: TypeConstraint =
    TypeConstraint::new("index", Type::is_index).of_kind(Kind::Index).implied(Type::index);
/// `i1`.
pub const I1: TypeConstraint = TypeConstraint::new("1-bit signless integer", |ty| ty.is_signless(1)).implied(Type::i1);
/// `i32`.
pub const I32: TypeConstraint =
    TypeConstraint::new("32-bit signless integer", |ty| ty.is_signless(32)).implied(Type::i32);
/// A ranked or unranked tensor.
pub const TENSOR: TypeConstraint =
    TypeConstraint::new("tensor of any type values", Type::is_tensor).of_kind(Kind::Tensor);
/// A ranked tensor.
pub const RANKED_TENSOR: TypeConstraint =
    TypeConstraint::new("ranked tensor of any type values", |ty| ty.is_tensor() && ty.rank().is_some())
        .of_kind(Kind::RankedTensor);
/// A ranked memref.
pub const MEMREF: TypeConstraint =
    TypeConstraint::new("memref of any type values", |ty| ty.is_memref() && ty.rank().is_some())
        .of_kind(Kind::RankedMemRef);
/// A vector of at least one dimension.
pub const VECTOR: TypeConstraint =
    TypeConstraint::new("vector of any type values", |ty| ty.is_vector() && ty.rank() != Some(0)).of_kind(Kind::Vector);

fn integer_of(attribute: &Attribute, ty: Type) -> Option<i64> {
    attribute.as_i64().filter(|_| attribute.ty() == Some(ty))
}

fn array_of(attribute: &Attribute, accepts: impl Fn(&Attribute) -> bool) -> Option<&[Attribute]> {
    attribute.as_array().filter(|elements| elements.iter().all(accepts))
}

/// A flag that MLIR keeps as a plain property, and so stores differently in bytecode. It is `unit` when it is set, and
/// else `false`, which is the default to declare.
pub struct UnitProp;

impl AttributeConstraint for UnitProp {
    type Value<'a> = bool;

    const DESCRIPTION: &'static str = UnitAttr::DESCRIPTION;
    const IS_NATIVE_FLAG: bool = true;

    fn read(attribute: &Attribute) -> Option<bool> {
        if attribute.is_unit() { Some(true) } else { BoolAttr::read(attribute) }
    }
}

attribute_constraints! {
    /// Every attribute.
    pub AnyAttr: "any attribute" = |attribute| -> &'a Attribute { Some(attribute) }
    /// A flag that is there or not.
    pub UnitAttr: "unit attribute" = |attribute| -> () { attribute.is_unit().then_some(()) }
    /// `true` or `false`.
    pub BoolAttr: "bool attribute" = |attribute| -> bool { attribute.as_bool() }
    /// An `i32`.
    pub I32Attr: "32-bit signless integer attribute" = |attribute| -> i32 {
        integer_of(attribute, Type::i32())?.try_into().ok()
    }
    /// An `i64`.
    pub I64Attr: "64-bit signless integer attribute" = |attribute| -> i64 { integer_of(attribute, Type::i64()) }
    /// An `index`.
    pub IndexAttr: "index attribute" = |attribute| -> i64 { integer_of(attribute, Type::index()) }
    /// An `f32`.
    pub F32Attr: "32-bit float attribute" = |attribute| -> Float {
        attribute.as_float().filter(|value| value.kind() == FloatKind::F32)
    }
    /// A string.
    pub StringAttr: "string attribute" = |attribute| -> &'a [u8] { attribute.as_bytes() }
    /// A type.
    pub TypeAttr: "any type attribute" = |attribute| -> Type { attribute.as_type() }
    /// A function type.
    pub FunctionTypeAttr: "type attribute of function type" = |attribute| -> &'static FunctionType {
        attribute.as_type()?.as_function()
    }
    /// An array of any attributes.
    pub ArrayAttr: "array attribute" = |attribute| -> &'a [Attribute] { attribute.as_array() }
    /// An array of `i32` attributes.
    pub I32ArrayAttr: "32-bit integer array attribute" = |attribute| -> &'a [Attribute] {
        array_of(attribute, |element| I32Attr::read(element).is_some())
    }
    /// An array of `i64` attributes.
    pub I64ArrayAttr: "64-bit integer array attribute" = |attribute| -> &'a [Attribute] {
        array_of(attribute, |element| I64Attr::read(element).is_some())
    }
    /// An array of dictionaries.
    pub DictionaryArrayAttr: "Array of dictionary attributes" = |attribute| -> &'a [Attribute] {
        array_of(attribute, |element| element.as_dictionary().is_some())
    }
    /// A dictionary.
    pub DictionaryAttr: "dictionary of named attribute values" = |attribute| -> &'a [NamedAttribute] {
        attribute.as_dictionary()
    }
    /// `array<i32: ...>`.
    pub DenseI32ArrayAttr: "i32 dense array attribute" = |attribute| -> &'a [i32] { attribute.as_i32_array() }
    /// `array<i64: ...>`.
    pub DenseI64ArrayAttr: "i64 dense array attribute" = |attribute| -> &'a [i64] { attribute.as_i64_array() }
    /// Dense, sparse or resource elements.
    pub ElementsAttr: "constant vector/tensor attribute" = |attribute| -> &'a Attribute {
        attribute.is_elements().then_some(attribute)
    }
    /// A symbol reference.
    pub SymbolRefAttr: "symbol reference attribute" = |attribute| -> &'a Attribute {
        attribute.as_symbol_ref().map(|_| attribute)
    }
    /// A symbol reference without `::`.
    pub FlatSymbolRefAttr: "flat symbol reference attribute" = |attribute| -> &'a Attribute {
        attribute.as_symbol_ref().filter(|reference| reference.is_flat()).map(|_| attribute)
    }
    /// An affine map.
    pub AffineMapAttr: "AffineMap attribute" = |attribute| -> &'a AffineMap { attribute.as_affine_map() }
    /// An integer set.
    pub IntegerSetAttr: "IntegerSet attribute" = |attribute| -> &'a IntegerSet { attribute.as_integer_set() }
}
