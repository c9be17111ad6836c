//! Zero points, multipliers and shifts, which were attributes, and accumulators, which were implied.

use mlirs_core::numeric::FloatKind;
use mlirs_core::releases::{Upgrade, until};
use mlirs_core::{Attribute, DialectAttribute, Operation, Result, Type, ValueId};

use super::layout::single_element;
use super::old_op::{OldOp, numbers, range_of};
use crate::checks::{is_integer_of, storage_type};
use crate::{AddOp, AvgPool2dOp, CastOp, ClampOp, ConvQuantization, MatMulQuantization, SubOp, UnaryQuantization};

pub(super) fn add_accumulator(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let input = upgrade.type_of(upgrade.operands(1..=3)?[0])?;
    let is_pool = upgrade.subject()?.is::<AvgPool2dOp>();
    let accumulator = accumulator(input, upgrade.result_type()?);
    upgrade.set("acc_type", if is_pool && accumulator.is_integer() { Type::i32() } else { accumulator })
}

/// The type in which an op without `acc_type` summed, or the nearest that TOSA 1.0 allows for its input.
pub(super) fn accumulator(input: Type, result: Type) -> Type {
    let (input, result) = (storage_type(input), storage_type(result));
    match input.float_kind() {
        Some(FloatKind::F16) if result == input => input,
        Some(FloatKind::F8E4M3FN | FloatKind::F8E4M3 | FloatKind::F8E5M2) => Type::f16(),
        Some(_) => Type::f32(),
        None if is_integer_of(input, 16) || (is_integer_of(result, 48) && !is_integer_of(input, 8)) => {
            Type::integer(48)
        }
        None => Type::i32(),
    }
}

pub(super) fn of_convolution(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(3..=3)?;
    let tensors = [upgrade.type_of(operands[0])?, upgrade.type_of(operands[1])?];
    append_zero_points(upgrade, operands, tensors, |info: &ConvQuantization| [info.input_zp(), info.weight_zp()])
}

pub(super) fn of_matmul(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(2..=2)?;
    let tensors = [upgrade.type_of(operands[0])?, upgrade.type_of(operands[1])?];
    append_zero_points(upgrade, operands, tensors, |info: &MatMulQuantization| [info.a_zp(), info.b_zp()])
}

pub(super) fn of_unary(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(1..=1)?;
    let tensors = [upgrade.type_of(operands[0])?, upgrade.result_type()?];
    append_zero_points(upgrade, operands, tensors, |info: &UnaryQuantization| [info.input_zp(), info.output_zp()])
}

/// With zero points that TOSA 1.0 does not allow, the result is their sum less the input, as far as that fits.
pub(super) fn of_negation(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let input = upgrade.operands(1..=1)?[0];
    let info = upgrade.subject()?.attribute("quantization_info").and_then(Attribute::downcast::<UnaryQuantization>);
    let zero_points = info.map_or([0; 2], |info| [info.input_zp(), info.output_zp()]);
    let (tensor, side) = (upgrade.result_type()?, |tensor, zero_point| Side { tensor, zero_point, is_unsigned: false });
    let is_narrow = [8, 16].iter().any(|&width| tensor.element_type().is_signless(width));
    let sum = zero_points[0].checked_add(zero_points[1]).filter(|sum| sum.abs() < 1 << 30);
    let is_allowed = zero_points.iter().all(|&each| side(tensor, each).has_allowed_zero_point());
    let Some(sum) = sum.filter(|_| is_narrow && !is_allowed) else { return of_unary(upgrade) };
    upgrade.take_optional("quantization_info", |_| Some(()))?;
    let (wide, sum) = side(tensor, sum).widened(upgrade)?;
    let cast = upgrade.add(CastOp::build(input), wide)?;
    let difference = upgrade.add(SubOp::build(sum, cast), wide)?;
    let clamped = clamp_to(upgrade, difference, tensor)?;
    upgrade.replace(CastOp::build(clamped)).map(drop)
}

