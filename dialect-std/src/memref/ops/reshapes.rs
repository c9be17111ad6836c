//! Views of the same elements, in the same order, with another shape.

use mlirs_core::checks::compatible_sizes;
use mlirs_core::constraints::{DenseI64ArrayAttr, INDEX};
use mlirs_core::interfaces::EffectKind::Read;
use mlirs_core::interfaces::{MemoryEffects, ViewLike};
use mlirs_core::{
    Attribute, DYNAMIC, Diagnostic, InferenceInput, OpRef, Operation, Result, Traits, Type, TypeConstraint, ensure, ops,
};

use crate::memref::layout::{STRIDED_MEMREF, has_identity_layout, view_of};
use crate::memref::simplify;
use crate::shared::shaped::reshapes::{
    OUTPUT_SHAPE, ReassociationAttr, infer_collapsed_shape, read_groups, split_by_groups, verified_collapsed_size,
    verify_output_shape, verify_reshaped_elements, verify_shape_operand,
};
use crate::shared::shaped::{ANY_MEMREF, Rule as Shaped, is_signless_integer_or_index, named, product, shape_of};

const SIZES: TypeConstraint = TypeConstraint::new("1D memref of signless integer or index values", |ty| {
    ty.is_memref() && ty.rank() == Some(1) && is_signless_integer_or_index(ty.element_type())
});

ops! {
    pub(crate) static OPS;

    {
        /// Views `source` with the sizes that `shape` holds.
        ReshapeOp "memref.reshape";
    } {
        operands { source: ANY_MEMREF, shape: SIZES }
        results { result: ANY_MEMREF }
        .traits(&[Traits::SPECULATABLE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND, &MemoryEffects::On(&[(Read, "shape")])])
        .syntax(Shaped::reshape.syntax())
        .result_names(named!("reshape"))
        .checks(&[verify_reshape])
    }

    {
        /// Splits each dimension into a group of dimensions.
        ExpandShapeOp "memref.expand_shape" .interfaces(&[&simplify::EXPAND]).folder(|op, _| simplify::regroup(op));
    } {
        operands { source: STRIDED_MEMREF, output_shape[*]: INDEX }
        results { result: STRIDED_MEMREF }
        attributes { reassociation: ReassociationAttr, static_output_shape: DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Shaped::expand_shape.syntax())
        .result_names(named!("expand_shape"))
        .infer_types(infer_expanded)
        .checks(&[verify_expand_shape])
    }

    {
        /// Merges each group of neighbouring dimensions into one.
        CollapseShapeOp "memref.collapse_shape" .interfaces(&[&simplify::COLLAPSE])
            .folder(|op, _| simplify::regroup(op));
    } {
        operands { source: STRIDED_MEMREF }
        results { result: STRIDED_MEMREF }
        attributes { reassociation: ReassociationAttr }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Shaped::collapse_shape.syntax())
        .result_names(named!("collapse_shape"))
        .infer_types(infer_collapsed)
        .checks(&[verify_collapse_shape])
    }
}

fn verify_reshape(op: OpRef<'_>) -> Result<()> {
    verify_reshaped_elements(op, "memref")?;
    for (role, value) in [("source", op.operand(0)), ("result", op.result_at(0))] {
        ensure!(op, has_identity_layout(value.ty()), "{role} memref type should have identity affine map");
    }
    verify_shape_operand(op, "memref")
}

fn verify_expand_shape(op: OpRef<'_>) -> Result<()> {
    let (source, result, groups) = (op.operand(0).ty(), op.result_at(0).ty(), read_groups(op.attributes())?);
    let (from, to) = (shape_of(source).len(), shape_of(result).len());
    ensure!(op, from <= to, "has source rank {from} and result rank {to}. This is not an expansion ({from} > {to}).");
    verify_groups(op, &groups, shape_of(source), shape_of(result))?;
    let expected = expanded_type(source, &groups, shape_of(result));
    ensure!(op, result == expected, "expected expanded type to be '{expected}' but found '{result}'");
    let sizes = op.try_cast::<ExpandShapeOp<'_>>()?.static_output_shape();
    verify_output_shape(op, sizes, "bounds")?;
    for (axis, (&size, &given)) in shape_of(result).iter().zip(sizes).enumerate() {
        ensure!(op, size == DYNAMIC || size == given, "invalid output shape provided at pos {axis}");
    }
    Ok(())
}

