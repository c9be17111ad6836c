//! What the ops compute. Sums and products are rounded at each step, and all else is worked out in `f64`.

use mlirs_core::numeric::{Float, Width};
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Element, Number, Outcome, demand, fault, semantics};
use num_complex::Complex64;

use crate::complex::*;

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        ConstantOp => constant;
        CreateOp => |op, code| exact(op, code, |[[real, _], [imaginary, _]]| Some([real, imaginary]));
        ReOp => |op, code| exact(op, code, |[parts]| Some(parts));
        ImOp => |op, code| exact(op, code, |[[a, b]]| Some([b, a]));
        NegOp => |op, code| exact(op, code, |[[a, b]]| Some([a.neg()?, b.neg()?]));
        ConjOp => |op, code| exact(op, code, |[[a, b]]| Some([a, b.neg()?]));
        AddOp => |op, code| exact(op, code, |[[a, b], [c, d]]| Some([a.add(&c)?, b.add(&d)?]));
        SubOp => |op, code| exact(op, code, |[[a, b], [c, d]]| Some([a.sub(&c)?, b.sub(&d)?]));
        MulOp => |op, code| {
            exact(op, code, |[[a, b], [c, d]]| Some([a.mul(&c)?.sub(&b.mul(&d)?)?, b.mul(&c)?.add(&a.mul(&d)?)?]))
        };
        EqualOp NotEqualOp => |op, code| {
            let (element, wanted) = (code.element(op.operand(0))?, op.is::<EqualOp>());
            code.elementwise(op, 0, move |[x, y]| Ok(((widened(element, x) == widened(element, y)) == wanted).into()))
        };
        BitcastOp => |op, code| {
            let (from, to) = (code.element(op.operand(0))?, code.element(op.result_at(0))?);
            demand!(from.width() == to.width(), "cannot be run from {from} to {to}");
            code.elementwise(op, 0, |[x]| Ok(x))
        };

        AbsOp => |op, code| rounded(op, code, |[z]| z.norm().into());
        AngleOp => |op, code| rounded(op, code, |[z]| z.arg().into());
        SignOp => |op, code| rounded(op, code, |[z]| if z == Complex64::ZERO { z } else { z / z.norm() });
        DivOp => |op, code| rounded(op, code, |[x, y]| quotient(x, y));
        SqrtOp => |op, code| rounded(op, code, |[z]| z.sqrt());
        RsqrtOp => |op, code| rounded(op, code, |[z]| quotient(Complex64::ONE, z.sqrt()));
        ExpOp => |op, code| rounded(op, code, |[z]| z.exp());
        Expm1Op => |op, code| rounded(op, code, |[z]| exp_less_one(z));
        LogOp => |op, code| rounded(op, code, |[z]| z.ln());
        Log1pOp => |op, code| rounded(op, code, |[z]| log_of_one_more(z));
        SinOp => |op, code| rounded(op, code, |[z]| z.sin());
        CosOp => |op, code| rounded(op, code, |[z]| z.cos());
        TanhOp => |op, code| rounded(op, code, |[z]| tanh(z));
        TanOp => |op, code| rounded(op, code, |[z]| swapped(tanh(swapped(z))));
        PowOp => |op, code| rounded(op, code, |[base, exponent]| base.powc(exponent));
        PowiOp => integer_power;
        Atan2Op => |op, code| {
            rounded(op, code, |[y, x]| -Complex64::I * quotient(x + Complex64::I * y, (x * x + y * y).sqrt()).ln())
        };
    }
}

fn constant<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (element, parts) = (code.element(op.result_at(0))?, op.try_cast::<ConstantOp>()?.value());
    let part = |position: usize| parts.get(position)?.as_float();
    let parts = part(0).zip(part(1)).ok_or_else(|| fault!("needs two floats"))?;
    code.constant_number(element.join(parts.into()))
}

/// A result that is a float takes the real part.
fn joined(element: Element, parts: [Float; 2]) -> Number {
    if let Element::Complex(_) = element { element.join(parts) } else { parts[0].into() }
}

