//! The ops that read and write a tensor at indices.

use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Outcome, Tensor, View, demand, semantics};

use crate::tensor::*;

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        ExtractOp => |op, code| {
            let ([tensor], indices) = (code.operands(), code.slots(op.operands().slice(1..)));
            code.compute(move |machine| {
                let (tensor, indices) = (machine.partial_tensor(tensor)?, machine.indices(&indices)?);
                let number = tensor.get(tensor.position(&indices)?);
                demand!(!number.is_poison(), "reads the element {indices:?}, which is poison or was never set");
                Ok(number)
            })
        };
        InsertOp => |op, code| {
            let ([value], whole) = (code.operands(), code.last_use(op.operand(1)));
            let indices = code.slots(op.operands().slice(2..));
            code.compute(move |machine| {
                let mut tensor = machine.take_tensor(whole)?;
                let position = tensor.position(&machine.indices(&indices)?)?;
                tensor.set(machine.memory(), position, machine.number(value)).map(|()| tensor)
            })
        };
        GatherOp => gather;
        ScatterOp => scatter;
    }
}

/// The shape of `whole` with one element along each of `axes`.
fn slice_shape(whole: &Tensor, axes: &[i64]) -> Vec<usize> {
    whole.shape().iter().zip(0..).map(|(&size, axis)| if axes.contains(&axis) { 1 } else { size }).collect()
}

/// For each row of `indices`, the slice of `whole` that it picks, and where that lies in a list of such slices.
fn slices<'a>(
    whole: View,
    shape: &'a [usize],
    indices: &'a Tensor,
    axes: &'a [i64],
) -> impl Iterator<Item = Outcome<[View; 2]>> {
    let length: usize = shape.iter().product();
    (0..indices.len() / axes.len().max(1)).map(move |row| {
        let mut offsets = vec![0; shape.len()];
        for (column, &axis) in axes.iter().enumerate() {
            let index = indices.element().integer(indices.get(row * axes.len() + column));
            offsets[axis as usize] = index.to_i64().unwrap_or(i64::MAX);
        }
        Ok([whole.block(&offsets, shape)?, View { offset: (row * length) as i64, ..View::dense(shape) }])
    })
}

fn gather<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([source, indices], axes) = (code.operands(), op.try_cast::<GatherOp>()?.gather_dims());
    code.compute(move |machine| {
        let (source, indices) = (machine.partial_tensor(source)?, machine.tensor(indices)?);
        let (slice, rows) = (slice_shape(source, axes), &indices.shape()[..indices.shape().len().saturating_sub(1)]);
        let is_reduced = op.result_at(0).ty().rank() != Some(rows.len() + slice.len());
        let kept = slice.iter().zip(0..).filter(|(_, axis)| !is_reduced || !axes.contains(axis));
        let shape: Vec<_> = rows.iter().copied().chain(kept.map(|(&size, _)| size)).collect();
        let mut gathered = machine.memory().tensor(source.element(), &shape)?;
        for views in slices(source.view(), &slice, indices, axes) {
            let [picked, listed] = views?;
            gathered.copy(machine.memory(), &listed, source, &picked)?;
        }
        Ok(gathered)
    })
}

fn scatter<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([source, _, indices], whole) = (code.operands(), code.last_use(op.operand(1)));
    let axes = op.try_cast::<ScatterOp>()?.scatter_dims();
    code.compute(move |machine| {
        let mut whole = machine.take_tensor(whole)?;
        let (source, indices, slice) =
            (machine.partial_tensor(source)?, machine.tensor(indices)?, slice_shape(&whole, axes));
        let mut taken = hashbrown::HashSet::new();
        for views in slices(whole.view(), &slice, indices, axes) {
            let [picked, listed] = views?;
            demand!(picked.is_empty() || taken.insert(picked.offset), "has the same indices twice");
            whole.copy(machine.memory(), &picked, source, &listed)?;
        }
        Ok(whole)
    })
}
