//! `sparse<indices, values>`: a constant that lists only the elements that are not zero.

use super::{Attribute, AttributeKind};
use crate::data::Type;

/// The contents of `sparse<...>`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SparseElements {
    ty: Type,
    indices: Attribute,
    values: Attribute,
}

impl SparseElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// A `dense` attribute of `i64`, with a row of coordinates for each value.
    pub fn indices(&self) -> &Attribute {
        &self.indices
    }

    /// A `dense` attribute of one dimension.
    pub fn values(&self) -> &Attribute {
        &self.values
    }
}

impl Attribute {
    /// `sparse<indices, values> : ty`, from two `dense` attributes.
    ///
    /// # Errors
    /// Says how the shapes disagree, or which index is out of range.
    pub fn sparse(ty: Type, indices: Attribute, values: Attribute) -> Result<Attribute, String> {
        const NOT_INDICES: &str = "sparse indices must be dense 64-bit integers";
        let shape = ty.shape().filter(|_| ty.has_static_shape()).ok_or("sparse elements need a static shape")?;
        let rows = indices
            .as_dense()
            .filter(|rows| rows.ty().element_type().constant_width() == Some(64))
            .ok_or(NOT_INDICES)?;
        let mut coordinates = rows.values::<i64>().ok_or(NOT_INDICES)?;
        if values.as_dense().is_none() && values.as_dense_strings().is_none() {
            return Err("sparse values must be dense elements".into());
        }
        let values_shape = values.ty().and_then(Type::shape).unwrap_or_default();
        let &[count] = values_shape else { return Err("expected 1-d tensor for sparse element values".into()) };
        let rows_shape = rows.ty().shape().unwrap_or_default();
        if rows_shape != [count, shape.len() as i64] && (rows_shape != [count] || shape.len() != 1) {
            return Err(format!(
                "expected shape ({shape:?}); inferred shape of indices literal ({rows_shape:?}); \
                 inferred shape of values literal ({values_shape:?})"
            ));
        }
        let rows_to_check = if rows.is_splat() || shape.is_empty() { count.min(1) } else { count };
        let mut index = Vec::with_capacity(shape.len());
        for row in 0..rows_to_check {
            index.clear();
            index.extend(coordinates.by_ref().take(shape.len()));
            if index.iter().zip(shape).any(|(at, &size)| !(0..size).contains(at)) {
                let index: Vec<u64> = index.iter().map(|at| at.cast_unsigned()).collect();
                return Err(format!(
                    "sparse index #{row} is not contained within the value shape, with index={index:?}, and type='{ty}'"
                ));
            }
        }
        drop(coordinates);
        Ok(Attribute::from_kind(AttributeKind::SparseElements(SparseElements { ty, indices, values })))
    }
}
