//! The ops, by family.

pub(super) mod lanes;
pub(super) mod masking;
pub(super) mod masks;
pub(super) mod memory;
pub(super) mod products;
pub(super) mod shapes;
pub(super) mod slices;
pub(super) mod transfers;
pub(super) mod values;

use std::fmt;

use mlirs_core::constraints::{Kind, VECTOR};
use mlirs_core::{OpRef, Operation, Result, Type, TypeConstraint, ensure};

const MASK: TypeConstraint = TypeConstraint::new("vector of 1-bit signless integer values", |ty| {
    VECTOR.accepts(ty) && ty.element_type().is_signless(1)
})
.of_kind(Kind::Vector);

/// The index that makes a result poison.
const POISON: i64 = -1;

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

fn count_scalable(ty: Type) -> usize {
    Dimension::all_of(ty).filter(|each| each.is_scalable).count()
}

/// The operand at `index`, which the verifier calls `noun`, has the element type of the result.
fn verify_element_types(op: OpRef<'_>, index: usize, noun: &str) -> Result<()> {
    let is_alike = op.operand(index).ty().element_type() == op.result_at(0).ty().element_type();
    ensure!(op, is_alike, "failed to verify that {noun} and result have same element type");
    Ok(())
}

fn keeps_element_type(op: OpRef<'_>) -> Result<()> {
    verify_element_types(op, 0, "source operand")
}
