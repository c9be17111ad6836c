//! When two subscripts name the same element.

use mlirs_core::{DYNAMIC, OpRef, Operation, Value};
use mlirs_dialect_std::memref;

use super::linear::Linear;
use super::memory::{Touch, is_allocation};
use super::model::{Model, Side};
use crate::ops::memory::casts_before;

/// Bounds the work for each pair of accesses, and ends the search in a cycle of views.
const MOST_VIEWS: usize = 64;

/// Requires that the two touch one element. `None`, with nothing required, if that cannot be said.
pub(super) fn require_same_element<'m>(model: &mut Model<'m>, source: Touch<'m>, target: Touch<'m>) -> Option<()> {
    let [first, second] = [source.access.memref?, target.access.memref?].map(casts_before);
    let is_one_memory = |model: &Model<'m>, first: Value<'m>, second: Value<'m>| {
        let is_global = |value: Value<'m>| value.defined_by::<memref::GetGlobalOp>().is_some();
        // Two runs of one allocation give the same memory or none in common.
        (first == second && (model.is_shared(first) || is_allocation(first)))
            || (is_global(first) && is_global(second) && source.memory == target.memory)
    };
    let [first_base, second_base] = [first, second].map(base_of);
    let has_one_base =
        is_one_memory(model, first_base, second_base) && first.ty().element_type() == second.ty().element_type();
    let layouts = static_layout(first).zip(static_layout(second)).filter(|_| has_one_base);
    let is_same_view = is_one_memory(model, first, second) || (layouts.is_some() && first.ty() == second.ty());
    // A vector may run on from the end of one row into the next.
    let may_run_on = layouts.is_some() && source.access.vector().or(target.access.vector()).is_some();

    let elements = [source.access.element(model, Side::Source)?, target.access.element(model, Side::Target)?];
    if is_same_view && !may_run_on && is_one_to_one(first) {
        model.system.require_all(elements[0].iter().zip(&elements[1]).map(|(first, second)| first.equals(second)));
        return Some(());
    }
    let (first_layout, second_layout) = layouts?;
    for ((touch, memref), element) in [(source, first), (target, second)].into_iter().zip(&elements) {
        let sizes = element.iter().zip(memref.ty().shape()?).filter(|_| touch.access.vector().is_none());
        for (subscript, &size) in sizes.filter(|(_, size)| **size != DYNAMIC) {
            model.system.require_all([subscript.at_least(0), subscript.below(size)]);
        }
    }
    model.system.require(address(&elements[0], first_layout).equals(address(&elements[1], second_layout)));
    Some(())
}

fn address(element: &[Linear], (strides, offset): (Vec<i64>, i64)) -> Linear {
    element.iter().zip(strides).fold(offset.into(), |sum: Linear, (subscript, stride)| sum + subscript * stride)
}

fn static_layout(memref: Value<'_>) -> Option<(Vec<i64>, i64)> {
    memref.ty().strides_and_offset().filter(|(strides, offset)| *offset != DYNAMIC && !strides.contains(&DYNAMIC))
}

fn views_behind(memref: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    std::iter::successors(Some(memref), |view| view.view_source()).take(MOST_VIEWS)
}

/// The furthest source of `memref` whose offset counts from the same address as its own.
fn base_of(memref: Value<'_>) -> Value<'_> {
    let keeps_base = |op: OpRef<'_>| {
        op.is::<memref::SubViewOp>()
            || op.is::<memref::CastOp>()
            || op.is::<memref::ReinterpretCastOp>()
            || op.is::<memref::ExpandShapeOp>()
            || op.is::<memref::CollapseShapeOp>()
            || op.is::<memref::TransposeOp>()
    };
    views_behind(memref).find(|view| !view.defining_op().is_some_and(keeps_base)).unwrap_or(memref)
}

/// Whether different subscripts name different elements. Dynamic strides are trusted, unless a cast makes them up.
fn is_one_to_one(memref: Value<'_>) -> bool {
    if memref.ty().as_memref().is_some_and(|ty| ty.layout().is_none()) {
        return true;
    }
    let Some(((strides, _), shape)) = memref.ty().strides_and_offset().zip(memref.ty().shape()) else { return false };
    let mut axes: Vec<_> = strides.into_iter().zip(shape.iter().copied()).filter(|&(_, size)| size != 1).collect();
    axes.sort_by_key(|(stride, _)| stride.unsigned_abs());
    let (mut span, mut is_dynamic) = (1u64, false);
    for (stride, size) in axes {
        is_dynamic |= stride == DYNAMIC || size == DYNAMIC;
        if stride.unsigned_abs() < span {
            return false;
        }
        if stride != DYNAMIC {
            let last = if size == DYNAMIC { 1 } else { size.unsigned_abs().saturating_sub(1) };
            span = span.saturating_add(stride.unsigned_abs().saturating_mul(last));
        }
    }
    !is_dynamic || views_behind(memref).all(|view| view.defined_by::<memref::ReinterpretCastOp>().is_none())
}
