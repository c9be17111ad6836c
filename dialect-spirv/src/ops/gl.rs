//! The instruction set `GLSL.std.450`.

use mlirs_core::checks::{all_types_match, same_operands_and_result_type, type_of_operand};
use mlirs_core::{OpRef, Operation, Result, Verifier, ensure, ops};

use crate::constraints::*;
use crate::rules::{PURE, holds, operand_types, require, result_is_like_first, result_type, warn_unless};
use crate::syntax::Rule;
use crate::types::{element_count, expect};
use crate::{GlInstruction as Gl, StructType};

ops! {
    pub(super) static OPS;

    {
        /// Rounds to the nearest whole number; a half goes either way.
        GLRoundOp "spirv.GL.Round" .interfaces(&[&Gl(1)]);
        /// Rounds to the nearest whole number; a half goes to the even one.
        GLRoundEvenOp "spirv.GL.RoundEven" .interfaces(&[&Gl(2)]);
        /// The magnitude of a float.
        GLFAbsOp "spirv.GL.FAbs" .interfaces(&[&Gl(4)]);
        /// The sign of a float, as -1, 0 or 1.
        GLFSignOp "spirv.GL.FSign" .interfaces(&[&Gl(6)]);
        /// Rounds down.
        GLFloorOp "spirv.GL.Floor" .interfaces(&[&Gl(8)]);
        /// Rounds up.
        GLCeilOp "spirv.GL.Ceil" .interfaces(&[&Gl(9)]);
        /// `x - floor(x)`.
        GLFractOp "spirv.GL.Fract" .interfaces(&[&Gl(10)]);
        /// The square root.
        GLSqrtOp "spirv.GL.Sqrt" .interfaces(&[&Gl(31)]);
        /// One over the square root.
        GLInverseSqrtOp "spirv.GL.InverseSqrt" .interfaces(&[&Gl(32)]);
        /// Scales a vector to the length 1.
        GLNormalizeOp "spirv.GL.Normalize" .interfaces(&[&Gl(69)]);
    } {
        operands { operand: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The sine.
        GLSinOp "spirv.GL.Sin" .interfaces(&[&Gl(13)]);
        /// The cosine.
        GLCosOp "spirv.GL.Cos" .interfaces(&[&Gl(14)]);
        /// The tangent.
        GLTanOp "spirv.GL.Tan" .interfaces(&[&Gl(15)]);
        /// The inverse sine.
        GLAsinOp "spirv.GL.Asin" .interfaces(&[&Gl(16)]);
        /// The inverse cosine.
        GLAcosOp "spirv.GL.Acos" .interfaces(&[&Gl(17)]);
        /// The inverse tangent.
        GLAtanOp "spirv.GL.Atan" .interfaces(&[&Gl(18)]);
        /// The hyperbolic sine.
        GLSinhOp "spirv.GL.Sinh" .interfaces(&[&Gl(19)]);
        /// The hyperbolic cosine.
        GLCoshOp "spirv.GL.Cosh" .interfaces(&[&Gl(20)]);
        /// The hyperbolic tangent.
        GLTanhOp "spirv.GL.Tanh" .interfaces(&[&Gl(21)]);
        /// The inverse hyperbolic sine.
        GLAsinhOp "spirv.GL.Asinh" .interfaces(&[&Gl(22)]);
        /// The inverse hyperbolic cosine.
        GLAcoshOp "spirv.GL.Acosh" .interfaces(&[&Gl(23)]);
        /// The inverse hyperbolic tangent.
        GLAtanhOp "spirv.GL.Atanh" .interfaces(&[&Gl(24)]);
        /// e to this power.
        GLExpOp "spirv.GL.Exp" .interfaces(&[&Gl(27)]);
        /// The natural logarithm.
        GLLogOp "spirv.GL.Log" .interfaces(&[&Gl(28)]);
        /// 2 to this power.
        GLExp2Op "spirv.GL.Exp2" .interfaces(&[&Gl(29)]);
        /// The logarithm to the base 2.
        GLLog2Op "spirv.GL.Log2" .interfaces(&[&Gl(30)]);
    } {
        operands { operand: NARROW_FLOATS }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The magnitude of a signed integer.
        GLSAbsOp "spirv.GL.SAbs" .interfaces(&[&Gl(5)]);
        /// The sign of an integer, as -1, 0 or 1.
        GLSSignOp "spirv.GL.SSign" .interfaces(&[&Gl(7)]);
        /// The position of the lowest bit that is set, or -1.
        GLFindILsbOp "spirv.GL.FindILsb" .interfaces(&[&Gl(73)]);
    } {
        operands { operand: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The position of the highest bit that differs from the sign, or -1.
        GLFindSMsbOp "spirv.GL.FindSMsb" .interfaces(&[&Gl(74)]);
        /// The position of the highest bit that is set, or -1.
        GLFindUMsbOp "spirv.GL.FindUMsb" .interfaces(&[&Gl(75)]);
    } {
        operands { operand: INTS_32 }
        results { result: INTS_32 }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The lesser of two floats.
        GLFMinOp "spirv.GL.FMin" .interfaces(&[&Gl(37)]);
        /// The greater of two floats.
        GLFMaxOp "spirv.GL.FMax" .interfaces(&[&Gl(40)]);
        /// The cross product of two vectors of three floats.
        GLCrossOp "spirv.GL.Cross" .interfaces(&[&Gl(68)]).verifier(warn_unless_three_elements);
        /// The direction in which `lhs` leaves a mirror whose normal is `rhs`.
        GLReflectOp "spirv.GL.Reflect" .interfaces(&[&Gl(71)]);
    } {
        operands { lhs: FLOATS, rhs: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// `lhs` to the power of `rhs`.
        GLPowOp "spirv.GL.Pow" .interfaces(&[&Gl(26)]);
    } {
        operands { lhs: NARROW_FLOATS, rhs: NARROW_FLOATS }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The lesser of two unsigned integers.
        GLUMinOp "spirv.GL.UMin" .interfaces(&[&Gl(38)]);
        /// The lesser of two signed integers.
        GLSMinOp "spirv.GL.SMin" .interfaces(&[&Gl(39)]);
        /// The greater of two unsigned integers.
        GLUMaxOp "spirv.GL.UMax" .interfaces(&[&Gl(41)]);
        /// The greater of two signed integers.
        GLSMaxOp "spirv.GL.SMax" .interfaces(&[&Gl(42)]);
    } {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// Keeps the float `x` between `y` and `z`.
        GLFClampOp "spirv.GL.FClamp" .interfaces(&[&Gl(43)]);
        /// `x * y + z`.
        GLFmaOp "spirv.GL.Fma" .interfaces(&[&Gl(50)]);
    } {
        operands { x: FLOATS, y: FLOATS, z: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::any_ternary.syntax()).verifier(warn_of_mixed_types).infer_types(type_of_operand::<0>)
    }

    {
        /// Keeps the unsigned integer `x` between `y` and `z`.
        GLUClampOp "spirv.GL.UClamp" .interfaces(&[&Gl(44)]);
        /// Keeps the signed integer `x` between `y` and `z`.
        GLSClampOp "spirv.GL.SClamp" .interfaces(&[&Gl(45)]);
    } {
        operands { x: INTEGERS, y: INTEGERS, z: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::any_ternary.syntax()).verifier(warn_of_mixed_types).infer_types(type_of_operand::<0>)
    }

    {
        /// `x * (1 - a) + y * a`.
        GLFMixOp "spirv.GL.FMix" .interfaces(&[&Gl(46)]);
    } {
        operands { x: FLOATS, y: FLOATS, a: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::mix.syntax()).checks(&[result_is_like_first::<3>]).infer_types(type_of_operand::<0>)
    }

    {
        /// A struct of the significand and the exponent of a float.
        GLFrexpStructOp "spirv.GL.FrexpStruct" .interfaces(&[&Gl(52)]);
    } {
        operands { operand: FLOATS }
        results { result: STRUCT }
        .traits(PURE).syntax(Rule::repack.syntax()).checks(&[verify_frexp])
    }

    {
        /// `x` times 2 to the power of `exp`.
        GLLdexpOp "spirv.GL.Ldexp" .interfaces(&[&Gl(53)]);
    } {
        operands { x: FLOATS, exp: INTEGERS }
        results { y: FLOATS }
        .traits(PURE).syntax(Rule::ldexp.syntax()).checks(&[result_is_like_first::<1>, verify_ldexp]).infer_types(type_of_operand::<0>)
    }

    {
        /// The length of a vector.
        GLLengthOp "spirv.GL.Length" .interfaces(&[&Gl(66)]);
    } {
        operands { operand: FLOATS }
        results { result: FLOAT }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[result_is_element])
    }

    {
        /// The distance between two points.
        GLDistanceOp "spirv.GL.Distance" .interfaces(&[&Gl(67)]);
    } {
        operands { p0: FLOATS, p1: FLOATS }
        results { result: FLOAT }
        .traits(PURE).syntax(Rule::listed_to_result.syntax())
        .checks(&[|op| all_types_match(op, "p0, p1", &operand_types::<2>(op)), result_is_element])
    }

    {
        /// Packs four floats between -1 and 1 into a byte each.
        GLPackSnorm4x8Op "spirv.GL.PackSnorm4x8" .interfaces(&[&Gl(54)]);
    } {
        operands { operand: FLOAT_32_QUAD }
        results { result: INT_32 }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// Packs two floats into an `f16` each.
        GLPackHalf2x16Op "spirv.GL.PackHalf2x16" .interfaces(&[&Gl(58)]);
    } {
        operands { operand: FLOAT_32_PAIR }
        results { result: INT_32 }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// Undoes `spirv.GL.PackHalf2x16`.
        GLUnpackHalf2x16Op "spirv.GL.UnpackHalf2x16" .interfaces(&[&Gl(62)]);
    } {
        operands { operand: INT_32 }
        results { result: FLOAT_32_PAIR }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// Undoes `spirv.GL.PackSnorm4x8`.
        GLUnpackSnorm4x8Op "spirv.GL.UnpackSnorm4x8" .interfaces(&[&Gl(63)]);
    } {
        operands { operand: INT_32 }
        results { result: FLOAT_32_QUAD }
        .traits(PURE).syntax(Rule::repack.syntax())
    }
}

fn warn_unless_three_elements<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let ty = result_type(op);
    warn_unless!(verifier, op, element_count(ty) == 3, "takes vectors of 3 floats, but has '{ty}'");
    Ok(())
}

/// Integers may differ in their sign.
fn warn_of_mixed_types<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let result = result_type(op);
    let layout = |ty: mlirs_core::Type| (ty.shape(), ty.element_type().bit_width());
    let are_alike = op.operands().types().all(|ty| ty == result || layout(ty) == layout(result));
    warn_unless!(verifier, op, are_alike, "operands must have the length and the width of the result, '{result}'");
    Ok(())
}

