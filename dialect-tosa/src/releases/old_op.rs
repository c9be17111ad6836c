//! What the upgrades of several ops share: making the constants and reshapes that TOSA 1.0 asks for.

use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, DYNAMIC, Operation, OperationState, Result, Type, ValueId};

use crate::checks::storage_type;
use crate::{ConstOp, ReshapeOp, ShapeType, sizes};

pub(super) trait OldOp {
    fn type_of(&self, value: ValueId) -> Result<Type>;

    /// Makes an op with one result, of type `ty`.
    fn add(&mut self, op: OperationState, ty: Type) -> Result<ValueId>;

    /// A `tosa.const_shape`.
    fn shape(&mut self, sizes: &[i64]) -> Result<ValueId>;

    /// A constant of the given shape, whose elements have the type `element` and are all `value`.
    fn splat(&mut self, shape: &[i64], element: Type, value: i64) -> Result<ValueId>;

    fn reshaped(&mut self, value: ValueId, shape: &[i64]) -> Result<ValueId>;
}

impl OldOp for Upgrade<'_, '_> {
    fn type_of(&self, value: ValueId) -> Result<Type> {
        self.value(value).map(|value| value.ty())
    }

    fn add(&mut self, op: OperationState, ty: Type) -> Result<ValueId> {
        let op = self.insert(op.with_result_types([ty]))?;
        Ok(self.op(op)?.result_at(0).id())
    }

    fn shape(&mut self, sizes: &[i64]) -> Result<ValueId> {
        let shape = sizes::to_attribute(sizes).zip(u32::try_from(sizes.len()).ok());
        let (values, rank) = shape.ok_or_else(|| self.misfit("has too many sizes"))?;
        self.constant(values, Type::new(ShapeType::new(rank)))
    }

    fn splat(&mut self, shape: &[i64], element: Type, value: i64) -> Result<ValueId> {
        let (stored, ty) = (storage_type(element), Type::tensor(shape, element));
        let number = match stored {
            _ if stored.is_float() => Attribute::float(stored, value as f64),
            _ if stored.is_integer() => Attribute::integer(stored, value),
            _ => return Err(self.misfit(format_args!("cannot have elements of type '{element}'"))),
        };
        let values = Attribute::dense_from_attributes(Type::tensor(shape, stored), &[number]);
        let values = values.ok_or_else(|| self.misfit(format_args!("cannot have a constant of type '{ty}'")))?;
        if stored == element {
            return self.constant(values, ty);
        }
        self.add(ConstOp::build().with_attribute("values", values), ty)
    }

    fn reshaped(&mut self, value: ValueId, shape: &[i64]) -> Result<ValueId> {
        let ty = self.type_of(value)?;
        if ty.shape() == Some(shape) {
            return Ok(value);
        }
        if shape.iter().filter(|&&size| size == DYNAMIC).count() > 1 {
            return Err(self.refuse(format_args!("'{ty}' needs a reshape, which can leave only one size open")));
        }
        let sizes = self.shape(shape)?;
        self.add(ReshapeOp::build(value, sizes), Type::tensor(shape, ty.element_type()))
    }
}

/// The numbers in a list, an array or a tensor of integers.
pub(super) fn numbers(attribute: &Attribute) -> Option<Vec<i64>> {
    if let Some(list) = attribute.as_array() {
        return list.iter().map(Attribute::as_i64).collect();
    }
    if let Some(dense) = attribute.as_dense() {
        sizes::check_count(dense.len()).ok()?;
        return (0..dense.len()).map(|index| dense.integer(index)?.to_i64()).collect();
    }
    let array = attribute.as_dense_array()?;
    let of_i8 = || Some(array.values::<i8>()?.map(i64::from).collect());
    let of_i32 = || Some(array.values::<i32>()?.map(i64::from).collect());
    array.values::<i64>().map(Vec::from_iter).or_else(of_i32).or_else(of_i8)
}

/// The values that an integer of this type can have, as far as they fit an `i64`.
pub(super) fn range_of(ty: Type) -> std::ops::RangeInclusive<i64> {
    let width = ty.bit_width().unwrap_or(0).clamp(1, 64);
    match ty.is_unsigned_integer() || width == 1 {
        true => 0..=i64::try_from(u64::MAX >> (64 - width)).unwrap_or(i64::MAX),
        false => i64::MIN >> (64 - width)..=i64::MAX >> (64 - width),
    }
}
