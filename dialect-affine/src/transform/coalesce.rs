//! Merging a perfect nest into one loop, which keeps the order of its turns.

use mlirs_core::affine::{AffineExpr, AffineMap};
use mlirs_core::interfaces::{Bound, Loop};
use mlirs_core::numeric::Integer;
use mlirs_core::{Attribute, Editor, InsertionPoint, Module, OpId, Operation, OperationState, Result, Type, ValueId};
use mlirs_dialect_std::arith::{AddIOp, ConstantOp, DivSIOp, MaxSIOp, MulIOp, RemSIOp};
use mlirs_dialect_std::scf;

use super::loops::{
    Body, apply, dissolve, has_safe_bounds, is_defined_in, move_ops, only_op_in, plain_band, set_bounds,
};
use super::refusal::{Attempt, OVERFLOW, Refusal, require};
use crate::analysis::constant_trip_count;
use crate::analysis::trips::spans_at_least;
use crate::{AffineEditor, AffineValueExpr, AffineValueMap, is_valid_symbol};

const VARYING_BOUNDS: &str = "the bounds of a loop depend on another";
const NOT_NORMAL: &str = "a loop does not count from 0 in steps of 1";

/// Merges `band`, a perfect nest of `affine.for` or of `scf.for` ops whose bounds do not depend on one another, into its
/// outermost loop. Each must count from 0 in steps of 1, unless it is an `scf.for` between constants.
pub fn coalesce(editor: &mut Editor<'_>, band: &[OpId]) -> Attempt {
    require(band.len() > 1, "it is a single loop")?;
    if editor.op(band[0])?.is::<scf::ForOp>() { coalesce_scf(editor, band) } else { coalesce_affine(editor, band) }
}

fn coalesce_affine(editor: &mut Editor<'_>, band: &[OpId]) -> Attempt {
    let loops = plain_band(editor, band)?;
    for (position, &counted) in loops.iter().enumerate() {
        require(counted.step() == 1 && counted.lower_bound_map().as_constant() == Some(0), NOT_NORMAL)?;
        let is_fixed = |value| is_valid_symbol(value) && !is_defined_in(loops[0], value);
        let is_dimension = position == 0 && counted.upper_bound_map().num_results() == 1;
        require(is_dimension || counted.upper_bound_operands().iter().all(is_fixed), VARYING_BOUNDS)?;
        require(position == 0 || has_safe_bounds(counted), "a bound may divide by zero")?;
        require(constant_trip_count(counted) != Some(0), "a loop never runs")?;
    }
    let mut constants = loops.iter().filter_map(|&counted| constant_trip_count(counted));
    constants.try_fold(1i64, |product, trips| product.checked_mul(trips.try_into().ok()?)).ok_or(OVERFLOW)?;
    let ends: Vec<_> = loops.iter().map(|&counted| (counted.upper_bound(), spans_at_least(counted, 0))).collect();
    let can_clamp = ends[0].1 || loops[0].upper_bound_operands().iter().all(is_valid_symbol);
    require(can_clamp, VARYING_BOUNDS)?;

    let with_size = |expr: AffineExpr, operands| AffineValueMap::new(AffineMap::new(1, 1, vec![expr]), operands);
    let (whole, size) = (AffineExpr::dim(0), AffineExpr::symbol(0));
    editor.transaction(|editor| {
        editor.locate_like(band[0])?.at(InsertionPoint::Before(band[0]));
        let (mut sizes, mut product) = (Vec::new(), None);
        for (end, is_count) in ends {
            let mut count = if end.map.num_results() == 1 { apply(editor, end)? } else { editor.affine_min(end)? };
            if !is_count {
                count = editor.affine_max([AffineValueExpr::symbol(count), 0.into()])?;
            }
            product = Some(product.map_or(Ok(count), |it| apply(editor, with_size(&whole * &size, [it, count])))?);
            sizes.push(count);
        }
        let product = editor.value(product.unwrap_or(sizes[0]))?;
        let input = if is_valid_symbol(product) { AffineValueExpr::symbol } else { AffineValueExpr::dim };
        let end = input(product.id());
        set_bounds(editor, band[0], 0.into(), end.into())?;
        let outer = Body::of(editor, band[0])?;
        let users: Vec<_> = editor.value(outer.variable)?.uses().map(|it| (it.user().id(), it.position())).collect();
        let (mut rest, mut counters) = (outer.variable, Vec::new());
        editor.at(InsertionPoint::Start(outer.block));
        for &count in sizes[1..].iter().rev() {
            counters.push(apply(editor, with_size(whole.modulo(&size), [rest, count]))?);
            rest = apply(editor, with_size(whole.floor_div(&size), [rest, count]))?;
        }
        users.into_iter().try_for_each(|(user, position)| editor.set_operand(user, position, rest))?;
        Ok(band[1..].iter().rev().zip(counters).try_for_each(|(&id, counter)| dissolve(editor, id, Some(counter)))?)
    })
}

/// How an `scf.for` counts.
struct Progression {
    first: i64,
    step: i64,
    /// A constant, or a value that may be negative.
    count: std::result::Result<i64, ValueId>,
}

