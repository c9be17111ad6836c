//! Loads and stores, which are most of what a kernel does.

use mlirs_core::Value;

use super::sweep::{Access, Role};
use super::{Compiler, Machine, Slot};
use crate::{Axis, MemRef, Outcome, View, demand};

/// Picks the code for the rank, so that the loops over the subscripts unroll.
macro_rules! for_rank {
    ($indices:ident, $step:expr) => {
        for_rank!($indices, $step; 0 1 2 3 4)
    };
    ($indices:ident, $step:expr; $($rank:literal)*) => {
        $(if let Ok($indices) = <[Slot; $rank]>::try_from(&$indices[..]) { $step } else)* { $step }
    };
}

trait Subscripts {
    fn read(&self, machine: &Machine<'_>) -> Outcome<impl AsRef<[i64]> + use<Self>>;
}

impl<const RANK: usize> Subscripts for [Slot; RANK] {
    #[inline(always)]
    fn read(&self, machine: &Machine<'_>) -> Outcome<impl AsRef<[i64]> + use<RANK>> {
        let mut indices = [0; RANK];
        for (index, &slot) in indices.iter_mut().zip(self) {
            *index = machine.index(slot)?;
        }
        Ok(indices)
    }
}

impl Subscripts for Vec<Slot> {
    fn read(&self, machine: &Machine<'_>) -> Outcome<impl AsRef<[i64]> + use<>> {
        machine.indices(self)
    }
}

impl<'m> Compiler<'m, '_> {
    /// Adds the step that loads `result`: an element of `memref`, or a vector of those from `indices` on.
    pub fn load(&mut self, result: Value<'m>, memref: Value<'m>, indices: Vec<Slot>) -> Outcome {
        let (source, target) = (self.slot(memref), self.slot(result));
        if !target.is_number() {
            let shape = run_of(result, memref);
            return self.step(move |machine| {
                let part = part_of(machine.memref(source)?, &machine.indices(&indices)?, &shape)?;
                let vector = part.read(machine.memory())?;
                vector.defined()?;
                machine.set(target, vector);
                Ok(())
            });
        }
        self.roles.push(Role::Load(Access { memref: source, indices: indices.clone(), number: target }));
        for_rank!(
            indices,
            self.step(move |machine| {
                let number = machine.memref(source)?.load(indices.read(machine)?.as_ref())?;
                machine.set_number(target, number);
                Ok(())
            })
        )
    }

    /// Adds the step that stores `value`: an element of `memref`, or a vector of those from `indices` on.
    pub fn store(&mut self, value: Value<'m>, memref: Value<'m>, indices: Vec<Slot>) -> Outcome {
        let (source, target) = (self.slot(value), self.slot(memref));
        if !source.is_number() {
            let shape = run_of(value, memref);
            return self.step(move |machine| {
                part_of(machine.memref(target)?, &machine.indices(&indices)?, &shape)?
                    .write(machine.partial_tensor(source)?)
            });
        }
        self.roles.push(Role::Store(Access { memref: target, indices: indices.clone(), number: source }));
        for_rank!(
            indices,
            self.step(move |machine| {
                machine.memref(target)?.store(indices.read(machine)?.as_ref(), machine.number(source))
            })
        )
    }
}

/// How many elements of `memref` a vector spans in the last axes: none if it is itself an element.
fn run_of(vector: Value<'_>, memref: Value<'_>) -> Vec<usize> {
    let shape = vector.ty().shape().filter(|_| vector.ty() != memref.ty().element_type());
    shape.unwrap_or_default().iter().map(|&size| size as usize).collect()
}

fn part_of(memref: &MemRef, indices: &[i64], shape: &[usize]) -> Outcome<MemRef> {
    let rank = memref.view().axes.len();
    let (extra, spanned) = shape.split_at(shape.len().saturating_sub(rank));
    demand!(extra.iter().all(|&size| size == 1), "has a vector of more axes than its memref");
    let mut sizes = vec![1; rank - spanned.len()];
    sizes.extend(spanned);
    let block = memref.view().block(indices, &sizes)?;
    let units = extra.iter().map(|_| Axis { size: 1, stride: 0 });
    let axes = units.chain(block.axes[rank - spanned.len()..].iter().copied()).collect();
    memref.with_view(View { offset: block.offset, axes })
}
