//! The folders and the canonical rules.

mod arithmetic;
mod clamps;
mod layout;
mod slices;
mod windows;

pub(crate) use arithmetic::*;
pub(crate) use clamps::*;
pub(crate) use layout::*;
use mlirs_core::rewrite::{Constants, Draft, Folding};
use mlirs_core::{Attribute, OpRef, Operation, Type, Value, draft};
pub(crate) use slices::*;
pub(crate) use windows::*;

use crate::sizes;
use crate::{ConstOp, ConstShapeOp, ShapeType};

/// The op gives its operand at `position`, if that has the type of its result.
fn passes_on(op: OpRef<'_>, position: usize) -> Option<Folding> {
    (op.operand(position).ty() == op.result_at(0).ty()).then(|| op.operand(position).into())
}

/// Each element of the result is `number`.
fn filled(op: OpRef<'_>, number: Attribute) -> Option<Folding> {
    Attribute::dense_from_attributes(op.result_at(0).ty(), &[number]).map(Folding::from)
}

/// For an op that only picks or moves the elements of its first operand.
fn keep_splat<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    filled(op, known.splat(op.operand(0))?)
}

/// The value of a constant `!tosa.shape`.
pub(crate) fn sizes_in<'m>(known: Constants<'m>, shape: Value<'m>) -> Option<Vec<i64>> {
    let mut sizes = sizes::from_attribute(known.of(shape)?).ok()??.to_vec();
    sizes.truncate(crate::types::shape_rank(shape.ty())?);
    Some(sizes)
}

pub(crate) fn constant_sizes(shape: Value<'_>) -> Option<Vec<i64>> {
    sizes_in(Constants::default(), shape)
}

/// A `tosa.const_shape`. A dynamic size becomes -1.
pub(crate) fn shape(sizes: &[i64]) -> Option<Draft> {
    let values = sizes::to_attribute(&Vec::from_iter(
        sizes.iter().map(|&size| if size == mlirs_core::DYNAMIC { sizes::OPEN } else { size }),
    ))?;
    Some(draft!(ConstShapeOp).with("values", values).typed(Type::new(ShapeType::new(sizes.len().try_into().ok()?))))
}

/// A `tosa.const`.
pub(crate) fn constant(values: Attribute) -> Option<Draft> {
    let ty: Type = values.ty()?;
    Some(draft!(ConstOp).with("values", values).typed(ty))
}

pub(crate) fn axis_of(op: OpRef<'_>) -> Option<usize> {
    op.attribute("axis")?.as_i64()?.try_into().ok()
}

/// Whether the input has one element along the op's axis.
fn has_unit_axis(op: OpRef<'_>) -> bool {
    op.operand(0)
        .ty()
        .shape()
        .is_some_and(|shape| shape.is_empty() || axis_of(op).and_then(|axis| shape.get(axis)) == Some(&1))
}
