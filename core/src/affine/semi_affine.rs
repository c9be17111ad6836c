//! Cancelling a symbol that an expression is divided by.

use super::{AffineBinaryOp as Op, AffineExpr, AffineExprKind};

/// Turns `(d0 * s0) floordiv s0` into `d0` and `(d0 * s0) mod s0` into 0, throughout the expression.
pub(super) fn cancel_symbols(expr: &AffineExpr) -> AffineExpr {
    let AffineExprKind::Binary(op, written, right) = expr.kind() else { return expr.clone() };
    let (left, right) = expr.descend(|| (cancel_symbols(written), cancel_symbols(right)));
    let by_symbol = matches!(right.kind(), AffineExprKind::Symbol(_));
    let cancelled = match op {
        Op::Mod if (by_symbol && exact_quotient(written, &right).is_some()) || is_rounded_down(&left, &right) => {
            Some(AffineExpr::constant(0))
        }
        Op::FloorDiv | Op::CeilDiv if by_symbol => {
            rounded_quotient(op, written, &right).and_then(|_| rounded_quotient(op, &left, &right))
        }
        _ => None,
    };
    cancelled.unwrap_or_else(|| AffineExpr::binary(op, left, right))
}

/// Two divisions that round the same way may be swapped, and one term of a sum may be rounded.
fn rounded_quotient(op: Op, dividend: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    let rounded = |part| dividend.descend(|| rounded_quotient(op, part, symbol));
    if let Some((left, right)) = dividend.as_binary(Op::Add) {
        return Some(match exact_quotient(right, symbol) {
            Some(right) => rounded(left)? + right,
            None => exact_quotient(left, symbol)? + rounded(right)?,
        });
    }
    let Some((inner, divisor)) = dividend.as_binary(op) else { return exact_quotient(dividend, symbol) };
    Some(AffineExpr::binary(op, rounded(inner)?, divisor.clone()))
}

fn exact_quotient(dividend: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    let divide = |part| dividend.descend(|| exact_quotient(part, symbol));
    match dividend.kind() {
        AffineExprKind::Constant(0) => Some(dividend.clone()),
        AffineExprKind::Symbol(_) if dividend == symbol => Some(AffineExpr::constant(1)),
        AffineExprKind::Binary(op @ (Op::Add | Op::Mod), left, right) => {
            let right = divide(right)?;
            Some(AffineExpr::binary(op, divide(left)?, right))
        }
        AffineExprKind::Binary(Op::Mul, left, right) => {
            divide(left).map(|left| left * right).or_else(|| Some(left * divide(right)?))
        }
        _ => None,
    }
}

/// Whether `sum` is `x - x mod modulus` for some `x`.
fn is_rounded_down(sum: &AffineExpr, modulus: &AffineExpr) -> bool {
    let mut pending = vec![sum];
    while let Some(term) = pending.pop() {
        if let Some((left, right)) = term.as_binary(Op::Add) {
            pending.extend([left, right]);
        } else if let Some((remainder, -1)) = term.with_constant(Op::Mul)
            && let Some((dividend, inner_modulus)) = remainder.as_binary(Op::Mod)
            && inner_modulus == modulus
        {
            return (sum + remainder - dividend).linear_terms() == Some((Vec::new(), 0));
        }
    }
    false
}
