//! Finding the constants. Each value starts as unseen and each block as unreached, and they only ever lose that.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use crate::data::Attribute;
use crate::definition::{Constants, Folded, Folding, Traits};
use crate::interfaces::Call;
use crate::ir::{BlockRef, OpRef, Operation, Region, RegionRef, SymbolUses, Value, ValueId, ValueRange, Visibility};

/// A constant, and the dialect that can make an op of it.
#[derive(Clone)]
pub(super) struct Known {
    pub(super) constant: Attribute,
    pub(super) dialect: &'static str,
}

/// `None` for a value that varies.
type State = Option<Known>;

struct Solver<'m> {
    root: OpRef<'m>,
    symbol_uses: SymbolUses,
    states: HashMap<ValueId, State>,
    reached: HashSet<BlockRef<'m>>,
    /// The calls that have been reached of each function, and its returns.
    calls: HashMap<OpRef<'m>, HashSet<OpRef<'m>>>,
    returns: HashMap<OpRef<'m>, HashSet<OpRef<'m>>>,
    pending: VecDeque<OpRef<'m>>,
    waiting: HashSet<OpRef<'m>>,
}

pub(super) fn solve(root: OpRef<'_>) -> HashMap<ValueId, Known> {
    let (states, reached, calls, returns, pending, waiting) = Default::default();
    let mut solver =
        Solver { root, symbol_uses: SymbolUses::new(root), states, reached, calls, returns, pending, waiting };
    if !root.has(Traits::ISOLATED_FROM_ABOVE) {
        let is_inside = |value: Value<'_>| {
            value
                .parent_region()
                .is_some_and(|it| it.parent_op() == root || it.parent_op().ancestors().any(|op| op == root))
        };
        solver
            .states
            .extend(root.walk().flat_map(Operation::operands).filter(|&it| !is_inside(it)).map(|it| (it.id(), None)));
    }
    root.regions().for_each(|region| solver.enter_blindly(region));
    while let Some(op) = solver.pending.pop_front() {
        solver.waiting.remove(&op);
        solver.visit(op);
    }
    solver.states.into_iter().filter_map(|(value, state)| Some((value, state?))).collect()
}

impl<'m> Solver<'m> {
    fn visit(&mut self, op: OpRef<'m>) {
        if op.has(Traits::FUNCTION) {
            if self.has_unseen_callers(op) {
                op.regions().for_each(|region| self.enter_blindly(region));
            }
        } else if let Some(call) = op.as_call() {
            self.visit_call(call);
        } else if op.successors().len() > 0 {
            self.visit_branch(op);
        } else if let Some(owner) = op.parent_op().filter(|_| op.has(Traits::TERMINATOR)) {
            self.visit_exit(op, owner);
        } else if op.regions().is_empty() {
            self.fold(op);
        }
        if !op.regions().is_empty() && !op.has(Traits::FUNCTION) {
            self.visit_regions(op);
        }
    }

    fn has_unseen_callers(&self, function: OpRef<'m>) -> bool {
        let mut tables = function.ancestors().take_while(|&table| table != self.root);
        let is_hidden = self.root.parent_op().is_none() || tables.any(|it| it.visibility() == Visibility::Private);
        let is_call = |&user| {
            let call = self.root.module().op(user).ok().and_then(OpRef::as_call);
            call.is_some_and(|call| {
                call.function() == Some(function) && call.op.referenced_symbols().last() == Some(&function)
            })
        };
        match function.visibility() {
            Visibility::Public => true,
            Visibility::Nested if !is_hidden => true,
            _ => !self.symbol_uses.users(function.id()).iter().all(is_call),
        }
    }

    fn visit_call(&mut self, call: Call<'m>) {
        let is_inside = |function: &OpRef<'m>| function.ancestors().any(|op| op == self.root);
        let function = call.function().filter(|function| function.has(Traits::FUNCTION)).filter(is_inside);
        let Some((function, entry)) = function.and_then(|it| Some((it, it.regions().next()?.entry_block()?))) else {
            return self.vary(call.op.results());
        };
        self.calls.entry(function).or_default().insert(call.op);
        self.reach(entry);
        self.pass(call.arguments, entry.arguments());
        for exit in self.returns.get(&function).cloned().unwrap_or_default() {
            self.give_back(exit, call.op);
        }
    }

    fn visit_exit(&mut self, exit: OpRef<'m>, owner: OpRef<'m>) {
        if owner == self.root {
            return;
        }
        if !owner.has(Traits::FUNCTION) {
            return self.push(owner);
        }
        self.returns.entry(owner).or_default().insert(exit);
        for call in self.calls.get(&owner).cloned().unwrap_or_default() {
            self.give_back(exit, call);
        }
    }

    fn give_back(&mut self, exit: OpRef<'m>, call: OpRef<'m>) {
        match exit.operands().types().eq(call.results().types()) {
            true => self.pass(exit.operands(), call.results()),
            false => self.vary(call.results()),
        }
    }

