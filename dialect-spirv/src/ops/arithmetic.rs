//! Arithmetic on integers and floats, and dot products.

use mlirs_core::checks::type_of_operand;
use mlirs_core::interfaces::Speculation;
use mlirs_core::numeric::Width;
use mlirs_core::{OpRef, Operation, Result, Type, ensure, ops};

use crate::Opcode::*;
use crate::constraints::*;
use crate::rules::{
    COMMUTATIVE, PURE, holds, operand_types, result_is_like, result_is_like_first, result_type, vectors_have_one_type,
};
use crate::simplify;
use crate::syntax::Rule;
use crate::types::{expect, total_width};
use crate::{PackedVectorFormat, StructType};

ops! {
    pub(super) static OPS;

    {
        /// Adds integers, and wraps around.
        IAddOp "spirv.IAdd" .interfaces(&[&OpIAdd]).traits(COMMUTATIVE).folder(simplify::binary);
        /// Subtracts integers, and wraps around.
        ISubOp "spirv.ISub" .interfaces(&[&OpISub]).folder(simplify::binary);
        /// Multiplies integers, and keeps the low bits.
        IMulOp "spirv.IMul" .interfaces(&[&OpIMul]).traits(COMMUTATIVE).folder(simplify::binary);
        /// Divides signed integers.
        SDivOp "spirv.SDiv" .interfaces(&[&Speculation::OF_DIVISION, &OpSDiv]).folder(simplify::binary);
        /// Divides unsigned integers.
        UDivOp "spirv.UDiv" .interfaces(&[&Speculation::OF_DIVISION, &OpUDiv]).folder(simplify::binary);
    } {
        operands { operand1: INTEGERS_OR_MATRIX, operand2: INTEGERS_OR_MATRIX }
        results { result: INTEGERS_OR_MATRIX }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[result_is_like_first::<2>]).infer_types(type_of_operand::<0>)
    }

    {
        /// The remainder of signed integers, with the sign of the divisor.
        SModOp "spirv.SMod" .interfaces(&[&Speculation::OF_DIVISION, &OpSMod]).folder(simplify::binary);
        /// The remainder of signed integers, with the sign of the dividend.
        SRemOp "spirv.SRem" .interfaces(&[&Speculation::OF_DIVISION, &OpSRem]).folder(simplify::binary);
        /// The remainder of unsigned integers.
        UModOp "spirv.UMod"
            .interfaces(&[&Speculation::OF_DIVISION, &simplify::UMOD, &OpUMod]).folder(simplify::binary);
    } {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[result_is_like_first::<2>]).infer_types(type_of_operand::<0>)
    }

    {
        /// Takes an integer from zero.
        SNegateOp "spirv.SNegate" .interfaces(&[&OpSNegate])
            .folder(|op, known| simplify::involution(op, known, Width::neg));
    } {
        operands { operand: INTEGERS_OR_MATRIX }
        results { result: INTEGERS_OR_MATRIX }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[result_is_like_first::<1>]).infer_types(type_of_operand::<0>)
    }

    {
        /// A struct of a sum and its carry.
        IAddCarryOp "spirv.IAddCarry" .interfaces(&[&simplify::EXTENDED, &OpIAddCarry]).traits(COMMUTATIVE);
        /// A struct of a difference and its borrow.
        ISubBorrowOp "spirv.ISubBorrow" .interfaces(&[&OpISubBorrow]);
        /// A struct of the low and the high half of a signed product.
        SMulExtendedOp "spirv.SMulExtended" .interfaces(&[&simplify::EXTENDED, &OpSMulExtended]).traits(COMMUTATIVE);
        /// A struct of the low and the high half of an unsigned product.
        UMulExtendedOp "spirv.UMulExtended" .interfaces(&[&simplify::EXTENDED, &OpUMulExtended]).traits(COMMUTATIVE);
    } {
        operands { operand1: INTEGERS.derived_from("result", first_of_pair), operand2: INTEGERS.derived_from("result", first_of_pair) }
        results { result: STRUCT }
        .traits(PURE).syntax(Rule::extended.syntax()).checks(&[verify_extended])
    }

    {
        /// Adds floats.
        FAddOp "spirv.FAdd" .interfaces(&[&OpFAdd]).traits(COMMUTATIVE);
        /// Subtracts floats.
        FSubOp "spirv.FSub" .interfaces(&[&OpFSub]);
        /// Multiplies floats.
        FMulOp "spirv.FMul" .interfaces(&[&OpFMul]).traits(COMMUTATIVE);
        /// Divides floats.
        FDivOp "spirv.FDiv" .interfaces(&[&OpFDiv]);
    } {
        operands { operand1: FLOATS_OR_MATRIX, operand2: FLOATS_OR_MATRIX }
        results { result: FLOATS_OR_MATRIX }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[result_is_like_first::<2>]).infer_types(type_of_operand::<0>)
    }

    {
        /// The remainder of floats, with the sign of the divisor.
        FModOp "spirv.FMod" .interfaces(&[&OpFMod]);
        /// The remainder of floats, with the sign of the dividend.
        FRemOp "spirv.FRem" .interfaces(&[&OpFRem]);
    } {
        operands { operand1: FLOATS, operand2: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[result_is_like_first::<2>]).infer_types(type_of_operand::<0>)
    }

    {
        /// Flips the sign of a float.
        FNegateOp "spirv.FNegate" .interfaces(&[&OpFNegate]);
    } {
        operands { operand: FLOATS_OR_MATRIX }
        results { result: FLOATS_OR_MATRIX }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[result_is_like_first::<1>]).infer_types(type_of_operand::<0>)
    }

    {
        /// Multiplies each element of a vector by one float.
        VectorTimesScalarOp "spirv.VectorTimesScalar" .interfaces(&[&OpVectorTimesScalar]);
    } {
        operands { vector: SHORT_FLOAT_VECTOR, scalar: FLOAT }
        results { result: SHORT_FLOAT_VECTOR }
        .traits(PURE).syntax(Rule::construct.syntax()).checks(&[verify_scaling]).infer_types(type_of_operand::<0>)
    }

    {
        /// The dot product of two vectors of floats.
        DotOp "spirv.Dot" .interfaces(&[&OpDot]);
    } {
        operands { vector1: ANY_FLOAT_VECTOR, vector2: ANY_FLOAT_VECTOR }
        results { result: ANY_FLOAT }
        .traits(PURE).syntax(Rule::dot.syntax()).checks(&[vectors_have_one_type, verify_dot])
    }

    {
        /// The dot product of two signed vectors, each of which may be packed into an integer.
        SDotOp "spirv.SDot" .interfaces(&[&OpSDot]).traits(COMMUTATIVE);
        /// The dot product of two unsigned vectors, each of which may be packed into an integer.
        UDotOp "spirv.UDot" .interfaces(&[&OpUDot]).traits(COMMUTATIVE);
        /// The dot product of a signed and an unsigned vector, each of which may be packed into an integer.
        SUDotOp "spirv.SUDot" .interfaces(&[&OpSUDot]);
    } {
        operands { vector1: INTEGERS, vector2: INTEGERS.like("vector1") }
        results { result: INTEGER }
        attributes { format[?]: PackedVectorFormat }
        .traits(PURE).syntax(Rule::integer_dot.syntax()).checks(&[vectors_have_one_type, verify_integer_dot])
    }

    {
        /// Adds a `spirv.SDot` to the accumulator, and saturates.
        SDotAccSatOp "spirv.SDotAccSat" .interfaces(&[&OpSDotAccSat]);
        /// Adds a `spirv.UDot` to the accumulator, and saturates.
        UDotAccSatOp "spirv.UDotAccSat" .interfaces(&[&OpUDotAccSat]);
        /// Adds a `spirv.SUDot` to the accumulator, and saturates.
        SUDotAccSatOp "spirv.SUDotAccSat" .interfaces(&[&OpSUDotAccSat]);
    } {
        operands { vector1: INTEGERS, vector2: INTEGERS.like("vector1"), accumulator: INTEGER.like("result") }
        results { result: INTEGER }
        attributes { format[?]: PackedVectorFormat }
        .traits(PURE).syntax(Rule::integer_dot.syntax()).infer_types(type_of_operand::<2>)
        .checks(&[vectors_have_one_type, |op| result_is_like(op, 2..3), verify_integer_dot])
    }
}

