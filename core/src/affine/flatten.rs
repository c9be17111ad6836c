//! Simplifying an expression by flattening it into a weighted sum and building it again.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::expr::gcd;
use super::{AffineBinaryOp as Op, AffineExpr, AffineExprKind, semi_affine};

/// Flattening `x mod c` writes `x` twice, so nested remainders would grow exponentially.
const MOST_GROWTH: u32 = 4096;

impl AffineExpr {
    /// An equal expression with like terms gathered: dimensions, symbols, quotients, and last the constant.
    /// An expression that would overflow, or grow by thousands of operators, stays as it is.
    ///
    /// ```
    /// use mlirs_core::affine::AffineExpr;
    ///
    /// let (i, j) = (AffineExpr::dim(0), AffineExpr::dim(1));
    /// assert_eq!(((&i + &j) * 2 - &i).simplified().to_string(), "d0 + d1 * 2");
    /// ```
    pub fn simplified(&self) -> AffineExpr {
        if self.size() == 1 {
            return self.clone();
        }
        let expr = if self.is_pure_affine() { self.clone() } else { semi_affine::cancel_symbols(self) };
        let mut locals = Locals::default();
        let Some(sum) = locals.flatten(&expr) else { return expr };
        let rebuilt = locals.rebuild(&sum);
        if rebuilt.size() > expr.size().saturating_add(MOST_GROWTH) {
            return expr;
        }
        if rebuilt == expr || expr.is_pure_affine() { rebuilt } else { locals.rebuild_by_position(&sum) }
    }

    /// Whether every factor, divisor and modulus is a constant.
    pub fn is_pure_affine(&self) -> bool {
        let mut pure = true;
        self.walk(&mut |part| {
            if let AffineExprKind::Binary(op, _, right) = part.kind() {
                pure &= op == Op::Add || right.as_constant().is_some();
            }
        });
        pure
    }

    /// The expression as `(variable, coefficient)` terms and a constant. A variable is a dimension, a symbol or a part
    /// that is not linear, and `x mod c` counts as `x - c * (x floordiv c)`. `None` for an overflow or a divisor
    /// below 1.
    pub fn linear_terms(&self) -> Option<(Vec<(AffineExpr, i64)>, i64)> {
        let mut locals = Locals::default();
        let sum = locals.flatten(self)?;
        Some((locals.terms(&sum).collect(), sum.constant))
    }
}

/// In the order in which terms are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variable {
    Dim(u32),
    Symbol(u32),
    Local(usize),
}

#[derive(Clone, Default)]
struct WeightedSum {
    weights: BTreeMap<Variable, i64>,
    constant: i64,
}

/// The parts of an expression that are not linear, in the order in which they were met.
#[derive(Default)]
struct Locals {
    exprs: Vec<AffineExpr>,
    positions: HashMap<AffineExpr, usize>,
}

impl WeightedSum {
    fn of(variable: Variable) -> WeightedSum {
        WeightedSum { weights: BTreeMap::from([(variable, 1)]), constant: 0 }
    }

    fn plus(self, other: WeightedSum) -> Option<WeightedSum> {
        let (mut long, short) = if self.weights.len() < other.weights.len() { (other, self) } else { (self, other) };
        for (variable, weight) in short.weights {
            let total = long.weights.entry(variable).or_default();
            *total = total.checked_add(weight)?;
        }
        long.constant = long.constant.checked_add(short.constant)?;
        Some(long)
    }

    fn scaled(mut self, scale: impl Fn(i64) -> Option<i64>) -> Option<WeightedSum> {
        for weight in self.weights.values_mut().chain([&mut self.constant]) {
            *weight = scale(*weight)?;
        }
        Some(self)
    }

    /// Cancels what the sum and a positive divisor have in common.
    fn in_lowest_terms(self, divisor: i64) -> Option<(WeightedSum, i64)> {
        let weights = self.weights.values().chain([&self.constant]).map(|weight| weight.unsigned_abs());
        let common = i64::try_from(weights.fold(divisor.unsigned_abs(), gcd)).ok()?;
        Some((self.scaled(|weight| Some(weight / common))?, divisor / common))
    }
}

