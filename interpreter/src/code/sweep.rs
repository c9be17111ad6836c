//! Innermost loops whose subscripts are linear in the counter.
//!
//! What holds for such a subscript in the first turn and in the last holds in between. So each access is checked once,
//! and then moves by a stride. A loop that fails a check runs step by step, which finds the turn at fault.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::body::Block;
use super::{Indices, Machine, Slot};
use crate::Outcome;
use crate::data::{Line, OpenLine};

/// Fewer turns do not repay the checks.
const FEWEST_TURNS: u64 = 12;

/// What a step does, if that is no more than one of these.
pub(super) enum Role {
    /// It computes a number from numbers.
    Compute {
        inputs: Vec<Slot>,
        result: Slot,
        is_linear: bool,
    },
    Load(Access),
    Store(Access),
}

pub(super) struct Access {
    pub(super) memref: Slot,
    pub(super) indices: Vec<Slot>,
    pub(super) number: Slot,
}

#[derive(Clone, Copy)]
enum Action {
    Call,
    Load { line: usize, into: Slot },
    Store { line: usize, from: Slot },
}

pub(super) struct Sweep {
    /// The steps that give subscripts.
    linear: Vec<usize>,
    /// Each with whether it writes.
    accesses: Vec<(Access, bool)>,
    /// Each with the position of its step.
    actions: Vec<(usize, Action)>,
}

impl Sweep {
    /// For a block with these `arguments`, of which the first counts, a role for each step, and these `results`.
    pub(super) fn of(arguments: &[Slot], roles: Vec<Role>, results: &[Slot]) -> Option<Self> {
        let (_, carried) = arguments.split_first()?;
        let mut irregular: HashSet<_> = carried.iter().copied().collect();
        let mut used: HashSet<_> = results.iter().copied().collect();
        let (mut sweep, mut sums) =
            (Self { linear: Vec::new(), accesses: Vec::new(), actions: Vec::new() }, Vec::new());
        for (step, role) in roles.into_iter().enumerate() {
            let line = sweep.accesses.len();
            let action = match role {
                Role::Compute { inputs, result, is_linear } => {
                    if is_linear && !inputs.iter().any(|input| irregular.contains(input)) {
                        sweep.linear.push(step);
                        sums.push(result);
                    } else {
                        irregular.insert(result);
                        used.extend(inputs);
                    }
                    Action::Call
                }
                Role::Load(access) => {
                    let into = access.number;
                    irregular.insert(into);
                    sweep.accesses.push((access, false));
                    Action::Load { line, into }
                }
                Role::Store(access) => {
                    let from = access.number;
                    used.insert(from);
                    sweep.accesses.push((access, true));
                    Action::Store { line, from }
                }
            };
            sweep.actions.push((step, action));
        }
        if !sums.iter().any(|sum| used.contains(sum)) {
            sweep.actions.retain(|(step, _)| sweep.linear.binary_search(step).is_err());
        }
        let mut subscripts = sweep.accesses.iter().flat_map(|(access, _)| &access.indices);
        let is_regular = carried.iter().all(|slot| slot.is_number()) && !subscripts.any(|it| irregular.contains(it));
        is_regular.then_some(sweep)
    }

    /// The line of each access in `count` turns of `block`, whose counter is `first` and `last` at their ends.
    pub(super) fn lines<'m>(
        &self,
        block: &Block<'m>,
        [first, last]: [i64; 2],
        count: u64,
        machine: &mut Machine<'m>,
    ) -> Option<SmallVec<[Line; 8]>> {
        let count = usize::try_from(count).ok().filter(|_| count >= FEWEST_TURNS && !self.accesses.is_empty())?;
        let mut subscripts_at = |counter: i64| {
            machine.set_number(block.arguments[0], counter);
            self.linear.iter().try_for_each(|&step| block.steps[step](machine)).ok()?;
            let all = self.accesses.iter().map(|(access, _)| machine.indices(&access.indices).ok());
            all.collect::<Option<SmallVec<[Indices; 4]>>>()
        };
        let (firsts, lasts) = (subscripts_at(first)?, subscripts_at(last)?);
        let line = |((access, writes), (first, last)): (&(Access, bool), (&Indices, &Indices))| {
            machine.memref(access.memref).ok()?.line(first, last, count, *writes)
        };
        self.accesses.iter().zip(firsts.iter().zip(&lasts)).map(line).collect()
    }

    /// Runs `block` once, but for its terminator.
    #[inline(always)]
    pub(super) fn turn<'m>(
        &self,
        block: &Block<'m>,
        lines: &[OpenLine<'_>],
        turn: usize,
        machine: &mut Machine<'m>,
    ) -> Outcome {
        machine.count(block.op_count).map_err(|fault| block.placed(machine, 0, fault))?;
        for &(step, action) in &self.actions {
            let outcome = match action {
                Action::Call => block.steps[step](machine),
                Action::Load { line, into } => {
                    machine.set_number(into, lines[line].load(turn));
                    Ok(())
                }
                Action::Store { line, from } => machine.number(from).defined().map(|it| lines[line].store(turn, it)),
            };
            outcome.map_err(|fault| block.placed(machine, step, fault))?;
        }
        Ok(())
    }
}
