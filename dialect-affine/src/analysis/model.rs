//! Index values, and the loops and conditions around an op, as constraints.

use hashbrown::{HashMap, HashSet};
use mlirs_core::affine::{AffineBinaryOp, AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};
use mlirs_core::base::with_room;
use mlirs_core::interfaces::Bound;
use mlirs_core::ir::ValueRange;
use mlirs_core::{BlockRef, OpRef, Operation, Region, RegionId, RegionRef, Traits, Value, ValueId};
use mlirs_dialect_std::{memref, tensor};

use super::linear::{Constraint, Linear};
use super::system::System;
use crate::ops::constant_index;
use crate::ops::index::{Size, inner_basis};
use crate::ops::maps::map_of;
use crate::ops::parallel::choices;
use crate::simplify::compose::Extreme;
use crate::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineForOp, AffineIfOp, AffineLinearizeIndexOp, AffineMaxOp, AffineMinOp,
    AffineParallelOp,
};

/// Past this many ops behind a value, or regions around an op, nothing more is learnt.
const DEEPEST: usize = 64;

/// One of the two executions that a model compares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Source,
    Target,
}

/// Two executions of ops within one run of a block, the frame. They share the values that are defined in the frame
/// itself or outside it. Each has its own of those that are defined deeper.
///
/// It holds every pair of executions that can occur, and others too unless it is exact.
pub(crate) struct Model<'m> {
    pub(crate) system: System,
    pub(crate) is_exact: bool,
    /// The shared values of which nothing is known, in the order in which they were met.
    pub(super) symbols: Vec<Value<'m>>,
    frame: Option<BlockRef<'m>>,
    values: HashMap<(ValueId, Side), Linear>,
    terms: HashMap<(AffineBinaryOp, Linear, Linear), Linear>,
    entered: HashSet<(RegionId, Side)>,
    depth: usize,
}

impl<'m> Model<'m> {
    /// Without a frame, all values are shared.
    pub(crate) fn new(frame: Option<BlockRef<'m>>) -> Self {
        Self {
            system: System::default(),
            is_exact: true,
            symbols: Vec::new(),
            frame,
            values: HashMap::new(),
            terms: HashMap::new(),
            entered: HashSet::new(),
            depth: 0,
        }
    }

    /// A model of one execution of `op`, which is the source.
    pub(crate) fn around(op: OpRef<'m>) -> Self {
        let mut model = Self::new(None);
        model.enter(Side::Source, op);
        model
    }

    /// Requires that `op` runs.
    pub(crate) fn enter(&mut self, side: Side, op: OpRef<'m>) {
        for (level, region) in regions_around(op).enumerate().take(DEEPEST + 1) {
            let owner = region.parent_op();
            let side = if self.is_inside(region.entry_block()) { side } else { Side::Source };
            self.is_exact &= level < DEEPEST && region.single_block().is_some();
            if !self.entered.insert((region.id(), side)) {
                return;
            }
            match (owner.cast::<AffineIfOp>(), owner.as_loop()) {
                (Some(branch), _) => self.enter_branch(side, branch, region.position() == 0),
                (_, Some(around)) if !around.counters.is_empty() => {
                    around.counters.iter().for_each(|counter| drop(self.value(side, counter.variable)));
                }
                _ => self.is_exact = false,
            }
        }
    }

    pub(crate) fn is_shared(&self, value: Value<'m>) -> bool {
        !self.is_inside(value.parent_block())
    }

    /// It must be defined wherever the op of `side` runs.
    pub(crate) fn value(&mut self, side: Side, value: Value<'m>) -> Linear {
        if let Some(number) = constant_index(value) {
            return number.into();
        }
        let is_shared = self.is_shared(value);
        let key = (value.id(), if is_shared { Side::Source } else { side });
        if let Some(known) = self.values.get(&key) {
            return known.clone();
        }
        self.depth += 1;
        self.is_exact &= self.depth <= DEEPEST;
        let derived = if self.depth <= DEEPEST { with_room(|| self.derived(side, value)) } else { None };
        self.depth -= 1;
        let sum = derived.unwrap_or_else(|| self.opaque(value, is_shared));
        self.values.insert(key, sum.clone());
        sum
    }

    /// The values of `exprs`, which are over the inputs of `map`.
    pub(crate) fn results(
        &mut self,
        side: Side,
        map: &AffineMap,
        exprs: &[AffineExpr],
        operands: ValueRange<'m>,
    ) -> Vec<Linear> {
        let inputs: Vec<_> = operands.iter().map(|operand| self.value(side, operand)).collect();
        let (dims, symbols) = inputs.split_at(map.num_dims().min(inputs.len()));
        exprs.iter().map(|expr| self.expr(expr, dims, symbols)).collect()
    }

