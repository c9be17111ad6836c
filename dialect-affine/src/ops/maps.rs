//! The ops that compute an index from a map.

use mlirs_core::affine::{AffineExprKind, AffineMap};
use mlirs_core::constraints::{AffineMapAttr, INDEX};
use mlirs_core::rewrite::{Constants, Folding};
use mlirs_core::{Attribute, OpRef, Operation, Result, Traits, Verifier, ensure};

use super::verify_input_count;
use crate::roles::{Role, role_in};
use crate::simplify;
use crate::syntax::maps::MAP_OP;
use crate::value_map::evaluate;

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// The one result of a map.
        AffineApplyOp "affine.apply" .syntax(MAP_OP) .verifier(verify_apply) .folder(|op, known| fold(op, known, i64::min))
            .interfaces(&[&simplify::APPLY, &simplify::DIVIDES_SAFELY]);
        /// The least result of a map.
        AffineMinOp "affine.min" .syntax(MAP_OP) .checks(&[verify_extreme]) .folder(|op, known| fold(op, known, i64::min))
            .interfaces(&[&simplify::EXTREME, &simplify::DIVIDES_SAFELY]);
        /// The greatest result of a map.
        AffineMaxOp "affine.max" .syntax(MAP_OP) .checks(&[verify_extreme]) .folder(|op, known| fold(op, known, i64::max))
            .interfaces(&[&simplify::EXTREME, &simplify::DIVIDES_SAFELY]);
    } {
        operands { map_operands[*]: INDEX }
        results { result: INDEX }
        attributes { map: AffineMapAttr }
        .traits(&[Traits::PURE])
    }
}

/// The attribute `map` of any op that has one.
#[inline]
pub(crate) fn map_of(op: OpRef<'_>) -> Result<&AffineMap> {
    op.attributes().require::<AffineMapAttr>("map")
}

fn verify_apply<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let map = map_of(op)?;
    verify_input_count(op, map, op.operands())?;
    ensure!(op, map.num_results() == 1, "mapping must produce one value");
    let mut symbols = op.operands().slice(map.num_dims()..).iter();
    if symbols.any(|symbol| role_in(op, symbol, verifier) == Role::Dimension) {
        return Err(op.emit_error("dimensional operand cannot be used as a symbol"));
    }
    Ok(())
}

fn verify_extreme(op: OpRef<'_>) -> Result<()> {
    let map = map_of(op)?;
    verify_input_count(op, map, op.operands())?;
    ensure!(op, map.num_results() > 0, "affine map expect at least one result");
    Ok(())
}

fn fold<'m>(op: OpRef<'m>, known: Constants<'m>, choose: fn(i64, i64) -> i64) -> Option<Folding> {
    let map = map_of(op).ok()?;
    let passed_on = match map.results().first().filter(|_| map.num_results() == 1).map(|result| result.kind()) {
        Some(AffineExprKind::Dim(position)) if op.is::<AffineApplyOp>() => Some(position as usize),
        Some(AffineExprKind::Symbol(position)) if op.is::<AffineApplyOp>() || map.num_symbols() == 1 => {
            Some(map.num_dims() + position as usize)
        }
        _ => None,
    };
    let operand = || Some(op.operands().get(passed_on?)?.into());
    let constant = || {
        let values =
            map.results().iter().map(|result| evaluate(result, map, &|input| known.integer(op.operands().get(input)?)));
        Some(Attribute::index(values.reduce(|chosen, value| Some(choose(chosen?, value?)))??).into())
    };
    if op.is::<AffineApplyOp>() { operand().or_else(constant) } else { constant().or_else(operand) }
}
