//! What other releases of MLIR do differently for both tensors and memrefs.

use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, DYNAMIC, Operation, OperationState, Result, ValueId};

/// A list of offsets, strides or positions, which is an array today.
pub(crate) fn list_to_array(list: &Attribute) -> Option<Attribute> {
    converted(list, |number| number)
}

/// The same for sizes, among which MLIR 15 had -1 for one that an operand gives.
pub(crate) fn sizes_to_array(list: &Attribute) -> Option<Attribute> {
    converted(list, |size| if size == -1 { DYNAMIC } else { size })
}

fn converted(list: &Attribute, convert: fn(i64) -> i64) -> Option<Attribute> {
    let numbers: Option<Vec<i64>> = list.as_array()?.iter().map(|each| each.as_i64().map(convert)).collect();
    numbers.map(|numbers| Attribute::i64_array(&numbers))
}

/// Up to MLIR 18, an `expand_shape` did not state its sizes. Each group had at most one that is dynamic, which is what
/// the others leave of the source's size. `size_of` makes the dialect's `dim`, and `expand` today's op.
#[cfg(feature = "arith")]
pub(crate) fn state_output_shape(
    upgrade: &mut Upgrade<'_, '_>,
    size_of: fn(ValueId, ValueId) -> OperationState,
    expand: fn(ValueId, &[ValueId]) -> OperationState,
) -> Result<()> {
    use crate::arith::{ConstantOp, DivSIOp};

    let (source, ty) = (upgrade.operands(1..=1)?[0], upgrade.result_type()?);
    let shape = ty.shape().ok_or_else(|| upgrade.misfit("needs a ranked result"))?;
    let reassociation = upgrade.subject()?.attribute("reassociation").cloned().unwrap_or_else(Attribute::unit);
    let (mut rest, mut dynamic_sizes) = (shape, Vec::new());
    for (axis, group) in (0..).zip(reassociation.as_array().unwrap_or_default()) {
        let Some((sizes, later)) = group.as_array().and_then(|group| rest.split_at_checked(group.len())) else { break };
        rest = later;
        let mut known = sizes.iter().filter(|&&size| size != DYNAMIC);
        let factor = match sizes.len() - known.clone().count() {
            0 => continue,
            1 => known.try_fold(1i64, |product, &size| product.checked_mul(size)).filter(|&product| product > 0),
            _ => return Err(upgrade.misfit("cannot have two dynamic sizes in a group")),
        };
        let factor = factor.ok_or_else(|| upgrade.refuse("its dynamic size does not follow from the others"))?;
        let axis = upgrade.build_value(ConstantOp::of(Attribute::index(axis)))?;
        let mut size = upgrade.build_value(size_of(source, axis))?;
        if factor > 1 {
            let factor = upgrade.build_value(ConstantOp::of(Attribute::index(factor)))?;
            size = upgrade.build_value(DivSIOp::build(size, factor))?;
        }
        dynamic_sizes.push(size);
    }
    let expanded = expand(source, &dynamic_sizes)
        .with_attribute("reassociation", reassociation)
        .with_attribute("static_output_shape", Attribute::i64_array(shape));
    upgrade.replace(expanded).map(drop)
}
