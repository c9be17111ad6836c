//! `tensor.pad`.

use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Region, Type, Value, draft};

use super::{recast, refines, uncast};
use crate::arith::AddIOp;
use crate::shared::shaped::indices::{Index, Indexed, Window, fix_constants, indices};
use crate::shared::shaped::{shape_of, sum};
use crate::tensor::{CastOp, ExtractSliceOp, PadOp};

pub(crate) static PAD: Canonical =
    Canonical(&[drop_padding, pad_uncast, absorb_cast, join_crosswise, fix_padding, join_padding]);

const SIDES: [&str; 2] = ["static_low", "static_high"];

fn sides(op: OpRef<'_>) -> Option<[Vec<Index<'_>>; 2]> {
    Some([indices(op, 1, SIDES[0])?, indices(op, 2, SIDES[1])?])
}

fn is_none(side: &[Index<'_>]) -> bool {
    side.iter().all(|amount| amount.constant() == Some(0))
}

fn may_fold(op: OpRef<'_>) -> bool {
    op.attribute("nofold").is_none()
}

fn padded(op: OpRef<'_>, source: impl Into<Draft>, [low, high]: &[Vec<Index<'_>>; 2]) -> Draft {
    Draft::copy(op)
        .group(0, source.into())
        .with_indices(1, SIDES[0], low)
        .with_indices(2, SIDES[1], high)
        .with_regions_of(op)
}

/// The type of the result, with the sizes that follow from `source` and `sides`.
fn padded_type(op: OpRef<'_>, source: Type, [low, high]: &[Vec<Index<'_>>; 2]) -> Type {
    let ty = op.result_at(0).ty();
    let size = |(at, &own): (usize, &i64)| {
        if own == DYNAMIC { sum(sum(shape_of(source)[at], low[at].number()), high[at].number()) } else { own }
    };
    ty.with_shape(Some(&Vec::from_iter(shape_of(ty).iter().enumerate().map(size))))
}

/// The value that it pads with, if that is the same everywhere.
fn filling(op: OpRef<'_>) -> Option<Value<'_>> {
    let value = op.region_at(0).single_block()?.last_op()?.operand(0);
    (value.constant().is_some() || value.parent_region() != Some(op.region_at(0))).then_some(value)
}

fn drop_padding(op: OpRef<'_>) -> Option<Rewrite> {
    let keeps_shape = op.operand(0).ty() == op.result_at(0).ty() && op.operand(0).ty().has_static_shape();
    when(may_fold(op) && (keeps_shape || sides(op)?.iter().all(|side| is_none(side))))?;
    Rewrite::to(draft!(CastOp, op.operand(0)))
}

fn pad_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let (source, sides) = (uncast(op.operand(0))?, sides(op)?);
    recast(padded(op, source, &sides), padded_type(op, source.ty(), &sides))
}

fn absorb_cast(op: OpRef<'_>) -> Option<Rewrite> {
    let result = Some(op.result_at(0)).filter(|result| result.has_one_use())?;
    let cast = result.uses().next()?.user().cast::<CastOp>().filter(|cast| refines(cast.dest().ty(), result.ty()))?;
    let (new, cast) = (padded(op, op.operand(0), &sides(op)?).typed(cast.dest().ty()), cast.as_op().id());
    Rewrite::by(move |editor, op| {
        let new = editor.make(new)?;
        editor.replace_op(cast, &[new])?;
        editor.erase(op)
    })
}

fn fix_padding(op: OpRef<'_>) -> Option<Rewrite> {
    let mut sides = sides(op)?;
    for side in &mut sides {
        fix_constants(side, 0);
    }
    let ty = Some(padded_type(op, op.operand(0).ty(), &sides)).filter(|&ty| ty != op.result_at(0).ty())?;
    when(shape_of(ty).iter().all(|&size| size >= 0 || size == DYNAMIC))?;
    recast(padded(op, op.operand(0), &sides), ty)
}

/// Two in a row, with one value.
fn join_padding(op: OpRef<'_>) -> Option<Rewrite> {
    let first = op.operand(0).defined_by::<PadOp>()?.as_op();
    when(may_fold(op) && may_fold(first) && filling(op)? == filling(first)?)?;
    let mut new = Draft::copy(op).group(0, first.operand(0)).with_regions_of(op);
    for (side, (own, earlier)) in sides(op)?.into_iter().zip(sides(first)?).enumerate() {
        let (mut numbers, mut values) = (Vec::new(), Vec::new());
        for (own, earlier) in own.into_iter().zip(earlier) {
            let number = own.constant().zip(earlier.constant()).and_then(|(own, earlier)| own.checked_add(earlier));
            numbers.push(number.unwrap_or(DYNAMIC));
            values.extend(number.is_none().then(|| draft!(AddIOp, own.draft(), earlier.draft())));
        }
        new = new.group(side + 1, values).with(SIDES[side], Attribute::i64_array(&numbers));
    }
    Rewrite::to(new)
}

/// A slice is padded, and a slice of that again, each along other axes.
fn join_crosswise(op: OpRef<'_>) -> Option<Rewrite> {
    let second = op.operand(0).defined_by::<ExtractSliceOp>()?;
    let earlier = second.source().defined_by::<PadOp>().map(PadOp::as_op).filter(|&earlier| may_fold(earlier))?;
    let first = earlier.operand(0).defined_by::<ExtractSliceOp>()?;
    when(first.source().ty().rank() == op.operand(0).ty().rank())?;
    let (mut window, inner) = (Window::of(first)?, Window::of(second)?);
    when(window.strides.iter().chain(&inner.strides).all(|stride| stride.constant() == Some(1)))?;
    let ([low, mut high], [earlier_low, earlier_high]) = (sides(op)?, sides(earlier)?);
    when(is_none(&low) && is_none(&earlier_low))?;
    when(filling(op)?.constant()? == filling(earlier)?.constant()?)?;
    for at in 0..high.len() {
        let (is_padded, was_padded) = (high[at].constant() != Some(0), earlier_high[at].constant() != Some(0));
        when(!(is_padded && was_padded))?;
        if is_padded || inner.offsets[at].constant() != Some(0) {
            when(!was_padded && window.offsets[at].constant() == Some(0))?;
            window.offsets[at] = inner.offsets[at];
        }
        if was_padded {
            when(inner.sizes[at].constant() == Some(shape_of(second.source().ty())[at]))?;
            high[at] = earlier_high[at];
        } else {
            window.sizes[at] = inner.sizes[at];
        }
    }
    Rewrite::to(padded(op, window.put_into(first), &[low, high]))
}
