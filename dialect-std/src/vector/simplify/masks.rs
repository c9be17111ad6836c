//! Masks.

use mlirs_core::rewrite::{Canonical, Folding, Rewrite, when};
use mlirs_core::{Attribute, OpRef, Operation, draft};

use crate::shared::shaped::{constant_integer, shape_of};
use crate::vector::ConstantMaskOp;

pub(crate) fn constant_mask(op: OpRef<'_>) -> Option<Folding> {
    let (sizes, ty) = (op.cast::<ConstantMaskOp>()?.sizes(), op.result_at(0).ty());
    let is_full = sizes == shape_of(ty) || (shape_of(ty).is_empty() && sizes == [1]);
    when(is_full || sizes.iter().all(|&size| size == 0))?;
    Some(Attribute::splat(ty, Attribute::bool(is_full))?.into())
}

pub(crate) static CREATE_MASK: Canonical = Canonical(&[fix_mask]);

fn fix_mask(op: OpRef<'_>) -> Option<Rewrite> {
    let vector = op.result_at(0).ty().as_vector()?;
    let size = |(at, size)| {
        let size = constant_integer(size)?;
        // No constant is known to cover a scalable dimension.
        when(size <= 0 || vector.scalable_dims().get(at) != Some(&true))?;
        Some(size.clamp(0, vector.shape().get(at).copied().unwrap_or(1)))
    };
    let mut sizes = op.operands().iter().enumerate().map(size).collect::<Option<Vec<_>>>()?;
    if sizes.contains(&0) {
        sizes.fill(0);
    }
    Rewrite::to(draft!(ConstantMaskOp).with("mask_dim_sizes", Attribute::i64_array(&sizes)))
}
