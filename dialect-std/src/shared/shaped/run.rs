//! What the ops on memrefs and on tensors do alike when they run.

use mlirs_core::{DYNAMIC, OpRef, Operation, Type};
use mlirs_interpreter::{Compiler, Datum, Indices, Machine, Outcome, Sizes, Slot, Tensor, View, demand, fault};

use super::regrouping::{lengths, runs};

/// The offsets, sizes and strides of an op, which are its last three groups of operands.
pub(crate) struct Window([Vec<Slot>; 3]);

impl Window {
    pub(crate) fn of<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome<Self> {
        let first = op.definition().operands().len() - 3;
        let mut list = |index, name| {
            let numbers = op.attribute(name).and_then(|numbers| numbers.as_i64_array()).unwrap_or_default();
            code.mixed(numbers, op.operand_group(first + index))
        };
        Ok(Self([list(0, "static_offsets")?, list(1, "static_sizes")?, list(2, "static_strides")?]))
    }

    pub(crate) fn lists(&self, machine: &Machine<'_>) -> Outcome<[Indices; 3]> {
        Ok([machine.indices(&self.0[0])?, machine.indices(&self.0[1])?, machine.indices(&self.0[2])?])
    }

    pub(crate) fn within(&self, machine: &Machine<'_>, whole: &View) -> Outcome<View> {
        let [offsets, sizes, strides] = self.lists(machine)?;
        whole.window(&offsets, &sizes, &strides)
    }
}

/// The axes of a window that a result of the type `reduced` keeps.
pub(crate) fn kept_axes(op: OpRef<'_>, reduced: Type) -> Vec<usize> {
    let sizes = op.attribute("static_sizes").and_then(|sizes| sizes.as_i64_array()).unwrap_or_default();
    let mut wanted = reduced.shape().unwrap_or_default().iter().peekable();
    let mut spare = sizes.len().saturating_sub(wanted.len());
    let is_kept = |&axis: &usize| {
        let is_dropped = sizes[axis] == 1 && spare > 0 && wanted.peek() != Some(&&1);
        spare -= usize::from(is_dropped);
        !is_dropped && wanted.next().is_some()
    };
    (0..sizes.len()).filter(is_kept).collect()
}

pub(crate) fn shape_in(value: &Datum<'_>) -> Outcome<Sizes> {
    match value {
        Datum::MemRef(memref) => Ok(memref.view().shape()),
        Datum::Tensor(tensor) => Ok(tensor.shape().into()),
        _ => Err(fault!("has an operand without sizes")),
    }
}

pub(crate) fn dim<'m>(_: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let [source, index] = code.operands();
    code.compute(move |machine| {
        let (shape, index) = (shape_in(&machine.get(source))?, machine.index(index)?);
        let size = shape.get(index as usize).ok_or_else(|| fault!("asks for axis {index} of the sizes {shape:?}"))?;
        Ok(Datum::Number((*size as i64).into()))
    })
}

pub(crate) fn rank<'m>(_: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let [source] = code.operands();
    code.compute(move |machine| Ok(Datum::Number((shape_in(&machine.get(source))?.len() as i64).into())))
}

/// The reassociation of an op that expands or collapses.
pub(crate) struct Groups(Vec<usize>);

impl Groups {
    pub(crate) fn of(op: OpRef<'_>) -> Outcome<Self> {
        lengths(op).map(Self).ok_or_else(|| fault!("has no reassociation"))
    }

    /// The run of `expanded` items for each collapsed axis.
    pub(crate) fn split<'a, T>(&'a self, expanded: &'a [T]) -> impl Iterator<Item = &'a [T]> {
        runs(expanded, &self.0)
    }

    pub(crate) fn collapsed(&self, expanded: &[usize]) -> Sizes {
        self.split(expanded).map(|run| run.iter().fold(1usize, |count, &size| count.saturating_mul(size))).collect()
    }

    /// The sizes of an `expand_shape` of `collapsed`, from the slots of its output shape.
    pub(crate) fn expanded(&self, machine: &Machine<'_>, output: &[Slot], collapsed: &[usize]) -> Outcome<Sizes> {
        let expanded = machine.sizes(output)?;
        demand!(self.collapsed(&expanded)[..] == *collapsed, "cannot expand the sizes {collapsed:?} to {expanded:?}");
        Ok(expanded)
    }
}

/// The slots of the sizes that an `expand_shape` gives.
pub(crate) fn output_shape<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome<Vec<Slot>> {
    let numbers = op.attribute("static_output_shape").and_then(|sizes| sizes.as_i64_array()).unwrap_or(&[DYNAMIC]);
    code.mixed(numbers, op.operand_group(1))
}

/// The sizes that the operand of a `reshape` lists.
pub(crate) fn listed_sizes(list: &Tensor) -> Outcome<Sizes> {
    let size = |number| {
        let size = list.element().integer(number);
        size.to_i64().and_then(|size| usize::try_from(size).ok()).ok_or_else(|| fault!("has the size {size}"))
    };
    list.defined()?.numbers().map(size).collect()
}
