//! Asking for the shape of a tensor, and giving its elements another shape or type.

use mlirs_core::checks::{compatible_shapes, compatible_sizes};
use mlirs_core::constraints::{DenseI64ArrayAttr, INDEX, Kind, TENSOR};
use mlirs_core::interfaces::Speculation;
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Constants, Folding};
use mlirs_core::{
    DYNAMIC, InferenceInput, OpRef, Operation, Result, Traits, Type, TypeConstraint, Verifier, ensure, ops,
};

use crate::shared::Rule as Shared;
use crate::shared::shaped::reshapes::{
    ReassociationAttr, collapsed_size, infer_collapsed_shape, read_groups, split_by_groups, verified_collapsed_size,
    verify_output_shape, verify_reshaped_elements, verify_shape_operand,
};
use crate::shared::shaped::{
    Rule as Shaped, fold_dim, fold_rank, is_dimension_in_range, is_signless_integer_or_index, named, shape_of,
    verify_cast,
};
use crate::tensor::simplify;
use crate::tensor::{ExtractSliceOp, GenerateOp};

const NUMBERS: TypeConstraint = TypeConstraint::new(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    |ty| ty.is_tensor() && (ty.element_type().is_integer() || ty.element_type().is_float()),
)
.of_kind(Kind::Tensor);
const WITH_DIMENSIONS: TypeConstraint =
    TypeConstraint::new("non-0-ranked or unranked tensor", |ty| ty.is_tensor() && ty.rank() != Some(0))
        .of_kind(Kind::Tensor);
const SIZES: TypeConstraint = TypeConstraint::new("1D tensor of signless integer or index values", |ty| {
    ty.is_tensor() && ty.rank() == Some(1) && is_signless_integer_or_index(ty.element_type())
});

ops! {
    pub(crate) static OPS;

    {
        /// The size of one dimension.
        DimOp "tensor.dim" .interfaces(&[&simplify::DIM]);
    } {
        operands { source: WITH_DIMENSIONS, index: INDEX }
        results { result: INDEX }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .interfaces(&[&Speculation(is_dimension_in_range)])
        .syntax(Shaped::dim.syntax())
        .result_names(named!("dim"))
        .folder(|op, constants| fold_dim(op, constants, dynamic_sizes))
    }

    {
        /// The number of dimensions.
        RankOp "tensor.rank";
    } {
        operands { tensor: TENSOR }
        results { result: INDEX }
        .traits(&[Traits::PURE])
        .syntax(Shared::typed_operand.syntax())
        .result_names(named!("rank"))
        .folder(fold_rank)
    }

    {
        /// Forgets, or asserts, what is known of the rank and sizes.
        CastOp "tensor.cast" .interfaces(&[&simplify::CAST]);
    } {
        operands { source: TENSOR }
        results { dest: TENSOR }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .result_names(named!("cast"))
        .checks(&[|op| verify_cast(op, can_cast)])
        .folder(fold_cast)
    }

    {
        /// Reads the bits of each element as another type of the same width.
        BitcastOp "tensor.bitcast" .interfaces(&[&simplify::BITCAST]);
    } {
        operands { source: NUMBERS }
        results { dest: NUMBERS }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[|op| verify_cast(op, can_bitcast)])
        .folder(fold_cast)
    }

    {
        /// The elements of `source` with the sizes that `shape` holds.
        ReshapeOp "tensor.reshape" .folder(simplify::reshape);
    } {
        operands { source: TENSOR, shape: SIZES }
        results { result: TENSOR }
        .traits(&[Traits::PURE])
        .syntax(Shaped::reshape.syntax())
        .result_names(named!("reshape"))
        .checks(&[verify_reshape])
    }

    {
        /// Splits each dimension into a group of dimensions.
        ExpandShapeOp "tensor.expand_shape" .interfaces(&[&simplify::EXPAND]).folder(simplify::regroup);
    } {
        operands { source: TENSOR, output_shape[*]: INDEX }
        results { result: TENSOR }
        attributes { reassociation: ReassociationAttr, static_output_shape: DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Shaped::expand_shape.syntax())
        .result_names(named!("expanded"))
        .verifier(verify_expand_shape)
    }

    {
        /// Merges each group of neighbouring dimensions into one.
        CollapseShapeOp "tensor.collapse_shape" .interfaces(&[&simplify::COLLAPSE]).folder(simplify::regroup);
    } {
        operands { source: TENSOR }
        results { result: TENSOR }
        attributes { reassociation: ReassociationAttr }
        .traits(&[Traits::PURE])
        .syntax(Shaped::collapse_shape.syntax())
        .result_names(named!("collapsed"))
        .infer_types(infer_collapsed)
        .verifier(verify_collapse_shape)
    }
}

