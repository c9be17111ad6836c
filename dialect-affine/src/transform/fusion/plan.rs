//! One way to fuse two nests, in which every turn of each runs exactly once.

use mlirs_core::affine::{AffineConstraint, AffineExpr, AffineExprKind};
use mlirs_core::{OpRef, Operation};

use crate::AffineForOp;
use crate::analysis::constant_trip_count;
use crate::analysis::linear::Linear;
use crate::analysis::model::Model;
use crate::analysis::system::System;
use crate::transform::loops::{bound_operands, is_defined_in, only_op_in};

/// What a loop of unknown length counts for when work is estimated.
const USUAL_TRIPS: f64 = 64.0;

/// The values of a counter between constants. There is at least one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    pub(super) first: i64,
    pub(super) last: i64,
    step: i64,
}

impl Range {
    /// Ranges this far from 0 can be shifted and joined without overflow.
    const FARTHEST: u64 = 1 << 60;

    pub(super) fn of(counted: AffineForOp<'_>) -> Option<Self> {
        let (first, step) = (counted.lower_bound_map().as_constant()?, counted.step());
        let turns = i64::try_from(counted.trip_count()?.checked_sub(1)?).ok()?;
        Self { first, last: turns.checked_mul(step)?.checked_add(first)?, step }.shifted(0)
    }

    /// A variable that takes its values.
    pub(super) fn variable(self, system: &mut System) -> Linear {
        system.variable_below(self.count()) * self.step + self.first
    }

    fn count(self) -> i64 {
        (self.last - self.first) / self.step + 1
    }

    fn shifted(self, by: i64) -> Option<Self> {
        let near = |end: i64| end.checked_add(by).filter(|end| end.unsigned_abs() < Self::FARTHEST);
        Some(Self { first: near(self.first)?, last: near(self.last)?, ..self })
    }

    /// The one range that holds both, if they overlap and are in step.
    fn union(self, other: Self) -> Option<Self> {
        let are_in_step = self.step == other.step && (self.first - other.first) % self.step == 0;
        let union = Self { first: self.first.min(other.first), last: self.last.max(other.last), ..self };
        (are_in_step && self.first <= other.last && other.first <= self.last).then_some(union)
    }
}

/// The turns of one loop of the consumer in which each nest runs.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    pub(super) all: Range,
    pub(super) producer: Range,
    consumer: Range,
}

pub(super) struct Plan<'m> {
    /// The producer's perfect nest.
    pub(super) band: Vec<AffineForOp<'m>>,
    /// Loops of the consumer, each directly in the one before. The producer goes first in the last.
    pub(super) chain: Vec<AffineForOp<'m>>,
    /// For each loop of `band` that goes, its counter, with a dimension for each loop of `chain`.
    pub(super) counters: Vec<Option<AffineExpr>>,
    /// For each loop of `chain`; `None` if it has the same symbolic bounds as the loop of `band` that it stands for.
    pub(super) turns: Vec<Option<Turns>>,
}

