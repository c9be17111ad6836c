//! Making vectors, and taking them apart.

use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::OpDefinition;
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, Op, OpRef, Operation, Type, Value, draft};

use crate::arith::*;
use crate::shared::elementwise::fold::is_poison;
use crate::shared::shaped::indices::{Index, fix_constants, indices, numbers, values};
use crate::shared::shaped::{flat_position, shape_of};
use crate::ub::PoisonAttr;
use crate::vector::{BroadcastOp, CombiningKind, CreateMaskOp, ExtractOp, InsertOp, ReductionOp};

const POSITION: &str = "static_position";
/// A position that makes the result poison.
const NOWHERE: i64 = -1;

/// A constant for the result that is the same in each element of `source`.
fn uniform<'m>(op: OpRef<'m>, known: Constants<'m>, source: Value<'m>) -> Option<Folding> {
    let poison = known.of(source).filter(|constant| is_poison(constant)).cloned();
    Some(poison.or_else(|| Attribute::splat(op.result_at(0).ty(), known.splat(source)?))?.into())
}

pub(crate) fn broadcast<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let source = op.operand(0);
    if source.ty() == op.result_at(0).ty() { Some(source.into()) } else { uniform(op, known, source) }
}

pub(crate) static BROADCAST: Canonical =
    Canonical(&[|op| Rewrite::to(draft!(BroadcastOp, op.operand(0).defined_by::<BroadcastOp>()?.source()))]);

fn position<'m>(op: impl Operation<'m>) -> Option<Vec<Index<'m>>> {
    indices(op, op.definition().operands().len() - 1, POSITION)
}

fn fixed_position<'m>(op: impl Operation<'m>) -> Option<&'m [i64]> {
    op.attribute(POSITION)?.as_i64_array().filter(|position| position.iter().all(|&index| index >= 0))
}

/// The op with these `vectors` as its first operands, at `position`.
fn moved(vectors: &[Value<'_>], position: &[Index<'_>]) -> Option<Folding> {
    let operands = vectors.iter().copied().chain(values(position)).map(Value::id).collect();
    Some(Folding::InPlace {
        operands,
        attributes: vec![NamedAttribute::new(POSITION, Attribute::i64_array(&numbers(position)))],
    })
}

/// A position of poison, or one with constants that are inside `vector`.
fn settle_position(op: OpRef<'_>, vectors: &[Value<'_>], vector: Type) -> Option<Folding> {
    let mut position = position(op)?;
    if position.contains(&Index::Fixed(NOWHERE)) {
        return Some(Attribute::new(PoisonAttr).into());
    }
    let inside = position
        .iter_mut()
        .zip(shape_of(vector))
        .filter(|(index, size)| index.constant().is_some_and(|it| it < **size));
    when(inside.fold(false, |changed, (index, _)| fix_constants(std::slice::from_mut(index), NOWHERE) | changed))?;
    moved(vectors, &position)
}

/// Where the part at `position` starts among the elements of `vector`, and how many it has.
fn span(position: &[i64], vector: Type) -> Option<(usize, usize)> {
    let (outer, inner) = shape_of(vector).split_at_checked(position.len())?;
    let count = inner.iter().try_fold(1usize, |count, &size| count.checked_mul(size as usize))?;
    Some((flat_position(position, outer)?.checked_mul(count)?, count))
}

pub(crate) fn extract<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (source, ty) = (op.operand(0), op.result_at(0).ty());
    let listed = || {
        let ((start, count), all) = (span(fixed_position(op)?, source.ty())?, known.of(source)?.as_dense()?);
        let part = (start..start + count).map(|index| all.attribute(index)).collect::<Option<Vec<_>>>()?;
        Some(if ty.is_vector() { Attribute::dense_from_attributes(ty, &part)? } else { part.first()?.clone() }.into())
    };
    (source.ty() == ty)
        .then(|| source.into())
        .or_else(|| uniform(op, known, source))
        .or_else(|| settle_position(op, &[source], source.ty()))
        .or_else(listed)
        .or_else(|| extract_earlier(op))
}

/// Takes the part from where it was before the op that made the vector.
fn extract_earlier(op: OpRef<'_>) -> Option<Folding> {
    let (source, ty, own) = (op.operand(0), op.result_at(0).ty(), position(op)?);
    if let Some(first) =
        source.defined_by::<ExtractOp>().filter(|first| fixed_position(*first).and(fixed_position(op)).is_some())
    {
        return moved(&[first.source()], &[position(first)?, own].concat());
    }
    if let Some(insert) = source.defined_by::<InsertOp>() {
        let (taken, put) = (fixed_position(op)?, fixed_position(insert)?);
        return match taken.iter().zip(put).all(|(taken, put)| taken == put) {
            false => moved(&[insert.dest()], &own),
            true if insert.value().ty() == ty => Some(insert.value().into()),
            true => moved(&[insert.value()], own.get(put.len()..).filter(|_| insert.value().ty().is_vector())?),
        };
    }
    let small = source.defined_by::<BroadcastOp>()?.source();
    if small.ty() == ty {
        return Some(small.into());
    }
    let (sizes, kept) = (small.ty().shape()?, shape_of(ty));
    let outer = sizes.strip_suffix(kept).filter(|outer| outer.len() <= own.len())?;
    let indices = own[own.len() - outer.len()..]
        .iter()
        .zip(outer)
        .map(|(&index, &size)| if size == 1 { Index::Fixed(0) } else { index });
    moved(&[small], &Vec::from_iter(indices))
}