fn dynamic_sizes(op: OpRef<'_>) -> Option<ValueRange<'_>> {
    let whole_rank = |slice: &ExtractSliceOp<'_>| slice.source().ty().rank() == slice.result().ty().rank();
    op.cast().map(GenerateOp::dynamic_sizes).or_else(|| op.cast().filter(whole_rank).map(ExtractSliceOp::sizes))
}

fn fold_cast(op: OpRef<'_>, _: Constants<'_>) -> Option<Folding> {
    (op.operand(0).ty() == op.result_at(0).ty()).then(|| op.operand(0).into())
}

fn can_cast(from: Type, to: Type) -> bool {
    from.element_type() == to.element_type() && compatible_shapes(from, to)
}

fn can_bitcast(from: Type, to: Type) -> bool {
    from.element_type().bit_width() == to.element_type().bit_width() && compatible_shapes(from, to)
}

fn verify_reshape(op: OpRef<'_>) -> Result<()> {
    verify_reshaped_elements(op, "tensor")?;
    let counts = op.operand(0).ty().num_elements().zip(op.result_at(0).ty().num_elements());
    let keeps_count = counts.is_none_or(|(from, to)| from == to);
    ensure!(op, keeps_count, "source and destination tensor should have the same number of elements");
    verify_shape_operand(op, "tensor")
}

fn infer_collapsed(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(vec![Type::tensor(&infer_collapsed_shape(input)?.1, input.operands.ty(0)?.element_type())])
}

fn verify_expand_shape<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let (sizes, result) = (op.try_cast::<ExpandShapeOp<'_>>()?.static_output_shape(), op.result_at(0).ty());
    has_a_rank(op, result)?;
    verify_output_shape(op, sizes, "dims")?;
    verify_regrouping(op, &read_groups(op.attributes())?, op.operand(0).ty(), result, verifier)?;
    if let Some(axis) = sizes.iter().zip(shape_of(result)).position(|(&given, &size)| !compatible_sizes(given, size)) {
        verifier.warn(op.emit_op_error(format_args!("invalid output shape provided at pos {axis}")));
    }
    Ok(())
}

fn verify_collapse_shape<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let groups = read_groups(op.attributes())?;
    ensure!(op, !groups.iter().any(Vec::is_empty), "reassociation indices must not be empty");
    verify_regrouping(op, &groups, op.result_at(0).ty(), op.operand(0).ty(), verifier)
}

fn verify_regrouping(
    op: OpRef<'_>,
    groups: &[Vec<i64>],
    collapsed: Type,
    expanded: Type,
    verifier: &mut Verifier<'_>,
) -> Result<()> {
    ensure!(
        op,
        collapsed.rank().is_some_and(|rank| expanded.rank().is_none_or(|expanded| expanded >= rank)),
        "expected the expanded type, '{expanded}' to have a higher (or same) rank than the collapsed type, \
         '{collapsed}'."
    );
    let (rank, count) = (shape_of(collapsed).len(), groups.len());
    ensure!(op, rank == count, "expected collapsed rank ({rank}) to equal the number of reassociation maps ({count}).");
    has_a_rank(op, expanded)?;
    verify_groups(op, groups, shape_of(expanded).len())?;
    for (axis, (sizes, &given)) in split_by_groups(shape_of(expanded), groups).zip(shape_of(collapsed)).enumerate() {
        let size = verified_collapsed_size(op, axis, sizes)?;
        ensure!(
            op,
            size != DYNAMIC || given == DYNAMIC,
            "expected dimension {axis} of collapsed type to be dynamic since one or more of the corresponding \
             dimensions in the expanded type is dynamic"
        );
        ensure!(op, size == given, "expected dimension {axis} of collapsed type to be static value of {size}");
    }
    ensure!(
        op,
        collapsed.element_type() == expanded.element_type(),
        "expected collapsed type to be '{}', but got '{collapsed}'",
        Type::tensor(shape_of(collapsed), expanded.element_type())
    );
    if groups.is_empty() && !compatible_sizes(collapsed_size(shape_of(expanded)), 1) {
        verifier.warn(op.emit_op_error("rank 0 tensors can only be extended/collapsed with/from ones"));
    }
    Ok(())
}

fn has_a_rank(op: OpRef<'_>, expanded: Type) -> Result<()> {
    ensure!(op, expanded.rank().is_some(), "expected the expanded type to be ranked, but got '{expanded}'");
    Ok(())
}

/// The groups, if there are any, list each of `rank` dimensions in order.
fn verify_groups(op: OpRef<'_>, groups: &[Vec<i64>], rank: usize) -> Result<()> {
    // The message gives the rank that the groups imply as MLIR counts it, in 32 bits.
    let implied = groups.iter().flatten().map(|&axis| axis as u32).max().unwrap_or(0).wrapping_add(1);
    ensure!(
        op,
        groups.is_empty() || implied as usize == rank,
        "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {implied}."
    );
    let mut axes = 0..;
    for (index, group) in groups.iter().enumerate() {
        let follows_on = !group.is_empty() && group.iter().all(|&axis| Some(axis) == axes.next());
        ensure!(op, follows_on, "expected reassociation map #{index} to be valid and contiguous.");
    }
    Ok(())
}