    pub(crate) fn expr(&mut self, expr: &AffineExpr, dims: &[Linear], symbols: &[Linear]) -> Linear {
        let known = match expr.kind() {
            AffineExprKind::Constant(number) => Some(number.into()),
            AffineExprKind::Dim(position) => dims.get(position as usize).cloned(),
            AffineExprKind::Symbol(position) => symbols.get(position as usize).cloned(),
            AffineExprKind::Binary(op, left, right) => {
                let (left, right) = with_room(|| (self.expr(left, dims, symbols), self.expr(right, dims, symbols)));
                Some(self.binary(op, left, right))
            }
            _ => None,
        };
        known.unwrap_or_else(|| self.anything())
    }

    pub(crate) fn constraints(&mut self, set: &IntegerSet, inputs: &[Linear]) -> Vec<Constraint> {
        let (dims, symbols) = inputs.split_at(set.num_dims().min(inputs.len()));
        let constraint = |each: &AffineConstraint| Constraint {
            sum: self.expr(each.expr(), dims, symbols),
            is_equality: each.is_equality(),
        };
        set.constraints().iter().map(constraint).collect()
    }

    /// The results of the lower and of the upper bound.
    pub(crate) fn bounds(&mut self, side: Side, counted: AffineForOp<'m>) -> [Vec<Linear>; 2] {
        let (lower, upper) = (counted.lower_bound_map(), counted.upper_bound_map());
        [(lower, counted.lower_bound_operands()), (upper, counted.upper_bound_operands())]
            .map(|(map, operands)| self.results(side, map, map.results(), operands))
    }

    pub(crate) fn counter(&mut self, side: Side, counted: AffineForOp<'m>) -> Linear {
        match counted.induction_variable() {
            Some(variable) => self.value(side, variable),
            None => self.anything(),
        }
    }

    /// The number of the group that the loop is in, if its turns are taken `size` at a time.
    pub(crate) fn group(&mut self, side: Side, counted: AffineForOp<'m>, size: i64) -> Linear {
        let counter = self.counter(side, counted);
        if size == 1 {
            return counter;
        }
        let [lower, _] = self.bounds(side, counted);
        let progress = counter - self.extreme(lower, Extreme::Greatest);
        self.binary(AffineBinaryOp::FloorDiv, progress, Linear::from(counted.step()) * size)
    }

    /// A variable for what cannot be described.
    pub(super) fn anything(&mut self) -> Linear {
        self.is_exact = false;
        self.system.variable()
    }

    fn is_inside(&self, block: Option<BlockRef<'m>>) -> bool {
        let mut around = std::iter::successors(block, |block| block.parent_op()?.parent_block()).skip(1);
        self.frame.is_some_and(|frame| around.any(|block| block == frame))
    }

    fn enter_branch(&mut self, side: Side, branch: AffineIfOp<'m>, holds: bool) {
        let inputs: Vec<_> = branch.operands().iter().map(|operand| self.value(side, operand)).collect();
        let constraints = self.constraints(branch.condition(), &inputs);
        match holds {
            true => self.system.require_all(constraints),
            false => self.system.require_any(constraints.iter().flat_map(Constraint::negations)),
        }
    }

    fn opaque(&mut self, value: Value<'m>, is_shared: bool) -> Linear {
        let variable = if is_shared { self.system.variable() } else { self.anything() };
        self.symbols.extend(is_shared.then_some(value));
        if is_size(value) {
            self.system.require(variable.at_least(0));
        }
        variable
    }

    fn derived(&mut self, side: Side, value: Value<'m>) -> Option<Linear> {
        let Some(op) = value.defining_op() else { return self.induction_variable(side, value) };
        if op.is::<AffineApplyOp>() || op.is::<AffineMinOp>() || op.is::<AffineMaxOp>() {
            let map = map_of(op).ok()?;
            let results = self.results(side, map, map.results(), op.operands());
            return Some(
                self.extreme(results, if op.is::<AffineMaxOp>() { Extreme::Greatest } else { Extreme::Least }),
            );
        }
        let constants = |sizes: Vec<Size<'m>>| sizes.into_iter().map(Size::constant).collect::<Option<Vec<_>>>();
        if let Some(join) = op.cast::<AffineLinearizeIndexOp>() {
            let sizes = constants(inner_basis(join.static_basis(), join.dynamic_basis(), join.multi_index().len()))?;
            let digits = join.multi_index().iter().zip([0].into_iter().chain(sizes));
            return Some(digits.fold(Linear::default(), |sum, (digit, size)| sum * size + self.value(side, digit)));
        }
        let split = op.cast::<AffineDelinearizeIndexOp>()?;
        let sizes = constants(inner_basis(split.static_basis(), split.dynamic_basis(), op.results().len()))?;
        let mut digit = self.value(side, split.linear_index());
        for &size in sizes.get(value.position()..)? {
            digit = self.binary(AffineBinaryOp::FloorDiv, digit, size.into());
        }
        Some(match value.position().checked_sub(1) {
            Some(position) => self.binary(AffineBinaryOp::Mod, digit, sizes[position].into()),
            None => digit,
        })
    }