/// Brings a tensor of `i32` into the range of the elements of `narrow`.
fn clamp_to(upgrade: &mut Upgrade<'_, '_>, wide: ValueId, narrow: Type) -> Result<ValueId> {
    let range = range_of(narrow.element_type());
    let clamp = ClampOp::build(wide)
        .with_attribute("min_val", Attribute::integer(Type::i32(), *range.start()))
        .with_attribute("max_val", Attribute::integer(Type::i32(), *range.end()));
    let ty = upgrade.type_of(wide)?;
    upgrade.add(clamp, ty)
}

fn append_zero_points<Info: DialectAttribute>(
    upgrade: &mut Upgrade<'_, '_>,
    mut operands: Vec<ValueId>,
    tensors: [Type; 2],
    read: fn(&Info) -> [i64; 2],
) -> Result<()> {
    for (tensor, value) in tensors.into_iter().zip(take_zero_points(upgrade, read)?) {
        operands.push(zero_point(upgrade, tensor, value)?);
    }
    upgrade.set_operands(&operands)
}

pub(super) fn take_zero_points<Info: DialectAttribute, const N: usize>(
    upgrade: &mut Upgrade<'_, '_>,
    read: fn(&Info) -> [i64; N],
) -> Result<[i64; N]> {
    Ok(upgrade.take_optional("quantization_info", |info| info.downcast().map(read))?.unwrap_or([0; N]))
}

/// The operand that gives `value` as the zero point of `tensor`.
pub(super) fn zero_point(upgrade: &mut Upgrade<'_, '_>, tensor: Type, value: i64) -> Result<ValueId> {
    let element = storage_type(tensor);
    if value != 0 && !is_integer_of(element, 8) {
        return Err(upgrade.refuse(format_args!("'{element}' can no longer have a zero point, and this has {value}")));
    }
    check_fits(upgrade, element, value)?;
    upgrade.splat(&[1], element, value)
}

/// A zero point was a wider number than the elements, so its low bits alone would give other results.
pub(super) fn check_fits(upgrade: &mut Upgrade<'_, '_>, element: Type, zero_point: i64) -> Result<()> {
    let element = storage_type(element);
    if zero_point == 0 || (element.is_integer() && range_of(element).contains(&zero_point)) {
        return Ok(());
    }
    Err(upgrade.refuse(format_args!("its zero point {zero_point} is no value of '{element}'")))
}

pub(super) fn shift_of_product(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let is_attribute = upgrade.is_in(until(19));
    let operands = upgrade.operands(2..=if is_attribute { 2 } else { 3 })?;
    let shift = match operands.get(2) {
        Some(&shift) => single_element(upgrade, shift)?,
        None => {
            let small = |shift: &Attribute| i8::try_from(shift.as_i64()?).ok();
            let bits = upgrade.take_optional("shift", small)?.unwrap_or(0);
            upgrade.splat(&[1], Type::i8(), bits.into())?
        }
    };
    upgrade.set_operands(&[operands[0], operands[1], shift])
}

/// One side of a `rescale`.
#[derive(Clone, Copy)]
struct Side {
    tensor: Type,
    zero_point: i64,
    is_unsigned: bool,
}

impl Side {
    fn take(upgrade: &mut Upgrade<'_, '_>, tensor: Type, zero_point: &str, unsigned: &str) -> Result<Self> {
        // Up to MLIR 19 only the type said so.
        let is_unsigned = upgrade.take_optional(unsigned, Attribute::as_bool)?.unwrap_or(false)
            || storage_type(tensor).is_unsigned_integer();
        upgrade.set(unsigned, Attribute::bool(is_unsigned))?;
        Ok(Self { tensor, zero_point: upgrade.take(zero_point, Attribute::as_i64)?, is_unsigned })
    }

    fn has_allowed_zero_point(self) -> bool {
        match (storage_type(self.tensor).bit_width(), self.is_unsigned) {
            (Some(8), false) => i8::try_from(self.zero_point).is_ok(),
            (Some(8), true) => u8::try_from(self.zero_point).is_ok(),
            (Some(16), true) => [0, 1 << 15].contains(&self.zero_point),
            _ => self.zero_point == 0,
        }
    }

