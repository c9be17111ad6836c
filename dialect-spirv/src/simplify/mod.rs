//! The folders and the canonical rules.

mod control_flow;
mod integers;
mod logic;
mod values;

pub(crate) use control_flow::*;
pub(crate) use integers::*;
pub(crate) use logic::*;
use mlirs_core::numeric::{Integer, Width};
use mlirs_core::rewrite::{Constants, Draft, Folding, all, elementwise};
use mlirs_core::{Attribute, Op, OpRef, Operation, Type, Value};
pub(crate) use values::*;

use crate::{ConstantOp, SpecConstantOperationOp};

/// Whether it may be replaced. That would lose a decoration or a name, and a specialization constant must stay one op.
pub(crate) fn is_plain(op: OpRef<'_>) -> bool {
    op.attributes().into_iter().all(|each| op.definition().is_inherent(each.name()))
        && !op.parent_op().is_some_and(Operation::is::<SpecConstantOperationOp>)
}

/// The [plain](is_plain) `T` that defines `value`.
pub(crate) fn plain<'m, T: Op<'m>>(value: Value<'m>) -> Option<T> {
    value.defined_by::<T>().filter(|op| is_plain(op.as_op()))
}

fn gives(op: OpRef<'_>, number: i64) -> Option<Folding> {
    let ty = Some(op.result_at(0).ty()).filter(|ty| ty.is_vector() || ty.is_integer())?;
    Attribute::splat_integer(ty, number).map(Folding::from)
}

fn constant(value: Attribute) -> Option<Draft> {
    let ty = value.ty()?;
    Some(Draft::from(ConstantOp::build()).with("value", value).typed(ty))
}

/// Applies `function` to the constant operands of `op`, or to each of their elements, and gives a `ty`.
fn compute<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    ty: Type,
    function: impl Fn(Width, [&Integer; N]) -> Option<Integer>,
) -> Option<Attribute> {
    elementwise(ty, all(known.operands(op))?, |operands| {
        let value = function(Width::of(op.operand(0).ty()), all(operands.each_ref().map(Attribute::as_integer))?)?;
        Some(Attribute::integer(ty.element_type(), value))
    })
}

fn computed<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: impl Fn(Width, [&Integer; N]) -> Option<Integer>,
) -> Option<Folding> {
    compute(op, known, op.result_at(0).ty(), function).map(Folding::from)
}

/// A right operand of `number` leaves the left one as it is.
fn neutral<'m>(op: OpRef<'m>, known: Constants<'m>, number: i64) -> Option<Folding> {
    known.is(op.operand(1), number).then(|| op.operand(0).into())
}

/// A right operand of `number` is the result.
fn absorbing<'m>(op: OpRef<'m>, known: Constants<'m>, number: i64) -> Option<Folding> {
    known.is(op.operand(1), number).then(|| op.operand(1).into())
}

fn has_equal_sides(op: OpRef<'_>) -> bool {
    op.operand(0) == op.operand(1)
}
