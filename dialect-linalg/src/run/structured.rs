//! Running the loops of any structured op.

use mlirs_core::{OpRef, Operation, Region};
use mlirs_interpreter::{Body, Compiler, Element, Machine, Outcome, Sizes, Slot, View, demand, fault};

use super::operand::{Elements, Operand, Subscripts};
use crate::structured::{bounds_of_loops, element_of};
use crate::{IndexOp, StructuredOp};

struct Nest<'m> {
    op: OpRef<'m>,
    /// The operands that are taken element by element. The outputs come last.
    indexed: Vec<Indexed>,
    /// Each other operand, and the argument of the body that gets it.
    whole: Vec<(Slot, Slot)>,
    /// For each loop, which of `indexed` gives its length, and on which axis.
    bounds: Vec<(usize, usize)>,
    /// The loop and the result of each `linalg.index`.
    counters: Vec<(usize, Slot)>,
    body: Body<'m>,
    first_output: usize,
    shortcut: Option<Shortcut>,
    results: Vec<Slot>,
}

struct Indexed {
    number: usize,
    slot: Slot,
    subscripts: Subscripts,
    /// `None` if the body does not look at it, as with the window of a pooling.
    argument: Option<Slot>,
}

/// What a body that computes nothing writes to the one output. That is done in one go, and moves unset elements too.
#[derive(Clone, Copy)]
enum Shortcut {
    Copy(usize),
    Fill(Slot, Element),
}

pub(super) fn compile<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let nest = Nest::new(StructuredOp::of(op).ok_or_else(|| fault!("has no body"))?, code)?;
    code.step(move |machine| nest.run(machine))
}

impl<'m> Nest<'m> {
    fn new(op: StructuredOp<'m>, code: &mut Compiler<'m, '_>) -> Outcome<Self> {
        let (mut indexed, mut whole, mut maps) = (Vec::new(), Vec::new(), Vec::new());
        let parts = op.operands().iter().zip(op.body().arguments()).zip(op.indexing_maps());
        for (number, ((operand, argument), map)) in parts.enumerate() {
            let (ty, is_output) = (operand.ty(), number >= op.inputs().len());
            if element_of(ty) == ty && !is_output {
                whole.push((code.slot(operand), code.slot(argument)));
                continue;
            }
            demand!(code.slot(argument).is_number(), "cannot be run on '{ty}'");
            let (slot, argument) = (code.last_use(operand), argument.is_used().then(|| code.slot(argument)));
            indexed.push(Indexed { number, slot, subscripts: Subscripts::new(map.clone()), argument });
            maps.push(map);
        }
        let counters = op.body().ops().filter_map(|inner| inner.cast::<IndexOp>());
        Ok(Self {
            op: op.as_op(),
            bounds: bounds_of_loops(&maps).ok_or_else(|| fault!("has a loop without a length"))?,
            counters: counters.map(|index| (index.dim() as usize, code.slot(index.result()))).collect(),
            body: code.body(op.body())?,
            first_output: indexed.len() - op.outputs().len(),
            shortcut: maps.last().filter(|map| map.is_permutation()).and_then(|_| Shortcut::of(op, code, &indexed)),
            results: code.slots(op.results()),
            indexed,
            whole,
        })
    }

    fn run(&self, machine: &mut Machine<'m>) -> Outcome {
        let all = self.indexed.iter().map(|each| Elements::of(machine.take(each.slot))).collect::<Outcome<Vec<_>>>()?;
        let trips: Sizes = self.bounds.iter().map(|&(operand, axis)| all[operand].view().axes[axis].size).collect();
        let mut operands = Vec::new();
        for (elements, Indexed { number, subscripts, .. }) in all.into_iter().zip(&self.indexed) {
            subscripts.check(*number, &elements.view().shape(), &trips)?;
            operands.push(Operand::new(elements, subscripts, &trips));
        }
        match self.shortcut {
            _ if trips.contains(&0) => {}
            Some(shortcut) => shortcut.run(machine, &mut operands, &trips)?,
            None => self.run_loops(machine, &mut operands, &trips)?,
        }
        for (operand, &result) in operands.drain(self.first_output..).zip(&self.results) {
            if let Elements::Tensor(tensor) = operand.elements {
                machine.set(result, tensor);
            }
        }
        Ok(())
    }

    fn run_loops(&self, machine: &mut Machine<'m>, operands: &mut [Operand<'_>], trips: &[usize]) -> Outcome {
        let mut point = vec![0; trips.len()];
        'points: loop {
            self.run_point(machine, operands, &point)
                .map_err(|fault| fault.within(self.op, format_args!("in these loops, at the indices {point:?}")))?;
            for (position, (index, &count)) in point.iter_mut().zip(trips).enumerate().rev() {
                let turns = if *index + 1 < count as i64 { 1 } else { -*index };
                *index += turns;
                operands.iter_mut().for_each(|operand| operand.advance(position, turns));
                if turns == 1 {
                    continue 'points;
                }
            }
            return Ok(());
        }
    }

    #[inline]
    fn run_point(&self, machine: &mut Machine<'m>, operands: &mut [Operand<'_>], point: &[i64]) -> Outcome {
        for (operand, each) in operands.iter().zip(&self.indexed) {
            if let Some(argument) = each.argument {
                machine.set_number(argument, operand.read(point)?);
            }
        }
        self.whole.iter().for_each(|&(operand, argument)| machine.assign(&[argument], &[operand]));
        self.counters.iter().for_each(|&(position, result)| machine.set_number(result, point[position]));
        let yielded = self.body.run(machine)?;
        let mut outputs = operands[self.first_output..].iter_mut().zip(yielded);
        outputs.try_for_each(|(output, &value)| output.write(machine.memory(), point, machine.number(value)))
    }
}

impl Shortcut {
    fn of<'m>(op: StructuredOp<'m>, code: &mut Compiler<'m, '_>, indexed: &[Indexed]) -> Option<Self> {
        let only = op.body().ops().next().filter(|first| first.next_op().is_none() && first.operands().len() == 1)?;
        let (yielded, mut arguments) = (only.operand(0), op.body().arguments().iter());
        let number = arguments.position(|argument| argument == yielded);
        if let Some(source) = indexed.iter().position(|each| Some(each.number) == number) {
            return indexed[source].subscripts.are_linear().then_some(Self::Copy(source));
        }
        let value = number.map_or(yielded, |number| op.operand(number));
        Some(Self::Fill(code.slot(value), code.element(value).ok()?))
    }

    fn run(self, machine: &Machine<'_>, operands: &mut [Operand<'_>], trips: &[usize]) -> Outcome {
        let view = |operand: &Operand<'_>| operand.strided.clone().unwrap_or_else(|| View::repeating(trips));
        let memory = machine.memory();
        let values = match self {
            Self::Copy(source) => operands[source].elements.gather(memory, &view(&operands[source]))?,
            Self::Fill(value, element) => memory.splat(element, trips, machine.number(value))?,
        };
        let Some(output) = operands.last_mut() else { return Ok(()) };
        let target = view(output);
        output.elements.scatter(memory, &target, &values)
    }
}