fn verify_collapse_shape(op: OpRef<'_>) -> Result<()> {
    let (source, result, groups) = (op.operand(0).ty(), op.result_at(0).ty(), read_groups(op.attributes())?);
    let (from, to) = (shape_of(source).len(), shape_of(result).len());
    ensure!(op, from >= to, "has source rank {from} and result rank {to}. This is not a collapse ({from} < {to}).");
    verify_groups(op, &groups, shape_of(result), shape_of(source))?;
    let expected =
        collapsed_type(source, &groups, shape_of(result)).map_err(|error| op.emit_op_error(error.message()))?;
    ensure!(op, result == expected, "expected collapsed type to be '{expected}' but found '{result}'");
    Ok(())
}

fn verify_groups(op: OpRef<'_>, groups: &[Vec<i64>], collapsed: &[i64], expanded: &[i64]) -> Result<()> {
    let (found, rank) = (groups.len(), collapsed.len());
    ensure!(op, found == rank, "invalid number of reassociation groups: found {found}, expected {rank}");
    let mut next = 0;
    for (axis, (group, &size)) in groups.iter().zip(collapsed).enumerate() {
        for &member in group {
            ensure!(op, member == next as i64, "reassociation indices must be contiguous");
            ensure!(op, next < expanded.len(), "reassociation index {member} is out of bounds");
            next += 1;
        }
        let group_size = verified_collapsed_size(op, axis, &expanded[next - group.len()..next])?;
        ensure!(
            op,
            (size == DYNAMIC) == (group_size == DYNAMIC),
            "collapsed dim ({axis}) must be dynamic if and only if reassociation group is dynamic"
        );
        ensure!(
            op,
            size == group_size,
            "collapsed dim size ({size}) must equal reassociation group size ({group_size})"
        );
    }
    if collapsed.is_empty() {
        ensure!(
            op,
            expanded.iter().all(|&size| size == 1),
            "rank 0 memrefs can only be extended/collapsed with/from ones"
        );
        return Ok(());
    }
    let rank = expanded.len();
    ensure!(op, next == rank, "expanded rank ({rank}) inconsistent with number of reassociation indices ({next})");
    Ok(())
}

fn infer_expanded(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let shape = input.attributes.require::<DenseI64ArrayAttr>(OUTPUT_SHAPE)?;
    Ok(vec![expanded_type(input.operands.ty(0)?, &read_groups(input.attributes)?, shape)])
}

fn infer_collapsed(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let (groups, shape) = infer_collapsed_shape(input)?;
    Ok(vec![collapsed_type(input.operands.ty(0)?, &groups, &shape)?])
}

fn expanded_type(source: Type, groups: &[Vec<i64>], shape: &[i64]) -> Type {
    let layout = (!has_identity_layout(source)).then(|| source.strides_and_offset()).flatten();
    let layout = layout.map(|(source_strides, offset)| {
        let mut strides = Vec::new();
        for (sizes, innermost) in split_by_groups(shape, groups).zip(source_strides) {
            let start = strides.len();
            let outwards = sizes.iter().rev();
            strides.extend(
                outwards.scan(innermost, |stride, &size| Some(std::mem::replace(stride, product(*stride, size)))),
            );
            strides[start..].reverse();
        }
        strides.resize(shape.len(), 1);
        Attribute::strided(&strides, offset)
    });
    view_of(source, shape, layout)
}

fn collapsed_type(source: Type, groups: &[Vec<i64>], shape: &[i64]) -> Result<Type> {
    if has_identity_layout(source) {
        return Ok(view_of(source, shape, None));
    }
    let layout = source.strides_and_offset().and_then(|(strides, offset)| {
        let runs = split_by_groups(shape_of(source), groups).zip(split_by_groups(&strides, groups));
        let strides: Vec<i64> = runs.map(|(sizes, strides)| collapsed_stride(sizes, strides)).collect::<Option<_>>()?;
        Some(Attribute::strided(&strides, offset))
    });
    let layout =
        layout.ok_or_else(|| Diagnostic::error("invalid source layout map or collapsing non-contiguous dims"))?;
    Ok(view_of(source, shape, Some(layout)))
}

/// The stride of the dimension that these collapse into, unless they are known to have gaps between them. The stride
/// of a dimension of size 1 means nothing.
fn collapsed_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    // A dynamic size may turn out to be 1, and then the stride is that of a dimension further out.
    let stride = if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { *strides.get(innermost)? };
    let mut extent = stride;
    let is_contiguous = (1..sizes.len()).rev().all(|axis| {
        extent = product(extent, sizes[axis]);
        sizes[axis - 1] == 1 || compatible_sizes(extent, strides[axis - 1])
    });
    is_contiguous.then_some(stride)
}