fn widened(element: Element, number: Number) -> Complex64 {
    let [real, imaginary] = element.parts(number).map(|part| part.to_f64());
    Complex64::new(real, imaginary)
}

/// The function that rounds to the result of `op`.
fn rounder<'m>(op: OpRef<'m>, code: &Compiler<'m, '_>) -> Outcome<impl Fn(Complex64) -> Number + use<>> {
    match code.element(op.result_at(0))? {
        element @ (Element::Complex(kind) | Element::Float(kind)) => {
            Ok(move |z: Complex64| joined(element, [z.re, z.im].map(|part| Float::from_f64(kind, part))))
        }
        element => Err(fault!("cannot be run on {element}")),
    }
}

/// `function` gives `None` where a small format has nothing for the result.
fn exact<'m, const N: usize>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    function: fn([[Float; 2]; N]) -> Option<[Float; 2]>,
) -> Outcome {
    let (from, to) = (code.element(op.operand(0))?, code.element(op.result_at(0))?);
    let poison = code.poison("gives what its type cannot hold");
    code.elementwise(op, 0, move |numbers| {
        Ok(function(numbers.map(|it| from.parts(it))).map_or(poison, |parts| joined(to, parts)))
    })
}

fn rounded<'m, const N: usize>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    function: fn([Complex64; N]) -> Complex64,
) -> Outcome {
    let (element, round) = (code.element(op.operand(0))?, rounder(op, code)?);
    code.elementwise(op, 0, move |numbers| Ok(round(function(numbers.map(|it| widened(element, it))))))
}

fn integer_power<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (element, round) = (code.element(op.operand(0))?, rounder(op, code)?);
    let width = Width(code.element(op.operand(1))?.width());
    code.elementwise(op, 0, move |[base, exponent]| {
        let exponent = width.signed(&exponent.bits().into()).to_i128().unwrap_or_default();
        let (base, count) = (widened(element, base), exponent.unsigned_abs());
        let power = u32::try_from(count).map_or_else(|_| base.powf(count as f64), |count| base.powu(count));
        Ok(round(if exponent < 0 { quotient(Complex64::ONE, power) } else { power }))
    })
}

/// The divisor is scaled by its larger part, so that its square cannot overflow.
fn quotient(x: Complex64, y: Complex64) -> Complex64 {
    if y == Complex64::ZERO {
        return x * f64::INFINITY.copysign(y.re);
    }
    if y.is_infinite() && x.is_finite() {
        return Complex64::ZERO;
    }
    if y.re.abs() < y.im.abs() {
        return quotient(swapped(x), swapped(y)).conj();
    }
    let ratio = y.im / y.re;
    Complex64::new(x.re + x.im * ratio, x.im - x.re * ratio) / (y.re + y.im * ratio)
}

fn swapped(z: Complex64) -> Complex64 {
    Complex64::new(z.im, z.re)
}

/// This form neither overflows for a large real part, nor cancels beside a pole.
fn tanh(z: Complex64) -> Complex64 {
    let (real, imaginary) = (z.re.tanh(), z.im.tan());
    let denominator = 1.0 + (real * imaginary).powi(2);
    Complex64::new(real * (1.0 + imaginary * imaginary), imaginary / z.re.cosh().powi(2)) / denominator
}

/// It keeps its digits near zero, where taking off the one would cancel.
fn exp_less_one(z: Complex64) -> Complex64 {
    Complex64::new(z.re.exp_m1() * z.im.cos() - 2.0 * (z.im / 2.0).sin().powi(2), z.exp().im)
}

fn log_of_one_more(z: Complex64) -> Complex64 {
    let plain = (z + 1.0).ln();
    // Near zero, adding the one would lose digits.
    if z.norm() < 0.5 { Complex64::new((2.0 * z.re + z.norm_sqr()).ln_1p() / 2.0, plain.im) } else { plain }
}
