//! What the ops compute.

use mlirs_core::numeric::{Float, Integer, Rounding, Width};
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Element, Number, Outcome, fault, semantics};

use super::fold::Function;
use crate::arith::run::floats;
use crate::arith::run::integers::integers;
use crate::math::*;

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        AbsFOp => |op, code| floats(op, code, |[x]| Some(x.abs()));
        CeilOp => |op, code| floats(op, code, |[x]| x.round(Rounding::Up));
        FloorOp => |op, code| floats(op, code, |[x]| x.round(Rounding::Down));
        RoundEvenOp => |op, code| floats(op, code, |[x]| x.round(Rounding::NearestEven));
        CopySignOp => |op, code| floats(op, code, |[x, sign]| x.copy_sign(&sign));
        FmaOp => |op, code| floats(op, code, |[x, y, z]| x.fma(&y, &z));
        ClampFOp => |op, code| floats(op, code, |[x, least, most]| x.minimum(&most)?.maximum(&least));

        TruncOp RoundOp SqrtOp ExpOp Exp2Op ExpM1Op LogOp Log2Op Log10Op Log1pOp
        SinOp CosOp TanOp AsinOp AcosOp AtanOp SinhOp CoshOp TanhOp AsinhOp AcoshOp AtanhOp => |op, code| {
            let &Function(function) = op.interface().ok_or_else(|| fault!("has no function"))?;
            unary(op, code, 0, function)
        };
        RsqrtOp => |op, code| unary(op, code, 0, |x| 1.0 / x.sqrt());
        CbrtOp => |op, code| unary(op, code, 0, libm::cbrt);
        ErfOp => |op, code| unary(op, code, 0, libm::erf);
        ErfcOp => |op, code| unary(op, code, 0, libm::erfc);
        SincosOp => |op, code| unary(op, code, 0, f64::sin).and(unary(op, code, 1, f64::cos));
        Atan2Op => |op, code| rounded(op, code, 0, |[y, x]| y.atan2(x));
        PowFOp => |op, code| rounded(op, code, 0, |[base, exponent]| base.powf(exponent));
        FPowIOp => float_power;

        IsFiniteOp => |op, code| classify(op, code, Float::is_finite);
        IsInfOp => |op, code| classify(op, code, Float::is_infinite);
        IsNaNOp => |op, code| classify(op, code, Float::is_nan);
        IsNormalOp => |op, code| classify(op, code, Float::is_normal);

        AbsIOp => |op, code| integers(op, code, (0, ""), |width, [x]| Some(width.abs(&x)));
        CountLeadingZerosOp => |op, code| count(op, code, Width::leading_zeros);
        CountTrailingZerosOp => |op, code| count(op, code, Width::trailing_zeros);
        CtPopOp => |op, code| count(op, code, Width::count_ones);
        IPowIOp => integer_power;
    }
}

/// The function that rounds a double to the floats of `op`.
fn rounder<'m>(op: OpRef<'m>, code: &Compiler<'m, '_>) -> Outcome<(Element, impl Fn(f64) -> Number + use<>)> {
    match code.element(op.operand(0))? {
        element @ Element::Float(kind) if kind.width() <= 64 => {
            Ok((element, move |value| Float::from_f64(kind, value).into()))
        }
        element => Err(fault!("cannot be run on {element}")),
    }
}

fn rounded<'m, const N: usize>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    position: usize,
    function: impl Fn([f64; N]) -> f64 + 'm,
) -> Outcome {
    let (element, round) = rounder(op, code)?;
    code.elementwise(op, position, move |numbers| Ok(round(function(numbers.map(|it| element.float(it).to_f64())))))
}

fn unary<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, position: usize, function: fn(f64) -> f64) -> Outcome {
    rounded(op, code, position, move |[x]| function(x))
}

fn float_power<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ((element, round), width) = (rounder(op, code)?, Width(code.element(op.operand(1))?.width()));
    code.elementwise(op, 0, move |[base, exponent]| {
        let (base, exponent) = (element.float(base).to_f64(), width.signed(&exponent.bits().into()));
        let exponent = exponent.to_i128().unwrap_or_default();
        // A large exponent loses its last bit as a float, and that decides the sign.
        let magnitude = base.abs().powf(exponent as f64);
        Ok(round(if exponent % 2 == 0 { magnitude } else { magnitude.copysign(base) }))
    })
}

fn integer_power<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let element = code.element(op.operand(0))?;
    code.elementwise(op, 0, move |numbers| {
        let width = Width(element.width());
        let [base, exponent] = numbers.map(|number| width.signed(&element.integer(number)));
        let power = super::fold::integer_power(width, [&base, &exponent]);
        power.map(|power| element.wrap(&power)).ok_or_else(|| fault!("divides by zero: it raises {base} to {exponent}"))
    })
}

fn classify<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, test: fn(&Float) -> bool) -> Outcome {
    let element = code.element(op.operand(0))?;
    code.elementwise(op, 0, move |[x]| Ok(test(&element.float(x)).into()))
}

fn count<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, bits: fn(Width, &Integer) -> u32) -> Outcome {
    integers(op, code, (0, ""), move |width, [x]| Some(bits(width, &x).into()))
}
