//! Casts, composites and access chains.

use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, OpRef, Operation};

use super::{is_plain, plain};
use crate::types::Composite;
use crate::{AccessChainOp, BitcastOp, CompositeConstructOp, CompositeExtractOp, CompositeInsertOp};

pub(crate) fn bitcast(op: OpRef<'_>) -> Option<Folding> {
    let (source, ty) = (Some(op.operand(0)).filter(|_| is_plain(op))?, op.result_at(0).ty());
    if source.ty() == ty {
        return Some(source.into());
    }
    let first = plain::<BitcastOp>(source)?.operand();
    // Only some types can be cast to a pointer.
    when(first.ty() == ty || [first.ty(), source.ty(), ty].iter().all(|ty| ty.element_type().bit_width().is_some()))?;
    Some(if first.ty() == ty {
        first.into()
    } else {
        Folding::InPlace { operands: vec![first.id()], attributes: Vec::new() }
    })
}

pub(crate) fn extract<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (indices, mut whole) = (op.cast::<CompositeExtractOp>().filter(|_| is_plain(op))?.indices(), op.operand(0));
    while let Some(insert) = whole.defined_by::<CompositeInsertOp>() {
        if insert.indices() == indices {
            return Some(insert.object().into());
        }
        // MLIR also looks past an insertion that lies inside the part, or around it.
        when(insert.indices().iter().zip(indices).any(|(put, taken)| put != taken))?;
        whole = insert.composite();
    }
    let positions: Vec<usize> = indices.iter().map(|index| index.as_i64()?.try_into().ok()).collect::<Option<_>>()?;
    if let (Some(parts), &[position]) =
        (whole.defined_by::<CompositeConstructOp>().map(|it| it.constituents()), &positions[..])
    {
        when(Composite::of(whole.ty())?.count() == Some(parts.len() as u64))?;
        return Some(parts.get(position)?.into());
    }
    let part = |value: Attribute, &position: &usize| match value.as_array() {
        Some(items) => items.get(position).cloned(),
        None => value.element(position).filter(|_| value.ty().is_some_and(|ty| ty.rank() == Some(1))),
    };
    let value = known.of(op.operand(0)).filter(|value| value.as_array().is_some() || value.ty() == Some(whole.ty()))?;
    Some(positions.iter().try_fold(value.clone(), part)?.into())
}

pub(crate) static ACCESS_CHAIN: Canonical = Canonical(&[join_chains]);

fn join_chains(op: OpRef<'_>) -> Option<Rewrite> {
    let (first, own) = (plain::<AccessChainOp>(op.operand(0))?, op.cast::<AccessChainOp>()?);
    Rewrite::to(
        Draft::copy(op).group(0, first.base_ptr()).group(1, [first.indices().ids(), own.indices().ids()].concat()),
    )
}
