//! Taking a memref apart into its offset, sizes and strides, and putting one together.

use mlirs_core::rewrite::{Canonical, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Type, draft};

use super::{recast, taking, unchanged};
use crate::memref::layout::view_of;
use crate::memref::{CastOp, ExtractStridedMetadataOp, ReinterpretCastOp, SubViewOp};
use crate::shared::shaped::indices::{Index, Window, fix_constants, numbers};
use crate::shared::shaped::shape_of;

/// `window`, with the numbers that `ty` or a constant gives.
fn settled<'m>(mut window: Window<'m>, ty: Type) -> Option<Window<'m>> {
    let (strides, offset) = ty.strides_and_offset()?;
    for (list, known, least) in [
        (&mut window.offsets, &[offset][..], 0),
        (&mut window.sizes, shape_of(ty), 0),
        (&mut window.strides, &strides, i64::MIN + 1),
    ] {
        list.iter_mut()
            .zip(known)
            .filter(|it| *it.1 != DYNAMIC)
            .for_each(|(index, &number)| *index = Index::Fixed(number));
        fix_constants(list, least);
    }
    Some(window)
}

fn results_of(op: ExtractStridedMetadataOp<'_>) -> Window<'_> {
    let (all, rank) =
        (Vec::from_iter(op.as_op().results().iter().map(Index::Value)), op.as_op().results().len() / 2 - 1);
    Window { offsets: all[1..2].to_vec(), sizes: all[2..2 + rank].to_vec(), strides: all[2 + rank..].to_vec() }
}

pub(crate) static METADATA: Canonical = Canonical(&[know_metadata]);

fn know_metadata(op: OpRef<'_>) -> Option<Rewrite> {
    let Window { offsets, sizes, strides } = settled(results_of(op.cast()?), op.operand(0).ty())?;
    let known = op.results().iter().skip(1).zip([offsets, sizes, strides].concat());
    let known: Vec<_> = known
        .filter(|(result, index)| result.is_used() && index.value().is_none())
        .map(|it| (it.0.id(), it.1.draft()))
        .collect();
    let source = op
        .operand(0)
        .defined_by::<CastOp>()
        .map(CastOp::source)
        .filter(|it| it.ty().rank().is_some())
        .map(|it| it.id());
    when(!known.is_empty() || source.is_some())?;
    Rewrite::by(move |editor, op| {
        known
            .into_iter()
            .try_for_each(|(result, number)| editor.make(number).and_then(|new| editor.replace_uses(result, new)))?;
        source.map_or(Ok(()), |source| editor.set_operand(op, 0, source))
    })
}

pub(crate) fn reinterpret(op: OpRef<'_>) -> Option<Folding> {
    let starts_alike = |view: &OpRef<'_>| {
        let is_at_start =
            || Window::of(*view).is_some_and(|it| it.offsets.iter().all(|offset| offset.constant() == Some(0)));
        view.is::<ReinterpretCastOp>() || view.is::<CastOp>() || (view.is::<SubViewOp>() && is_at_start())
    };
    if let Some(view) = op.operand(0).defining_op().filter(starts_alike) {
        return taking(op, view.operand(0));
    }
    let (ty, window) = (op.result_at(0).ty(), Window::of(op)?);
    when(ty.has_static_shape() && numbers(&window.offsets) == [0])?;
    when(ty.strides_and_offset().is_some_and(|(strides, offset)| offset == 0 && !strides.contains(&DYNAMIC)))?;
    unchanged(op)
}

pub(crate) static REINTERPRET: Canonical = Canonical(&[rejoin_metadata, fix_layout]);

fn rejoin_metadata(op: OpRef<'_>) -> Option<Rewrite> {
    let parts = op.operand(0).defined_by::<ExtractStridedMetadataOp>()?;
    match settled(results_of(parts), parts.source().ty())? == settled(Window::of(op)?, op.result_at(0).ty())? {
        true => Rewrite::to(draft!(CastOp, parts.source())),
        false => Rewrite::operand(0, parts.source()),
    }
}

fn fix_layout(op: OpRef<'_>) -> Option<Rewrite> {
    let (own, ty) = (Window::of(op)?, op.result_at(0).ty());
    let window = settled(own.clone(), ty).filter(|window| *window != own)?;
    let layout = Attribute::strided(&numbers(&window.strides), window.offsets.first()?.number());
    let new: Draft = window.put_into(op).typed(view_of(ty, &numbers(&window.sizes), Some(layout)));
    recast(new)
}
