//! Sets of integer points, given by constraints and by choices between constraints.

use std::fmt;

use mlirs_core::base::with_room;

use super::linear::{Constraint, Linear};
use super::solver::Solver;
pub(crate) use super::solver::gcd;

/// The integers from one to another, both included. An end is `None` if there is none, or if it could not be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interval {
    /// The least.
    pub min: Option<i64>,
    /// The greatest.
    pub max: Option<i64>,
}

impl Interval {
    pub(super) const ALL: Self = Self { min: None, max: None };
    pub(super) const ZERO: Self = Self { min: Some(0), max: Some(0) };

    /// The number, if it holds just one.
    pub fn as_constant(self) -> Option<i64> {
        self.min.filter(|_| self.min == self.max)
    }

    /// Whether it holds `number`.
    pub fn contains(self, number: i64) -> bool {
        self.min.is_none_or(|min| min <= number) && self.max.is_none_or(|max| number <= max)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: Option<i64>, open: &str| end.map_or_else(|| open.to_owned(), |end| end.to_string());
        match self.as_constant() {
            Some(number) => write!(out, "{number}"),
            None => write!(out, "[{}, {}]", end(self.min, "-inf"), end(self.max, "+inf")),
        }
    }
}

/// Holds if all the constraints of any one of its cases do.
pub(crate) type Choice = Vec<Vec<Constraint>>;

/// The points that meet all of some constraints and choices.
#[derive(Clone, Debug, Default)]
pub(crate) struct System {
    variables: usize,
    constraints: Vec<Constraint>,
    choices: Vec<Choice>,
    is_plainly_empty: bool,
}

impl System {
    pub(crate) fn variable(&mut self) -> Linear {
        self.variables += 1;
        Linear::variable(self.variables - 1)
    }

    /// A new variable from 0 up to, but not including, `end`.
    pub(crate) fn variable_below(&mut self, end: i64) -> Linear {
        let variable = self.variable();
        self.require_all([variable.at_least(0), variable.below(end)]);
        variable
    }

    pub(crate) fn require(&mut self, constraint: Constraint) {
        match constraint.as_constant() {
            Some(holds) => self.is_plainly_empty |= !holds,
            None => self.constraints.push(constraint),
        }
    }

    pub(crate) fn require_all(&mut self, constraints: impl IntoIterator<Item = Constraint>) {
        constraints.into_iter().for_each(|constraint| self.require(constraint));
    }

    pub(crate) fn require_any(&mut self, constraints: impl IntoIterator<Item = Constraint>) {
        self.choose(constraints.into_iter().map(|constraint| vec![constraint]).collect());
    }

    /// `earlier` comes before `later` in the order of a dictionary.
    pub(crate) fn require_before(&mut self, earlier: &[Linear], later: &[Linear]) {
        let case = |position: usize| {
            let equal = earlier.iter().zip(later).take(position).map(|(first, second)| first.equals(second));
            equal.chain([earlier[position].below(&later[position])]).collect()
        };
        self.choose((0..earlier.len().min(later.len())).map(case).collect());
    }

    fn choose(&mut self, mut cases: Choice) {
        cases.retain(|case| case.iter().all(|constraint| constraint.as_constant() != Some(false)));
        match cases.len() {
            0 => self.is_plainly_empty = true,
            1 => self.require_all(cases.swap_remove(0)),
            _ => self.choices.push(cases),
        }
    }

    /// Whether it is known to be empty without any solving.
    pub(crate) fn is_plainly_empty(&self) -> bool {
        self.is_plainly_empty
    }

    /// `None` if finding out takes too much work.
    pub(crate) fn is_empty(&self) -> Option<bool> {
        self.has_point_with(&[]).map(|has_point| !has_point)
    }

    /// Whether some point also meets `more`.
    pub(crate) fn has_point_with(&self, more: &[Constraint]) -> Option<bool> {
        if self.is_plainly_empty {
            return Some(false);
        }
        self.search(&mut Solver::new(), &mut self.constraints.iter().chain(more).collect(), &self.choices)
    }

    /// The values that `sum` takes. It must not be empty.
    pub(crate) fn range_of(&self, sum: &Linear) -> Interval {
        Interval { min: self.greatest(&(sum * -1)).and_then(i64::checked_neg), max: self.greatest(sum) }
    }

    fn search<'a>(&self, solver: &mut Solver, held: &mut Vec<&'a Constraint>, open: &'a [Choice]) -> Option<bool> {
        let is_satisfiable = solver.is_satisfiable(held, self.variables)?;
        let Some((choice, rest)) = open.split_last().filter(|_| is_satisfiable) else { return Some(is_satisfiable) };
        let count = held.len();
        for case in choice {
            held.truncate(count);
            held.extend(case);
            if with_room(|| self.search(solver, held, rest))? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Doubles its steps away from 0 until it has passed the end, and then halves them.
    fn greatest(&self, sum: &Linear) -> Option<i64> {
        let reaches = |value: i64| self.has_point_with(&[sum.at_least(value)]);
        let is_upward = reaches(0)?;
        let (mut near, mut far) = (0i64, if is_upward { 1i64 } else { -1 });
        while reaches(far)? == is_upward {
            (near, far) = (far, far.checked_mul(2)?);
        }
        let (mut reached, mut missed) = (near.min(far), near.max(far));
        while missed - reached > 1 {
            let middle = reached.midpoint(missed);
            *(if reaches(middle)? { &mut reached } else { &mut missed }) = middle;
        }
        Some(reached)
    }
}
