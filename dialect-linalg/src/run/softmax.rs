//! Softmax, which is worked out in `f64` and rounded once.

use mlirs_core::numeric::Float;
use mlirs_core::{OpRef, Operation};
use mlirs_interpreter::{Compiler, Element, Outcome, demand, fault};

use super::operand::Elements;
use crate::SoftmaxOp;

pub(super) fn compile<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (axis, [input]) = (op.try_cast::<SoftmaxOp>()?.dimension() as usize, code.operands());
    let (output, results, ty) = (code.last_use(op.operand(1)), code.slots(op.results()), op.operand(0).ty());
    let kind = ty.element_type().float_kind().filter(|kind| kind.width() <= 64);
    let kind = kind.ok_or_else(|| fault!("cannot be run on '{ty}'"))?;
    code.step(move |machine| {
        let (input, mut output) = (Elements::of(machine.get(input))?, Elements::of(machine.take(output))?);
        let (memory, shape, given) = (machine.memory(), input.view().shape(), output.view().shape());
        demand!(shape == given, "has operands of the sizes {shape:?} and {given:?}");
        let order = || (0..shape.len()).filter(|&other| other != axis).chain([axis]);
        let rows = input.gather(memory, &input.view().permuted(order())?)?;
        let mut values = rows.defined()?.lanes::<f64>(memory)?;
        values.chunks_mut(shape[axis].max(1)).for_each(normalize);
        let rounded = |position: usize| Ok(Float::from_f64(kind, values[position]).into());
        let rows = memory.generate(Element::Float(kind), rows.shape(), rounded)?;
        output.scatter(memory, &output.view().permuted(order())?, &rows)?;
        if let (Elements::Tensor(tensor), Some(&result)) = (output, results.first()) {
            machine.set(result, tensor);
        }
        Ok(())
    })
}

fn normalize(row: &mut [f64]) {
    let greatest = row.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    row.iter_mut().for_each(|value| *value = (*value - greatest).exp());
    let sum: f64 = row.iter().sum();
    row.iter_mut().for_each(|value| *value /= sum);
}
