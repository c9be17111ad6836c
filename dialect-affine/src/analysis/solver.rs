//! Whether linear constraints have a solution in the integers, by Pugh's Omega test.
//!
//! Equalities are solved for a variable. Other variables are projected away, which is exact if one side bounds them
//! with weights of 1 only. If not, the answer lies between two projections, and what they leave open is tried case by
//! case. Every function gives `None` for an overflow, or when the work has run out.

use mlirs_core::base::with_room;

use super::linear::Constraint;

/// The weights that one question may look at. The nests of real kernels need a few thousand.
const MOST_WORK: usize = 4_000_000;

/// What is left of the work that one question may take.
pub(super) struct Solver {
    work: usize,
}

/// `low <= weights · x <= high`
#[derive(Clone)]
struct Row {
    weights: Vec<i128>,
    low: Option<i128>,
    high: Option<i128>,
}

/// How a variable is bounded from below and from above.
#[derive(Clone, Copy, Default)]
struct Usage {
    counts: [usize; 2],
    heaviest: [i128; 2],
    is_with_others: bool,
}

impl Solver {
    pub(super) fn new() -> Self {
        Self { work: MOST_WORK }
    }

    pub(super) fn is_satisfiable(&mut self, constraints: &[&Constraint], variables: usize) -> Option<bool> {
        self.spend(constraints.len(), variables)?;
        self.solve(constraints.iter().map(|constraint| Row::new(constraint, variables)).collect::<Option<_>>()?)
    }

    fn spend(&mut self, rows: usize, variables: usize) -> Option<()> {
        self.work = self.work.checked_sub(rows.checked_mul(variables + 1)?.checked_add(1)?)?;
        Some(())
    }

    fn solve(&mut self, mut rows: Vec<Row>) -> Option<bool> {
        loop {
            self.spend(rows.len(), rows.first().map_or(0, |row| row.weights.len()))?;
            if !tidy(&mut rows)? {
                return Some(false);
            }
            if rows.is_empty() {
                return Some(true);
            }
            let equalities = rows.iter().enumerate().filter(|(_, row)| row.low == row.high);
            if let Some((position, _)) = equalities.min_by_key(|(_, row)| row.lightest().map(|(_, weight)| weight)) {
                let equality = rows.swap_remove(position);
                self.substitute(equality, &mut rows)?;
                continue;
            }
            let (usages, count) = (usages(&rows), rows.len());
            let is_free = |usage: &Usage| !usage.is_with_others || usage.counts.contains(&0);
            rows.retain(|row| !row.weights.iter().zip(&usages).any(|(&weight, usage)| weight != 0 && is_free(usage)));
            if rows.len() < count {
                continue;
            }
            let used = usages.iter().enumerate().filter(|(_, usage)| usage.is_with_others);
            let (variable, usage) = used.min_by_key(|(_, usage)| usage.cost())?;
            if !usage.heaviest.contains(&1) {
                return with_room(|| self.solve_between_shadows(&rows, variable, usage.heaviest[1]));
            }
            rows = self.shadow(&rows, variable, false)?;
        }
    }

    /// Takes one variable out of `rows`. Euclid's steps first change the variables until one has the weight 1.
    fn substitute(&mut self, mut equality: Row, rows: &mut [Row]) -> Option<()> {
        loop {
            let (pivot, lightest) = equality.lightest()?;
            let weight = equality.weights[pivot];
            self.spend(rows.len(), equality.weights.len())?;
            if lightest == 1 {
                let mut affected = rows.iter_mut().filter(|row| row.weights[pivot] != 0);
                return affected.try_for_each(|row| row.subtract(&equality, row.weights[pivot].checked_mul(weight)?));
            }
            for column in (0..equality.weights.len()).filter(|&column| column != pivot) {
                let quotient = equality.weights[column] / weight;
                for row in rows.iter_mut().chain([&mut equality]).filter(|_| quotient != 0) {
                    row.weights[column] = row.weights[column].checked_sub(row.weights[pivot].checked_mul(quotient)?)?;
                }
            }
        }
    }

    /// The rows without `variable`. The real shadow holds where its bounds do not cross, and the dark one where they
    /// are so far apart that an integer must lie between them.
    fn shadow(&mut self, rows: &[Row], variable: usize, is_dark: bool) -> Option<Vec<Row>> {
        let [lowers, uppers] = bounds_of(rows, variable)?;
        self.spend(lowers.len().checked_mul(uppers.len())?, rows[0].weights.len())?;
        let mut shadow: Vec<_> = rows.iter().filter(|row| row.weights[variable] == 0).cloned().collect();
        for lower in &lowers {
            for upper in &uppers {
                let (below, above) = (lower.weights[variable], upper.weights[variable].checked_neg()?);
                let mix = |first: i128, second: i128| first.checked_mul(above)?.checked_add(second.checked_mul(below)?);
                let weights = lower.weights.iter().zip(&upper.weights).map(|(&first, &second)| mix(first, second));
                let gap = if is_dark { (below - 1).checked_mul(above - 1)? } else { 0 };
                let low = mix(lower.low?, upper.low?)?.checked_add(gap)?;
                shadow.push(Row { weights: weights.collect::<Option<_>>()?, low: Some(low), high: None });
            }
        }
        Some(shadow)
    }

