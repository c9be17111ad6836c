//! The instruction set `OpenCL.std`.

use mlirs_core::checks::{same_operands_and_result_type, type_of_operand};
use mlirs_core::ops;

use crate::ClInstruction as Cl;
use crate::constraints::{FLOATS, INTEGER, INTEGERS, POINTER, VALUE};
use crate::rules::PURE;
use crate::syntax::Rule;

ops! {
    pub(super) static OPS;

    {
        /// The inverse cosine.
        CLAcosOp "spirv.CL.acos" .interfaces(&[&Cl(0)]);
        /// The inverse hyperbolic cosine.
        CLAcoshOp "spirv.CL.acosh" .interfaces(&[&Cl(1)]);
        /// The inverse sine.
        CLAsinOp "spirv.CL.asin" .interfaces(&[&Cl(3)]);
        /// The inverse hyperbolic sine.
        CLAsinhOp "spirv.CL.asinh" .interfaces(&[&Cl(4)]);
        /// The inverse tangent.
        CLAtanOp "spirv.CL.atan" .interfaces(&[&Cl(6)]);
        /// The inverse hyperbolic tangent.
        CLAtanhOp "spirv.CL.atanh" .interfaces(&[&Cl(8)]);
        /// Rounds up.
        CLCeilOp "spirv.CL.ceil" .interfaces(&[&Cl(12)]);
        /// The cosine.
        CLCosOp "spirv.CL.cos" .interfaces(&[&Cl(14)]);
        /// The hyperbolic cosine.
        CLCoshOp "spirv.CL.cosh" .interfaces(&[&Cl(15)]);
        /// The error function.
        CLErfOp "spirv.CL.erf" .interfaces(&[&Cl(18)]);
        /// e to this power.
        CLExpOp "spirv.CL.exp" .interfaces(&[&Cl(19)]);
        /// The magnitude of a float.
        CLFAbsOp "spirv.CL.fabs" .interfaces(&[&Cl(23)]);
        /// Rounds down.
        CLFloorOp "spirv.CL.floor" .interfaces(&[&Cl(25)]);
        /// The natural logarithm.
        CLLogOp "spirv.CL.log" .interfaces(&[&Cl(37)]);
        /// Rounds to the nearest whole number; a half goes to the even one.
        CLRintOp "spirv.CL.rint" .interfaces(&[&Cl(53)]);
        /// Rounds to the nearest whole number; a half goes away from zero.
        CLRoundOp "spirv.CL.round" .interfaces(&[&Cl(55)]);
        /// One over the square root.
        CLRsqrtOp "spirv.CL.rsqrt" .interfaces(&[&Cl(56)]);
        /// The sine.
        CLSinOp "spirv.CL.sin" .interfaces(&[&Cl(57)]);
        /// The hyperbolic sine.
        CLSinhOp "spirv.CL.sinh" .interfaces(&[&Cl(59)]);
        /// The square root.
        CLSqrtOp "spirv.CL.sqrt" .interfaces(&[&Cl(61)]);
        /// The tangent.
        CLTanOp "spirv.CL.tan" .interfaces(&[&Cl(62)]);
        /// The hyperbolic tangent.
        CLTanhOp "spirv.CL.tanh" .interfaces(&[&Cl(63)]);
    } {
        operands { operand: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The angle of the point whose y is `lhs` and whose x is `rhs`.
        CLAtan2Op "spirv.CL.atan2" .interfaces(&[&Cl(7)]);
        /// The greater of two floats; a NaN is passed over.
        CLFMaxOp "spirv.CL.fmax" .interfaces(&[&Cl(27)]);
        /// The lesser of two floats; a NaN is passed over.
        CLFMinOp "spirv.CL.fmin" .interfaces(&[&Cl(28)]);
        /// `lhs` to the power of `rhs`.
        CLPowOp "spirv.CL.pow" .interfaces(&[&Cl(48)]);
    } {
        operands { lhs: FLOATS, rhs: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// `x * y + z`, rounded once.
        CLFmaOp "spirv.CL.fma" .interfaces(&[&Cl(26)]);
        /// `x + (y - x) * z`.
        CLMixOp "spirv.CL.mix" .interfaces(&[&Cl(99)]);
    } {
        operands { x: FLOATS, y: FLOATS, z: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The magnitude of a signed integer.
        CLSAbsOp "spirv.CL.s_abs" .interfaces(&[&Cl(141)]);
    } {
        operands { operand: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The greater of two signed integers.
        CLSMaxOp "spirv.CL.s_max" .interfaces(&[&Cl(156)]);
        /// The greater of two unsigned integers.
        CLUMaxOp "spirv.CL.u_max" .interfaces(&[&Cl(157)]);
        /// The lesser of two signed integers.
        CLSMinOp "spirv.CL.s_min" .interfaces(&[&Cl(158)]);
        /// The lesser of two unsigned integers.
        CLUMinOp "spirv.CL.u_min" .interfaces(&[&Cl(159)]);
    } {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// Prints as C's `printf` does. The result is 0 if that worked.
        CLPrintfOp "spirv.CL.printf" .interfaces(&[&Cl(184)]);
    } {
        operands { format: POINTER, arguments[*]: VALUE }
        results { result: INTEGER }
        .syntax(Rule::printf.syntax())
    }
}
