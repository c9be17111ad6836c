//! The kinds of type that a custom form can ask for. The verifier judges a type more closely.

use mlirs_core::constraints::{ANY, MEMREF, RANKED_TENSOR, TENSOR};
use mlirs_core::{OpAsmParser, Result, Type, TypeConstraint};

pub(crate) const ANY_MEMREF: TypeConstraint =
    TypeConstraint::new("ranked or unranked memref of any type values", Type::is_memref);
pub(crate) const ANY_VECTOR: TypeConstraint = TypeConstraint::new("vector of any type values", Type::is_vector);
pub(crate) const RANKED_STORAGE: TypeConstraint =
    TypeConstraint::new("memref or ranked tensor", |ty| ty.rank().is_some() && !ty.is_vector());

/// A kind as a type, so that one parse function serves ops that ask for different kinds.
pub(crate) trait Kind {
    const NOUN: &str;
    const TYPES: TypeConstraint;

    /// Reads a `ty` of this kind.
    #[inline]
    fn parse(parser: &mut dyn OpAsmParser) -> Result<Type> {
        let ty = parser.parse_type()?;
        if Self::TYPES.accepts(ty) {
            return Ok(ty);
        }
        Err(parser.emit_error(format_args!("expected {}, found '{ty}'", Self::NOUN)))
    }
}

macro_rules! kinds {
    ($($name:ident $noun:literal $types:expr;)*) => {$(
        pub(crate) enum $name {}

        impl Kind for $name {
            const NOUN: &str = $noun;
            const TYPES: TypeConstraint = $types;
        }
    )*};
}

kinds! {
    AnyType "a type" ANY;
    AnyMemRef "a memref type" ANY_MEMREF;
    RankedMemRef "a ranked memref type" MEMREF;
    AnyTensor "a tensor type" TENSOR;
    RankedTensor "a ranked tensor type" RANKED_TENSOR;
    RankedMemRefOrTensor "a ranked memref or tensor type" RANKED_STORAGE;
    AnyVector "a vector type" ANY_VECTOR;
}