impl Locals {
    fn flatten(&mut self, expr: &AffineExpr) -> Option<WeightedSum> {
        let (op, left, right) = match expr.kind() {
            AffineExprKind::Dim(position) => return Some(WeightedSum::of(Variable::Dim(position))),
            AffineExprKind::Symbol(position) => return Some(WeightedSum::of(Variable::Symbol(position))),
            AffineExprKind::Constant(constant) => return Some(WeightedSum { constant, ..WeightedSum::default() }),
            AffineExprKind::Binary(op, left, right) => (op, left, right),
        };
        let (left_sum, right_sum) = expr.descend(|| Some((self.flatten(left)?, self.flatten(right)?)))?;
        match (op, right.as_constant()) {
            (Op::Add, _) => left_sum.plus(right_sum),
            (_, None) => Some(self.local(AffineExpr::binary(op, self.rebuild(&left_sum), self.rebuild(&right_sum)))),
            (Op::Mul, Some(factor)) => left_sum.scaled(|weight| weight.checked_mul(factor)),
            (_, Some(..=0)) => None,
            (Op::Mod, Some(modulus)) => {
                let quotient = self.quotient(Op::FloorDiv, left_sum.clone(), modulus)?;
                left_sum.plus(quotient.scaled(|weight| weight.checked_mul(-modulus))?)
            }
            (_, Some(divisor)) => self.quotient(op, left_sum, divisor),
        }
    }

    fn quotient(&mut self, op: Op, dividend: WeightedSum, divisor: i64) -> Option<WeightedSum> {
        Some(match dividend.in_lowest_terms(divisor)? {
            (exact, 1) => exact,
            (dividend, divisor) => self.local(AffineExpr::binary(op, self.rebuild(&dividend), divisor.into())),
        })
    }

    fn local(&mut self, expr: AffineExpr) -> WeightedSum {
        let position = self.positions.entry(expr).or_insert_with_key(|expr| {
            self.exprs.push(expr.clone());
            self.exprs.len() - 1
        });
        WeightedSum::of(Variable::Local(*position))
    }

    fn expr(&self, variable: Variable) -> AffineExpr {
        match variable {
            Variable::Dim(position) => AffineExpr::dim(position),
            Variable::Symbol(position) => AffineExpr::symbol(position),
            Variable::Local(position) => self.exprs[position].clone(),
        }
    }

    fn terms<'a>(&'a self, sum: &'a WeightedSum) -> impl Iterator<Item = (AffineExpr, i64)> + 'a {
        sum.weights.iter().filter(|(_, weight)| **weight != 0).map(|(variable, weight)| (self.expr(*variable), *weight))
    }

    fn rebuild(&self, sum: &WeightedSum) -> AffineExpr {
        total(self.terms(sum), sum.constant)
    }

    /// Puts each simple product or quotient beside its first input: `d0 + d0 * s1 + s0 + d1`.
    fn rebuild_by_position(&self, sum: &WeightedSum) -> AffineExpr {
        use AffineExprKind::{Binary, Constant, Dim, Symbol};
        const AFTER_DIMS: i64 = 1 << 32;
        let place = |variable: Variable| {
            let local = match variable {
                Variable::Dim(position) => return (i64::from(position), i64::MIN),
                Variable::Symbol(position) => return (position.into(), AFTER_DIMS),
                Variable::Local(local) => local,
            };
            let Binary(_, left, right) = self.exprs[local].kind() else { return (i64::MAX, 0) };
            match (left.kind(), right.kind()) {
                (Dim(position), Constant(_)) => (position.into(), -1 - local as i64),
                (Dim(position), Dim(second) | Symbol(second)) => (position.into(), second.into()),
                (Symbol(position), Dim(_) | Symbol(_) | Constant(_)) => (position.into(), AFTER_DIMS),
                _ => (i64::MAX, 0),
            }
        };
        let mut terms: Vec<_> = sum.weights.iter().filter(|(_, weight)| **weight != 0).collect();
        terms.sort_by_key(|(variable, _)| place(**variable));
        total(terms.into_iter().map(|(variable, weight)| (self.expr(*variable), *weight)), sum.constant)
    }
}

fn total(terms: impl Iterator<Item = (AffineExpr, i64)>, constant: i64) -> AffineExpr {
    terms.fold(AffineExpr::constant(0), |total, (expr, weight)| total + expr * weight) + constant
}
