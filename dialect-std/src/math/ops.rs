//! The ops, by signature.

use mlirs_core::numeric::{Rounding, Width};
use mlirs_core::{OpRef, Operation, Result, Traits, checks};

use super::fold::{self, Function, classify, count, exact, integers, native, native_from};
use crate::arith::FastMathFlags;
use crate::shared::elementwise::{
    FLOAT_LIKE, INTEGER_LIKE, Rule, all_parts_match, bool_result, infer_pair, one_type, truth_of,
};

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// The magnitude.
        AbsFOp "math.absf" .folder(|op, known| exact(op, known, |[x]| Some(x.abs())));
        /// The least whole number that is not less.
        CeilOp "math.ceil" .folder(|op, known| exact(op, known, |[x]| x.round(Rounding::Up)));
        /// The greatest whole number that is not greater.
        FloorOp "math.floor" .folder(|op, known| exact(op, known, |[x]| x.round(Rounding::Down)));
        /// The whole part.
        TruncOp "math.trunc" .interfaces(&[&Function(f64::trunc)]).folder(native);
        /// The nearest whole number, ties away from zero.
        RoundOp "math.round" .interfaces(&[&Function(f64::round)]).folder(native);
        /// The nearest whole number, ties to even.
        RoundEvenOp "math.roundeven" .folder(|op, known| exact(op, known, |[x]| x.round(Rounding::NearestEven)));
        /// The square root.
        SqrtOp "math.sqrt" .interfaces(&[&Function(f64::sqrt)]).folder(|op, known| native_from(op, known, 0.0));
        /// One over the square root.
        RsqrtOp "math.rsqrt";
        /// The cube root.
        CbrtOp "math.cbrt";
        /// e to this power.
        ExpOp "math.exp" .interfaces(&[&Function(f64::exp)]).folder(native);
        /// 2 to this power.
        Exp2Op "math.exp2" .interfaces(&[&Function(f64::exp2)]).folder(native);
        /// e to this power, less one.
        ExpM1Op "math.expm1" .interfaces(&[&Function(f64::exp_m1)]).folder(native);
        /// The natural logarithm.
        LogOp "math.log" .interfaces(&[&Function(f64::ln)]).folder(|op, known| native_from(op, known, 0.0));
        /// The logarithm to base 2.
        Log2Op "math.log2" .interfaces(&[&Function(f64::log2)]).folder(|op, known| native_from(op, known, 0.0));
        /// The logarithm to base 10.
        Log10Op "math.log10" .interfaces(&[&Function(f64::log10)]).folder(|op, known| native_from(op, known, 0.0));
        /// The natural logarithm of one more than the operand.
        Log1pOp "math.log1p" .interfaces(&[&Function(f64::ln_1p)]).folder(|op, known| native_from(op, known, -1.0));
        /// The sine.
        SinOp "math.sin" .interfaces(&[&Function(f64::sin)]).folder(native);
        /// The cosine.
        CosOp "math.cos" .interfaces(&[&Function(f64::cos)]).folder(native);
        /// The tangent.
        TanOp "math.tan" .interfaces(&[&Function(f64::tan)]).folder(native);
        /// The inverse sine.
        AsinOp "math.asin" .interfaces(&[&Function(f64::asin)]).folder(native);
        /// The inverse cosine.
        AcosOp "math.acos" .interfaces(&[&Function(f64::acos)]).folder(native);
        /// The inverse tangent.
        AtanOp "math.atan" .interfaces(&[&Function(f64::atan)]).folder(native);
        /// The hyperbolic sine.
        SinhOp "math.sinh" .interfaces(&[&Function(f64::sinh)]).folder(native);
        /// The hyperbolic cosine.
        CoshOp "math.cosh" .interfaces(&[&Function(f64::cosh)]).folder(native);
        /// The hyperbolic tangent.
        TanhOp "math.tanh" .interfaces(&[&Function(f64::tanh)]).folder(native);
        /// The inverse hyperbolic sine.
        AsinhOp "math.asinh" .interfaces(&[&Function(f64::asinh)]).folder(native);
        /// The inverse hyperbolic cosine.
        AcoshOp "math.acosh" .interfaces(&[&Function(f64::acosh)]).folder(native);
        /// The inverse hyperbolic tangent.
        AtanhOp "math.atanh" .interfaces(&[&Function(f64::atanh)]).folder(native);
        /// The error function.
        ErfOp "math.erf";
        /// One less the error function.
        ErfcOp "math.erfc";
    } {
        operands { input: FLOAT_LIKE }
        results { result: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_unary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// The angle of the point whose y is `lhs` and whose x is `rhs`.
        Atan2Op "math.atan2" .folder(fold::angle);
        /// The magnitude of `lhs` with the sign of `rhs`.
        CopySignOp "math.copysign" .folder(|op, known| exact(op, known, |[x, sign]| x.copy_sign(&sign)));
        /// `lhs` to the power `rhs`.
        PowFOp "math.powf" .folder(fold::power);
    } {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE }
        results { result: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_binary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// `a * b + c`, rounded once.
        FmaOp "math.fma";
    } {
        operands { a: FLOAT_LIKE, b: FLOAT_LIKE, c: FLOAT_LIKE }
        results { result: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_ternary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// The number between `min` and `max` that is nearest to `value`.
        ClampFOp "math.clampf";
    } {
        operands { value: FLOAT_LIKE, min: FLOAT_LIKE, max: FLOAT_LIKE }
        results { result: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::clamp.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// A float to the power of a signed integer.
        FPowIOp "math.fpowi";
    } {
        operands { lhs: FLOAT_LIKE, rhs: INTEGER_LIKE }
        results { result: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::integer_power.syntax())
        .checks(&[result_matches_base, checks::same_operands_and_result_shape, checks::elementwise])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// The sine and the cosine.
        SincosOp "math.sincos";
    } {
        operands { input: FLOAT_LIKE }
        results { sin: FLOAT_LIKE, cos: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_unary.syntax())
        .checks(&[|op| all_parts_match(op, "operand, sin, cos")])
        .infer_types(infer_pair)
        .declared_result_names()
    }

    {
        /// Whether it is neither infinite nor NaN.
        IsFiniteOp "math.isfinite" .folder(|op, known| classify(op, known, |x| x.is_finite()));
        /// Whether it is infinite.
        IsInfOp "math.isinf" .folder(|op, known| classify(op, known, |x| !x.is_finite() && !x.is_nan()));
        /// Whether it is NaN.
        IsNaNOp "math.isnan" .folder(|op, known| classify(op, known, |x| x.is_nan()));
        /// Whether it is finite, and neither zero nor subnormal.
        IsNormalOp "math.isnormal" .folder(|op, known| classify(op, known, |x| x.is_normal()));
    } {
        operands { input: FLOAT_LIKE }
        results { result: truth_of("input") }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::classification.syntax())
        .checks(&[bool_result])
    }

    {
        /// The magnitude of a signed integer.
        AbsIOp "math.absi" .folder(|op, known| integers(op, known, |width, [x]| Some(width.abs(x))));
        /// The number of zeros above the highest set bit.
        CountLeadingZerosOp "math.ctlz" .folder(|op, known| count(op, known, Width::leading_zeros));
        /// The number of zeros below the lowest set bit.
        CountTrailingZerosOp "math.cttz" .folder(|op, known| count(op, known, Width::trailing_zeros));
        /// The number of set bits.
        CtPopOp "math.ctpop" .folder(|op, known| count(op, known, Width::count_ones));
    } {
        operands { input: INTEGER_LIKE }
        results { result: INTEGER_LIKE }
        .traits(&[Traits::PURE])
        .syntax(Rule::unary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// `lhs` to the power `rhs`, as signed integers.
        IPowIOp "math.ipowi" .folder(|op, known| integers(op, known, fold::integer_power));
    } {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        results { result: INTEGER_LIKE }
        .traits(&[Traits::PURE])
        .syntax(Rule::binary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }
}

fn result_matches_base(op: OpRef<'_>) -> Result<()> {
    checks::all_types_match(op, "lhs, result", &[op.operand(0).ty(), op.result_at(0).ty()])
}
