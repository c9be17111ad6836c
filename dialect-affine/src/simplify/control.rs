//! The rules for loops and conditions, and what may be inlined around them.

use mlirs_core::affine::{AffineConstraint, AffineMap, IntegerSet};
use mlirs_core::interfaces::InliningLimit;
use mlirs_core::rewrite::{Canonical, Rewrite, when};
use mlirs_core::{Attribute, OpRef, Operation, Region, Traits, ValueId};

use super::compose::Extreme;
use super::composing;
use crate::{AffineAccess, AffineForOp, AffineIfOp, AffineParallelOp, AffineValueMap};

pub(crate) static FOR: Canonical = Canonical(&[simplify_bounds]);
pub(crate) static PARALLEL: Canonical = Canonical(&[simplify_parallel_bounds]);
pub(crate) static IF: Canonical = Canonical(&[simplify_condition, drop_empty_else, take_known_branch]);

/// As in MLIR, only affine accesses and ops without effects go into an affine region, and affine ops only there or into a scope.
pub(crate) static INLINING: InliningLimit = InliningLimit(|body, host| match host.definition().dialect_name() {
    "affine" => body
        .ops()
        .all(|op| AffineAccess::of(op).is_some() || op.has(Traits::NO_MEMORY_EFFECT) || op.definition().is_constant()),
    _ => host.has(Traits::AFFINE_SCOPE),
});

fn change(operands: Vec<ValueId>, attributes: Vec<(&'static str, Attribute)>) -> Option<Rewrite> {
    Rewrite::by(move |editor, op| {
        editor.set_operands(op, &operands)?;
        attributes.into_iter().try_for_each(|(name, value)| editor.set_attribute(op, name, value))
    })
}

fn simplify_bounds(op: OpRef<'_>) -> Option<Rewrite> {
    let counted = op.cast::<AffineForOp>()?;
    when(op.operands().len() > counted.inits().len() || counted.trip_count().is_none())?;
    let (lower, upper) = composing(op.module(), |composer| {
        (
            composer.loop_bound(counted.lower_bound(), Extreme::Greatest),
            composer.loop_bound(counted.upper_bound(), Extreme::Least),
        )
    });
    when(lower != counted.lower_bound() || upper != counted.upper_bound())?;
    let groups = [lower.operands, upper.operands, counted.inits().ids()];
    let sizes = Attribute::i32_array(&groups.each_ref().map(|group| group.len() as i32));
    change(
        groups.concat(),
        vec![("lowerBoundMap", lower.map.into()), ("upperBoundMap", upper.map.into()), ("operandSegmentSizes", sizes)],
    )
}

fn simplify_parallel_bounds(op: OpRef<'_>) -> Option<Rewrite> {
    let nest = op.cast::<AffineParallelOp>()?;
    let own = [
        (nest.lower_bounds_map(), nest.lower_bounds_operands()),
        (nest.upper_bounds_map(), nest.upper_bounds_operands()),
    ];
    let own = own.map(|(map, operands)| AffineValueMap::of(map, operands));
    let new = composing(op.module(), |composer| own.clone().map(|bounds| composer.parallel_bounds(bounds)));
    let [lower, upper] = Some(new).filter(|new| *new != own)?;
    change(
        [lower.operands, upper.operands].concat(),
        vec![("lowerBoundsMap", lower.map.into()), ("upperBoundsMap", upper.map.into())],
    )
}

fn simplify_condition(op: OpRef<'_>) -> Option<Rewrite> {
    let set = op.cast::<AffineIfOp>()?.condition();
    let exprs = set.constraints().iter().map(|each| each.expr().clone()).collect();
    let own =
        AffineValueMap::of(&AffineMap::new(set.num_dims() as u32, set.num_symbols() as u32, exprs), op.operands());
    let new = Some(composing(op.module(), |composer| composer.constraints(own.clone()))).filter(|new| *new != own)?;
    let constraints = set.constraints().iter().zip(new.map.results()).map(|(old, expr)| match old.is_equality() {
        true => AffineConstraint::equal_zero(expr.clone()),
        false => AffineConstraint::at_least_zero(expr.clone()),
    });
    let set = IntegerSet::new(new.map.num_dims() as u32, new.map.num_symbols() as u32, constraints.collect());
    change(new.operands, vec![("condition", set.into())])
}

fn drop_empty_else(op: OpRef<'_>) -> Option<Rewrite> {
    let block =
        op.region_at(1).single_block().filter(|block| op.results().is_empty() && block.ops().nth(1).is_none())?.id();
    Rewrite::by(move |editor, _| editor.erase_block(block))
}

/// MLIR takes only `0 == 0` and `1 == 0` for known.
fn take_known_branch(op: OpRef<'_>) -> Option<Rewrite> {
    let [only] = op.cast::<AffineIfOp>()?.condition().constraints() else { return None };
    let side = only.expr().as_constant().filter(|side| only.is_equality() && (0..2).contains(side))?;
    let Some(block) = op.region_at(side as usize).single_block() else { return Rewrite::erase() };
    let (exit, block) = (block.last_op()?.id(), block.id());
    Rewrite::by(move |editor, op| {
        editor.inline_block(block, &[])?;
        editor.replace_op(op, &editor.op(exit)?.operands().ids())?;
        editor.erase(exit)
    })
}
