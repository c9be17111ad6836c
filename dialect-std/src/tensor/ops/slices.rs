//! Reading and replacing the part of a tensor that offsets, sizes and strides pick.

use mlirs_core::constraints::{DenseI64ArrayAttr, INDEX, RANKED_TENSOR};
use mlirs_core::{Diagnostic, InferenceInput, OpRef, Operation, Result, Traits, Type, checks, ensure, ops};

use crate::shared::shaped::slices::Slice;
use crate::shared::shaped::{Rule as Shaped, ensure_bare, named, shape_of};
use crate::tensor::Rule;
use crate::tensor::simplify;

ops! {
    pub(crate) static OPS;

    {
        /// A part of `source`. The result may leave out dimensions of size 1.
        ExtractSliceOp "tensor.extract_slice" .interfaces(&[&simplify::EXTRACT_SLICE]).folder(simplify::extract_slice);
    } {
        operands { source: RANKED_TENSOR, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        results { result: RANKED_TENSOR }
        attributes {
            static_offsets: DenseI64ArrayAttr,
            static_sizes: DenseI64ArrayAttr,
            static_strides: DenseI64ArrayAttr,
        }
        .traits(&[Traits::PURE])
        .syntax(Shaped::slice.syntax())
        .result_names(named!("extracted_slice"))
        .infer_types(infer_part)
        .checks(&[verify_extract_slice])
    }

    {
        /// A copy of `dest` with a part replaced by `source`, which may leave out dimensions of size 1.
        InsertSliceOp "tensor.insert_slice" .interfaces(&[&simplify::INSERT_SLICE]).folder(simplify::insert_slice);
    } {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        results { result: RANKED_TENSOR }
        attributes {
            static_offsets: DenseI64ArrayAttr,
            static_sizes: DenseI64ArrayAttr,
            static_strides: DenseI64ArrayAttr,
        }
        .traits(&[Traits::PURE])
        .syntax(Rule::insert_slice.syntax())
        .result_names(named!("inserted_slice"))
        .infer_types(checks::type_of_operand::<1>)
        .checks(&[verify_insert_slice])
    }

    {
        /// Makes `source` a part of an output of the `scf.forall` around it.
        ParallelInsertSliceOp "tensor.parallel_insert_slice" .interfaces(&[&simplify::INSERT_SLICE]);
    } {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        attributes {
            static_offsets: DenseI64ArrayAttr,
            static_sizes: DenseI64ArrayAttr,
            static_strides: DenseI64ArrayAttr,
        }
        .syntax(Rule::insert_slice.syntax())
        .checks(&[verify_parallel_insert_slice])
    }
}

fn infer_part(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let ty = input.operands.ty(0)?.with_shape(Some(Slice::of(input.attributes)?.sizes));
    ty.check().map_err(Diagnostic::error)?;
    Ok(vec![ty])
}

fn slice_of(op: OpRef<'_>, whole: Type) -> Result<Slice<'_>> {
    Slice::verified(op, shape_of(whole).len(), shape_of(whole).len())
}

/// `part` is the type of `slice` of `whole`.
fn verify_part(op: OpRef<'_>, slice: Slice<'_>, whole: Type, part: Type) -> Result<()> {
    ensure_bare!(op, part.rank() <= whole.rank(), "expected rank to be smaller or equal to the other rank. ");
    ensure_bare!(
        op,
        slice.reduces_to(shape_of(part)),
        "expected type to be '{}' or a rank-reduced version. (size mismatch) ",
        whole.with_shape(Some(slice.sizes))
    );
    let element = whole.element_type();
    ensure_bare!(op, part.element_type() == element, "expected element type to be '{element}'");
    slice.verify_bounds(op, whole)
}

fn verify_extract_slice(op: OpRef<'_>) -> Result<()> {
    let source = op.operand(0).ty();
    verify_part(op, slice_of(op, source)?, source, op.result_at(0).ty())
}

fn verify_insert_slice(op: OpRef<'_>) -> Result<()> {
    let dest = op.operand(1).ty();
    ensure!(op, op.result_at(0).ty() == dest, "failed to verify that expected result type to match dest type");
    verify_part(op, slice_of(op, dest)?, dest, op.operand(0).ty())
}

fn verify_parallel_insert_slice(op: OpRef<'_>) -> Result<()> {
    let dest = op.operand(1).ty();
    let slice = slice_of(op, dest)?;
    if let Some(parent) = op.parent_op().filter(|parent| parent.name() != "scf.forall.in_parallel") {
        return Err(op
            .emit_error("expected InParallelOpInterface parent, got:")
            .with_related(parent.emit_op_error("is not an 'scf.forall.in_parallel'")));
    }
    verify_part(op, slice, dest, op.operand(0).ty())
}
