//! What the operands, results and attributes of SPIR-V ops must be.

use mlirs_core::constraints::{I32Attr, Kind};
use mlirs_core::data::{DenseElements, FunctionType};
use mlirs_core::numeric::FloatKind;
use mlirs_core::{Attribute, Type, TypeConstraint, attribute_constraints};

use crate::types::{Composite, element_count, is_of_dialect};
use crate::{
    AccelerationStructureType, CooperativeMatrixType, ImageType, LinkageAttributes, MatrixType, PointerType,
    RayQueryType, SampledImageType, SamplerType, StructType, TensorArmType, VerCapExt,
};

/// A description is a list of alternatives, each a literal or one of these phrases.
macro_rules! phrase {
    (integer) => { "8/16/32/64-bit integer" };
    (float) => { "16/32/64-bit float" };
    (any_float) => { concat!(phrase!(float), " or BFloat16") };
    (number) => { concat!(phrase!(integer), " or ", phrase!(any_float)) };
    (vector) => { concat!("vector of bool or ", phrase!(number), " values of length 2/3/4/8/16") };
    ((fixed $element:tt)) => { concat!("fixed-length vector of ", phrase!($element), " values of length 2/3/4/8/16") };
    ((like $element:tt)) => { concat!(phrase!($element), " or ", phrase!((fixed $element))) };
    ((sized $length:literal $element:tt)) => { concat!("vector of ", phrase!($element), " values of length ", $length) };
    ((cooperative $element:tt)) => { concat!("Cooperative Matrix of ", phrase!($element), " values") };
    ((any $first:literal $($kind:literal)*)) => { concat!("any SPIR-V ", $first, " type" $(, " or any SPIR-V ", $kind, " type")*) };
    ($text:literal) => { $text };
}

macro_rules! type_constraints {
    ($($name:ident $(of $kind:ident)?: $first:tt $(or $other:tt)* = $accepts:expr;)*) => {$(
        pub(crate) const $name: TypeConstraint =
            TypeConstraint::new(concat!(phrase!($first) $(, " or ", phrase!($other))*), $accepts)$(.of_kind(Kind::$kind))?;
    )*};
}

pub(crate) const BOOL: TypeConstraint = TypeConstraint::new("bool", is_bool).of_kind(Kind::Integer).implied(Type::i1);

