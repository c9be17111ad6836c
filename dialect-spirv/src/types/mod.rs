//! The types of the dialect. Each is a Rust value: `Type::from` interns it, and `Type::downcast` gives it back.

mod composite;
mod cycle;
mod image;
mod opaque;
mod pointer;
mod structure;

use mlirs_core::data::TypeKind;
use mlirs_core::{Diagnostic, DialectType, Result, Type};

pub use composite::{ArrayType, CooperativeMatrixType, MatrixType, RuntimeArrayType, SpecArrayType, TensorArmType};
pub(crate) use composite::{Composite, array_like, array_parts, element_count};
pub(crate) use cycle::Cycle;
pub use image::{ImageType, SampledImageType};
pub use opaque::{AccelerationStructureType, InstructionType, RayQueryType, SamplerType};
pub use pointer::PointerType;
pub use structure::{StructBody, StructDecoration, StructMember, StructType};

macro_rules! into_type {
    ($($name:ident)*) => {$(
        impl From<$name> for Type {
            fn from(value: $name) -> Type {
                Type::new(value)
            }
        }
    )*};
}

into_type!(ArrayType CooperativeMatrixType ImageType MatrixType RuntimeArrayType SampledImageType StructType TensorArmType);
into_type!(AccelerationStructureType InstructionType RayQueryType SamplerType SpecArrayType);

/// The `T` that `ty` must be.
#[inline]
pub(crate) fn expect<T: DialectType>(ty: Type) -> Result<&'static T> {
    ty.downcast().ok_or_else(|| Diagnostic::error(format_args!("expected a !{} type, found '{ty}'", T::NAME)))
}

#[inline]
pub(crate) fn is_of_dialect(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Dialect(value) if value.name().starts_with("spirv."))
}

/// A boolean, an integer or a float of a width that SPIR-V has.
#[inline]
pub(crate) fn is_scalar(ty: Type) -> bool {
    matches!((ty.bit_width(), ty.is_integer()), (Some(16 | 32 | 64), _) | (Some(1 | 8), true))
}

/// Whether SPIR-V has a type like this one. The parts of one of the dialect's types are judged on their own.
pub(crate) fn is_in_specification(ty: Type) -> bool {
    let is_number = |ty: Type| is_scalar(ty) || (ty.is_float() && ty.bit_width() == Some(8));
    match ty.as_vector() {
        Some(vector) => {
            matches!(vector.shape(), [2 | 3 | 4 | 8 | 16]) && !vector.is_scalable() && is_number(vector.element_type())
        }
        None => is_number(ty) || is_of_dialect(ty),
    }
}

/// The bits of a scalar or of a whole vector; 0 for any other type.
pub(crate) fn total_width(ty: Type) -> u64 {
    element_count(ty).saturating_mul(ty.element_type().bit_width().unwrap_or(0).into())
}
