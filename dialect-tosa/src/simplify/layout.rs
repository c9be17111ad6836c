//! The ops that move elements.

use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Value, draft};
use mlirs_dialect_std::tensor;

use super::{has_unit_axis, keep_splat, passes_on, shape, sizes_in};
use crate::{ConcatOp, ReshapeOp, TransposeOp};

fn count_dynamic(shape: &[i64]) -> usize {
    shape.iter().filter(|&&size| size == DYNAMIC).count()
}

pub(crate) fn reshape<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (input, ty) = (op.operand(0), op.result_at(0).ty());
    input.ty().rank()?;
    if let Some(same) = passes_on(op, 0).filter(|_| ty.shape().is_some_and(|shape| count_dynamic(shape) < 2)) {
        return Some(same);
    }
    if let Some(first) = input.defined_by::<ReshapeOp>().filter(|_| ty.rank().is_some()) {
        return Some(Folding::InPlace {
            operands: vec![first.input1().id(), op.operand(1).id()],
            attributes: Vec::new(),
        });
    }
    when(ty.element_type().bit_width().is_some())?;
    // A constant with other users would be there twice.
    keep_splat(op, known).or_else(|| Some(known.of(input).filter(|_| input.has_one_use())?.reshaped(ty)?.into()))
}

/// The op changes nothing if each size of its second operand is `idle`.
pub(crate) fn idle_if_all<'m>(op: OpRef<'m>, known: Constants<'m>, idle: i64) -> Option<Folding> {
    when(sizes_in(known, op.operand(1))?.iter().all(|&size| size == idle))?;
    passes_on(op, 0)
}

pub(crate) fn reverse<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    when(has_unit_axis(op) || known.splat(op.operand(0)).is_some())?;
    passes_on(op, 0)
}

pub(crate) fn resize<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let [rows, per_rows, columns, per_columns] = sizes_in(known, op.operand(1))?[..] else { return None };
    when(rows == per_rows && columns == per_columns)?;
    when([sizes_in(known, op.operand(2))?, sizes_in(known, op.operand(3))?].iter().flatten().all(|&size| size == 0))?;
    passes_on(op, 0)
}

/// Takes in the inputs of those that join along the same axis.
pub(crate) fn concat(op: OpRef<'_>) -> Option<Folding> {
    // A chain whose ops each use the last twice would double at each step.
    const MOST_INPUTS: usize = 4096;
    let parts = |input: Value<'_>| {
        input
            .defined_by::<ConcatOp>()
            .filter(|it| it.attribute("axis") == op.attribute("axis"))
            .map(|it| it.input1().ids())
    };
    when(op.operands().iter().any(|input| parts(input).is_some()))?;
    let operands: Vec<_> = op.operands().iter().flat_map(|input| parts(input).unwrap_or(vec![input.id()])).collect();
    (operands.len() <= MOST_INPUTS).then_some(Folding::InPlace { operands, attributes: Vec::new() })
}

pub(crate) static CONCAT: Canonical =
    Canonical(&[|op| when(op.operands().len() == 1).and(Rewrite::to(draft!(tensor::CastOp, op.operand(0))))]);

pub(crate) fn permutation(op: OpRef<'_>) -> Option<Vec<usize>> {
    op.cast::<TransposeOp>()?.perms().iter().map(|&axis| axis.try_into().ok()).collect()
}

pub(crate) fn permutation_attribute(axes: impl IntoIterator<Item = usize>) -> Attribute {
    Attribute::i32_array(&Vec::from_iter(axes.into_iter().map(|axis| axis as i32)))
}

pub(crate) fn transpose<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    keep_splat(op, known).or_else(|| permutation(op)?.is_sorted().then(|| passes_on(op, 0))?)
}

pub(crate) static TRANSPOSE: Canonical = Canonical(&[join_transposes, transpose_as_reshape]);

fn join_transposes(op: OpRef<'_>) -> Option<Rewrite> {
    let first = op.operand(0).defining_op()?;
    let (earlier, own) = (permutation(first)?, permutation(op)?);
    let both = own.iter().map(|&axis| earlier.get(axis).copied()).collect::<Option<Vec<_>>>()?;
    Rewrite::to(Draft::copy(op).group(0, first.operand(0)).with("perms", permutation_attribute(both)))
}

/// Only axes of size 1 move.
fn transpose_as_reshape(op: OpRef<'_>) -> Option<Rewrite> {
    let (input, axes) = (op.operand(0), permutation(op)?);
    let sizes = input.ty().shape().filter(|sizes| count_dynamic(sizes) < 2)?;
    when(axes.iter().filter(|&&axis| sizes[axis] != 1).is_sorted())?;
    when(
        input.defined_by::<TransposeOp>().is_none()
            && !op.result_at(0).uses().any(|each| each.user().is::<TransposeOp>()),
    )?;
    Rewrite::to(draft!(ReshapeOp, input, shape(&Vec::from_iter(axes.iter().map(|&axis| sizes[axis])))?))
}
