//! Sizes that were attributes or tensors, and ranks that did not have to agree.

use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, Operation, Result, Type, ValueId};

use super::computed;
use super::old_op::{OldOp, Size, numbers};
use super::quantization::{check_fits, take_zero_points};
use crate::{IdentityOp, MulOp, PadQuantization, ShapeType};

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
    let Some(order) = constant_numbers(upgrade, operands[1], "permutation")? else {
        return computed::transpose(upgrade, operands[0], operands[1]);
    };
    let order: Option<Vec<i32>> = order.into_iter().map(|axis| axis.try_into().ok()).collect();
    let order = order.ok_or_else(|| upgrade.misfit("cannot have such an axis in its permutation"))?;
    upgrade.set("perms", Attribute::i32_array(&order))?;
    upgrade.set_operands(&operands[..1])
}

/// The padding was a tensor of pairs. The value to pad with had rank 0, and without it was the zero point.
pub(super) fn pad(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(2..=3)?;
    let (input, padding) = (operands[0], operands[1]);
    let [zero_point] = take_zero_points(upgrade, |info: &PadQuantization| [info.input_zp()])?;
    let value = match operands.get(2) {
        Some(&value) => single_element(upgrade, value)?,
        None => {
            let element = upgrade.type_of(input)?.element_type();
            check_fits(upgrade, element, zero_point)?;
            upgrade.splat(&[1], element, zero_point)?
        }
    };
    let padding = match upgrade.type_of(padding)?.is::<ShapeType>() {
        true => padding,
        false => match constant_numbers(upgrade, padding, "padding")? {
            Some(sizes) => upgrade.shape(&sizes)?,
            None => return computed::pad(upgrade, input, padding, value),
        },
    };
    upgrade.set_operands(&[input, padding, value])
}

/// An operand of a lower rank was broadcast as if it had leading sizes of 1.
pub(super) fn equalize_ranks(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let mut operands = upgrade.operands(2..=3)?;
    let count = if upgrade.subject()?.is::<MulOp>() { 2 } else { operands.len() };
    let types = operands[..count].iter().map(|&operand| upgrade.type_of(operand)).collect::<Result<Vec<_>>>()?;
    let rank = types.iter().filter_map(|ty| ty.rank()).max().unwrap_or(0);
    for (operand, ty) in operands.iter_mut().zip(types) {
        if let Some(shape) = ty.shape().filter(|shape| shape.len() < rank) {
            let sizes = std::iter::repeat_n(Size::Known(1), rank - shape.len());
            let sizes = sizes.chain((0..shape.len()).map(|axis| Size::of(*operand, ty, axis)));
            *operand = upgrade.reshaped(*operand, &Vec::from_iter(sizes))?;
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
        None => upgrade.reshaped(value, &[Size::Known(1)]),
    }
}

/// An op along the axes of a scalar did nothing.
pub(super) fn skip_scalar(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let input = upgrade.operands(1..=2)?[0];
    if upgrade.type_of(input)?.rank() != Some(0) || upgrade.type_of(input)? != upgrade.result_type()? {
        return Ok(());
    }
    upgrade.set_operands(&[input])?;
    upgrade.replace(IdentityOp::build(input)).map(drop)
}

/// `None` if the program computes them.
fn constant_numbers(upgrade: &mut Upgrade<'_, '_>, value: ValueId, noun: &str) -> Result<Option<Vec<i64>>> {
    let Some(constant) = upgrade.value(value)?.constant() else { return Ok(None) };
    numbers(constant)
        .map(Some)
        .ok_or_else(|| upgrade.refuse(format_args!("the values of its {noun} are not in the file")))
}
