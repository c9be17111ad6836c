//! Transfers between a vector and a memref or a tensor, one element at a time.

use mlirs_core::affine::{AffineExprKind, AffineMap};
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Value};
use mlirs_interpreter::{Compiler, Datum, Indices, Machine, Memory, Number, Outcome, Slot, View, demand, fault};

use super::{is_selected, mask_around, shape_of};
use crate::shared::shaped::run::shape_in;
use crate::vector::{MaskOp, TransferReadOp, TransferWriteOp};

/// Where the elements of a vector lie in what it is read from or written to.
struct Transfer {
    vector: View,
    /// For each axis of the vector, that of the base, unless it is broadcast, and whether it is promised in bounds.
    axes: Vec<(Option<usize>, bool)>,
    starts: Vec<Slot>,
    /// Its own mask, and that around it.
    masks: [Option<Slot>; 2],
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
        let (starts, masks) = (code.slots(starts), [mask.map(|mask| code.slot(mask)), mask_around(op, code)]);
        Ok(Self { vector: View::dense(&shape_of(vector)), axes: axes.collect(), starts, masks })
    }

    /// Whether its masks select the vector's element at `position`.
    fn selects(&self, machine: &Machine<'_>, position: usize) -> Outcome<bool> {
        for &mask in self.masks.iter().flatten() {
            let offsets = self.axes.iter().zip(self.vector.indices(position));
            let mut in_mask: Vec<_> = offsets.filter_map(|(&(axis, _), offset)| Some((axis?, offset))).collect();
            // The axes of a mask are in the order of the base's.
            in_mask.sort_unstable();
            let offsets: Indices = in_mask.iter().map(|&(_, offset)| offset).collect();
            let position = machine.partial_tensor(mask)?.view().position(&offsets).unwrap_or_default();
            if !is_selected(machine, Some(mask), position)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The indices for the vector's element at `position`; `None` if it is masked, or may be and is past the end.
    fn indices(&self, machine: &Machine<'_>, shape: &[usize], position: usize) -> Outcome<Option<Indices>> {
        let (mut indices, mut is_past) = (machine.indices(&self.starts)?, false);
        for (&(axis, is_promised), offset) in self.axes.iter().zip(self.vector.indices(position)) {
            let Some(axis) = axis else { continue };
            indices[axis] = indices[axis].saturating_add(offset);
            is_past |= !is_promised && indices[axis] >= shape[axis] as i64;
        }
        Ok((!is_past && self.selects(machine, position)?).then_some(indices))
    }
}

pub(super) fn element_at(base: &Datum<'_>, indices: &[i64]) -> Outcome<Number> {
    match base {
        Datum::MemRef(memref) => memref.load(indices),
        Datum::Tensor(tensor) => Ok(tensor.get(tensor.position(indices)?)),
        _ => Err(fault!("has a base without elements")),
    }
}

pub(super) fn set_element(memory: &Memory, base: &mut Datum<'_>, indices: &[i64], number: Number) -> Outcome {
    match base {
        Datum::MemRef(memref) => memref.store(indices, number),
        Datum::Tensor(tensor) => tensor.set(memory, tensor.position(indices)?, number),
        _ => Err(fault!("has a base without elements")),
    }
}

pub(super) fn read<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<TransferReadOp>()?;
    let transfer =
        Transfer::new(op, code, [view.result(), view.base()], (view.permutation_map(), view.indices(), view.mask()))?;
    let ([base], padding, element) = (code.operands(), code.slot(view.padding()), code.element(view.result())?);
    let passthru = op.parent_op().and_then(|owner| owner.cast::<MaskOp>()?.passthru()).map(|it| code.slot(it));
    code.compute(move |machine| {
        let base = machine.get(base);
        let shape = shape_in(&base)?;
        machine.memory().generate(element, &transfer.vector.shape(), |position| {
            match (transfer.indices(machine, &shape, position)?, passthru) {
                (Some(indices), _) => element_at(&base, &indices),
                (_, Some(others)) if !transfer.selects(machine, position)? => {
                    Ok(machine.partial_tensor(others)?.get(position))
                }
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
            if let Some(indices) = transfer.indices(machine, &shape, position)? {
                set_element(machine.memory(), &mut base, &indices, number)?;
            }
        }
        if let Some(&result) = results.first() {
            machine.set(result, base);
        }
        Ok(())
    })
}