type_constraints! {
    INTEGER of Integer: integer = is_integer;
    FLOAT: float = is_float;
    ANY_FLOAT: any_float = is_any_float;
    NUMBER: number = |ty| is_integer(ty) || is_any_float(ty);
    INTEGER_OR_FLOAT: integer or float = is_integer_or_float;
    SCALAR: number or "bool" = is_scalar;
    INT_32 of Integer: "Int32" = |ty| ty.is_signless(32);
    FLOAT_32 of Float: "Float32" = is_float_32;
    FLOAT_64 of Float: "Float64" = |ty| ty == Type::f64();
    INTEGER_32: "32-bit integer" = is_integer_32;
    UNSIGNED: "8/16/32/64-bit signless/unsigned integer" = is_unsigned;
    UNSIGNED_32: "32-bit signless/unsigned integer" = is_unsigned_32;

    BOOLS: (like "bool") = |ty| is_like(ty, is_bool);
    INTEGERS: (like integer) = |ty| is_like(ty, is_integer);
    INTS_16: (like "Int16") = |ty| is_like(ty, |ty| ty.is_signless(16));
    INTS_32: (like "Int32") = |ty| is_like(ty, |ty| ty.is_signless(32));
    FLOATS: (like float) = |ty| is_like(ty, is_float);
    FLOATS_32: (like "Float32") = |ty| is_like(ty, is_float_32);
    NARROW_FLOATS: (like "16/32-bit float") = |ty| is_like(ty, |ty| is_float(ty) && ty.bit_width() != Some(64));
    NUMBERS: (like float) or (like integer) = |ty| is_like(ty, is_integer_or_float);
    NUMBERS_OR_BOOLS: (like float) or (like integer) or (like "bool") =
        |ty| is_like(ty, |ty| is_integer_or_float(ty) || is_bool(ty));

    INTEGERS_OR_MATRIX: (like integer) or (cooperative integer) = |ty| is_like_or_cooperative(ty, is_integer);
    FLOATS_OR_MATRIX: (like float) or (cooperative float) = |ty| is_like_or_cooperative(ty, is_float);
    ANY_FLOATS_OR_MATRIX: (like any_float) or (cooperative any_float) = |ty| is_like_or_cooperative(ty, is_any_float);

    VECTOR of Vector: vector = is_vector;
    FLOAT_VECTOR of Vector: (fixed float) = |ty| ty.is_vector() && is_like(ty, is_float);
    ANY_FLOAT_VECTOR of Vector: (fixed any_float) = |ty| ty.is_vector() && is_like(ty, is_any_float);
    SHORT_FLOAT_VECTOR of Vector: (sized "2/3/4" float) = |ty| (2..=4).any(|length| is_sized(ty, length, is_float));
    FLOAT_32_PAIR of Vector: (sized "2" "Float32") = |ty| is_sized(ty, 2, is_float_32);
    FLOAT_32_TRIPLE of Vector: (sized "3" "Float32") = |ty| is_sized(ty, 3, is_float_32);
    INTEGER_32_PAIR of Vector: (sized "2" "32-bit integer") = |ty| is_sized(ty, 2, is_integer_32);
    BOOL_VECTOR of Vector: (fixed "bool") = |ty| ty.is_vector() && is_like(ty, is_bool);
    FLOAT_32_QUAD of Vector: (sized "4" "Float32") = |ty| is_sized(ty, 4, is_float_32);
    INTEGER_32_QUAD of Vector: (sized "4" "32-bit integer") = |ty| is_sized(ty, 4, is_integer_32);
    UNSIGNED_QUAD of Vector: (sized "4" "8/16/32/64-bit signless/unsigned integer") = |ty| is_sized(ty, 4, is_unsigned);
    UNSIGNED_32_QUAD of Vector: (sized "4" "32-bit signless/unsigned integer") = |ty| is_sized(ty, 4, is_unsigned_32);
    SAMPLED_TEXEL: (sized "4" integer) or (sized "4" float) = |ty| is_sized(ty, 4, is_integer_or_float);
    FETCHED_TEXEL: (sized "4" float) or (sized "4" integer) = |ty| is_sized(ty, 4, is_integer_or_float);

    POINTER: (any "pointer") = Type::is::<PointerType>;
    STRUCT: (any "struct") = Type::is::<StructType>;
    IMAGE: (any "image") = Type::is::<ImageType>;
    SAMPLED_IMAGE: (any "sampled image") = Type::is::<SampledImageType>;
    SAMPLER: (any "sampler") = Type::is::<SamplerType>;
    ACCELERATION_STRUCTURE: (any "acceleration structure") = Type::is::<AccelerationStructureType>;
    RAY_QUERY_POINTER: "pointer to a ray query" =
        |ty| ty.downcast::<PointerType>().is_some_and(|pointer| pointer.pointee().is::<RayQueryType>());
    BITS_64: "64-bit integer" or (sized "2" "32-bit integer") =
        |ty| (ty.is_integer() && ty.bit_width() == Some(64)) || is_sized(ty, 2, is_integer_32);
    TENSOR: (any "tensorArm") = Type::is::<TensorArmType>;
    MATRIX: (any "matrix") = Type::is::<MatrixType>;
    COOPERATIVE_MATRIX: (any "cooperative matrix") = Type::is::<CooperativeMatrixType>;
    FLOAT_MATRIX: "Matrix of 16/32/64-bit float values" =
        |ty| ty.downcast::<MatrixType>().is_some_and(|matrix| is_float(matrix.element()));
    SCALABLE_MATRIX: (any "matrix") or (cooperative float) = |ty| ty.is::<MatrixType>() || is_cooperative(ty, is_float);

    SCALAR_OR_VECTOR: number or "bool" or vector = |ty| is_scalar(ty) || is_vector(ty);
    SCALAR_VECTOR_OR_POINTER: number or "bool" or vector or (any "pointer") =
        |ty| is_scalar(ty) || is_vector(ty) || ty.is::<PointerType>();
    COMPOSITE: vector or (any "array" "runtime array" "struct" "cooperative matrix" "matrix" "tensorArm") = is_composite;
    VALUE: "void" or "bool" or number or vector or (any
        "pointer" "array" "runtime array" "struct" "cooperative matrix" "matrix" "sampled image" "image" "tensorArm"
    ) = |ty| is_scalar(ty) || is_vector(ty) || is_of_dialect(ty) || ty.is_none();
}

/// From version 1.4, any value can be chosen.
pub(crate) const CHOICE: TypeConstraint = SCALAR_VECTOR_OR_POINTER.widened(&VALUE);

