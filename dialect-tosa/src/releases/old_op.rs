//! What the upgrades of several ops share: making the constants and reshapes that TOSA 1.0 asks for.

use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, DYNAMIC, InsertionPoint, Operation, OperationState, Result, Type, ValueId};

use crate::checks::storage_type;
use crate::{ConcatShapeOp, ConstOp, DimOp, ReshapeOp, ShapeType, sizes};

/// One size of a shape that is being made.
#[derive(Clone, Copy)]
pub(super) enum Size {
    Known(i64),
    /// That of a tensor along one of its axes.
    Of(ValueId, usize),
}

impl Size {
    pub(super) fn of(tensor: ValueId, ty: Type, axis: usize) -> Self {
        let size = ty.shape().and_then(|shape| shape.get(axis)).filter(|&&size| size != DYNAMIC);
        size.map_or(Self::Of(tensor, axis), |&size| Self::Known(size))
    }

    /// This size, or else one that must be equal and is known.
    pub(super) fn or(self, equal: i64) -> Self {
        if self.in_type() == DYNAMIC && equal != DYNAMIC { Self::Known(equal) } else { self }
    }

    pub(super) fn in_type(self) -> i64 {
        if let Self::Known(size) = self { size } else { DYNAMIC }
    }
}

pub(super) trait OldOp {
    fn type_of(&self, value: ValueId) -> Result<Type>;

    /// Makes an op with one result, of type `ty`.
    fn add(&mut self, op: OperationState, ty: Type) -> Result<ValueId>;

    /// A `tosa.const_shape`.
    fn shape(&mut self, sizes: &[i64]) -> Result<ValueId>;

    /// A constant of the given shape, whose elements have the type `element` and are all `value`.
    fn splat(&mut self, shape: &[i64], element: Type, value: i64) -> Result<ValueId>;

    /// The operand of a `reshape` that gives these sizes.
    fn shape_for_reshape(&mut self, sizes: &[Size]) -> Result<ValueId>;

    fn reshaped(&mut self, value: ValueId, sizes: &[Size]) -> Result<ValueId>;

    /// Gives the op's result the type `ty`. Its users get what `finish` makes of it, just after the op.
    fn append(&mut self, ty: Type, finish: impl FnOnce(&mut Self, ValueId) -> Result<ValueId>) -> Result<()>;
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

    fn shape_for_reshape(&mut self, sizes: &[Size]) -> Result<ValueId> {
        let shape: Vec<i64> = sizes.iter().map(|size| size.in_type()).collect();
        if shape.iter().filter(|&&size| size == DYNAMIC).count() <= 1 {
            return self.shape(&shape);
        }
        // A constant can leave only one size open.
        let mut parts = Vec::new();
        for &size in sizes {
            parts.push(match size {
                Size::Known(size) => self.shape(&[size])?,
                Size::Of(tensor, axis) => {
                    let size = DimOp::build(tensor).with_attribute("axis", Attribute::i32(axis as i32));
                    self.add(size, Type::new(ShapeType::new(1)))?
                }
            });
        }
        self.add(ConcatShapeOp::build(&parts), Type::new(ShapeType::new(parts.len() as u32)))
    }

    fn reshaped(&mut self, value: ValueId, sizes: &[Size]) -> Result<ValueId> {
        let (ty, shape) = (self.type_of(value)?, Vec::from_iter(sizes.iter().map(|size| size.in_type())));
        if ty.shape() == Some(&shape) {
            return Ok(value);
        }
        let operand = self.shape_for_reshape(sizes)?;
        self.add(ReshapeOp::build(value, operand), Type::tensor(&shape, ty.element_type()))
    }

    fn append(&mut self, ty: Type, finish: impl FnOnce(&mut Self, ValueId) -> Result<ValueId>) -> Result<()> {
        self.result_type()?;
        let (op, result) = self.subject().map(|op| (op.id(), op.result_at(0)))?;
        let (uses, result) =
            (Vec::from_iter(result.uses().map(|each| (each.user().id(), each.position()))), result.id());
        self.at(InsertionPoint::After(op)).set_type(result, ty)?;
        let finished = finish(self, result)?;
        self.at(InsertionPoint::Before(op));
        uses.into_iter().try_for_each(|(user, position)| self.set_operand(user, position, finished))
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