    fn solve_between_shadows(&mut self, rows: &[Row], variable: usize, heaviest_upper: i128) -> Option<bool> {
        let real = self.shadow(rows, variable, false)?;
        if !self.solve(real)? {
            return Some(false);
        }
        let dark = self.shadow(rows, variable, true)?;
        if self.solve(dark)? {
            return Some(true);
        }
        // A solution outside the dark shadow lies close above a lower bound.
        let [mut cases, _] = bounds_of(rows, variable)?;
        for case in &mut cases {
            let weight = case.weights[variable];
            let reach = (weight.checked_mul(heaviest_upper)? - weight - heaviest_upper).div_euclid(heaviest_upper);
            case.high = Some(case.low?.checked_add(reach)?);
        }
        let count = cases.iter().try_fold(0i128, |count, case| count.checked_add(case.width()?))?;
        let narrower = rows.iter().filter(|row| row.width().is_some_and(|width| width < count));
        if let Some(narrowest) = narrower.min_by_key(|row| row.width()) {
            cases = vec![narrowest.clone()];
        }
        for case in cases {
            for value in case.low?..=case.high? {
                let pinned = Row { weights: case.weights.clone(), low: Some(value), high: Some(value) };
                if self.solve(rows.iter().cloned().chain([pinned]).collect())? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}

impl Row {
    fn new(constraint: &Constraint, variables: usize) -> Option<Self> {
        let low = constraint.sum.constant.checked_neg().filter(|_| !constraint.sum.has_overflowed)?;
        let mut weights = vec![0; variables];
        constraint.sum.terms.iter().for_each(|&(variable, weight)| weights[variable] = weight);
        Some(Self { weights, low: Some(low), high: constraint.is_equality.then_some(low) })
    }

    /// How many values lie between its ends.
    fn width(&self) -> Option<i128> {
        self.high?.checked_sub(self.low?)?.checked_add(1)
    }

    /// The variable whose weight is the least in size, with that size.
    fn lightest(&self) -> Option<(usize, u128)> {
        let sizes = self.weights.iter().map(|weight| weight.unsigned_abs()).enumerate();
        sizes.filter(|&(_, size)| size != 0).min_by_key(|&(_, size)| size)
    }

    fn negate(&mut self) -> Option<()> {
        std::mem::swap(&mut self.low, &mut self.high);
        for number in self.weights.iter_mut().chain(&mut self.low).chain(&mut self.high) {
            *number = number.checked_neg()?;
        }
        Some(())
    }

    fn subtract(&mut self, equality: &Self, factor: i128) -> Option<()> {
        for (weight, &other) in self.weights.iter_mut().zip(&equality.weights).filter(|(_, other)| **other != 0) {
            *weight = weight.checked_sub(other.checked_mul(factor)?)?;
        }
        for end in self.low.iter_mut().chain(&mut self.high) {
            *end = end.checked_sub(equality.low?.checked_mul(factor)?)?;
        }
        Some(())
    }

    /// Makes the first weight positive and the weights coprime, and rounds the ends inward.
    fn normalize(&mut self) -> Option<()> {
        if self.weights.iter().find(|&&weight| weight != 0).is_some_and(|&first| first < 0) {
            self.negate()?;
        }
        let common = self.weights.iter().fold(0, |common, weight| gcd(common, weight.unsigned_abs()));
        if let common @ 2.. = i128::try_from(common).ok()? {
            self.weights.iter_mut().for_each(|weight| *weight /= common);
            self.low = self.low.map(|low| low.div_euclid(common) + i128::from(low % common != 0));
            self.high = self.high.map(|high| high.div_euclid(common));
        }
        Some(())
    }
}

impl Usage {
    /// Exact projections come first, and among them those that make few rows.
    fn cost(self) -> (i128, usize) {
        (self.heaviest[0].min(self.heaviest[1]), self.counts[0] * self.counts[1])
    }
}

/// Leaves one row for each direction, and none without variables. It says whether they can still hold.
fn tidy(rows: &mut Vec<Row>) -> Option<bool> {
    rows.iter_mut().try_for_each(Row::normalize)?;
    rows.sort_unstable_by(|first, second| first.weights.cmp(&second.weights));
    rows.dedup_by(|row, kept| {
        let is_parallel = row.weights == kept.weights;
        if is_parallel {
            kept.low = kept.low.max(row.low);
            kept.high = kept.high.into_iter().chain(row.high).min();
        }
        is_parallel
    });
    if rows.first().is_some_and(|first| first.lightest().is_none()) {
        let constant = rows.swap_remove(0);
        if constant.low > Some(0) || constant.high.is_some_and(|high| high < 0) {
            return Some(false);
        }
    }
    Some(rows.iter().all(|row| row.high.is_none() || row.low <= row.high))
}

fn usages(rows: &[Row]) -> Vec<Usage> {
    let mut usages = vec![Usage::default(); rows[0].weights.len()];
    for row in rows {
        let has_several = row.weights.iter().filter(|&&weight| weight != 0).nth(1).is_some();
        for (usage, &weight) in usages.iter_mut().zip(&row.weights).filter(|(_, weight)| **weight != 0) {
            let ends = if weight > 0 { [row.low, row.high] } else { [row.high, row.low] };
            for side in (0..2).filter(|&side| ends[side].is_some()) {
                usage.counts[side] += 1;
                usage.heaviest[side] = usage.heaviest[side].max(weight.saturating_abs());
            }
            usage.is_with_others |= has_several;
        }
    }
    usages
}

/// The lower and the upper bounds of `variable`, each as a row with only a low end.
fn bounds_of(rows: &[Row], variable: usize) -> Option<[Vec<Row>; 2]> {
    let mut bounds = [Vec::new(), Vec::new()];
    for row in rows.iter().filter(|row| row.weights[variable] != 0) {
        let mut negated = row.clone();
        negated.negate()?;
        for half in [row.clone(), negated].into_iter().filter(|half| half.low.is_some()) {
            bounds[usize::from(half.weights[variable] < 0)].push(Row { high: None, ..half });
        }
    }
    Some(bounds)
}

pub(crate) fn gcd(mut first: u128, mut second: u128) -> u128 {
    while second != 0 && first != 1 {
        (first, second) = (second, first % second);
    }
    first
}
