//! Vectors of `i1` that are true in a box which starts at their first element.

use mlirs_core::constraints::{DenseI64ArrayAttr, INDEX};
use mlirs_core::{OpRef, Operation, Result, Traits, TypeConstraint, ensure, ops};

use super::Dimension;
use crate::shared::shaped::{ensure_bare, shape_of};
use crate::vector::simplify;
use crate::vector::syntax::Rule;

const MASK: TypeConstraint = TypeConstraint::new("vector of 1-bit signless integer values", |ty| {
    ty.is_vector() && ty.element_type().is_signless(1)
});

ops! {
    pub(crate) static OPS;

    {
        /// A mask whose box has sizes that are known.
        ConstantMaskOp "vector.constant_mask" .folder(|op, _| simplify::constant_mask(op));
    } {
        results { result: MASK }
        attributes { sizes "mask_dim_sizes": DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::constant_mask.syntax())
        .checks(&[verify_constant_mask])
    }

    {
        /// A mask whose box has sizes that are values.
        CreateMaskOp "vector.create_mask" .interfaces(&[&simplify::CREATE_MASK]);
    } {
        operands { sizes[*]: INDEX }
        results { result: MASK }
        .traits(&[Traits::PURE])
        .syntax(Rule::from_operands.syntax())
        .checks(&[verify_create_mask])
    }
}

fn verify_constant_mask(op: OpRef<'_>) -> Result<()> {
    let (sizes, dimensions) = (op.try_cast::<ConstantMaskOp<'_>>()?.sizes(), Dimension::all_of(op.result_at(0).ty()));
    if dimensions.len() == 0 {
        ensure_bare!(op, sizes.len() == 1, "array attr must have length 1 for 0-D vectors");
        ensure_bare!(op, matches!(sizes, [0 | 1]), "mask dim size must be either 0 or 1 for 0-D vectors");
        return Ok(());
    }
    ensure!(op, sizes.len() == dimensions.len(), "must specify array attr of size equal vector result rank");
    for (&size, whole) in sizes.iter().zip(dimensions) {
        ensure!(
            op,
            (0..=whole.size).contains(&size),
            "array attr of size out of bounds of vector result dimension size"
        );
        let is_known = !whole.is_scalable || size == 0 || size == whole.size;
        ensure!(op, is_known, "only supports 'none set' or 'all set' scalable dimensions");
    }
    ensure!(
        op,
        !sizes.contains(&0) || sizes.iter().all(|&size| size == 0),
        "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
    );
    Ok(())
}

fn verify_create_mask(op: OpRef<'_>) -> Result<()> {
    let (count, rank) = (op.operands().len(), shape_of(op.result_at(0).ty()).len());
    ensure!(op, rank > 0 || count == 1, "must specify exactly one operand for 0-D create_mask");
    ensure!(op, rank == 0 || count == rank, "must specify an operand for each result vector dimension");
    Ok(())
}
