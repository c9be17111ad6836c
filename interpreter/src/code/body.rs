//! A region that is ready to run.

use mlirs_core::OpRef;
use mlirs_core::base::with_room;

use super::sweep::Sweep;
use super::{Machine, Slot};
use crate::{Fault, Outcome};

pub(super) type Step<'m> = Box<dyn Fn(&mut Machine<'m>) -> Outcome + 'm>;
pub(super) type Choice<'m> = Box<dyn Fn(&Machine<'m>) -> Outcome<usize> + 'm>;

/// The steps of a region.
pub struct Body<'m> {
    /// The entry block comes first.
    pub(super) blocks: Vec<Block<'m>>,
    /// Whether to make sure of the stack before it runs, which only every few levels do.
    pub(super) needs_room: bool,
}

pub(super) struct Block<'m> {
    pub(super) arguments: Vec<Slot>,
    pub(super) steps: Vec<Step<'m>>,
    /// The op of each step.
    pub(super) owners: Vec<OpRef<'m>>,
    pub(super) op_count: u64,
    /// Its terminator, or else the op around it.
    pub(super) last: OpRef<'m>,
    pub(super) exit: Exit<'m>,
    /// A faster way to run it as the body of a loop.
    pub(super) sweep: Option<Sweep>,
}

pub(super) enum Exit<'m> {
    /// With the operands of the terminator.
    Leave(Vec<Slot>),
    /// With the number of each successor, and what it is passed.
    Branch(Choice<'m>, Vec<(usize, Vec<Slot>)>),
}

impl<'m> Body<'m> {
    /// The slots of the region's arguments, which the caller sets before each run.
    #[inline]
    pub fn arguments(&self) -> &[Slot] {
        &self.blocks[0].arguments
    }

    /// Runs the region, and gives the slots of the operands of the terminator that leaves it.
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine<'m>) -> Outcome<&[Slot]> {
        match &self.blocks[..] {
            [only @ Block { exit: Exit::Leave(results), .. }] if !self.needs_room => {
                only.run(machine).map(|()| &results[..])
            }
            _ => self.run_blocks(machine),
        }
    }

    /// Runs the region, and moves the operands of its terminator to `results`.
    pub fn run_into(&self, machine: &mut Machine<'m>, results: &[Slot]) -> Outcome {
        let yielded = self.run(machine)?;
        machine.assign(results, yielded);
        Ok(())
    }

    fn run_blocks(&self, machine: &mut Machine<'m>) -> Outcome<&[Slot]> {
        with_room(|| {
            let mut block = &self.blocks[0];
            loop {
                block.run(machine)?;
                let (next, passed) = match &block.exit {
                    Exit::Leave(results) => return Ok(&results[..]),
                    Exit::Branch(choose, successors) => {
                        &successors[choose(machine).map_err(|fault| machine.blame(block.last, fault))?]
                    }
                };
                block = &self.blocks[*next];
                machine.assign(&block.arguments, passed);
            }
        })
    }
}

impl<'m> Block<'m> {
    #[inline(always)]
    fn run(&self, machine: &mut Machine<'m>) -> Outcome {
        machine.count(self.op_count).map_err(|fault| self.placed(machine, 0, fault))?;
        for (index, step) in self.steps.iter().enumerate() {
            step(machine).map_err(|fault| self.placed(machine, index, fault))?;
        }
        Ok(())
    }

    #[cold]
    pub(super) fn placed(&self, machine: &Machine<'m>, step: usize, fault: Fault) -> Fault {
        machine.blame(self.owners.get(step).copied().unwrap_or(self.last), fault).into()
    }
}