fn result_is_element(op: OpRef<'_>) -> Result<()> {
    holds(op, op.operand(0).ty().element_type() == result_type(op), "result type must match operand element type")
}

fn verify_frexp(op: OpRef<'_>) -> Result<()> {
    let [significand, exponent] = expect::<StructType>(result_type(op))?.members() else {
        return Err(op.emit_error("result type must be a struct type with two memebers"));
    };
    let (operand, exponent) = (op.operand(0).ty(), exponent.ty());
    require!(
        op,
        significand.ty() == operand,
        "member zero of the resulting struct type must be the same type as the operand"
    );
    let element = if exponent.is_vector() { exponent.element_type() } else { exponent };
    require!(
        op,
        element.is_integer() && element.bit_width() == Some(32),
        "member one of the resulting struct type must{}be a scalar or vector of 32 bit integer type",
        if exponent.is_vector() { "" } else { " " }
    );
    require!(
        op,
        operand.is_vector() == exponent.is_vector() && element_count(operand) == element_count(exponent),
        "member one of the resulting struct type must have the same number of components as the operand type"
    );
    Ok(())
}

fn verify_ldexp(op: OpRef<'_>) -> Result<()> {
    let [significand, exponent] = operand_types(op);
    ensure!(op, significand.is_vector() == exponent.is_vector(), "operands must both be scalars or vectors");
    ensure!(
        op,
        element_count(significand) == element_count(exponent),
        "operands must have the same number of elements"
    );
    Ok(())
}
