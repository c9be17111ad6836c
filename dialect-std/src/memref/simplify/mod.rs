//! The folders and the canonical rules.

mod access;
mod allocation;
mod metadata;
mod reshapes;
mod views;

pub(crate) use access::*;
pub(crate) use allocation::*;
pub(crate) use metadata::*;
use mlirs_core::rewrite::{Draft, Folding, Rewrite, when};
use mlirs_core::{DYNAMIC, OpRef, Operation, Value, draft};
pub(crate) use reshapes::*;
pub(crate) use views::*;

use super::CastOp;

/// The folder of an op that works as well on a memref as on a `memref.cast` of it.
pub fn without_casts(op: OpRef<'_>) -> Option<Folding> {
    let source = |value: Value<'_>| {
        Some(value.defined_by::<CastOp>()?.source()).filter(|it| it.ty().rank().is_some()).map(Value::id)
    };
    // A memref that is stored keeps its type.
    let stored = usize::from(op.name().ends_with("store"));
    when(op.operands().iter().skip(stored).any(|operand| source(operand).is_some()))?;
    let operands =
        op.operands().iter().enumerate().map(|(at, it)| source(it).filter(|_| at >= stored).unwrap_or(it.id()));
    Some(Folding::InPlace { operands: operands.collect(), attributes: Vec::new() })
}

/// The source of `value`, if that is a cast which only forgets sizes, strides or the offset.
fn uncast(value: Value<'_>) -> Option<Value<'_>> {
    let source = value.defined_by::<CastOp>()?.source();
    let numbers = |value: Value<'_>| {
        let (strides, offset) = value.ty().strides_and_offset()?;
        Some([value.ty().shape()?, &strides, &[offset]].concat())
    };
    numbers(source)?
        .into_iter()
        .zip(numbers(value)?)
        .all(|(own, other)| own != DYNAMIC || other == DYNAMIC)
        .then_some(source)
}

/// Replaces an op by `new`, through a cast.
fn recast(new: Draft) -> Option<Rewrite> {
    Rewrite::to(draft!(CastOp, new))
}

/// The op takes `source` in the place of its first operand.
fn taking(op: OpRef<'_>, source: Value<'_>) -> Option<Folding> {
    let operands = [source].into_iter().chain(op.operands().iter().skip(1)).map(Value::id).collect();
    Some(Folding::InPlace { operands, attributes: Vec::new() })
}

fn unchanged(op: OpRef<'_>) -> Option<Folding> {
    (op.operand(0).ty() == op.result_at(0).ty()).then(|| op.operand(0).into())
}