attribute_constraints! {
    /// A number of bytes that is a power of two.
    pub AlignmentAttr: "32-bit signless integer attribute whose value is positive and whose value is a power of two > 0" =
        |attribute| -> u32 { u32::try_from(I32Attr::read(attribute)?).ok().filter(|bytes| bytes.is_power_of_two()) }
    /// A [`CooperativeMatrixType`].
    pub CooperativeMatrixTypeAttr: "type attribute of any SPIR-V cooperative matrix type" = |attribute| -> Type {
        attribute.as_type().filter(|ty| ty.is::<CooperativeMatrixType>())
    }
    /// The inputs and outputs of a graph.
    pub GraphTypeAttr: "type attribute of graph type" = |attribute| -> &'static FunctionType {
        attribute.as_type()?.as_function()
    }
    /// Dense integers.
    pub IntegerElementsAttr: "integer elements attribute" = |attribute| -> &'a DenseElements {
        attribute.as_dense().filter(|dense| dense.ty().element_type().is_integer_or_index())
    }
    /// A [`LinkageAttributes`].
    pub LinkageAttributesAttr: "" = |attribute| -> &'a LinkageAttributes { attribute.downcast() }
    /// An array of symbol references.
    pub SymbolRefArrayAttr: "symbol ref array attribute" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|all| all.iter().all(|each| each.as_symbol_ref().is_some()))
    }
    /// An attribute that has a type.
    pub TypedAttr: "TypedAttr instance" = |attribute| -> &'a Attribute { attribute.ty().map(|_| attribute) }
    /// A [`VerCapExt`].
    pub VerCapExtAttr: "version-capability-extension attribute" = |attribute| -> &'a VerCapExt { attribute.downcast() }
}

#[inline]
fn is_bool(ty: Type) -> bool {
    ty.is_signless(1)
}

#[inline]
fn is_integer(ty: Type) -> bool {
    ty.is_integer() && matches!(ty.bit_width(), Some(8 | 16 | 32 | 64))
}

fn is_integer_32(ty: Type) -> bool {
    ty.is_integer() && ty.bit_width() == Some(32)
}

fn is_unsigned(ty: Type) -> bool {
    is_integer(ty) && !ty.is_signed_integer()
}

fn is_unsigned_32(ty: Type) -> bool {
    is_unsigned(ty) && ty.bit_width() == Some(32)
}

#[inline]
fn is_float(ty: Type) -> bool {
    matches!(ty.float_kind(), Some(FloatKind::F16 | FloatKind::F32 | FloatKind::F64))
}

fn is_float_32(ty: Type) -> bool {
    ty.float_kind() == Some(FloatKind::F32)
}

#[inline]
fn is_any_float(ty: Type) -> bool {
    is_float(ty) || ty.float_kind() == Some(FloatKind::BF16)
}

fn is_integer_or_float(ty: Type) -> bool {
    is_integer(ty) || is_float(ty)
}

#[inline]
fn is_scalar(ty: Type) -> bool {
    is_integer(ty) || is_any_float(ty) || is_bool(ty)
}

/// MLIR counts all elements, so `vector<2x2xf32>` has the length 4.
#[inline]
fn has_usual_length(ty: Type) -> bool {
    matches!(element_count(ty), 2 | 3 | 4 | 8 | 16)
}

#[inline]
fn is_vector(ty: Type) -> bool {
    has_usual_length(ty) && is_scalar(ty.element_type())
}

fn is_sized(ty: Type, length: u64, is_element: impl Fn(Type) -> bool) -> bool {
    element_count(ty) == length && is_element(ty.element_type())
}

/// Whether it is such an element, or a vector of them that is not scalable.
#[inline]
fn is_like(ty: Type, is_element: impl Fn(Type) -> bool) -> bool {
    match ty.as_vector() {
        Some(vector) => is_element(vector.element_type()) && has_usual_length(ty) && !vector.is_scalable(),
        None => is_element(ty),
    }
}

fn is_cooperative(ty: Type, is_element: impl Fn(Type) -> bool) -> bool {
    ty.downcast::<CooperativeMatrixType>().is_some_and(|matrix| is_element(matrix.element()))
}

#[inline]
fn is_like_or_cooperative(ty: Type, is_element: impl Fn(Type) -> bool) -> bool {
    is_like(ty, &is_element) || is_cooperative(ty, is_element)
}

fn is_composite(ty: Type) -> bool {
    is_vector(ty) || (is_of_dialect(ty) && Composite::of(ty).is_some())
}
