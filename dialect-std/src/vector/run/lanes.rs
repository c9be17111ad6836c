//! Loads and stores of the elements that a mask selects.

use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Indices, Machine, Outcome, Slot, Tensor, demand, semantics};

use super::transfers::{element_at, set_element};
use super::{is_selected, mask_around};
use crate::shared::shaped::run::shape_in;
use crate::vector::*;

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        MaskedLoadOp => |op, code| load(op, code, Spread::Box);
        MaskedStoreOp => |op, code| store(op, code, Spread::Box);
        ExpandLoadOp => |op, code| load(op, code, Spread::Packed);
        CompressStoreOp => |op, code| store(op, code, Spread::Packed);
        GatherOp => |op, code| Spread::listed(op, code).and_then(|spread| load(op, code, spread));
        ScatterOp => |op, code| Spread::listed(op, code).and_then(|spread| store(op, code, spread));
    }
}

/// Where the elements lie, from the op's indices on.
#[derive(Clone, Copy)]
enum Spread {
    /// As in the vector, along the last axes.
    Box,
    /// Side by side, without those that are masked.
    Packed,
    /// At the distances in row-major order that this vector lists.
    Listed(Slot),
}

/// The operands are the base, its indices, for some a list of distances, and then the mask and the vector.
struct Lanes {
    spread: Spread,
    starts: Vec<Slot>,
    masks: [Option<Slot>; 2],
}

impl Spread {
    fn listed<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome<Self> {
        let distances = op.operand_group(2).at(0);
        demand!(code.element(distances)?.width() <= 64, "cannot be run with indices of over 64 bits");
        Ok(Self::Listed(code.slot(distances)))
    }
}

impl Lanes {
    fn of<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, spread: Spread) -> Self {
        let own = code.slot(op.operand(op.operands().len() - 2));
        Self { spread, starts: code.slots(op.operand_group(1)), masks: [Some(own), mask_around(op, code)] }
    }

    /// The position of each selected element of `vector`, and its indices in a base of the sizes `shape`.
    fn places(&self, machine: &Machine<'_>, vector: &Tensor, shape: &[usize]) -> Outcome<Vec<(usize, Indices)>> {
        let (starts, mut places) = (machine.indices(&self.starts)?, Vec::new());
        for position in 0..vector.len() {
            if !is_selected(machine, self.masks[0], position)? || !is_selected(machine, self.masks[1], position)? {
                continue;
            }
            let indices = match self.spread {
                Spread::Box => moved(&starts, &vector.view().indices(position))?,
                Spread::Packed => moved(&starts, &[places.len() as i64])?,
                Spread::Listed(distances) => {
                    let distances = machine.partial_tensor(distances)?;
                    carried(&starts, distances.get(position).defined()?.signed(distances.element().width()), shape)?
                }
            };
            places.push((position, indices));
        }
        Ok(places)
    }
}

/// `starts`, with `offsets` added to the last of them.
fn moved(starts: &Indices, offsets: &[i64]) -> Outcome<Indices> {
    let (extra, offsets) = offsets.split_at(offsets.len().saturating_sub(starts.len()));
    demand!(extra.iter().all(|&offset| offset == 0), "has a vector of more axes than its base");
    let mut indices = starts.clone();
    for (index, &offset) in indices.iter_mut().rev().zip(offsets.iter().rev()) {
        *index = index.saturating_add(offset);
    }
    Ok(indices)
}

/// The indices that are `distance` elements after `starts`. What is too much for an axis goes to the one before.
fn carried(starts: &Indices, distance: i64, shape: &[usize]) -> Outcome<Indices> {
    let mut indices = moved(starts, &[distance])?;
    for axis in (1..shape.len()).rev() {
        let size = (shape[axis] as i64).max(1);
        indices[axis - 1] = indices[axis - 1].saturating_add(indices[axis].div_euclid(size));
        indices[axis] = indices[axis].rem_euclid(size);
    }
    Ok(indices)
}

fn load<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, spread: Spread) -> Outcome {
    let (lanes, [base]) = (Lanes::of(op, code, spread), code.operands());
    let others = code.slot(op.operand(op.operands().len() - 1));
    code.compute(move |machine| {
        let (base, mut vector) = (machine.get(base), machine.partial_tensor(others)?.clone());
        for (position, indices) in lanes.places(machine, &vector, &shape_in(&base)?)? {
            vector.set(machine.memory(), position, element_at(&base, &indices)?)?;
        }
        Ok(vector)
    })
}

fn store<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, spread: Spread) -> Outcome {
    let (lanes, base, results) = (Lanes::of(op, code, spread), code.last_use(op.operand(0)), code.slots(op.results()));
    let vector = code.slot(op.operand(op.operands().len() - 1));
    code.step(move |machine| {
        let mut base = machine.take(base);
        let vector = machine.partial_tensor(vector)?;
        for (position, indices) in lanes.places(machine, vector, &shape_in(&base)?)? {
            set_element(machine.memory(), &mut base, &indices, vector.get(position))?;
        }
        if let Some(&result) = results.first() {
            machine.set(result, base);
        }
        Ok(())
    })
}
