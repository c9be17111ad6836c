//! What the loops around an expression tell about its values.

use mlirs_core::affine::AffineBinaryOp::{Add, CeilDiv, FloorDiv, Mod};
use mlirs_core::affine::{AffineExpr, AffineExprKind};
use mlirs_core::base::with_room;
use mlirs_core::{Module, Operation};

use crate::{AffineForOp, AffineValueMap};

/// The least and the greatest value, each if it is known.
pub(super) type Range = (Option<i64>, Option<i64>);

/// The operands of a map. Without a module, nothing is known of them.
#[derive(Clone, Copy)]
pub(super) struct Ranges<'a> {
    pub(super) module: Option<&'a Module>,
    pub(super) applied: &'a AffineValueMap,
}

impl<'a> Ranges<'a> {
    fn counted_by(self, leaf: &AffineExpr) -> Option<AffineForOp<'a>> {
        let value = self.module?.value(self.applied.operand(leaf)?).ok()?;
        value
            .parent_block()?
            .parent_op()?
            .cast::<AffineForOp>()
            .filter(|it| it.induction_variable() == Some(value) && it.step() > 0)
    }

    fn of_leaf(self, leaf: &AffineExpr) -> Range {
        let Some(counted) = self.counted_by(leaf) else { return (None, None) };
        let (first, end) = (counted.lower_bound_map().as_constant(), counted.upper_bound_map().as_constant());
        let last = || {
            first?.checked_add(i64::try_from(counted.trip_count()?.checked_sub(1)?).ok()?.checked_mul(counted.step())?)
        };
        (first, last().or_else(|| end?.checked_sub(1)))
    }

    pub(super) fn of(self, expr: &AffineExpr) -> Range {
        if let AffineExprKind::Binary(op @ (FloorDiv | CeilDiv | Mod), left, right) = expr.kind() {
            let Some(by) = right.as_constant().filter(|&by| by > 0) else { return (None, None) };
            let (low, high) = with_room(|| self.of(left));
            let [first, last] = [low, high].map(|end| FloorDiv.apply(end?, by));
            if op == Mod && (first.is_none() || first != last) {
                return (Some(0), Some(by - 1));
            }
            return (low.and_then(|low| op.apply(low, by)), high.and_then(|high| op.apply(high, by)));
        }
        let Some((terms, constant)) = expr.linear_terms() else { return (None, None) };
        let add = |sum: Option<i64>, end: Option<i64>, factor| sum?.checked_add(end?.checked_mul(factor)?);
        terms.iter().fold((Some(constant), Some(constant)), |(low, high), (leaf, factor)| {
            let (least, most) = self.of_leaf(leaf);
            let (least, most) = if *factor > 0 { (least, most) } else { (most, least) };
            (add(low, least, *factor), add(high, most, *factor))
        })
    }

    /// A number that divides every value of `expr`.
    fn divisor(self, expr: &AffineExpr) -> u64 {
        let Some(counted) = self.counted_by(expr) else { return expr.largest_known_divisor() };
        let starts = counted.lower_bound_map().results().iter().map(AffineExpr::largest_known_divisor);
        starts.fold(counted.step().unsigned_abs(), |mut first, mut second| {
            while second != 0 {
                (first, second) = (second, first % second);
            }
            first
        })
    }

    /// Whether `expr` is a constant or a counter from 0 up to, but not including, `end`.
    fn is_below(self, expr: &AffineExpr, end: u64) -> bool {
        let (low, high) = expr.as_constant().map_or_else(|| self.of_leaf(expr), |value| (Some(value), Some(value)));
        low.zip(high).is_some_and(|(low, high)| low >= 0 && high.unsigned_abs() < end)
    }

    /// `expr` without the quotients and remainders that the ranges settle.
    pub(super) fn simplified(self, expr: &AffineExpr) -> AffineExpr {
        let AffineExprKind::Binary(op, left, right) = expr.kind() else { return expr.clone() };
        let whole = with_room(|| AffineExpr::binary(op, self.simplified(left), self.simplified(right)));
        self.divided(&whole).unwrap_or(whole)
    }

    fn divided(self, expr: &AffineExpr) -> Option<AffineExpr> {
        let AffineExprKind::Binary(op @ (FloorDiv | CeilDiv | Mod), left, right) = expr.kind() else { return None };
        let by = right.as_constant().filter(|&by| by > 0)?;
        match self.of(left) {
            (Some(low), Some(high)) if op == Mod && low >= 0 && high < by => return Some(left.clone()),
            (Some(low), Some(high)) if op != Mod && op.apply(low, by) == op.apply(high, by) => {
                return op.apply(low, by).map(Into::into);
            }
            _ => {}
        }
        let mut splits = left.as_binary(Add).into_iter().flat_map(|(first, second)| [(first, second), (second, first)]);
        match splits.find(|(multiple, rest)| self.is_below(rest, self.divisor(multiple))) {
            Some((multiple, _)) if op == FloorDiv && by.unsigned_abs().is_multiple_of(self.divisor(multiple)) => {
                Some(multiple.floor_div(by))
            }
            Some((multiple, rest)) if op == Mod && self.divisor(multiple).is_multiple_of(by.unsigned_abs()) => {
                Some(rest.modulo(by))
            }
            Some(_) => None,
            None => (op == Mod && self.divisor(left).is_multiple_of(by.unsigned_abs())).then(|| 0.into()),
        }
    }
}