    fn induction_variable(&mut self, side: Side, value: Value<'m>) -> Option<Linear> {
        let owner = value.parent_block()?.parent_op()?;
        let counter = owner.as_loop()?.counters.into_iter().find(|counter| counter.variable == value)?;
        let step = counter.step.constant().filter(|&step| step > 0);
        let Some((step, [lower, upper])) = step.zip(self.limits(side, owner, value, [counter.lower, counter.upper]))
        else {
            return Some(self.anything());
        };
        let variable = self.system.variable();
        self.system.require_all(lower.iter().map(|start| variable.at_least(start)));
        self.system.require_all(upper.iter().map(|end| variable.below(end)));
        if step > 1 {
            let reached = self.extreme(lower, Extreme::Greatest) + self.system.variable() * step;
            self.system.require(variable.equals(reached));
        }
        Some(variable)
    }

    fn limits(
        &mut self,
        side: Side,
        owner: OpRef<'m>,
        variable: Value<'m>,
        [lower, upper]: [Bound<'m>; 2],
    ) -> Option<[Vec<Linear>; 2]> {
        if let Some(counted) = owner.cast::<AffineForOp>() {
            return Some(self.bounds(side, counted));
        }
        if let Some(nest) = owner.cast::<AffineParallelOp>() {
            let mut of = |map, groups, operands| {
                Some(self.results(side, map, choices(map, groups).nth(variable.position())?, operands))
            };
            let lower = of(nest.lower_bounds_map(), nest.lower_bounds_groups(), nest.lower_bounds_operands())?;
            return Some([
                lower,
                of(nest.upper_bounds_map(), nest.upper_bounds_groups(), nest.upper_bounds_operands())?,
            ]);
        }
        let mut of = |bound| match bound {
            Bound::Constant(number) => Some(vec![number.into()]),
            Bound::Value(value) => Some(vec![self.value(side, value)]),
            _ => None,
        };
        Some([of(lower)?, of(upper)?])
    }

    fn extreme(&mut self, mut choices: Vec<Linear>, extreme: Extreme) -> Linear {
        if choices.len() == 1 {
            return choices.swap_remove(0);
        }
        let chosen = self.system.variable();
        self.system.require_all(choices.iter().map(|choice| match extreme {
            Extreme::Least => choice.at_least(&chosen),
            Extreme::Greatest => chosen.at_least(choice),
        }));
        self.system.require_any(choices.iter().map(|choice| chosen.equals(choice)));
        chosen
    }

    fn binary(&mut self, op: AffineBinaryOp, left: Linear, right: Linear) -> Linear {
        let number = |sum: &Linear| i64::try_from(sum.as_constant()?).ok();
        if let Some(value) = number(&left).zip(number(&right)).and_then(|(left, right)| op.apply(left, right)) {
            return value.into();
        }
        match (op, number(&left), number(&right)) {
            (AffineBinaryOp::Add, ..) => left + right,
            (AffineBinaryOp::Mul, _, Some(factor)) => left * factor,
            (AffineBinaryOp::Mul, Some(factor), _) => right * factor,
            (AffineBinaryOp::Mod, _, Some(by @ 1..)) => &left - self.quotient(left.clone(), by) * by,
            (AffineBinaryOp::FloorDiv, _, Some(by @ 1..)) => self.quotient(left, by),
            (AffineBinaryOp::CeilDiv, _, Some(by @ 1..)) => self.quotient(left + (by - 1), by),
            _ => {
                self.is_exact = false;
                let (term, is_new) = self.term(op, left.clone(), right.clone());
                if is_new {
                    self.system.require_any([left.below(0), right.below(1), term.at_least(0)]);
                }
                term
            }
        }
    }

    fn quotient(&mut self, dividend: Linear, by: i64) -> Linear {
        let (quotient, is_new) = self.term(AffineBinaryOp::FloorDiv, dividend.clone(), by.into());
        if is_new {
            let remainder = dividend - &quotient * by;
            self.system.require_all([remainder.at_least(0), remainder.below(by)]);
        }
        quotient
    }

    /// The one variable for this operator on these operands, and whether it is new.
    fn term(&mut self, op: AffineBinaryOp, left: Linear, right: Linear) -> (Linear, bool) {
        if left.has_overflowed || right.has_overflowed {
            return (self.anything(), false);
        }
        let count = self.terms.len();
        let variable = self.terms.entry((op, left, right)).or_insert_with(|| self.system.variable()).clone();
        (variable, self.terms.len() > count)
    }
}

/// The regions around `op` within its function, innermost first.
pub(super) fn regions_around(op: OpRef<'_>) -> impl Iterator<Item = RegionRef<'_>> {
    let all = std::iter::successors(op.parent_region(), |region| region.parent_op().parent_region());
    all.take_while(|region| !region.parent_op().has(Traits::ISOLATED_FROM_ABOVE))
}

/// Whether `value` is the size of a dimension, and so not negative.
pub(super) fn is_size(value: Value<'_>) -> bool {
    value.defining_op().is_some_and(|op| op.is::<memref::DimOp>() || op.is::<tensor::DimOp>())
}
