//! How often a loop runs.

use mlirs_core::affine::{AffineBinaryOp, AffineExpr, AffineMap};
use mlirs_core::{Module, Operation};

use super::model::{Model, Side, is_size};
use super::system::gcd;
use crate::simplify::composing;
use crate::{AffineForOp, AffineValueMap};

const LONGEST_SYMBOLIC_STEP: i64 = 1 << 32;

/// A map whose least result is how often `counted` runs, or else is negative, and then it does not run. `None` if the
/// loop has several lower bounds, if its step is not positive, or if the count may not fit in 64 bits.
pub fn trip_counts(counted: AffineForOp<'_>) -> Option<AffineValueMap> {
    let (lower, upper, step) = (counted.lower_bound_map(), counted.upper_bound_map(), counted.step());
    if lower.as_constant().is_some() && upper.as_constant().is_some() {
        return Some(AffineValueMap::new(AffineMap::constant(counted.trip_count()?.try_into().ok()?), []));
    }
    let [start] = lower.results() else { return None };
    let spans = match same_span(counted, start) {
        Some(span) => AffineValueMap::new(AffineMap::constant(span), []),
        None => difference(counted.module(), &counted.upper_bound(), &counted.lower_bound()),
    };
    // Bounds may be too far apart to subtract if they are numbers that did not fold, or if the step is vast.
    let is_constant = spans.map.results().iter().all(|span| span.as_constant().is_some());
    let fits = is_constant || (!spans.operands.is_empty() && step <= LONGEST_SYMBOLIC_STEP);
    (step > 0 && fits).then(|| spans.with_results(spans.map.results().iter().map(|span| span.ceil_div(step)).collect()))
}

/// How often `counted` runs, if that is always the same, as it is from `%i` to `%i + 8`.
pub fn constant_trip_count(counted: AffineForOp<'_>) -> Option<u64> {
    counted.trip_count().or_else(|| least_constant(&trip_counts(counted)?))
}

pub(crate) fn least_constant(counts: &AffineValueMap) -> Option<u64> {
    let constants = counts.map.results().iter().map(AffineExpr::as_constant);
    Some(constants.reduce(|least, count| Some(least?.min(count?)))??.max(0).unsigned_abs())
}

/// Whether every one of `counts` is known to be a multiple of `factor`.
pub(crate) fn are_multiples(counts: &AffineValueMap, factor: i64) -> bool {
    let divisors = counts.map.results().iter().map(|count| count.largest_known_divisor().into());
    divisors.fold(0, gcd).is_multiple_of(factor.unsigned_abs().into())
}

/// Whether no upper bound of `counted` is ever less than `span` above a lower one. For 1, that means that it runs.
pub(crate) fn spans_at_least(counted: AffineForOp<'_>, span: i64) -> bool {
    let start = counted.lower_bound_map().as_constant();
    if let Some((start, end)) = start.zip(counted.upper_bound_map().as_constant()) {
        return i128::from(end) - i128::from(start) >= span.into();
    }
    let ends_at_size = counted.upper_bound_map().results() == [AffineExpr::symbol(0)]
        && counted.upper_bound_operands().iter().all(is_size);
    if ends_at_size && start == Some(0) && span <= 0 {
        return true;
    }
    let mut model = Model::around(counted.as_op());
    let [lower, upper] = model.bounds(Side::Source, counted);
    model.system.require_any(upper.iter().flat_map(|end| lower.iter().map(move |start| end.below(start + span))));
    model.system.is_empty() == Some(true)
}

/// Each result of `left` less that of `right` at its position, or less the only one.
pub(crate) fn difference(module: &Module, left: &AffineValueMap, right: &AffineValueMap) -> AffineValueMap {
    let both = left.joined(right);
    let (lefts, rights) = both.map.results().split_at(left.map.num_results());
    let differences = lefts.iter().zip(rights.iter().cycle()).map(|(left, right)| left - right).collect();
    composing(module, |composer| composer.composed(&both.with_results(differences)))
}

/// The quick answer for the loops in a tile, whose bounds differ only in a constant.
fn same_span(counted: AffineForOp<'_>, start: &AffineExpr) -> Option<i64> {
    let [end] = counted.upper_bound_map().results() else { return None };
    let (rest, span) = end.as_binary(AffineBinaryOp::Add)?;
    let has_same_inputs = counted.lower_bound_map().num_dims() == counted.upper_bound_map().num_dims()
        && counted.lower_bound_operands().iter().eq(counted.upper_bound_operands());
    span.as_constant().filter(|_| rest == start && has_same_inputs)
}
