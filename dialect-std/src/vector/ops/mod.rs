//! The ops, by family.

pub(super) mod masks;
pub(super) mod memory;
pub(super) mod transfers;
pub(super) mod values;

use std::fmt;

use mlirs_core::Type;

/// One dimension of a vector. A scalable one is some multiple of its size long.
#[derive(Clone, Copy, PartialEq)]
struct Dimension {
    size: i64,
    is_scalable: bool,
}

impl Dimension {
    const UNIT: Self = Self { size: 1, is_scalable: false };

    /// Those of `ty`; none if it is not a vector.
    fn all_of(ty: Type) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        let (shape, scalable) =
            ty.as_vector().map_or((&[][..], &[][..]), |vector| (vector.shape(), vector.scalable_dims()));
        shape.iter().zip(scalable).map(|(&size, &is_scalable)| Self { size, is_scalable })
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

fn vector_of(dimensions: impl IntoIterator<Item = Dimension>, element: Type) -> Type {
    let (shape, scalable): (Vec<_>, Vec<_>) = dimensions.into_iter().map(|each| (each.size, each.is_scalable)).unzip();
    Type::vector_with(&shape, &scalable, element)
}
