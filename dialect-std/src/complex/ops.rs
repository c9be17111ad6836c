//! The ops, by signature.

use mlirs_core::constraints::{ANY, ArrayAttr, I1};
use mlirs_core::{Attribute, OpRef, Operation, OperationState, Result, Traits, Type, TypeConstraint, checks, ensure};

use super::Rule;
use crate::arith::{self, FastMathFlags};
use crate::shared;

const COMPLEX: TypeConstraint =
    TypeConstraint::new("complex type with floating-point elements", |ty| ty.as_complex().is_some_and(Type::is_float));
const ANY_COMPLEX: TypeConstraint = TypeConstraint::new("complex-type", |ty| ty.as_complex().is_some());
const PART: TypeConstraint =
    TypeConstraint::new("floating-point", Type::is_float).derived_from("complex", Type::as_complex);
const EXPONENT: TypeConstraint = TypeConstraint::new("signless integer", Type::is_signless_integer);

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// The number whose real and imaginary parts `value` lists.
        ConstantOp "complex.constant";
    } {
        results { complex: ANY_COMPLEX }
        attributes { value: ArrayAttr }
        .constant("value")
        .syntax(Rule::constant.syntax())
        .checks(&[verify_constant])
        .result_names(|op, name| name(op.result_at(0), format_args!("cst")))
    }

    {
        /// The number with these parts.
        CreateOp "complex.create";
    } {
        operands { real: PART, imaginary: PART }
        results { complex: COMPLEX }
        .traits(&[Traits::PURE])
        .syntax(Rule::create.syntax())
        .checks(&[verify_create])
        .infer_types(|input| Ok(vec![Type::complex(input.operands.ty(0)?)]))
    }

    {
        /// The real part.
        ReOp "complex.re";
        /// The imaginary part.
        ImOp "complex.im";
        /// The distance from zero.
        AbsOp "complex.abs";
        /// The angle with the positive real axis.
        AngleOp "complex.angle";
    } {
        operands { complex: COMPLEX }
        results { result: PART }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::unary.syntax())
        .checks(&[verify_part])
    }

    {
        /// The number with both signs changed.
        NegOp "complex.neg";
        /// The number with the sign of its imaginary part changed.
        ConjOp "complex.conj";
        /// The number divided by its distance from zero, or zero.
        SignOp "complex.sign";
        /// The square root.
        SqrtOp "complex.sqrt";
        /// One over the square root.
        RsqrtOp "complex.rsqrt";
        /// e to this power.
        ExpOp "complex.exp";
        /// e to this power, less one.
        Expm1Op "complex.expm1";
        /// The natural logarithm.
        LogOp "complex.log";
        /// The natural logarithm of one more than the operand.
        Log1pOp "complex.log1p";
        /// The sine.
        SinOp "complex.sin";
        /// The cosine.
        CosOp "complex.cos";
        /// The tangent.
        TanOp "complex.tan";
        /// The hyperbolic tangent.
        TanhOp "complex.tanh";
    } {
        operands { complex: COMPLEX }
        results { result: COMPLEX.like("complex") }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::unary.syntax())
        .checks(&[checks::same_operands_and_result_type])
    }

    {
        /// The sum.
        AddOp "complex.add";
        /// The difference.
        SubOp "complex.sub";
        /// The product.
        MulOp "complex.mul";
        /// The quotient.
        DivOp "complex.div";
        /// `lhs` to the power of `rhs`.
        PowOp "complex.pow";
        /// The inverse tangent of `lhs` over `rhs`.
        Atan2Op "complex.atan2";
    } {
        operands { lhs: COMPLEX, rhs: COMPLEX }
        results { result: COMPLEX.like("lhs") }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::binary.syntax())
        .checks(&[checks::same_operands_and_result_type])
    }

    {
        /// `lhs` to a whole power.
        PowiOp "complex.powi";
    } {
        operands { lhs: COMPLEX.like("result"), rhs: EXPONENT }
        results { result: COMPLEX }
        attributes { fastmath[?]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::integer_power.syntax())
        .checks(&[|op| checks::all_types_match(op, "lhs, result", &[op.operand(0).ty(), op.result_at(0).ty()])])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// Whether both parts are equal.
        EqualOp "complex.eq";
        /// Whether a part differs.
        NotEqualOp "complex.neq";
    } {
        operands { lhs: COMPLEX, rhs: COMPLEX }
        results { result: I1 }
        .traits(&[Traits::PURE])
        .syntax(Rule::comparison.syntax())
        .checks(&[|op| checks::all_types_match(op, "lhs, rhs", &[op.operand(0).ty(), op.operand(1).ty()])])
    }

    {
        /// The bits of a complex number as an integer or a float, or the reverse.
        BitcastOp "complex.bitcast";
    } {
        operands { input: ANY }
        results { result: ANY }
        .traits(&[Traits::PURE])
        .syntax(shared::Rule::cast.syntax())
        .checks(&[verify_bitcast])
    }
}

pub(crate) fn materialize(value: &Attribute, ty: Type) -> Option<OperationState> {
    let Some(parts @ [_, _]) = value.as_array() else { return arith::materialize(value, ty) };
    let fits = parts.iter().all(|part| is_number(part) && part.ty() == ty.as_complex());
    fits.then(|| ConstantOp::build().with_attribute("value", value.clone()).with_result_types([ty]))
}

fn is_number(part: &Attribute) -> bool {
    part.as_float().is_some() || part.as_integer().is_some()
}

fn verify_constant(op: OpRef<'_>) -> Result<()> {
    let parts = op.try_cast::<ConstantOp>()?.value();
    ensure!(op, parts.len() == 2, "requires 'value' to be a complex constant, represented as array of two values");
    ensure!(op, parts.iter().all(is_number), "requires attribute's elements to be float or integer attributes");
    let (types, wanted) = (parts.iter().filter_map(Attribute::ty), op.result_at(0).ty().as_complex());
    ensure!(
        op,
        types.clone().all(|ty| Some(ty) == wanted),
        "requires attribute's element types ({}) to match the element type of the op's return type ({})",
        checks::quoted(types),
        checks::quoted(wanted)
    );
    Ok(())
}

fn verify_create(op: OpRef<'_>) -> Result<()> {
    let real = op.operand(0).ty();
    checks::all_types_match(op, "real, imaginary", &[real, op.operand(1).ty()])?;
    let fits = op.result_at(0).ty().as_complex() == Some(real);
    ensure!(op, fits, "failed to verify that complex element type matches real operand type");
    Ok(())
}

fn verify_part(op: OpRef<'_>) -> Result<()> {
    let fits = op.operand(0).ty().as_complex() == Some(op.result_at(0).ty());
    ensure!(op, fits, "failed to verify that complex element type matches result type");
    Ok(())
}

fn verify_bitcast(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    if from == to {
        return Ok(());
    }
    let width = |ty: Type| ty.as_complex().map_or(ty.bit_width(), |part| Some(2 * part.bit_width()?));
    ensure!(op, width(from).is_some(), "operand must be int/float/complex");
    ensure!(op, width(to).is_some(), "result must be int/float/complex");
    let has_one_complex = from.as_complex().is_some() != to.as_complex().is_some();
    ensure!(op, has_one_complex, "requires that either input or output has a complex type");
    ensure!(op, width(from) == width(to), "casting bitwidths do not match");
    Ok(())
}
