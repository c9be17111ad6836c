//! The `!tosa.shape` operands of the ops that rearrange elements.
//!
//! TOSA has no -1 for a size that follows from others. It passes only for a size that the types leave open too.

use mlirs_core::{OpRef, Operation, Result, ensure};

use super::Known;
use crate::AssertEqualShapeOp;
use crate::attributes::joined;
use crate::inference::infer_and_compare;
use crate::sizes::{self, element_count};
use crate::types::shape_rank;

/// The op's shape rule holds for what shape ops compute too. The verifier has applied it to constants.
pub(super) fn computed_shapes(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    if op.operands().iter().any(|value| shape_rank(value.ty()).is_some() && value.constant().is_none()) {
        infer_and_compare(op, &known.shapes.evidence(op)).map_err(|fault| op.emit_op_error(fault.message()))?;
    }
    Ok(())
}

pub(super) fn padding(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    for amount in known.shapes.get(op.operand(1)).into_iter().flatten() {
        ensure!(op, amount >= 0, "padding value must all be non-negative, got {amount}");
    }
    Ok(())
}

pub(super) fn new_shape(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    let is_static = element_count(op.operand(0).ty()).is_some();
    for (axis, size) in known.shapes.get(op.operand(1)).into_iter().flatten().enumerate() {
        if is_static || has_static_size(op.result_at(0), axis) {
            written_out(op, "sizes", size)?;
        }
    }
    Ok(())
}

pub(super) fn slice_starts(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    for start in known.shapes.get(op.operand(1)).into_iter().flatten() {
        ensure!(op, start >= 0, "requires starts that are not negative, but got {start}");
    }
    Ok(())
}

pub(super) fn slice_sizes(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    for (axis, size) in known.shapes.get(op.operand(2)).into_iter().flatten().enumerate() {
        if has_static_size(op.operand(0), axis) || has_static_size(op.result_at(0), axis) {
            written_out(op, "sizes", size)?;
        }
    }
    Ok(())
}

pub(super) fn multiples(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    known
        .shapes
        .get(op.operand(1))
        .into_iter()
        .flatten()
        .try_for_each(|multiple| written_out(op, "multiples", multiple))
}

pub(super) fn joined_shapes(op: OpRef<'_>, _: &mut Known<'_>) -> Result<()> {
    let are_filled = !op.operands().is_empty() && op.operands().types().all(|ty| shape_rank(ty) != Some(0));
    ensure!(op, are_filled, "requires at least one shape, and none that is empty");
    Ok(())
}

fn has_static_size(value: mlirs_core::Value<'_>, axis: usize) -> bool {
    value.ty().shape().and_then(|shape| sizes::known(*shape.get(axis)?)).is_some()
}

fn written_out(op: OpRef<'_>, what: &str, number: i64) -> Result<()> {
    if number >= 0 {
        return Ok(());
    }
    let error = op.emit_op_error(format_args!("requires positive {what}, but got {number}"));
    Err(error.with_note("--tosa-specialize writes out each -1 that the shapes decide"))
}

/// What a `tosa.assert_equal_shape` states is true, as far as its shapes are known.
pub(super) fn equal_shapes(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    let Some((first, second)) = known.shapes.get(op.operand(0)).zip(known.shapes.get(op.operand(1))) else {
        return Ok(());
    };
    let may_broadcast = op.try_cast::<AssertEqualShapeOp>()?.allow_broadcast();
    let fits = first.iter().zip(&second).all(|(&a, &b)| a == b || (may_broadcast && (a == 1 || b == 1)));
    ensure!(op, fits, "requires equal shapes, but got [{}] and [{}]", joined(&first), joined(&second));
    Ok(())
}
