//! Subviews, views and transposes.

use mlirs_core::affine::AffineMap;
use mlirs_core::data::NamedAttribute;
use mlirs_core::rewrite::{Canonical, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Type, Value};

use super::{recast, uncast, unchanged, without_casts};
use crate::memref::layout::view_of;
use crate::memref::{SubViewOp, TransposeOp};
use crate::shared::shaped::indices::{Index, Window, fix_constants, mixed, numbers, values, without};
use crate::shared::shaped::{product, shape_of, sum};

/// The strides and the offset of `window` of a `source`.
fn layout_in(source: Type, window: &Window<'_>) -> Option<(Vec<i64>, i64)> {
    let (strides, offset) = source.strides_and_offset()?;
    let scaled = |factors: &[Index<'_>]| {
        Vec::from_iter(factors.iter().zip(&strides).map(|(factor, &stride)| product(factor.number(), stride)))
    };
    Some((scaled(&window.strides), scaled(&window.offsets).into_iter().fold(offset, sum)))
}

/// Which dimensions a subview leaves out. Among those of size 1, the strides tell.
pub(crate) fn dropped_by(op: OpRef<'_>) -> Option<Vec<bool>> {
    let (window, ty) = (Window::of(op)?, op.result_at(0).ty());
    let (all, kept) = (layout_in(op.operand(0).ty(), &window)?.0, ty.strides_and_offset()?.0);
    let mut wanted = shape_of(ty).iter().copied().zip(kept).rev().peekable();
    let is_dropped = |(size, &stride): (&Index<'_>, &i64)| match wanted.next_if_eq(&(size.number(), stride)) {
        Some(_) => Some(false),
        None => (size.number() == 1).then_some(true),
    };
    let by_strides: Option<Vec<_>> = window.sizes.iter().zip(&all).rev().map(is_dropped).collect();
    let by_strides = by_strides.filter(|_| wanted.next().is_none()).map(|it| it.into_iter().rev().collect());
    by_strides.or_else(|| window.dropped(shape_of(ty)))
}

/// `op` with another source and window, and the type that follows.
fn subview_of(op: OpRef<'_>, source: Value<'_>, window: &Window<'_>) -> Option<Draft> {
    let ((strides, offset), dropped) = (layout_in(source.ty(), window)?, dropped_by(op)?);
    let layout = Attribute::strided(&without(&strides, &dropped), offset);
    let ty = view_of(source.ty(), &without(&numbers(&window.sizes), &dropped), Some(layout));
    Some(window.put_into(op).group(0, source).typed(ty))
}

pub(crate) fn subview(op: OpRef<'_>) -> Option<Folding> {
    let (source, ty, window) = (op.operand(0), op.result_at(0).ty(), Window::of(op)?);
    when(source.ty() == ty)?;
    let is_static = ty.has_static_shape()
        && ty.strides_and_offset().is_some_and(|(strides, offset)| offset != DYNAMIC && !strides.contains(&DYNAMIC));
    let is_repeated = || {
        source
            .defined_by::<SubViewOp>()
            .and_then(Window::of)
            .is_some_and(|first| window.is_in_place() && first.sizes == window.sizes)
    };
    (is_static || is_repeated()).then(|| source.into())
}

pub(crate) static SUBVIEW: Canonical = Canonical(&[fix_window, view_uncast, view_all]);

fn fix_window(op: OpRef<'_>) -> Option<Rewrite> {
    recast(subview_of(op, op.operand(0), &Window::of(op)?.fixed()?)?)
}

fn view_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    when(op.operands().iter().all(|operand| operand.constant().is_none()))?;
    recast(subview_of(op, uncast(op.operand(0))?, &Window::of(op)?)?)
}

fn view_all(op: OpRef<'_>) -> Option<Rewrite> {
    let source = op.operand(0);
    when(source.ty().rank() == op.result_at(0).ty().rank() && Window::of(op)?.covers(shape_of(source.ty())))?;
    recast(source.into())
}

pub(crate) fn transpose(op: OpRef<'_>) -> Option<Folding> {
    let own = op.cast::<TransposeOp>()?.permutation();
    if let Some(same) = unchanged(op).filter(|_| own.is_identity()) {
        return Some(same);
    }
    let first = op.operand(0).defined_by::<TransposeOp>()?;
    let both: AffineMap = own.compose(first.permutation())?;
    Some(Folding::InPlace {
        operands: vec![first.source().id()],
        attributes: vec![NamedAttribute::new("permutation", both.into())],
    })
}

pub(crate) fn view(op: OpRef<'_>) -> Option<Folding> {
    unchanged(op)
        .filter(|_| op.result_at(0).ty().has_static_shape() && crate::arith::simplify::is(op.operand(1), 0))
        .or_else(|| without_casts(op))
}

pub(crate) static VIEW: Canonical = Canonical(&[fix_sizes]);

fn fix_sizes(op: OpRef<'_>) -> Option<Rewrite> {
    let ty = op.result_at(0).ty();
    let mut sizes = mixed(shape_of(ty), op.operand_group(2))?;
    when(fix_constants(&mut sizes, 0))?;
    recast(Draft::copy(op).group(2, values(&sizes)).typed(ty.with_shape(Some(&numbers(&sizes)))))
}
