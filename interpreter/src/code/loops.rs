//! Loops that count.

use mlirs_core::OpRef;

use super::body::{Block, Exit};
use super::{Body, Indices, Machine, Slot};
use crate::data::Line;
use crate::{Number, Outcome, demand};

/// The values that one counter takes.
#[derive(Clone, Copy, Debug)]
pub struct Turns {
    first: i64,
    step: i64,
    count: u64,
    width: u32,
}

impl Turns {
    /// Those of an `index` from `lower` up to, but not including, `upper`.
    pub fn between(lower: i64, upper: i64, step: i64) -> Outcome<Self> {
        Self::of_width(64, lower.into(), upper.into(), step.into())
    }

    /// The same for an integer of up to 64 bits, whose bounds may have been read without a sign.
    pub fn of_width(width: u32, lower: i128, upper: i128, step: i128) -> Outcome<Self> {
        demand!(step > 0, "has the step {step}, which is not positive");
        let count = ((upper - lower).max(0) as u64).div_ceil(step as u64);
        Ok(Self { first: lower as i64, step: step as i64, count, width })
    }

    /// The indices of an axis.
    pub fn along(size: usize) -> Self {
        Self { first: 0, step: 1, count: size as u64, width: 64 }
    }

    /// Calls `turn` for each point of a nest of counters, in order, with the point in the slots `counters`. A fault
    /// gets a note at `op` that gives the point.
    pub fn for_each_point<'m>(
        nest: &[Self],
        op: OpRef<'m>,
        counters: &[Slot],
        machine: &mut Machine<'m>,
        mut turn: impl FnMut(&mut Machine<'m>) -> Outcome,
    ) -> Outcome {
        if nest.iter().any(|turns| turns.count == 0) {
            return Ok(());
        }
        let mut taken = vec![0; nest.len()];
        nest.iter().zip(counters).for_each(|(turns, &slot)| machine.set_number(slot, turns.first));
        'points: loop {
            turn(machine).map_err(|fault| {
                let point: Indices = nest.iter().zip(&taken).map(|(turns, &taken)| turns.value(taken)).collect();
                fault.within(op, format_args!("in this loop, at the indices {point:?}"))
            })?;
            for ((turns, taken), &slot) in nest.iter().zip(&mut taken).zip(counters).rev() {
                *taken = if *taken + 1 < turns.count { *taken + 1 } else { 0 };
                machine.set_number(slot, turns.value(*taken));
                if *taken > 0 {
                    continue 'points;
                }
            }
            return Ok(());
        }
    }

    /// Runs the loop `op`. Its `body` takes the counter and the carried values, which start as `inits` and end in
    /// `results`.
    pub fn run<'m>(
        self,
        op: OpRef<'m>,
        body: &Body<'m>,
        [inits, results]: [&[Slot]; 2],
        machine: &mut Machine<'m>,
    ) -> Outcome {
        let (arguments, ends) = (body.arguments(), [0, self.count.saturating_sub(1)].map(|turn| self.value(turn)));
        if let [block @ Block { sweep: Some(sweep), exit: Exit::Leave(yielded), .. }] = &body.blocks[..]
            && self.width == 64
            && let Some(lines) = sweep.lines(block, ends, self.count, machine)
        {
            return Line::with_open(&lines, |lines| {
                self.repeat(op, [arguments, inits, results], machine, |turn, machine| {
                    sweep.turn(block, lines, turn as usize, machine).map(|()| &yielded[..])
                })
            });
        }
        self.repeat(op, [arguments, inits, results], machine, |_, machine| body.run(machine))
    }

    /// `body` takes the number of the turn, and gives the slots that it yields.
    #[inline(always)]
    fn repeat<'m, 'b>(
        self,
        op: OpRef<'m>,
        [arguments, inits, results]: [&'b [Slot]; 3],
        machine: &mut Machine<'m>,
        body: impl Fn(u64, &mut Machine<'m>) -> Outcome<&'b [Slot]>,
    ) -> Outcome {
        let Some((&counter, carried)) = arguments.split_first() else { return Ok(()) };
        let mut current = inits;
        for turn in 0..self.count {
            machine.assign(carried, current);
            let index = self.value(turn);
            machine.set_number(counter, Number::wrapping(index, self.width));
            let outcome = body(turn, machine);
            current = outcome.map_err(|fault| fault.within(op, format_args!("in this loop, at the index {index}")))?;
        }
        machine.assign(results, current);
        Ok(())
    }

    /// The value is below the upper bound, so only a part of the sum can wrap.
    #[inline]
    fn value(&self, turn: u64) -> i64 {
        self.first.wrapping_add(self.step.wrapping_mul(turn as i64))
    }
}
