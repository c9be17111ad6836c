//! Making loops count from 0 in steps of 1.

use mlirs_core::affine::{AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::{Attribute, Editor, InsertionPoint, OpId, Operation, Region, Result, Value, ValueId};

use super::loops::{Body, apply, regular_loop, set_bounds, set_step};
use super::refusal::{Attempt, OVERFLOW, Refusal, require};
use crate::analysis::trip_counts;
use crate::analysis::trips::difference;
use crate::simplify::composing;
use crate::{AffineForOp, AffineParallelOp, AffineValueExpr, AffineValueMap};

/// Makes an `affine.for` or an `affine.parallel` count from 0 in steps of 1, and works out the old counters in its body.
pub fn normalize(editor: &mut Editor<'_>, id: OpId) -> Attempt {
    if editor.op(id)?.is::<AffineParallelOp>() {
        return normalize_parallel(editor, id);
    }
    let counted = regular_loop(editor, id)?;
    if counted.lower_bound_map().as_constant() == Some(0) && counted.step() == 1 {
        return Ok(());
    }
    let counts = trip_counts(counted).ok_or(Refusal::Unsuited("its trip count cannot be expressed"))?;
    if let Some(trips) = counts.map.as_constant() {
        trips.checked_mul(counted.step()).ok_or(OVERFLOW)?;
    }
    let body = Body::of(editor, id)?;
    let old = match counted.lower_bound_map().as_constant() {
        Some(start) => (AffineValueExpr::dim(body.variable) * counted.step() + start).into(),
        // The quick way for a loop in a tile.
        None if let Some(start) = start_at_counter(counted) => {
            let sum = AffineExpr::dim(0) + AffineExpr::dim(1) * counted.step();
            AffineValueMap::new(AffineMap::new(2, 0, vec![sum]), [start, body.variable])
        }
        None => {
            let both = counted.lower_bound().joined(&body.variable.into());
            let sum = &both.map.results()[0] + &both.map.results()[1] * counted.step();
            composing(editor, |composer| composer.composed(&both.with_results(vec![sum])))
        }
    };
    editor.transaction(|editor| {
        set_bounds(editor, id, 0.into(), counts)?;
        set_step(editor, id, 1)?;
        Ok(derive_counter(editor.locate_like(id)?.at(InsertionPoint::Start(body.block)), body.variable, old)?)
    })
}

/// The induction variable that is the lower bound of `counted`, if one is.
fn start_at_counter(counted: AffineForOp<'_>) -> Option<ValueId> {
    let start = counted.lower_bound_operands().first()?;
    let is_counter = start.is_argument() && start.parent_region()?.parent_op().is::<AffineForOp>();
    (is_counter && counted.lower_bound_map().results() == [AffineExpr::dim(0)]).then(|| start.id())
}

fn normalize_parallel(editor: &mut Editor<'_>, id: OpId) -> Attempt {
    let nest = editor.op(id)?.try_cast::<AffineParallelOp>()?;
    let lower = AffineValueMap::of(nest.lower_bounds_map(), nest.lower_bounds_operands());
    let upper = AffineValueMap::of(nest.upper_bounds_map(), nest.upper_bounds_operands());
    let (steps, variables): (Vec<_>, _) = (nest.step_values().collect(), nest.induction_variables().ids());
    require([&lower, &upper].iter().all(|it| it.map.num_results() == steps.len()), "a loop has several bounds")?;
    require(steps.iter().all(|&step| step > 0) && nest.verify_meaningful().is_ok(), "it has no meaning")?;
    if steps.iter().zip(lower.map.results()).all(|(&step, start)| step == 1 && start.as_constant() == Some(0)) {
        return Ok(());
    }
    let spans = difference(editor, &upper, &lower);
    let is_folded = spans.map.results().iter().all(|span| span.as_constant().is_some() || has_inputs(span));
    if !is_folded {
        return Err(OVERFLOW);
    }
    let counts = spans.with_results(spans.map.results().iter().zip(&steps).map(|(it, &by)| it.ceil_div(by)).collect());
    let block = nest.region().entry_block().ok_or(Refusal::Unsuited("it has no body"))?.id();
    editor.transaction(|editor| {
        editor.locate_like(id)?.at(InsertionPoint::Start(block));
        let (dims, symbols) = lower.dims_and_symbols();
        for ((start, &step), &variable) in lower.map.results().iter().zip(&steps).zip(&variables) {
            let old = start + AffineExpr::dim(dims.len() as u32) * step;
            let map = AffineMap::new(dims.len() as u32 + 1, symbols.len() as u32, vec![old]);
            derive_counter(editor, variable, AffineValueMap::new(map, [dims, &[variable], symbols].concat()))?;
        }
        editor.set_operands(id, &counts.operands)?;
        editor.set_attribute(id, "lowerBoundsMap", AffineMap::new(0, 0, vec![0.into(); steps.len()]))?;
        editor.set_attribute(id, "upperBoundsMap", counts.map)?;
        Ok(editor.set_attribute(id, "steps", Attribute::array(steps.iter().map(|_| Attribute::i64(1)).collect()))?)
    })
}

/// An expression of numbers alone would have been folded, had it fitted.
fn has_inputs(expr: &AffineExpr) -> bool {
    let mut found = false;
    expr.walk(&mut |part| found |= matches!(part.kind(), AffineExprKind::Dim(_) | AffineExprKind::Symbol(_)));
    found
}

/// Makes the users of `variable` use `old`, which is worked out from it.
fn derive_counter(editor: &mut Editor<'_>, variable: ValueId, old: AffineValueMap) -> Result<()> {
    let derived = apply(editor, old)?;
    editor.replace_uses_where(variable, derived, |each| each.user().results().first().map(Value::id) != Some(derived))
}
