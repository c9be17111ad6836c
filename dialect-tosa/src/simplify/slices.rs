//! `tosa.slice`.

use mlirs_core::rewrite::{Canonical, Constants, Folding, Rewrite, when};
use mlirs_core::{DYNAMIC, OpRef, Operation, draft};

use super::{axis_of, constant_sizes, filled, keep_splat, passes_on, shape, sizes_in};
use crate::sizes::OPEN;
use crate::{ConcatOp, PadOp, SliceOp};

pub(crate) fn slice<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (input, ty) = (op.operand(0), op.result_at(0).ty());
    let only_element = || {
        let (start, sizes) =
            (sizes_in(known, op.operand(1)).filter(|_| ty.num_elements() == Some(1))?, input.ty().shape()?);
        let step = |before: i64, (&index, &size): (&i64, &i64)| {
            before.checked_mul(size)?.checked_add(Some(index).filter(|it| (0..size).contains(it))?)
        };
        filled(op, known.of(input)?.element(start.iter().zip(sizes).try_fold(0, step)?.try_into().ok()?)?)
    };
    passes_on(op, 0).filter(|_| ty.has_static_shape()).or_else(|| keep_splat(op, known)).or_else(only_element)
}

pub(crate) static SLICE: Canonical = Canonical(&[slice_one_input, pad_less, fix_sizes]);

fn window(op: OpRef<'_>) -> Option<(Vec<i64>, Vec<i64>)> {
    constant_sizes(op.operand(1)).zip(constant_sizes(op.operand(2)))
}

/// The slice of a concatenation lies in one of its inputs.
fn slice_one_input(op: OpRef<'_>) -> Option<Rewrite> {
    let concat = op.operand(0).defined_by::<ConcatOp>().filter(|it| it.output().ty().has_static_shape())?;
    let (axis, (mut start, sizes)) = (axis_of(concat.as_op())?, window(op)?);
    for input in concat.input1() {
        let size = *input.ty().shape().filter(|_| input.ty().has_static_shape())?.get(axis)?;
        if start[axis] >= 0 && sizes[axis] >= 0 && start[axis].checked_add(sizes[axis])? <= size {
            return Rewrite::to(draft!(SliceOp, input, shape(&start)?, shape(&sizes)?));
        }
        start[axis] = start[axis].checked_sub(size)?;
    }
    None
}

/// Padding that the slice leaves out need not be made.
fn pad_less(op: OpRef<'_>) -> Option<Rewrite> {
    let pad = op.operand(0).defined_by::<PadOp>().filter(|_| op.operand(0).has_one_use())?;
    let (input, padded) = (pad.input1().ty().shape()?, pad.output().ty());
    let (own, (mut start, sizes)) = (constant_sizes(pad.padding())?, window(op)?);
    let (mut padding, mut new_shape) = (own.clone(), padded.shape()?.to_vec());
    for (axis, &size) in input.iter().enumerate() {
        if size == DYNAMIC {
            when(start[axis] == 0 && sizes[axis] == OPEN)?;
            continue;
        }
        let (low, high) = (own[2 * axis], own[2 * axis + 1]);
        let end = start[axis]
            .checked_add(sizes[axis])
            .filter(|&end| low >= 0 && high >= 0 && start[axis] >= 0 && end >= start[axis])?;
        let [new_low, new_high] = [(low - start[axis]).max(0), (end - low.checked_add(size)?).clamp(0, high)];
        (padding[2 * axis], padding[2 * axis + 1], start[axis]) = (new_low, new_high, (start[axis] - low).max(0));
        new_shape[axis] = size.checked_add(new_low)?.checked_add(new_high)?;
    }
    when(padding != own)?;
    let pad = draft!(PadOp, pad.input1(), shape(&padding)?, pad.pad_const()).typed(padded.with_shape(Some(&new_shape)));
    Rewrite::to(draft!(SliceOp, pad, shape(&start)?, op.operand(2)))
}

fn fix_sizes(op: OpRef<'_>) -> Option<Rewrite> {
    let (own, result) = (constant_sizes(op.operand(2))?, op.result_at(0).ty().shape()?);
    let sizes: Vec<_> = own
        .iter()
        .zip(result)
        .map(|(&size, &known)| if size == OPEN && known != DYNAMIC { known } else { size })
        .collect();
    when(sizes != own)?;
    Rewrite::operand(2, shape(&sizes)?)
}
