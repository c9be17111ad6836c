//! Taking and putting slices.

use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{DYNAMIC, InsertionPoint, OpRef, Operation, Type, Value, draft};

use super::{keep_splat, recast, refines, uncast};
use crate::shared::shaped::indices::{Index, Window, numbers, without};
use crate::shared::shaped::shape_of;
use crate::tensor::{CastOp, ExtractSliceOp, InsertSliceOp};

fn has_window<'m>(op: impl Operation<'m>, other: OpRef<'m>) -> bool {
    Window::of(op) == Window::of(other)
}

pub(crate) fn extract_slice<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (source, ty) = (op.operand(0), op.result_at(0).ty());
    let whole = || when(source.ty() == ty && Window::of(op)?.covers(shape_of(ty))).map(|()| source.into());
    let inserted = || source.defined_by::<InsertSliceOp>().filter(|it| it.source().ty() == ty && has_window(*it, op));
    keep_splat(op, known).or_else(whole).or_else(|| Some(inserted()?.source().into()))
}

pub(crate) static EXTRACT_SLICE: Canonical =
    Canonical(&[fix_extracted, |op| Rewrite::to(Draft::copy(op).group(0, uncast(op.operand(0))?))]);

/// What the slice of `op`, which is a `part`, becomes with the sizes of `fixed`.
fn fixed_part_type(op: OpRef<'_>, fixed: &Window<'_>, part: Type) -> Option<Type> {
    Some(part.with_shape(Some(&without(&numbers(&fixed.sizes), &Window::of(op)?.dropped(shape_of(part))?))))
}

fn fix_extracted(op: OpRef<'_>) -> Option<Rewrite> {
    let window = Window::of(op)?.fixed()?;
    recast(window.put_into(op), fixed_part_type(op, &window, op.result_at(0).ty())?)
}

/// For a `tensor.cast` that learns the sizes of a slice.
pub(super) fn cast_slice(op: OpRef<'_>) -> Option<Rewrite> {
    let (slice, ty) = (op.operand(0).defined_by::<ExtractSliceOp>()?, op.result_at(0).ty());
    when(refines(ty, op.operand(0).ty()) && ty.shape() != op.operand(0).ty().shape())?;
    Rewrite::to(with_sizes(slice.as_op(), op.operand(0).ty(), ty)?.put_into(slice))
}

/// The window of `op`, whose slice is a `part`, with the sizes that `exact` knows of it.
fn with_sizes(op: OpRef<'_>, part: Type, exact: Type) -> Option<Window<'_>> {
    let mut window = Window::of(op)?;
    let dropped = window.dropped(shape_of(part))?;
    let kept = window.sizes.iter_mut().zip(dropped).filter(|it| !it.1);
    kept.zip(shape_of(exact)).filter(|it| *it.1 != DYNAMIC).for_each(|((size, _), &known)| *size = Index::Fixed(known));
    Some(window)
}

pub(crate) fn insert_slice<'m>(op: OpRef<'m>, _: Constants<'m>) -> Option<Folding> {
    let (source, dest, window) = (op.operand(0), op.operand(1), Window::of(op)?);
    if source.ty() == dest.ty() && dest.ty().has_static_shape() && window.covers(shape_of(dest.ty())) {
        return Some(source.into());
    }
    if let Some(earlier) =
        dest.defined_by::<InsertSliceOp>().filter(|it| it.source().ty() == source.ty() && has_window(*it, op))
    {
        let mut operands = op.operands().ids();
        operands[1] = earlier.dest().id();
        return Some(Folding::InPlace { operands, attributes: Vec::new() });
    }
    let is_put_back = source.defined_by::<ExtractSliceOp>().is_some_and(|it| it.source() == dest && has_window(it, op));
    (is_put_back || window.sizes.iter().any(|size| size.constant() == Some(0))).then(|| dest.into())
}

pub(crate) static INSERT_SLICE: Canonical = Canonical(&[fix_inserted, insert_uncast]);

/// Replaces an insertion by `new`, whose source is cast to `part` first.
fn insert_as(op: OpRef<'_>, new: Draft, source: Value<'_>, part: Type) -> Option<Rewrite> {
    let cast = if source.ty() == part { source.into() } else { draft!(CastOp, source).typed(part) };
    // Only insertions may stand in the terminator of a parallel loop.
    let before = if op.is::<InsertSliceOp>() { op } else { op.parent_op()? }.id();
    Rewrite::by(move |editor, op| {
        let source = editor.at(InsertionPoint::Before(before)).make(cast)?;
        let results = editor.at(InsertionPoint::Before(op)).make_all(new.group(0, source))?;
        editor.replace_alike(op, &results)
    })
}

fn fix_inserted(op: OpRef<'_>) -> Option<Rewrite> {
    let (window, source) = (Window::of(op)?.fixed()?, op.operand(0));
    insert_as(op, window.put_into(op), source, fixed_part_type(op, &window, source.ty())?)
}

fn insert_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let (source, dest) = (uncast(op.operand(0)), uncast(op.operand(1)).filter(|_| op.is::<InsertSliceOp>()));
    source.or(dest)?;
    let (source, dest) = (source.unwrap_or(op.operand(0)), dest.unwrap_or(op.operand(1)));
    let new = with_sizes(op, op.operand(0).ty(), source.ty())?.put_into(op).group(0, source).group(1, dest);
    if dest == op.operand(1) { Rewrite::to(new) } else { recast(new, dest.ty()) }
}
