//! Casts.

use mlirs_core::numeric::{Float, FloatKind, Integer, Rounding, Width};
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Element, Number, Outcome, fault, semantics};

use super::integers::{OVERFLOWS, integers, promises};
use crate::arith::*;

const UNFIT: &str = "converts a number that its result cannot hold";

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        ExtSIOp IndexCastOp => |op, code| integers(op, code, (0, ""), |width, [x]| Some(width.signed(&x)));
        ExtUIOp IndexCastUIOp => |op, code| integers(op, code, (0, ""), |width, [x]| Some(width.unsigned(&x)));
        TruncIOp => truncate;
        BitcastOp => |op, code| code.elementwise(op, 0, |[x]| Ok(x));
        SIToFPOp => |op, code| to_float(op, code, Width::signed);
        UIToFPOp => |op, code| to_float(op, code, Width::unsigned);
        FPToSIOp => |op, code| to_integer(op, code, Float::to_signed);
        FPToUIOp => |op, code| to_integer(op, code, Float::to_unsigned);
        ExtFOp TruncFOp => convert;
        ScalingExtFOp => |op, code| scale(op, code, op.result_at(0), Float::mul);
        ScalingTruncFOp => |op, code| scale(op, code, op.operand(0), Float::div);
    }
}

fn truncate<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([as_signed, as_unsigned], to) = (promises(op), Width(code.element(op.result_at(0))?.width()));
    integers(op, code, (0, OVERFLOWS), move |from, [x]| {
        let is_lost =
            (as_signed && to.signed(&x) != from.signed(&x)) || (as_unsigned && to.unsigned(&x) != from.unsigned(&x));
        (!is_lost).then_some(x)
    })
}

fn kind_of(value: mlirs_core::Value<'_>) -> Outcome<FloatKind> {
    value.ty().element_type().float_kind().ok_or_else(|| fault!("needs floats, not '{}'", value.ty()))
}

fn to_float<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, read: fn(Width, &Integer) -> Integer) -> Outcome {
    let (from, to, poison) = (code.element(op.operand(0))?, kind_of(op.result_at(0))?, code.poison(UNFIT));
    code.elementwise(op, 0, move |[x]| {
        let integer = read(Width(from.width()), &from.integer(x));
        Ok(Float::from_integer(to, &integer, Rounding::NearestEven).map_or(poison, Number::from))
    })
}

fn to_integer<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    convert: fn(&Float, Width, Rounding) -> Option<Integer>,
) -> Outcome {
    let (from, to, poison) = (code.element(op.operand(0))?, code.element(op.result_at(0))?, code.poison(UNFIT));
    code.elementwise(op, 0, move |[x]| {
        Ok(convert(&from.float(x), Width(to.width()), Rounding::TowardZero).map_or(poison, |integer| to.wrap(&integer)))
    })
}

fn rounding(op: OpRef<'_>) -> Rounding {
    match op.attributes().read::<RoundingMode>("roundingmode") {
        Some(RoundingMode::Downward) => Rounding::Down,
        Some(RoundingMode::Upward) => Rounding::Up,
        Some(RoundingMode::TowardZero) => Rounding::TowardZero,
        Some(RoundingMode::ToNearestAway) => Rounding::NearestAway,
        _ => Rounding::NearestEven,
    }
}

fn convert<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (from, to, poison) = (code.element(op.operand(0))?, kind_of(op.result_at(0))?, code.poison(UNFIT));
    let rounding = rounding(op);
    code.elementwise(op, 0, move |[x]| Ok(from.float(x).convert(to, rounding).map_or(poison, Number::from)))
}

/// Only the exponent of the scale counts. It is applied in the type of `wide`.
fn scale<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    wide: mlirs_core::Value<'m>,
    apply: fn(&Float, &Float) -> Option<Float>,
) -> Outcome {
    let [from, of_scale] = [kind_of(op.operand(0))?, kind_of(op.operand(1))?].map(Element::Float);
    let (wide, to, poison, rounding) = (kind_of(wide)?, kind_of(op.result_at(0))?, code.poison(UNFIT), rounding(op));
    let scaled = move |value: Float, scale: Float| {
        let scale = scale.abs().convert(FloatKind::F8E8M0FNU, Rounding::TowardZero)?;
        let [value, scale] = [value, scale].map(|float| float.convert(wide, Rounding::NearestEven));
        apply(&value?, &scale?)?.convert(to, rounding)
    };
    code.elementwise(op, 0, move |[x, scale]| {
        Ok(scaled(from.float(x), of_scale.float(scale)).map_or(poison, Number::from))
    })
}
