//! Which function calls which.

use hashbrown::HashMap;

use crate::base::with_room;
use crate::definition::Traits;
use crate::interfaces::Callee;
use crate::ir::{OpId, OpRef, Operation, Region};

/// The calls in `function`, but not in functions inside it.
pub(super) fn calls_in(function: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    let mut walk = function.walk();
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if op != function && op.has(Traits::FUNCTION) {
            walk.skip_regions();
        }
        Some(op)
    })
    .filter(|op| op.as_call().is_some())
}

/// The function with a body that `call` names.
pub(super) fn callee(call: OpRef<'_>) -> Option<OpRef<'_>> {
    call.as_call().filter(|call| matches!(call.callee, Callee::Symbol(_)))?.function().filter(|&op| has_body(op))
}

fn has_body(op: OpRef<'_>) -> bool {
    op.has(Traits::FUNCTION) && op.regions().any(|body| !body.is_empty())
}

/// The functions inside `root`, in groups that call one another. A group comes after all that it calls.
pub(super) fn cycles_bottom_up(root: OpRef<'_>) -> Vec<Vec<OpId>> {
    let functions: Vec<_> = root.walk().filter(|&op| has_body(op)).collect();
    let mut search = Search::default();
    search.numbers.extend(functions.iter().map(|&function| (function, UNSEEN)));
    for function in functions {
        search.visit(function);
    }
    search.groups
}

const UNSEEN: usize = 0;
const DONE: usize = usize::MAX;

/// Tarjan's search for strongly connected components.
#[derive(Default)]
struct Search<'m> {
    /// For a function on the stack, its position there from 1.
    numbers: HashMap<OpRef<'m>, usize>,
    stack: Vec<OpRef<'m>>,
    groups: Vec<Vec<OpId>>,
}

impl<'m> Search<'m> {
    /// Returns the lowest number that `function` leads to.
    fn visit(&mut self, function: OpRef<'m>) -> usize {
        let seen = self.numbers.get(&function).copied().unwrap_or(DONE);
        if seen != UNSEEN {
            return seen;
        }
        self.stack.push(function);
        let own = self.stack.len();
        self.numbers.insert(function, own);
        let callees = calls_in(function).filter_map(callee);
        let lowest = callees.fold(own, |lowest, next| lowest.min(with_room(|| self.visit(next))));
        if lowest < own {
            return lowest;
        }
        let group = self.stack.split_off(own - 1);
        self.numbers.extend(group.iter().map(|&member| (member, DONE)));
        self.groups.push(group.into_iter().rev().map(OpRef::id).collect());
        DONE
    }
}