pub(crate) static EXTRACT: Canonical = Canonical(&[broadcast_less, mask_less]);

fn broadcast_less(op: OpRef<'_>) -> Option<Rewrite> {
    let (small, ty) = (op.operand(0).defined_by::<BroadcastOp>()?.source(), op.result_at(0).ty());
    when(ty.is_vector() && shape_of(small.ty()).len() <= shape_of(ty).len())?;
    Rewrite::to(draft!(BroadcastOp, small))
}

fn mask_less(op: OpRef<'_>) -> Option<Rewrite> {
    let (mask, position) = (op.operand(0).defined_by::<CreateMaskOp>()?, position(op)?);
    let (ty, mut is_set) = (Some(op.result_at(0).ty()).filter(|ty| ty.is_vector())?, Some(true));
    for ((index, bound), &size) in position.iter().zip(mask.sizes()).zip(shape_of(mask.result().ty())) {
        match (index.constant(), Index::Value(bound).constant()) {
            (index, Some(bound)) if index.unwrap_or(0) >= bound => {
                return Rewrite::to(crate::arith::simplify::integer(ty, 0)?);
            }
            (index, Some(bound)) if index.is_some() || bound >= size => {}
            _ => is_set = None,
        }
    }
    is_set.and(Rewrite::to(draft!(CreateMaskOp, mask.sizes().slice(position.len()..))))
}

/// MLIR copies a constant of more elements only for its one user.
const MOST_COPIED: usize = 256;

pub(crate) fn insert<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (value, dest) = (op.operand(0), op.operand(1));
    let overwritten = || {
        moved(
            &[value, dest.defined_by::<InsertOp>().filter(|it| position(*it) == position(op))?.dest()],
            &position(op)?,
        )
    };
    let listed = || {
        let ((start, count), all, part) =
            (span(fixed_position(op)?, dest.ty())?, known.of(dest)?.as_dense()?, known.of(value)?);
        when(
            !dest.ty().as_vector()?.is_scalable()
                && (all.len() <= MOST_COPIED || (dest.has_one_use() && !all.is_splat())),
        )?;
        let element = |index: usize| match index.checked_sub(start).filter(|&at| at < count) {
            Some(at) if value.ty().is_vector() => part.element(at),
            Some(_) => Some(part.clone()),
            None => all.attribute(index),
        };
        Some(
            Attribute::dense_from_attributes(dest.ty(), &(0..all.len()).map(element).collect::<Option<Vec<_>>>()?)?
                .into(),
        )
    };
    (value.ty() == dest.ty())
        .then(|| value.into())
        .or_else(|| settle_position(op, &[value, dest], dest.ty()))
        .or_else(listed)
        .or_else(overwritten)
}

pub(crate) static INSERT: Canonical = Canonical(&[insert_all, insert_same]);

fn insert_all(op: OpRef<'_>) -> Option<Rewrite> {
    let (part, whole) = (op.operand(0).ty(), op.operand(1).ty());
    when(part.num_elements().or(Some(1)) == whole.num_elements() && !whole.as_vector()?.is_scalable())?;
    Rewrite::to(draft!(BroadcastOp, op.operand(0)))
}

fn insert_same(op: OpRef<'_>) -> Option<Rewrite> {
    let scalar =
        |at| Some(op.operand(at).defined_by::<BroadcastOp>()?.source()).filter(|source| !source.ty().is_vector());
    when(scalar(0)? == scalar(1)?)?;
    Rewrite::to(op.operand(1))
}

pub(crate) static REDUCTION: Canonical = Canonical(&[reduce_one]);

fn reduce_one(op: OpRef<'_>) -> Option<Rewrite> {
    let reduction = op.cast::<ReductionOp>()?;
    let (vector, ty) = (reduction.vector().ty(), op.result_at(0).ty());
    when(vector.num_elements() == Some(1) && !vector.as_vector()?.is_scalable())?;
    let only =
        draft!(ExtractOp, reduction.vector()).with(POSITION, Attribute::i64_array(&vec![0; vector.rank()?])).typed(ty);
    let Some(start) = reduction.acc() else { return Rewrite::to(only) };
    let flags = op.attribute("fastmath").filter(|_| ty.is_float()).cloned();
    Rewrite::to(
        Draft::new(combiner(reduction.kind(), ty.is_float())).then(only).then(start).with_optional("fastmath", flags),
    )
}

fn combiner(kind: CombiningKind, is_float: bool) -> &'static OpDefinition {
    match kind {
        CombiningKind::Add if is_float => AddFOp::DEFINITION,
        CombiningKind::Add => AddIOp::DEFINITION,
        CombiningKind::Mul if is_float => MulFOp::DEFINITION,
        CombiningKind::Mul => MulIOp::DEFINITION,
        CombiningKind::MinUI => MinUIOp::DEFINITION,
        CombiningKind::MinSI => MinSIOp::DEFINITION,
        CombiningKind::MinNumF => MinNumFOp::DEFINITION,
        CombiningKind::MinimumF => MinimumFOp::DEFINITION,
        CombiningKind::MaxUI => MaxUIOp::DEFINITION,
        CombiningKind::MaxSI => MaxSIOp::DEFINITION,
        CombiningKind::MaxNumF => MaxNumFOp::DEFINITION,
        CombiningKind::MaximumF => MaximumFOp::DEFINITION,
        CombiningKind::And => AndIOp::DEFINITION,
        CombiningKind::Or => OrIOp::DEFINITION,
        CombiningKind::Xor => XOrIOp::DEFINITION,
    }
}