impl<'m> Plan<'m> {
    /// Takes those of the `guesses` for the counters that work with `chain`.
    pub(super) fn new(
        band: &[AffineForOp<'m>],
        chain: &[AffineForOp<'m>],
        guesses: &[Option<AffineExpr>],
    ) -> Option<Self> {
        let turns = chain.iter().map(|&it| Range::of(it).map(|all| Turns { all, producer: all, consumer: all }));
        let mut plan = Self {
            band: band.to_vec(),
            chain: chain.to_vec(),
            counters: vec![None; band.len()],
            turns: turns.collect(),
        };
        let (mut is_used, mut digits) = (vec![false; chain.len()], Vec::new());
        for (position, guess) in guesses.iter().enumerate() {
            if let Some(only) = Range::of(band[position]).filter(|range| range.count() == 1) {
                plan.counters[position] = Some(only.first.into());
            } else if let Some(guess) = guess.as_ref().filter(|it| dims_of(it).iter().all(|&dim| dim < chain.len())) {
                match as_shift(guess) {
                    Some((dim, shift)) if !is_used[dim] => is_used[dim] = plan.align(position, dim, shift).is_some(),
                    Some(_) => {}
                    None => digits.push((position, guess)),
                }
            }
        }
        let mut dims: Vec<_> = digits.iter().flat_map(|(_, guess)| dims_of(guess)).collect();
        dims.sort_unstable();
        dims.dedup();
        if !dims.is_empty() && dims.iter().all(|&dim| !is_used[dim]) && plan.is_one_to_one(&digits, &dims) == Some(true)
        {
            digits.into_iter().for_each(|(position, guess)| plan.counters[position] = Some(guess.clone()));
            dims.into_iter().for_each(|dim| is_used[dim] = true);
        }
        // The producer runs in the first turn of a loop that it has no use for.
        for (turns, _) in plan.turns.iter_mut().zip(&is_used).filter(|(_, is_used)| !**is_used) {
            let turns = turns.as_mut()?;
            turns.producer.last = turns.producer.first;
        }
        let is_last_needed =
            chain.len() == 1 || is_used[chain.len() - 1] || plan.turns[chain.len() - 1]?.all.count() == 1;
        let is_perfect = chain.windows(2).all(|pair| only_op_in(pair[0].as_op()) == Some(pair[1].as_op()));
        let can_widen = is_perfect && chain.iter().all(|counted| counted.results().is_empty());
        (is_last_needed && plan.saved_loops() > 0 && (can_widen || plan.consumer_guard().is_empty())).then_some(plan)
    }

    pub(super) fn saved_loops(&self) -> usize {
        self.counters.iter().flatten().count()
    }

    pub(super) fn is_guarded(&self) -> bool {
        self.turns.iter().flatten().any(|turns| turns.producer != turns.all || turns.consumer != turns.all)
    }

    pub(super) fn producer_guard(&self) -> Vec<AffineConstraint> {
        self.guard(|turns| turns.producer)
    }

    pub(super) fn consumer_guard(&self) -> Vec<AffineConstraint> {
        self.guard(|turns| turns.consumer)
    }

    /// The tests that fail, as a share of the ops that both nests run.
    pub(super) fn waste(&self) -> f64 {
        let points = |range: fn(Turns) -> Range| -> f64 {
            self.turns.iter().map(|turns| turns.map_or(USUAL_TRIPS, |turns| range(turns).count() as f64)).product()
        };
        let idle = 2.0 * points(|turns| turns.all) - points(|turns| turns.producer) - points(|turns| turns.consumer);
        idle / (work(self.band[0].as_op()) + work(self.chain[0].as_op()))
    }

    fn guard(&self, range: fn(Turns) -> Range) -> Vec<AffineConstraint> {
        let mut constraints = Vec::new();
        for (turns, dim) in self.turns.iter().zip(0..).filter_map(|(turns, dim)| Some(((*turns)?, dim))) {
            let (own, counter) = (range(turns), AffineExpr::dim(dim));
            constraints.extend((own.first > turns.all.first).then(|| &counter - own.first));
            constraints.extend((own.last < turns.all.last).then(|| -counter + own.last));
        }
        constraints.into_iter().map(AffineConstraint::at_least_zero).collect()
    }

    /// Makes the counter of a loop of the producer that of a loop of the consumer, plus `shift`.
    fn align(&mut self, position: usize, dim: usize, shift: i64) -> Option<()> {
        let (own, other) = (self.band[position], self.chain[dim]);
        match &mut self.turns[dim] {
            Some(turns) => {
                let producer = Range::of(own)?.shifted(shift.checked_neg()?)?;
                *turns = Turns { all: turns.all.union(producer)?, producer, ..*turns };
            }
            None => {
                let are_equal = (own.lower_bound(), own.upper_bound(), own.step())
                    == (other.lower_bound(), other.upper_bound(), other.step());
                let is_fixed = !bound_operands(own).any(|value| is_defined_in(self.band[0], value));
                (shift == 0 && are_equal && is_fixed).then_some(())?;
            }
        }
        self.counters[position] = Some(AffineExpr::dim(dim as u32) + shift);
        Some(())
    }

    /// Whether `digits` take the turns of the loops `dims` to those of their own loops, each to each.
    fn is_one_to_one(&self, digits: &[(usize, &AffineExpr)], dims: &[usize]) -> Option<bool> {
        let own = digits.iter().map(|&(at, _)| Range::of(self.band[at]).filter(|range| range.step == 1));
        let own = own.collect::<Option<Vec<_>>>()?;
        let others = dims.iter().map(|&dim| Some(self.turns[dim]?.all)).collect::<Option<Vec<_>>>()?;
        let points = |ranges: &[Range]| ranges.iter().try_fold(1i64, |count, range| count.checked_mul(range.count()));
        if points(&own)? != points(&others)? {
            return Some(false);
        }
        let mut model = Model::new(None);
        let [(first, first_image), (second, second_image)] = [(); 2].map(|()| {
            let mut point = vec![Linear::default(); self.chain.len()];
            dims.iter().zip(&others).for_each(|(&dim, range)| point[dim] = range.variable(&mut model.system));
            let image: Vec<_> = digits.iter().map(|(_, digit)| model.expr(digit, &point, &[])).collect();
            (point, image)
        });
        let mut strays = model.system.clone();
        let outside = |(value, range): (&Linear, &Range)| [value.below(range.first), value.at_least(range.last + 1)];
        strays.require_any(first_image.iter().zip(&own).flat_map(outside));
        model.system.require_all(first_image.iter().zip(&second_image).map(|(first, second)| first.equals(second)));
        model.system.require_before(&first, &second);
        Some(strays.is_empty()? && model.system.is_empty()?)
    }
}

/// The dimension and the constant that `expr` is the sum of.
pub(super) fn as_shift(expr: &AffineExpr) -> Option<(usize, i64)> {
    let (terms, shift) = expr.linear_terms()?;
    let [(term, 1)] = &terms[..] else { return None };
    if let AffineExprKind::Dim(dim) = term.kind() { Some((dim as usize, shift)) } else { None }
}

fn dims_of(expr: &AffineExpr) -> Vec<usize> {
    let mut dims = Vec::new();
    expr.walk(&mut |part| {
        if let AffineExprKind::Dim(dim) = part.kind() {
            dims.push(dim as usize);
        }
    });
    dims
}

/// About how many ops `nest` runs.
fn work(nest: OpRef<'_>) -> f64 {
    let trips = |op: OpRef<'_>| op.cast().map(|it| constant_trip_count(it).map_or(USUAL_TRIPS, |trips| trips as f64));
    let runs = |op: OpRef<'_>| -> f64 {
        op.ancestors().take_while(|&around| Some(around) != nest.parent_op()).filter_map(trips).product()
    };
    nest.walk().map(runs).sum()
}