    fn visit_branch(&mut self, op: OpRef<'m>) {
        self.vary(op.results());
        let Some(chosen) = self.with_constants(op, |op, constants| op.chosen_successor(constants)) else { return };
        let mut lists = op.successor_operands();
        for (index, block) in op.successors().enumerate() {
            let passed = lists.as_mut().and_then(Iterator::next);
            if chosen.is_none_or(|chosen| chosen == index) {
                self.reach(block);
                match passed {
                    Some(passed) => self.pass(passed, block.arguments()),
                    None => self.vary(block.arguments()),
                }
            }
        }
    }

    fn visit_regions(&mut self, op: OpRef<'m>) {
        let Some(edges) = op.region_edges(Constants::default()) else {
            op.regions().for_each(|region| self.enter_blindly(region));
            return self.vary(op.results());
        };
        let ends = |edge: &crate::interfaces::Edge<'_>| (edge.from.map(OpRef::id), edge.to.map(RegionRef::id));
        let possible = self.with_constants(op, |op, known| op.region_edges(known).iter().flatten().map(ends).collect());
        let Some::<HashSet<_>>(possible) = possible else { return };
        for edge in edges.iter().filter(|edge| possible.contains(&ends(edge))) {
            let is_ready = |exit: OpRef<'m>| {
                exit.parent_block().is_some_and(|block| self.reached.contains(&block))
                    && self.with_constants(exit, |_, _| ()).is_some()
            };
            if !edge.from.is_none_or(is_ready) {
                continue;
            }
            if let Some(entry) = edge.to.and_then(Region::entry_block) {
                self.reach(entry);
                // The inputs are the last arguments; any before them, such as a counter, are the op's doing.
                self.vary(entry.arguments().slice(..entry.arguments().len().saturating_sub(edge.inputs.len())));
            }
            self.pass(edge.operands, edge.inputs);
        }
    }

    fn fold(&mut self, op: OpRef<'m>) {
        let dialect = op.definition().dialect_name();
        if let Some((result, constant)) = op.results().first().and_then(|result| Some((result, result.constant()?))) {
            // Data that was left out is not known to equal any other.
            let known = Known { constant: constant.clone(), dialect };
            return self.join(result, (!constant.summary().is_elided).then_some(known));
        }
        match self.with_constants(op, |op, constants| op.fold_with(constants)) {
            None => {}
            Some(Some(Folding::Results(all))) if all.len() == op.results().len() => {
                for (result, folded) in op.results().iter().zip(all) {
                    let state = match folded {
                        Folded::Constant(constant) => Some(Known { constant, dialect }),
                        // Only a change of an operand brings the op back.
                        Folded::Value(value) if op.operands().iter().any(|operand| operand.id() == value) => {
                            self.states.get(&value).cloned().flatten()
                        }
                        Folded::Value(_) => None,
                    };
                    self.join(result, state);
                }
            }
            Some(_) => self.vary(op.results()),
        }
    }

    /// `None` while an operand is unseen.
    fn with_constants<T>(&self, op: OpRef<'m>, ask: impl for<'a> FnOnce(OpRef<'a>, Constants<'a>) -> T) -> Option<T> {
        let is_seen = |value: Value<'m>| self.states.contains_key(&value.id());
        let assumed = |value| Some(&self.states.get(&value)?.as_ref()?.constant);
        op.operands().iter().all(is_seen).then(|| ask(op, Constants::assuming(&assumed)))
    }

    fn enter_blindly(&mut self, region: RegionRef<'m>) {
        if let Some(entry) = region.entry_block() {
            self.reach(entry);
            self.vary(entry.arguments());
        }
    }

    fn reach(&mut self, block: BlockRef<'m>) {
        if self.reached.insert(block) {
            block.ops().for_each(|op| self.push(op));
        }
    }

    fn pass(&mut self, from: ValueRange<'m>, to: ValueRange<'m>) {
        if from.len() != to.len() {
            return self.vary(to);
        }
        for (from, to) in from.iter().zip(to) {
            if let Some(state) = self.states.get(&from.id()) {
                self.join(to, state.clone().filter(|_| from.ty() == to.ty()));
            }
        }
    }

    fn vary(&mut self, values: ValueRange<'m>) {
        values.iter().for_each(|value| self.join(value, None));
    }

    fn join(&mut self, value: Value<'m>, new: State) {
        let joined = match (self.states.get(&value.id()), new) {
            (Some(None), _) => return,
            (Some(Some(old)), Some(new)) if old.constant == new.constant => return,
            (Some(_), _) => None,
            (None, new) => new,
        };
        self.states.insert(value.id(), joined);
        for user in value.uses().map(|each| each.user()) {
            if user.parent_block().is_some_and(|block| self.reached.contains(&block)) {
                self.push(user);
            }
        }
    }

    fn push(&mut self, op: OpRef<'m>) {
        if self.waiting.insert(op) {
            self.pending.push_back(op);
        }
    }
}
