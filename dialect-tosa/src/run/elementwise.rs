//! Elementwise ops.

use mlirs_core::{Context, Operation};
use mlirs_interpreter::{Element, Lane, Outcome, Tensor, demand, fault};

use super::call::{Call, integers, range};
use super::kernels;
use crate::*;

pub(super) fn attach(context: &mut Context) {
    kernels! { context;
        AddOp => |call| arithmetic(call, "a sum that fits", |[x, y]| x.checked_add(y), |[x, y]| x + y);
        SubOp => |call| arithmetic(call, "a difference that fits", |[x, y]| x.checked_sub(y), |[x, y]| x - y);
        AbsOp => |call| arithmetic(call, "a magnitude that fits", |[x]| x.checked_abs(), |[x]| x.abs());
        IntDivOp => |call| fitting(call, "a divisor other than 0 and a quotient that fits", |[x, y]| x.checked_div(y));
        MulOp => multiply;
        NegateOp => negate;
        MaximumOp => |call| extreme(call, i64::max, greater);
        MinimumOp => |call| extreme(call, i64::min, lesser);
        ClampOp => clamp;

        BitwiseAndOp LogicalAndOp => |call| call.map(|[x, y]: [i64; 2]| x & y);
        BitwiseOrOp LogicalOrOp => |call| call.map(|[x, y]: [i64; 2]| x | y);
        BitwiseXorOp LogicalXorOp => |call| call.map(|[x, y]: [i64; 2]| x ^ y);
        BitwiseNotOp LogicalNotOp => |call| call.map(|[x]: [i64; 1]| !x);
        ClzOp => |call| {
            let unused = 64 - call.inputs[0].element().width();
            call.map(|[x]: [i64; 1]| (x << unused).leading_zeros().min(64 - unused).into())
        };
        LogicalLeftShiftOp => |call| shift(call, |x, amount, _| x << amount);
        LogicalRightShiftOp => |call| shift(call, |x, amount, unused| ((x << unused) as u64 >> unused >> amount) as i64);
        ArithmeticRightShiftOp => |call| match call.is_on("round") {
            true => shift(call, |x, amount, _| (x >> amount) + if amount > 0 { (x >> (amount - 1)) & 1 } else { 0 }),
            false => shift(call, |x, amount, _| x >> amount),
        };
        TableOp => table;

        CeilOp => |call| real(call, f64::ceil);
        FloorOp => |call| real(call, f64::floor);
        ExpOp => |call| real(call, libm::exp);
        LogOp => |call| real(call, libm::log);
        SinOp => |call| real(call, libm::sin);
        CosOp => |call| real(call, libm::cos);
        TanhOp => |call| real(call, libm::tanh);
        ErfOp => |call| real(call, libm::erf);
        SigmoidOp => |call| real(call, |x| 1.0 / (1.0 + libm::exp(-x)));
        ReciprocalOp => |call| real(call, f64::recip);
        RsqrtOp => |call| real(call, |x| x.sqrt().recip());
        PowOp => power;

        EqualOp => |call| compare(call, i64::eq, f64::eq);
        GreaterOp => |call| compare(call, i64::gt, f64::gt);
        GreaterEqualOp => |call| compare(call, i64::ge, f64::ge);
        SelectOp => select;
    }
}

fn fitting<const N: usize>(
    call: &Call<'_>,
    rule: &str,
    function: impl Fn([i64; N]) -> Option<i64> + Sync,
) -> Outcome<Tensor> {
    let range = range(call.element);
    call.try_map(&format!("{rule} {}", call.element), |values| function(values).filter(|result| range.contains(result)))
}

fn arithmetic<const N: usize>(
    call: &Call<'_>,
    rule: &str,
    on_integers: impl Fn([i64; N]) -> Option<i64> + Sync,
    on_floats: impl Fn([f64; N]) -> f64 + Sync,
) -> Outcome<Tensor> {
    if call.is_integer() { fitting(call, rule, on_integers) } else { call.map(on_floats) }
}

fn real(call: &Call<'_>, function: fn(f64) -> f64) -> Outcome<Tensor> {
    demand!(!call.is_integer(), "is defined only for floats, not for {}", call.inputs[0].element());
    call.map(|[x]| function(x))
}

/// Exporters write squares and cubes of any number so, and IEEE 754 says what those come to.
fn power(call: &Call<'_>) -> Outcome<Tensor> {
    const RULE: &str = "finite numbers, and a base that is positive, or 0 with a positive exponent";
    demand!(!call.is_integer(), "is defined only for floats, not for {}", call.element);
    let defined = call.try_map(RULE, |[base, exponent]: [f64; 2]| {
        let is_defined = base.is_finite() && exponent.is_finite() && (base > 0.0 || (base == 0.0 && exponent > 0.0));
        is_defined.then(|| libm::pow(base, exponent))
    });
    defined.or_else(|fault| {
        call.objection.get_or_init(|| fault);
        call.map(|[base, exponent]| libm::pow(base, exponent))
    })
}

fn compare(
    call: &Call<'_>,
    on_integers: impl Fn(&i64, &i64) -> bool + Sync,
    on_floats: impl Fn(&f64, &f64) -> bool + Sync,
) -> Outcome<Tensor> {
    match call.is_integer() {
        true => call.map(|[x, y]| i64::from(on_integers(&x, &y))),
        false => call.map(|[x, y]| f64::from(on_floats(&x, &y))),
    }
}

