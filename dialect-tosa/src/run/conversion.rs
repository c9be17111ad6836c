//! Casts and rescales.

use mlirs_core::{Attribute, Context, OpRef, Operation, Type};
use mlirs_interpreter::{Compiler, Element, Number, Outcome, Tensor, demand, fault, semantics};

use super::call::{Call, range};
use super::kernels;
use crate::simplify::cast_number;
use crate::{ApplyScaleOp, CastOp, RescaleOp, RoundingMode};

const SCALE_RULE: &str =
    "a value that fits as many bits as it is shifted by, a multiplier of 0 or more and a shift from 2 to 62";

pub(super) fn attach(context: &mut Context) {
    kernels! { context;
        CastOp => cast;
        RescaleOp => rescale;
    }
    semantics! { context;
        ApplyScaleOp => apply_scale;
    }
}

fn unsigned_if(is_unsigned: bool, element: Element) -> Element {
    if is_unsigned && element.is_integer() { Element::Unsigned(element.width()) } else { element }
}

fn cast(call: &Call<'_>) -> Outcome<Tensor> {
    let (from, to) = (unsigned_if(call.is_on("input_unsigned"), call.inputs[0].element()), call.element);
    let input = &call.inputs[0].clone().bitcast(from)?;
    let (least, most) = range(to).into_inner();
    match to {
        Element::BOOL => call.try_map_of([input], "", |[x]: [f64; 1]| Some((x != 0.0).into())),
        _ if from.is_integer() && to.is_integer() => call.try_map_of([input], "", |[x]: [i64; 1]| Some(x)),
        _ if to.is_integer() => call.try_map_of([input], "a number", |[x]: [f64; 1]| {
            (!x.is_nan()).then(|| x.round_ties_even().clamp(least as f64, most as f64))
        }),
        // What an `f32` holds is rounded only once on its way.
        _ if from == Element::F32 || from.width() <= 24 || (from.width() <= 48 && to.width() >= 32) => {
            call.try_map_of([input], "", |[x]: [f64; 1]| Some(x))
        }
        _ => call.memory.generate(to, &call.shape, |position| {
            let number = input.get(position);
            let value = match from {
                Element::Float(_) => Attribute::from_float(from.float(number)),
                _ => Attribute::integer(Type::integer(128), from.integer(number)),
            };
            let cast = cast_number(&value, false, call.op.result_at(0).ty().element_type());
            cast.and_then(|cast| to.read(&cast)).ok_or_else(|| fault!("cannot make {to} of {}", from.show(number)))
        }),
    }
}

/// `value` times a multiplier of 32 bits, shifted right and rounded. `None` if that breaks [`SCALE_RULE`].
#[inline]
pub(super) fn scale_32(value: i64, multiplier: i64, shift: i64, rounds_twice: bool) -> Option<i64> {
    if multiplier < 0 || !(2..=62).contains(&shift) {
        return None;
    }
    let half = 1 << (shift - 1);
    let first_rounding = if rounds_twice && shift > 31 { (value >> 63 | 1) << 30 } else { 0 };
    let product = value.checked_mul(multiplier).filter(|_| (-half..half).contains(&value))?;
    Some(product.checked_add(half + first_rounding)? >> shift)
}

#[inline]
fn scale_16(value: i64, multiplier: i64, shift: i64) -> Option<i64> {
    let product = value.checked_mul(multiplier).filter(|_| multiplier >= 0 && (2..=62).contains(&shift))?;
    Some(product.checked_add(1 << (shift - 1))? >> shift).filter(|&scaled| i32::try_from(scaled).is_ok())
}

fn rescale(call: &Call<'_>) -> Outcome<Tensor> {
    let [input, multipliers, shifts, ..] = call.inputs[..] else { return Err(fault!("lacks operands")) };
    let channels = if call.is_on("per_channel") { input.shape().last().copied().unwrap_or_default() } else { 1 };
    let counts = [multipliers.len(), shifts.len()];
    demand!(
        counts == [channels; 2],
        "requires {channels} multipliers and shifts, but got {} and {}",
        counts[0],
        counts[1]
    );
    let shape = &[channels][..input.shape().len().min(1)];
    let (multipliers, shifts) = (multipliers.clone().reshaped(shape)?, shifts.clone().reshaped(shape)?);

    let from = unsigned_if(call.is_on("input_unsigned"), input.element());
    let to = unsigned_if(call.is_on("output_unsigned"), call.element);
    let (input_zp, output_zp) = (zero_point(call, 3, from)?, zero_point(call, 4, to)?);
    let (inputs, (least, most)) = ([&input.clone().bitcast(from)?, &multipliers, &shifts], range(to).into_inner());
    let finish = |scaled: i64| i32::try_from(scaled + output_zp).ok().map(|sum| i64::from(sum).clamp(least, most));
    if !call.is_on("scale32") {
        let rule = "a result that fits 32 bits, a multiplier of 0 or more and a shift from 2 to 62";
        return call
            .try_map_of(inputs, rule, |[x, multiplier, shift]| finish(scale_16(x - input_zp, multiplier, shift)?));
    }
    let rounds_twice = call.attribute::<RoundingMode>("rounding_mode")? == RoundingMode::DoubleRound;
    call.try_map_of(inputs, SCALE_RULE, |[x, multiplier, shift]| {
        finish(scale_32(x - input_zp, multiplier, shift, rounds_twice)?)
    })
}

fn zero_point(call: &Call<'_>, operand: usize, element: Element) -> Outcome<i64> {
    let stored = Number::wrapping(call.scalar(operand)?, element.width());
    let value = element.integer(stored).to_i64().unwrap_or(i64::MAX);
    let is_allowed = value == 0 || element.width() == 8 || (element == Element::Unsigned(16) && value == 1 << 15);
    demand!(is_allowed, "cannot have {} of {value} for {element}", call.op.definition().operands()[operand].name());
    Ok(value)
}

fn apply_scale<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let rounds_twice = op.try_cast::<ApplyScaleOp>()?.rounding_mode() == RoundingMode::DoubleRound;
    let width = |index| code.element(op.operand(index)).map(|element| element.width().min(64));
    let (widths, result) = ([width(0)?, width(1)?, width(2)?], code.element(op.result_at(0))?);
    code.elementwise(op, 0, move |numbers: [Number; 3]| {
        let [value, multiplier, shift] = std::array::from_fn(|index| numbers[index].signed(widths[index]));
        let is_short = widths[1] <= 16;
        let scaled = if is_short {
            scale_16(value, multiplier, shift)
        } else {
            scale_32(value, multiplier, shift, rounds_twice)
        };
        let scaled =
            scaled.ok_or_else(|| fault!("requires {SCALE_RULE}, but got {value} and {multiplier} and {shift}"))?;
        Ok(result.wrap(&scaled.into()))
    })
}
