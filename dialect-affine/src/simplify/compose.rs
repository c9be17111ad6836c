//! Simplifying the map of a bound or a condition with what is known of its operands.

use mlirs_core::affine::{AffineExpr, AffineExprKind};
use mlirs_core::{Module, Operation, ValueId};

use super::ranges::Ranges;
use super::substitute::substituted;
use crate::ops::constant_index;
use crate::roles::{Role, Roles};
use crate::value_map::Inputs;
use crate::{AffineApplyOp, AffineValueMap};

/// Simplifying again changes nothing after two or three rounds.
const MOST_ROUNDS: usize = 8;
/// So many operands can be compared in pairs.
const FEW_OPERANDS: usize = 16;

/// Which result of a map is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extreme {
    Least,
    Greatest,
}

impl Extreme {
    pub(crate) fn choose(self) -> fn(i64, i64) -> i64 {
        if self == Self::Least { i64::min } else { i64::max }
    }
}

pub(crate) struct Composer<'a> {
    pub(crate) module: &'a Module,
    pub(crate) roles: &'a mut Roles,
    /// Whether the ranges of induction variables count. When MLIR lowers a loop, it has lost those of the outer ones.
    pub(crate) knows_loops: bool,
}

impl<'a> Composer<'a> {
    /// The bound of an `affine.for`, of whose results `extreme` counts.
    pub(crate) fn loop_bound(&mut self, bound: AffineValueMap, extreme: Extreme) -> AffineValueMap {
        let fold = |module, bound: AffineValueMap| bound.constant(module, extreme.choose()).map_or(bound, Into::into);
        let known = Some(self.module).filter(|_| self.knows_loops);
        settle(fold(self.module, bound), |bound| {
            let mut next = match extreme {
                Extreme::Greatest => without_redundant(&self.composed(bound), extreme, known),
                Extreme::Least => self.composed(&without_redundant(bound, extreme, known)),
            };
            let mut results = next.map.results().to_vec();
            results.dedup();
            next = fold(self.module, next.with_results(results));
            if next.map == bound.map { bound.clone() } else { next }
        })
    }

    /// The lower or the upper bounds of an `affine.parallel`.
    pub(crate) fn parallel_bounds(&mut self, bounds: AffineValueMap) -> AffineValueMap {
        settle(bounds, |bounds| self.composed(bounds))
    }

    /// The constraints of an `affine.if`, which are only flattened if there is something to substitute.
    pub(crate) fn constraints(&mut self, constraints: AffineValueMap) -> AffineValueMap {
        settle(constraints, |constraints| {
            match constraints.operands.iter().any(|&value| self.apply_of(value).is_some()) {
                true => self.composed(constraints),
                false => self.canonical(constraints.clone()),
            }
        })
    }

    pub(crate) fn composed(&mut self, applied: &AffineValueMap) -> AffineValueMap {
        let substituted = substituted(self.module, applied, |inner| self.canonical(inner));
        let AffineValueMap { map, operands } = self.canonical(substituted.unwrap_or_else(|| applied.clone()));
        self.canonical(AffineValueMap { map: map.simplified(), operands })
    }

