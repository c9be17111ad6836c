//! Steps that do the same to a number, and to each element of tensors and vectors.

use std::rc::Rc;

use mlirs_core::{OpRef, Operation, Value};
use smallvec::SmallVec;

use super::sweep::Role;
use super::{Compiler, Machine, Slot};
use crate::{Element, Number, Outcome, Tensor, demand, fault};

type Kernel<'m> = Rc<dyn Fn(&[Number]) -> Outcome<Number> + 'm>;

impl<'m> Compiler<'m, '_> {
    /// The op's result at `position` is `kernel` of its first `N` operands, or poison if one of them is.
    #[inline]
    pub fn elementwise<const N: usize>(
        &mut self,
        op: OpRef<'m>,
        position: usize,
        kernel: impl Fn([Number; N]) -> Outcome<Number> + 'm,
    ) -> Outcome {
        self.map(std::array::from_fn(|index| op.operand(index)), op.result_at(position), move |numbers| {
            Number::poison_among(numbers).map_or_else(|| kernel(numbers), Ok)
        })
    }

    /// `result` is `kernel` of `operands`, which may be poison. A single number goes with each element of the others.
    pub fn map<const N: usize>(
        &mut self,
        operands: [Value<'m>; N],
        result: Value<'m>,
        kernel: impl Fn([Number; N]) -> Outcome<Number> + 'm,
    ) -> Outcome {
        let (inputs, output) = (operands.map(|operand| self.slot(operand)), self.slot(result));
        if output.is_number() {
            self.roles.push(Role::Compute { inputs: inputs.to_vec(), result: output, is_linear: false });
            return self.step(move |machine| {
                let numbers = std::array::from_fn(|index| machine.number(inputs[index]));
                kernel(numbers).map(|number| machine.set_number(output, number))
            });
        }
        self.map_elements(
            inputs.to_vec(),
            result,
            Rc::new(move |numbers| kernel(std::array::from_fn(|at| numbers[at]))),
        )
    }

    fn map_elements(&mut self, inputs: Vec<Slot>, result: Value<'m>, kernel: Kernel<'m>) -> Outcome {
        let (element, output) = (self.element(result)?, self.slot(result));
        self.step(move |machine| mapped(machine, &inputs, element, &kernel).map(|tensor| machine.set(output, tensor)))
    }
}

fn mapped(machine: &Machine<'_>, inputs: &[Slot], element: Element, kernel: &Kernel<'_>) -> Outcome<Tensor> {
    let tensors = inputs.iter().map(|&slot| (!slot.is_number()).then(|| machine.partial_tensor(slot)).transpose());
    let tensors: SmallVec<[_; 3]> = tensors.collect::<Outcome<_>>()?;
    let first = tensors.iter().flatten().next().ok_or_else(|| fault!("has no operand with a shape"))?;
    for other in tensors.iter().flatten() {
        demand!(
            other.shape() == first.shape(),
            "has operands of the sizes {:?} and {:?}",
            first.shape(),
            other.shape()
        );
    }
    machine.memory().generate(element, first.shape(), |position| {
        let number =
            |(tensor, &slot): (&Option<&Tensor>, _)| tensor.map_or_else(|| machine.number(slot), |it| it.get(position));
        let numbers: SmallVec<[_; 3]> = tensors.iter().zip(inputs).map(number).collect();
        kernel(&numbers).map_err(|fault| fault!("{fault}, at the element {:?}", first.view().indices(position)))
    })
}