fn coalesce_scf(editor: &mut Editor<'_>, band: &[OpId]) -> Attempt {
    let ty = editor.value(Body::of(editor, band[0])?.variable)?.ty();
    let progressions = progressions(editor, band, ty)?;
    editor.transaction(|editor| {
        editor.locate_like(band[0])?.at(InsertionPoint::Before(band[0]));
        let number = |editor: &mut Editor<'_>, value: i64| {
            editor.build_value(ConstantOp::of(Attribute::integer(ty, Integer::from(i128::from(value)))))
        };
        let (zero, one) = (number(editor, 0)?, number(editor, 1)?);
        let (mut sizes, mut product) = (Vec::new(), one);
        for each in &progressions {
            let size = match each.count {
                Ok(count) => number(editor, count)?,
                Err(end) => editor.build_value(MaxSIOp::build(end, zero))?,
            };
            product = if product == one { size } else { editor.build_folded(MulIOp::build(product, size))? };
            sizes.push(size);
        }
        [zero, product, one].into_iter().enumerate().try_for_each(|(at, it)| editor.set_operand(band[0], at, it))?;

        let outer = Body::of(editor, band[0])?;
        let variables = band.iter().map(|&id| Ok(Body::of(editor, id)?.variable)).collect::<Result<Vec<_>>>()?;
        let mut rest = outer.variable;
        editor.at(InsertionPoint::Start(outer.block));
        let own_users: Vec<_> = editor.value(rest)?.uses().map(|it| (it.user().id(), it.position())).collect();
        for (position, each) in progressions.iter().enumerate().rev() {
            let mut counter = rest;
            if position > 0 {
                counter = editor.build_value(RemSIOp::build(rest, sizes[position]))?;
                rest = editor.build_value(DivSIOp::build(rest, sizes[position]))?;
            }
            let steps: [(fn(_, _) -> OperationState, _, _); 2] =
                [(MulIOp::build, each.step, 1), (AddIOp::build, each.first, 0)];
            for (build, operand, _) in steps.into_iter().filter(|(_, operand, neutral)| operand != neutral) {
                let operand = number(editor, operand)?;
                counter = editor.build_value(build(counter, operand))?;
            }
            match position {
                0 => own_users.iter().try_for_each(|&(user, at)| editor.set_operand(user, at, counter))?,
                _ => editor.replace_uses(variables[position], counter)?,
            }
        }
        Ok(band[1..].iter().rev().try_for_each(|&id| inline_scf(editor, id))?)
    })
}

fn inline_scf(editor: &mut Editor<'_>, id: OpId) -> Result<()> {
    let (body, inner) = (Body::of(editor, id)?, editor.op(id)?.try_cast::<scf::ForOp>()?);
    for (old, new) in inner.iter_args().ids().into_iter().zip(inner.inits().ids()) {
        editor.replace_uses(old, new)?;
    }
    move_ops(editor, &body.ops(editor)?, InsertionPoint::Before(id))?;
    editor.replace_op(id, &editor.op(body.end)?.operands().ids())
}

fn progressions(module: &Module, band: &[OpId], ty: Type) -> Attempt<Vec<Progression>> {
    let described = |&id: &OpId| module.op(id).ok().filter(|op| op.is::<scf::ForOp>())?.as_loop();
    let loops: Vec<_> =
        band.iter().map(described).collect::<Option<_>>().ok_or(Refusal::Unsuited("it is no 'scf.for'"))?;
    require(loops.windows(2).all(|pair| is_threaded(&pair[0], &pair[1])), "the loops are not a perfect nest")?;
    let largest = i64::MAX >> 64u32.saturating_sub(ty.bit_width().unwrap_or(64).max(1));
    let fitting = |number: Option<i64>| number.filter(|&number| number <= largest).ok_or(TOO_NARROW);
    let (mut product, mut progressions) = (1, Vec::new());
    for counter in loops.iter().flat_map(|each| &each.counters) {
        require(counter.variable.ty() == ty, "the counters have different types")?;
        let (first, step) =
            counter.lower.constant().zip(counter.step.constant()).ok_or(Refusal::Unsuited(NOT_NORMAL))?;
        let count = match (counter.trip_count(), counter.upper) {
            (Some(trips), _) => {
                let trips = fitting(trips.try_into().ok())?;
                let span = fitting(trips.checked_mul(step))?;
                fitting(span.checked_add(first))?;
                product = fitting(trips.checked_mul(product))?;
                Ok(trips)
            }
            (None, Bound::Value(end)) if (first, step) == (0, 1) && ty.is_index() => {
                require(loops[0].is_defined_outside(end), VARYING_BOUNDS)?;
                Err(end.id())
            }
            _ => return Err(Refusal::Unsuited(NOT_NORMAL)),
        };
        progressions.push(Progression { first, step, count });
    }
    fitting(Some(1))?;
    Ok(progressions)
}

const TOO_NARROW: Refusal = Refusal::Unsuited("the type of the counters cannot hold the number of turns");

/// Whether `inner` is all that `outer` holds, and carries its values on, which nothing else uses.
fn is_threaded<'m>(outer: &Loop<'m>, inner: &Loop<'m>) -> bool {
    only_op_in(outer.op) == Some(inner.op)
        && outer.iter_args.iter().eq(inner.inits)
        && outer.yielded.iter().eq(inner.op.results())
        && outer.iter_args.iter().all(|value| value.uses().count() == 1)
}
