//! Sizes that were attributes or tensors, and ranks that did not have to agree.

use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, Operation, Result, Type, ValueId};

use super::old_op::{OldOp, numbers};
use super::quantization::{check_fits, take_zero_points};
use crate::{PadQuantization, ShapeType};

pub(super) fn sizes_to_operands(upgrade: &mut Upgrade<'_, '_>, names: &[&str]) -> Result<()> {
    let mut operands = upgrade.operands(1..=1)?;
    for name in names {
        let sizes = upgrade.take(name, numbers)?;
        operands.push(upgrade.shape(&sizes)?);
    }
    upgrade.set_operands(&operands)
}

pub(super) fn permutation_to_attribute(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(2..=2)?;
    let order = constant_numbers(upgrade, operands[1], "permutation")?;
    let order: Option<Vec<i32>> = order.into_iter().map(|axis| axis.try_into().ok()).collect();
    let order = order.ok_or_else(|| upgrade.misfit("cannot have such an axis in its permutation"))?;
    upgrade.set("perms", Attribute::i32_array(&order))?;
    upgrade.set_operands(&operands[..1])
}

/// The padding was a tensor of pairs. The value to pad with had rank 0, and without it was the zero point.
pub(super) fn pad(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(2..=3)?;
    let (input, mut padding) = (operands[0], operands[1]);
    let is_shape = upgrade.type_of(padding)?.is::<ShapeType>();
    if !is_shape {
        let sizes = constant_numbers(upgrade, padding, "padding")?;
        padding = upgrade.shape(&sizes)?;
    }
    let [zero_point] = take_zero_points(upgrade, |info: &PadQuantization| [info.input_zp()])?;
    let value = match operands.get(2) {
        Some(&value) => single_element(upgrade, value)?,
        None => {
            let element = upgrade.type_of(input)?.element_type();
            check_fits(upgrade, element, zero_point)?;
            upgrade.splat(&[1], element, zero_point)?
        }
    };
    upgrade.set_operands(&[input, padding, value])
}

/// An operand of a lower rank was broadcast as if it had leading sizes of 1.
pub(super) fn equalize_ranks(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let mut operands = upgrade.operands(2..=3)?;
    let count = if upgrade.subject()?.is::<crate::MulOp>() { 2 } else { operands.len() };
    let types = operands[..count].iter().map(|&operand| upgrade.type_of(operand)).collect::<Result<Vec<_>>>()?;
    let rank = types.iter().filter_map(|ty| ty.rank()).max().unwrap_or(0);
    for (operand, ty) in operands.iter_mut().zip(types) {
        if let Some(shape) = ty.shape().filter(|shape| shape.len() < rank) {
            *operand = upgrade.reshaped(*operand, &[&vec![1; rank - shape.len()], shape].concat())?;
        }
    }
    upgrade.set_operands(&operands)
}

/// `value`, which has one element, with the shape that TOSA 1.0 gives a scalar.
pub(super) fn single_element(upgrade: &mut Upgrade<'_, '_>, value: ValueId) -> Result<ValueId> {
    let view = upgrade.value(value)?;
    let ty = Type::tensor(&[1], view.ty().element_type());
    let dense = view.constant().and_then(Attribute::as_dense).filter(|it| it.len() == 1 && view.ty().rank() == Some(0));
    match dense.and_then(|dense| Attribute::dense_from_attributes(ty, &[dense.attribute(0)?])) {
        Some(values) => upgrade.constant(values, ty),
        None => upgrade.reshaped(value, &[1]),
    }
}

fn constant_numbers(upgrade: &mut Upgrade<'_, '_>, value: ValueId, noun: &str) -> Result<Vec<i64>> {
    let known = upgrade.value(value)?.constant().and_then(numbers);
    known.ok_or_else(|| upgrade.refuse(format_args!("its {noun} is not a constant whose values are in the file")))
}