fn verify_extended(op: OpRef<'_>) -> Result<()> {
    let [low, high] = expect::<StructType>(result_type(op))?.members() else {
        return Err(op.emit_op_error("expected result struct type containing two members"));
    };
    let are_alike = op.operands().types().chain([high.ty()]).all(|ty| ty == low.ty());
    ensure!(op, are_alike, "expected all operand types and struct member types are the same");
    Ok(())
}

fn verify_scaling(op: OpRef<'_>) -> Result<()> {
    let [vector, scalar] = operand_types(op);
    ensure!(op, vector == result_type(op), "vector operand and result type mismatch");
    ensure!(op, scalar == vector.element_type(), "scalar operand and result element type match");
    Ok(())
}

fn verify_dot(op: OpRef<'_>) -> Result<()> {
    holds(op, op.operand(0).ty().element_type() == result_type(op), "all of {vector1, result} have same element type")
}

fn verify_integer_dot(op: OpRef<'_>) -> Result<()> {
    let factor = op.operand(0).ty();
    let (width, result_width) = (total_width(factor), total_width(result_type(op)));
    match op.attributes().read::<PackedVectorFormat>("format") {
        Some(format) => {
            ensure!(op, factor.is_integer(), "with invalid format attribute for vector operands of type '{factor}'");
            ensure!(
                op,
                width == 32,
                "with specified Packed Vector Format ({format}) requires integer vector operands to be 32-bits wide"
            );
        }
        None => {
            ensure!(op, factor.is_vector(), "requires Packed Vector Format attribute for integer vector operands");
        }
    }
    ensure!(
        op,
        width <= result_width,
        "result type has insufficient bit-width ({result_width} bits) for the specified vector operand type ({width} bits)"
    );
    Ok(())
}

fn first_of_pair(pair: Type) -> Option<Type> {
    let [first, _] = pair.downcast::<StructType>()?.members() else { return None };
    Some(first.ty())
}