    /// Turns the dimensions that may be symbols into symbols, and constants into numbers. Then each operand is used,
    /// and is there once.
    fn canonical(&mut self, applied: AffineValueMap) -> AffineValueMap {
        if self.is_plainly_canonical(&applied) {
            return applied;
        }
        let (old_dims, old_symbols) = applied.dims_and_symbols();
        let (mut dims, mut symbols) = (Vec::new(), old_symbols.to_vec());
        let mut promote = |&operand: &ValueId| {
            let is_symbol =
                self.module.value(operand).is_ok_and(|value| self.roles.where_defined(value) == Role::Symbol);
            let (list, leaf): (_, fn(u32) -> AffineExpr) =
                if is_symbol { (&mut symbols, AffineExpr::symbol) } else { (&mut dims, AffineExpr::dim) };
            list.push(operand);
            leaf(list.len() as u32 - 1)
        };
        let promoted: Vec<_> = old_dims.iter().map(&mut promote).collect();
        let results: Vec<_> = applied.map.results().iter().map(|result| result.replace(&promoted, &[])).collect();

        let mut is_used = vec![false; dims.len() + symbols.len()];
        mark_used_inputs(&results, dims.len(), &mut is_used);
        let (used_dims, used_symbols) = is_used.split_at(dims.len());
        let mut inputs = Inputs::default();
        let mut renumber = |operands: &[ValueId], is_used: &[bool], is_symbol| -> Vec<AffineExpr> {
            let replacement = |(&operand, &is_used)| match self.module.value(operand).ok().and_then(constant_index) {
                Some(value) if is_used => AffineExpr::constant(value),
                None if is_used => inputs.leaf(operand, is_symbol),
                _ => AffineExpr::constant(0),
            };
            operands.iter().zip(is_used).map(replacement).collect()
        };
        let (dims, symbols) = (renumber(&dims, used_dims, false), renumber(&symbols, used_symbols, true));
        inputs.applied(results.iter().map(|result| result.replace(&dims, &symbols)).collect())
    }

    /// Most maps are, and finding that out allocates nothing.
    fn is_plainly_canonical(&mut self, applied: &AffineValueMap) -> bool {
        let (operands, dims) = (&applied.operands, applied.map.num_dims());
        if operands.len() > FEW_OPERANDS || operands.len() != applied.map.num_inputs() {
            return false;
        }
        let mut is_used = [false; FEW_OPERANDS];
        mark_used_inputs(applied.map.results(), dims, &mut is_used);
        operands.iter().enumerate().all(|(position, operand)| {
            let mut stays = |value| {
                constant_index(value).is_none() && (position >= dims || self.roles.where_defined(value) != Role::Symbol)
            };
            is_used[position]
                && !operands[..position].contains(operand)
                && self.module.value(*operand).is_ok_and(&mut stays)
        })
    }

    fn apply_of(&self, value: ValueId) -> Option<AffineApplyOp<'a>> {
        self.module.value(value).ok()?.defining_op()?.cast()
    }
}

/// `is_used` has a place for each of `dims` dimensions, and then for each symbol.
fn mark_used_inputs(results: &[AffineExpr], dims: usize, is_used: &mut [bool]) {
    for result in results {
        result.walk(&mut |part| {
            let position = match part.kind() {
                AffineExprKind::Dim(position) => position as usize,
                AffineExprKind::Symbol(position) => dims + position as usize,
                _ => return,
            };
            is_used.get_mut(position).into_iter().for_each(|is_used| *is_used = true);
        });
    }
}

fn settle(mut current: AffineValueMap, mut step: impl FnMut(&AffineValueMap) -> AffineValueMap) -> AffineValueMap {
    for _ in 0..MOST_ROUNDS {
        let next = step(&current);
        if next == current {
            break;
        }
        current = next;
    }
    current
}

/// Leaves out the results that can never be the `extreme` one. Of equal constants, the first stays.
fn without_redundant(bound: &AffineValueMap, extreme: Extreme, module: Option<&Module>) -> AffineValueMap {
    if bound.operands.is_empty() {
        return bound.clone();
    }
    let ranges: Vec<_> =
        bound.map.results().iter().map(|result| Ranges { module, applied: bound }.of(result)).collect();
    // Negating turns the search for the greatest into one for the least.
    let oriented = |(low, high): (Option<i64>, Option<i64>)| match extreme {
        Extreme::Least => (low.map(i128::from), high.map(i128::from)),
        Extreme::Greatest => (high.map(|high| -i128::from(high)), low.map(|low| -i128::from(low))),
    };
    let best =
        ranges.iter().enumerate().filter_map(|(at, &range)| Some((oriented(range).1?, oriented(range).0, at))).min();
    let needed = bound.map.results().iter().zip(&ranges).enumerate().filter_map(|(position, (result, &range))| {
        let result = range.0.filter(|_| range.0 == range.1).map_or_else(|| result.clone(), Into::into);
        best.is_none_or(|(ceiling, _, best)| position == best || oriented(range).0 < Some(ceiling)).then_some(result)
    });
    bound.with_results(needed.collect())
}
