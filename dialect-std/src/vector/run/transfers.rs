//! Transfers between a vector and a memref or a tensor, one element at a time.

use mlirs_core::affine::{AffineExprKind, AffineMap};
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Value};
use mlirs_interpreter::{Compiler, Datum, Indices, Machine, Outcome, Slot, View, demand};

use super::shape_of;
use crate::shared::shaped::run::shape_in;
use crate::vector::{TransferReadOp, TransferWriteOp};

/// Where the elements of a vector lie in what it is read from or written to.
struct Transfer {
    vector: View,
    /// For each axis of the vector, that of the base, unless it is broadcast, and whether it is promised in bounds.
    axes: Vec<(Option<usize>, bool)>,
    starts: Vec<Slot>,
    mask: Option<Slot>,
}

impl Transfer {
    fn new<'m>(
        op: OpRef<'m>,
        code: &mut Compiler<'m, '_>,
        [vector, base]: [Value<'m>; 2],
        (map, starts, mask): (&AffineMap, ValueRange<'m>, Option<Value<'m>>),
    ) -> Outcome<Self> {
        demand!(!base.ty().element_type().is_vector(), "cannot be run on a base of vectors");
        let promises = op.attribute("in_bounds").and_then(|flags| flags.as_array()).unwrap_or_default();
        let axes = map.results().iter().zip(promises).map(|(expr, promise)| {
            let axis = if let AffineExprKind::Dim(axis) = expr.kind() { Some(axis as usize) } else { None };
            (axis, promise.as_bool() == Some(true))
        });
        let (starts, mask) = (code.slots(starts), mask.map(|mask| code.slot(mask)));
        Ok(Self { vector: View::dense(&shape_of(vector)), axes: axes.collect(), starts, mask })
    }

    /// The indices for the vector's element at `position`; `None` if it is masked, or may be and is past the end.
    fn indices(&self, machine: &Machine<'_>, shape: &[usize], position: usize) -> Outcome<Option<Indices>> {
        let (mut indices, mut in_mask, mut is_past) = (machine.indices(&self.starts)?, Vec::new(), false);
        for (&(axis, is_promised), offset) in self.axes.iter().zip(self.vector.indices(position)) {
            let Some(axis) = axis else { continue };
            indices[axis] = indices[axis].saturating_add(offset);
            is_past |= !is_promised && indices[axis] >= shape[axis] as i64;
            in_mask.push((axis, offset));
        }
        if let Some(mask) = self.mask {
            // The axes of a mask are in the order of the base's.
            in_mask.sort_unstable();
            let (mask, offsets): (_, Indices) =
                (machine.tensor(mask)?, in_mask.iter().map(|&(_, offset)| offset).collect());
            is_past |= mask.get(mask.view().position(&offsets).unwrap_or_default()).bits() == 0;
        }
        Ok((!is_past).then_some(indices))
    }
}

pub(super) fn read<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<TransferReadOp>()?;
    let transfer =
        Transfer::new(op, code, [view.result(), view.base()], (view.permutation_map(), view.indices(), view.mask()))?;
    let ([base], padding, element) = (code.operands(), code.slot(view.padding()), code.element(view.result())?);
    code.compute(move |machine| {
        let base = machine.get(base);
        let shape = shape_in(&base)?;
        machine.memory().generate(element, &transfer.vector.shape(), |position| {
            match (transfer.indices(machine, &shape, position)?, &base) {
                (Some(indices), Datum::MemRef(memref)) => memref.load(&indices),
                (Some(indices), Datum::Tensor(tensor)) => Ok(tensor.get(tensor.position(&indices)?)),
                _ => Ok(machine.number(padding)),
            }
        })
    })
}

pub(super) fn write<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<TransferWriteOp>()?;
    let transfer =
        Transfer::new(op, code, [view.value(), view.base()], (view.permutation_map(), view.indices(), view.mask()))?;
    let ([vector], base, results) = (code.operands(), code.last_use(view.base()), code.slots(op.results()));
    code.step(move |machine| {
        let mut base = machine.take(base);
        let shape = shape_in(&base)?;
        for (position, number) in machine.partial_tensor(vector)?.numbers().enumerate() {
            match (transfer.indices(machine, &shape, position)?, &mut base) {
                (Some(indices), Datum::MemRef(memref)) => memref.store(&indices, number)?,
                (Some(indices), Datum::Tensor(tensor)) => {
                    tensor.set(machine.memory(), tensor.position(&indices)?, number)?
                }
                _ => {}
            }
        }
        if let Some(&result) = results.first() {
            machine.set(result, base);
        }
        Ok(())
    })
}
