//! `tosa.clamp`.

use std::cmp::Ordering;

use mlirs_core::numeric::Width;
use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{Attribute, OpRef, Operation, Type};

use super::arithmetic::ignores_nan;
use crate::{ClampOp, NanPropagationMode};

pub(crate) static CLAMP: Canonical = Canonical(&[drop_idle_clamp, join_clamps]);

fn bounds(op: OpRef<'_>) -> Option<(&Attribute, &Attribute)> {
    op.attribute("min_val").zip(op.attribute("max_val"))
}

fn order(left: &Attribute, right: &Attribute) -> Option<Ordering> {
    match left.as_float().zip(right.as_float()) {
        Some((left, right)) => left.compare(&right),
        None => Some(left.as_integer()?.cmp(right.as_integer()?)),
    }
}

fn drop_idle_clamp(op: OpRef<'_>) -> Option<Rewrite> {
    let ((least, most), ty) = (bounds(op)?, op.operand(0).ty().element_type());
    let is_idle = match least.as_float().zip(most.as_float()) {
        // Ignoring a NaN turns it into the lower bound.
        Some((least, most)) => {
            least.is_infinite() && least.is_negative() && most.is_infinite() && !most.is_negative() && !ignores_nan(op)
        }
        None => {
            let width = Width(ty.bit_width()?);
            let ends = if ty.is_unsigned_integer() {
                (0.into(), width.unsigned(&(-1).into()))
            } else {
                (width.least_signed(), width.greatest_signed())
            };
            let whole = if ty == Type::i1() { (0.into(), (-1).into()) } else { ends };
            (least.as_integer()?, most.as_integer()?) == (&whole.0, &whole.1)
        }
    };
    when(is_idle).and(Rewrite::to(op.operand(0)))
}

fn join_clamps(op: OpRef<'_>) -> Option<Rewrite> {
    let first = op.operand(0).defined_by::<ClampOp>()?.as_op();
    let ((least, most), (earlier_least, earlier_most)) = (bounds(op)?, bounds(first)?);
    when(order(least, earlier_most)?.is_lt() && order(earlier_least, most)?.is_lt())?;
    let raises = order(least, earlier_least)?.is_gt();
    // The second clamp would turn a NaN into its own lower bound.
    when(ignores_nan(first) || !ignores_nan(op))?;
    let (least, most) = (
        if raises { least } else { earlier_least },
        if order(most, earlier_most)?.is_lt() { most } else { earlier_most },
    );
    let mode = if ignores_nan(first) { NanPropagationMode::Ignore } else { NanPropagationMode::Propagate };
    Rewrite::to(
        Draft::copy(op)
            .group(0, first.operand(0))
            .with("min_val", least.clone())
            .with("max_val", most.clone())
            .with("nan_mode", mode),
    )
}
