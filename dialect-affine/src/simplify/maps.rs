//! The rules for the ops that apply one map.

use hashbrown::HashSet;
use mlirs_core::affine::{AffineBinaryOp, AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::interfaces::Speculation;
use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{OpRef, Operation, Value, draft};
use mlirs_dialect_std::memref::CastOp;
use mlirs_dialect_std::ub::PoisonOp;

use super::composing;
use super::ranges::Ranges;
use crate::ops::maps::map_of;
use crate::value_map::Inputs;
use crate::{AffineAccess, AffineApplyOp, AffineValueMap};

pub(crate) static APPLY: Canonical = Canonical(&[take_in_operands, poison_undefined]);
pub(crate) static ACCESS: Canonical = Canonical(&[access_uncast, take_in_operands]);
pub(crate) static DMA: Canonical = Canonical(&[access_uncast]);
pub(crate) static EXTREME: Canonical =
    Canonical(&[apply_only_choice, drop_repeats, join_choices, take_in_operands, sort_choices]);

/// A division by a value may trap.
pub(crate) static DIVIDES_SAFELY: Speculation = Speculation(|op| map_of(op).ok().is_none_or(divides_safely));

pub(crate) fn divides_safely(map: &AffineMap) -> bool {
    let mut is_safe = true;
    for result in map.results() {
        result.walk(&mut |part| match part.kind() {
            AffineExprKind::Binary(AffineBinaryOp::Add | AffineBinaryOp::Mul, ..) => {}
            AffineExprKind::Binary(_, _, by) => is_safe &= by.as_constant().is_some_and(|by| by > 0),
            _ => {}
        });
    }
    is_safe
}

fn applied(op: OpRef<'_>) -> Option<AffineValueMap> {
    Some(AffineValueMap::of(map_of(op).ok()?, op.operand_group(op.definition().operands().len() - 1)))
}

fn applying(op: OpRef<'_>, new: AffineValueMap) -> Option<Rewrite> {
    let operands = op.operand_group(op.definition().operands().len() - 1).iter().map(Value::id);
    when(*map_of(op).ok()? != new.map || !operands.eq(new.operands.iter().copied()))?;
    Rewrite::to(Draft::copy(op).group(op.definition().operands().len() - 1, new.operands).with("map", new.map))
}

fn access_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let accessed = AffineAccess::of(op).map(|access| access.memref);
    let source = |(at, value): (usize, Value<'_>)| {
        let source = value.defined_by::<CastOp>().filter(|_| accessed.is_none_or(|it| it == value))?.source();
        source.ty().rank().and(Rewrite::operand(at, source))
    };
    op.operands().iter().enumerate().find_map(source)
}

fn take_in_operands(op: OpRef<'_>) -> Option<Rewrite> {
    let composed = composing(op.module(), |composer| Some(composer.composed(&applied(op)?)))?;
    if composed.map.results().iter().all(|result| result.size() == 1) {
        return applying(op, composed);
    }
    let ranges = Ranges { module: Some(op.module()), applied: &composed };
    applying(op, composed.with_results(composed.map.results().iter().map(|result| ranges.simplified(result)).collect()))
}

/// A constant is divided by zero.
fn poison_undefined(op: OpRef<'_>) -> Option<Rewrite> {
    let AffineExprKind::Binary(_, left, right) = map_of(op).ok()?.results().first()?.kind() else { return None };
    when(left.as_constant().is_some() && right.as_constant() == Some(0))?;
    Rewrite::to(draft!(PoisonOp))
}

fn apply_only_choice(op: OpRef<'_>) -> Option<Rewrite> {
    let map = map_of(op).ok().filter(|map| map.num_results() == 1)?;
    Rewrite::to(draft!(AffineApplyOp, op.operands()).with("map", map.clone()))
}

fn drop_repeats(op: OpRef<'_>) -> Option<Rewrite> {
    let (own, mut seen) = (applied(op)?, HashSet::new());
    applying(op, own.with_results(own.map.results().iter().filter(|&result| seen.insert(result)).cloned().collect()))
}

/// Joining doubles a map at each step of a chain whose ops use one another twice.
const MOST_CHOICES: usize = 32;

/// A choice that is the result of another op of this kind gives way to that op's choices.
fn join_choices(op: OpRef<'_>) -> Option<Rewrite> {
    let own = applied(op)?;
    let producer = |result: &AffineExpr| {
        op.module()
            .value(own.operand(result)?)
            .ok()?
            .defining_op()
            .filter(|producer| producer.definition() == op.definition())
    };
    let (nested, plain): (Vec<_>, Vec<_>) =
        own.map.results().iter().cloned().partition(|result| producer(result).is_some());
    when(!nested.is_empty())?;
    let (mut inputs, mut results) = (Inputs::default(), Vec::new());
    for each in
        [own.with_results(plain)].into_iter().chain(nested.iter().filter_map(|result| applied(producer(result)?)))
    {
        let (dims, symbols) = each.dims_and_symbols();
        results.extend(inputs.adopt(each.map.results(), dims, symbols));
    }
    when(results.len() <= MOST_CHOICES)?;
    applying(op, inputs.applied(results))
}

/// Linear choices go in the order of their coefficients.
fn sort_choices(op: OpRef<'_>) -> Option<Rewrite> {
    let own = applied(op)?;
    let coefficients = |result: &AffineExpr| {
        let ((terms, constant), mut all) = (result.linear_terms()?, vec![0; own.map.num_inputs()]);
        for (leaf, factor) in terms {
            match leaf.kind() {
                AffineExprKind::Dim(position) => all[position as usize] = factor,
                AffineExprKind::Symbol(position) => all[own.map.num_dims() + position as usize] = factor,
                _ => return None,
            }
        }
        all.push(constant);
        Some((all, result.simplified()))
    };
    let mut choices = own.map.results().iter().map(coefficients).collect::<Option<Vec<_>>>()?;
    when(!choices.is_sorted_by_key(|choice| &choice.0))?;
    choices.sort_by(|first, second| first.0.cmp(&second.0));
    applying(op, own.with_results(choices.into_iter().map(|choice| choice.1).collect()))
}
