//! Ops that give the elements of a memref or tensor another shape.

use mlirs_core::constraints::I64ArrayAttr;
use mlirs_core::{
    Attribute, Attributes, DYNAMIC, Diagnostic, InferenceInput, OpRef, Operation, Result, attribute_constraints, ensure,
};

use super::{count_dynamic, operand_shape, product, shape_of};

pub(crate) const REASSOCIATION: &str = "reassociation";
pub(crate) const OUTPUT_SHAPE: &str = "static_output_shape";

attribute_constraints! {
    /// For each dimension of the collapsed shape, an array of the expanded dimensions that it stands for.
    pub ReassociationAttr: "Array of 64-bit integer array attributes" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|groups| groups.iter().all(|group| I64ArrayAttr::read(group).is_some()))
    }
}

/// The expanded dimensions in each group of a reassociation.
pub(crate) fn read_groups(attributes: Attributes<'_>) -> Result<Vec<Vec<i64>>> {
    let axes = |group: &Attribute| group.as_array().into_iter().flatten().filter_map(Attribute::as_i64).collect();
    Ok(attributes.require::<ReassociationAttr>(REASSOCIATION)?.iter().map(axes).collect())
}

/// Cuts `shape` into runs as long as the groups. The last runs are shorter if it is too short.
pub(crate) fn split_by_groups<'a>(mut shape: &'a [i64], groups: &[Vec<i64>]) -> impl Iterator<Item = &'a [i64]> {
    groups.iter().map(move |group| shape.split_off(..group.len().min(shape.len())).unwrap_or_default())
}

/// The size of the one dimension that `sizes` collapse into.
pub(crate) fn collapsed_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, product) }
}

/// As [`collapsed_size`], with an error if static sizes have no product.
pub(crate) fn verified_collapsed_size(op: OpRef<'_>, axis: usize, sizes: &[i64]) -> Result<i64> {
    let size = collapsed_size(sizes);
    ensure!(
        op,
        size != DYNAMIC || sizes.contains(&DYNAMIC),
        "size of collapsed dimension {axis} does not fit in 64 bits"
    );
    Ok(size)
}

/// The groups of a collapse that is being built, and the shape that they make of its operand.
pub(crate) fn infer_collapsed_shape(input: &InferenceInput<'_>) -> Result<(Vec<Vec<i64>>, Vec<i64>)> {
    let (shape, groups) = (operand_shape(input, 0)?, read_groups(input.attributes)?);
    if !groups.is_empty() && !groups.iter().flatten().copied().eq(0..shape.len() as i64) {
        return Err(Diagnostic::error("needs a reassociation that lists each dimension of its operand, in order"));
    }
    let collapsed = split_by_groups(shape, &groups).map(collapsed_size).collect();
    Ok((groups, collapsed))
}

/// An expansion lists each of its result's sizes, which it calls `noun`, with an operand for each that is dynamic.
pub(crate) fn verify_output_shape(op: OpRef<'_>, sizes: &[i64], noun: &str) -> Result<()> {
    let (rank, found) = (shape_of(op.result_at(0).ty()).len(), sizes.len());
    ensure!(
        op,
        found == rank,
        "expected number of static shape {noun} to be equal to the output rank ({rank}) but found {found} inputs \
         instead"
    );
    let (dynamic, given) = (count_dynamic(sizes), op.operand_group(1).len());
    ensure!(
        op,
        dynamic == given,
        "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {dynamic} dynamic \
         dims while output_shape has {given} values"
    );
    Ok(())
}

/// A reshape of a `noun` keeps its element type.
pub(crate) fn verify_reshaped_elements(op: OpRef<'_>, noun: &str) -> Result<()> {
    let is_kept = op.operand(0).ty().element_type() == op.result_at(0).ty().element_type();
    ensure!(op, is_kept, "element types of source and destination {noun} types should be the same");
    Ok(())
}

/// The second operand of a reshape to a ranked `noun` holds one size for each dimension.
pub(crate) fn verify_shape_operand(op: OpRef<'_>, noun: &str) -> Result<()> {
    let (Some(rank), &[length]) = (op.result_at(0).ty().rank(), shape_of(op.operand(1).ty())) else { return Ok(()) };
    ensure!(
        op,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked {noun} type"
    );
    ensure!(op, length == rank as i64, "length of shape operand differs from the result's {noun} rank");
    Ok(())
}
