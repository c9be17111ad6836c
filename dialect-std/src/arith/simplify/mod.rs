//! The folders and the canonical rules.

mod casts;
mod comparisons;
mod floats;
mod integers;
mod offsets;

pub(super) use casts::*;
pub(super) use comparisons::*;
pub(super) use floats::*;
pub(super) use integers::*;
use mlirs_core::numeric::Integer;
use mlirs_core::rewrite::{Constants, Draft, Folding};
use mlirs_core::{Attribute, Op, OpRef, Operation, Type, Value};
pub(super) use offsets::*;

use super::ConstantOp;

/// The integer `number` as a `ty`, or as each of its elements.
pub(crate) fn integer(ty: Type, number: impl Into<Integer>) -> Option<Draft> {
    Attribute::splat_integer(ty, number).map(|value| ConstantOp::of(value).into())
}

/// Whether `value` is the constant `number`, or a splat of it.
pub(crate) fn is(value: Value<'_>, number: i64) -> bool {
    Constants::default().is(value, number)
}

fn sides(op: OpRef<'_>) -> (Value<'_>, Value<'_>) {
    (op.operand(0), op.operand(1))
}

/// The two operands of the `T` that defines `value`.
fn sides_of<'m, T: Op<'m>>(value: Value<'m>) -> Option<(Value<'m>, Value<'m>)> {
    value.defined_by::<T>().map(|op| sides(op.as_op()))
}

/// The one of `pair` that is not `this`, if the other is.
fn beside<'m>(this: Value<'m>, (left, right): (Value<'m>, Value<'m>)) -> Option<Value<'m>> {
    if right == this { Some(left) } else { (left == this).then_some(right) }
}

/// The result is the integer `number`.
fn gives(op: OpRef<'_>, number: i64) -> Option<Folding> {
    Attribute::splat_integer(op.result_at(0).ty(), number).map(Folding::from)
}

/// The op gives its left operand if both are the same.
fn idempotent(op: OpRef<'_>) -> Option<Folding> {
    (op.operand(0) == op.operand(1)).then(|| op.operand(0).into())
}

/// The op takes `source` in the place of its one operand.
fn taking(source: Value<'_>) -> Option<Folding> {
    Some(Folding::InPlace { operands: vec![source.id()], attributes: Vec::new() })
}