/// The greater; with a NaN, the other value if it is ignored, and else the NaN.
#[inline]
pub(super) fn greater(x: f64, y: f64, ignores_nan: bool) -> f64 {
    if x >= y || (if ignores_nan { y } else { x }).is_nan() { x } else { y }
}

#[inline]
pub(super) fn lesser(x: f64, y: f64, ignores_nan: bool) -> f64 {
    if x < y || (if ignores_nan { y } else { x }).is_nan() { x } else { y }
}

fn extreme(
    call: &Call<'_>,
    on_integers: impl Fn(i64, i64) -> i64 + Sync,
    on_floats: impl Fn(f64, f64, bool) -> f64 + Sync,
) -> Outcome<Tensor> {
    let ignores_nan = call.ignores_nan();
    if call.is_integer() {
        call.map(|[x, y]| on_integers(x, y))
    } else {
        call.map(|[x, y]| on_floats(x, y, ignores_nan))
    }
}

fn clamp(call: &Call<'_>) -> Outcome<Tensor> {
    fn bounds<T: Lane>(call: &Call<'_>) -> Outcome<[T; 2]> {
        let bound = |name| {
            let number = call.op.attribute(name).and_then(|bound| call.element.read(bound));
            let mut bound = [T::default()];
            call.element.decode(&number.ok_or_else(|| fault!("has no {name}"))?.bits().to_le_bytes(), &mut bound);
            Outcome::Ok(bound[0])
        };
        Ok([bound("min_val")?, bound("max_val")?])
    }
    if call.is_integer() {
        let [least, most] = bounds::<i64>(call)?;
        return call.map(|[x]: [i64; 1]| x.max(least).min(most));
    }
    let ([least, most], ignores_nan) = (bounds(call)?, call.ignores_nan());
    call.map(|[x]| lesser(greater(x, least, ignores_nan), most, ignores_nan))
}

/// A product that is not shifted keeps its low bits.
fn multiply(call: &Call<'_>) -> Outcome<Tensor> {
    let (shift, element) = (call.scalar::<i64>(2)?, call.inputs[0].element());
    match shift {
        0 if call.is_integer() => call.map(|[x, y]: [i64; 2]| x.wrapping_mul(y)),
        0 => call.map(|[x, y]: [f64; 2]| x * y),
        1..=63 if element == Element::Integer(32) => {
            fitting(call, "a shifted product that fits", |[x, y]| Some((((x * y) >> (shift - 1)) + 1) >> 1))
        }
        _ if element == Element::Integer(32) => Err(fault!("requires a shift from 0 to 63, but got {shift}")),
        _ => Err(fault!("requires a shift of 0 for {element}, but got {shift}")),
    }
}

/// Narrow integers are negated in 32 bits, and then clipped.
fn negate(call: &Call<'_>) -> Outcome<Tensor> {
    let (offset, (least, most)) = (call.zero_point(1)? + call.zero_point(2)?, range(call.element).into_inner());
    if call.is_integer() && call.element.width() < 32 {
        return call.map(|[x]: [i64; 1]| (offset - x).clamp(least, most));
    }
    arithmetic(call, "an opposite that fits", |[x]| x.checked_neg(), |[x]| -x)
}

/// `function` also gets how many of the 64 bits are above those of the type.
fn shift(call: &Call<'_>, function: impl Fn(i64, i64, u32) -> i64 + Sync) -> Outcome<Tensor> {
    let width = call.inputs[0].element().width();
    call.try_map(&format!("a shift from 0 to {}", width - 1), |[x, amount]: [i64; 2]| {
        (0..width.into()).contains(&amount).then(|| function(x, amount, 64 - width))
    })
}

fn table(call: &Call<'_>) -> Outcome<Tensor> {
    let (element, count) = (call.inputs[0].element(), call.inputs[1].len());
    let wanted = match element {
        Element::Integer(8) => 256,
        Element::Integer(16) if call.inputs[1].element() == element => 513,
        _ => return Err(fault!("is not defined for {element} with a table of {}", call.inputs[1].element())),
    };
    demand!(count == wanted, "requires table size of {wanted}, got {count}");
    let entries = integers(call.inputs[1]);
    if wanted == 256 {
        return call.map(|[x]: [i64; 1]| entries[(x + 128) as usize]);
    }
    call.try_map("a step in its table that fits 16 bits", |[x]: [i64; 1]| {
        let index = ((x + 32768) >> 7) as usize;
        let slope = i16::try_from(entries[index + 1] - entries[index]).ok()?;
        Some((entries[index] << 7) + i64::from(slope) * (x & 0x7f))
    })
}

/// It moves bits, so that a NaN keeps its payload.
fn select(call: &Call<'_>) -> Outcome<Tensor> {
    let bits = Element::Integer(call.element.width());
    let (first, second) = (call.inputs[1].clone().bitcast(bits)?, call.inputs[2].clone().bitcast(bits)?);
    let call =
        Call { inputs: vec![call.inputs[0], &first, &second], element: bits, shape: call.shape.clone(), ..*call };
    call.map(|[condition, first, second]: [i64; 3]| if condition != 0 { first } else { second })
}