    /// The type in which ops around the `rescale` can apply a zero point that it may not have.
    fn widened(self, upgrade: &mut Upgrade<'_, '_>) -> Result<(Type, ValueId)> {
        let (element, zero_point) = (self.tensor.element_type(), self.zero_point);
        let is_plain = !self.is_unsigned && [8, 16, 32].iter().any(|&width| element.is_signless(width));
        let Some(rank) = self.tensor.rank().filter(|_| is_plain && i32::try_from(zero_point).is_ok()) else {
            return Err(upgrade.refuse(format_args!("'{element}' can no longer have the zero point {zero_point}")));
        };
        let wide = Type::tensor_with(self.tensor.shape(), Type::i32(), None);
        Ok((wide, upgrade.splat(&vec![1; rank], Type::i32(), zero_point)?))
    }
}

pub(super) fn of_rescale(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let mut value = upgrade.operands(1..=1)?[0];
    let mut input = Side::take(upgrade, upgrade.type_of(value)?, "input_zp", "input_unsigned")?;
    let mut output = Side::take(upgrade, upgrade.result_type()?, "output_zp", "output_unsigned")?;
    if !input.has_allowed_zero_point() {
        let (wide, zero_point) = input.widened(upgrade)?;
        let cast = upgrade.add(CastOp::build(value), wide)?;
        value = upgrade.add(SubOp::build(cast, zero_point), wide)?;
        input = Side { tensor: wide, zero_point: 0, ..input };
    }
    if !output.has_allowed_zero_point() {
        output = Side { tensor: add_zero_point_afterwards(upgrade, output)?, zero_point: 0, ..output };
    }
    let is_wide = upgrade.subject()?.attribute("scale32").and_then(Attribute::as_bool) != Some(false);
    let (multiplier, count) = take_list(upgrade, "multiplier", Type::integer(if is_wide { 32 } else { 16 }))?;
    let (shift, _) = take_list(upgrade, "shift", Type::i8())?;
    // The number of multipliers decided this, whatever the flag said.
    if count > 1 || input.tensor.shape().and_then(<[_]>::last) != Some(&1) {
        upgrade.set("per_channel", Attribute::bool(count > 1))?;
    }
    let input_zp = upgrade.splat(&[1], storage_type(input.tensor), input.zero_point)?;
    let output_zp = upgrade.splat(&[1], storage_type(output.tensor), output.zero_point)?;
    upgrade.set_operands(&[value, multiplier, shift, input_zp, output_zp])
}

/// Makes the op give an `i32`, to which the zero point is added before it is narrowed. Returns that type.
fn add_zero_point_afterwards(upgrade: &mut Upgrade<'_, '_>, output: Side) -> Result<Type> {
    let (wide, zero_point) = output.widened(upgrade)?;
    upgrade.append(wide, |upgrade, result| {
        let sum = upgrade.add(AddOp::build(result, zero_point), wide)?;
        let clamped = clamp_to(upgrade, sum, output.tensor)?;
        upgrade.add(CastOp::build(clamped), output.tensor)
    })?;
    Ok(wide)
}

/// Makes a constant of the numbers in an attribute, and says how many they are.
fn take_list(upgrade: &mut Upgrade<'_, '_>, name: &str, element: Type) -> Result<(ValueId, usize)> {
    let list = upgrade.take(name, numbers)?;
    if let Some(number) = list.iter().find(|number| !range_of(element).contains(number)) {
        return Err(upgrade.refuse(format_args!("its {name} {number} is no value of '{element}'")));
    }
    let ty = Type::tensor(&[list.len() as i64], element);
    let elements: Vec<_> = list.iter().map(|&number| Attribute::integer(element, number)).collect();
    let values = Attribute::dense_from_attributes(ty, &elements)
        .ok_or_else(|| upgrade.misfit(format_args!("needs a {name}")))?;
    Ok((upgrade.constant(values, ty)?, list.len()))
}
