//! Ops on the bits of integers.

use mlirs_core::checks::{same_operands_and_result_shape, same_operands_and_result_type, type_of_operand};
use mlirs_core::numeric::Width;
use mlirs_core::ops;

use crate::Opcode::*;
use crate::constraints::{INTEGER, INTEGERS};
use crate::rules::{COMMUTATIVE, PURE, result_is_like_first};
use crate::simplify;
use crate::syntax::Rule;

ops! {
    pub(super) static OPS;

    {
        /// Flips every bit.
        NotOp "spirv.Not" .interfaces(&[&OpNot]).folder(|op, known| simplify::involution(op, known, Width::not));
        /// Counts the bits that are set.
        BitCountOp "spirv.BitCount" .interfaces(&[&OpBitCount]);
        /// Reverses the order of the bits.
        BitReverseOp "spirv.BitReverse" .interfaces(&[&OpBitReverse]);
    } {
        operands { operand: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The bits that are set in both.
        BitwiseAndOp "spirv.BitwiseAnd" .interfaces(&[&OpBitwiseAnd]).folder(simplify::binary);
        /// The bits that are set in either.
        BitwiseOrOp "spirv.BitwiseOr" .interfaces(&[&OpBitwiseOr]).folder(simplify::binary);
        /// The bits that are set in exactly one.
        BitwiseXorOp "spirv.BitwiseXor" .interfaces(&[&OpBitwiseXor]).folder(simplify::binary);
    } {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        results { result: INTEGERS }
        .traits(PURE).traits(COMMUTATIVE).syntax(Rule::same_type.syntax())
        .checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// Shifts left, and fills with zeros.
        ShiftLeftLogicalOp "spirv.ShiftLeftLogical" .interfaces(&[&OpShiftLeftLogical]).folder(simplify::binary);
        /// Shifts right, and fills with zeros.
        ShiftRightLogicalOp "spirv.ShiftRightLogical" .interfaces(&[&OpShiftRightLogical]).folder(simplify::binary);
        /// Shifts right, and fills with the sign.
        ShiftRightArithmeticOp "spirv.ShiftRightArithmetic" .interfaces(&[&OpShiftRightArithmetic])
            .folder(simplify::binary);
    } {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        results { result: INTEGERS.like("operand1") }
        .traits(PURE).syntax(Rule::shift.syntax())
        .checks(&[result_is_like_first::<1>, same_operands_and_result_shape])
    }

    {
        /// The `count` bits from `offset` on, extended with their sign.
        BitFieldSExtractOp "spirv.BitFieldSExtract" .interfaces(&[&OpBitFieldSExtract]);
        /// The `count` bits from `offset` on, extended with zeros.
        BitFieldUExtractOp "spirv.BitFieldUExtract" .interfaces(&[&OpBitFieldUExtract]);
    } {
        operands { base: INTEGERS, offset: INTEGER, count: INTEGER }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::bit_field.syntax()).checks(&[result_is_like_first::<1>]).infer_types(type_of_operand::<0>)
    }

    {
        /// Replaces the `count` bits from `offset` on with the low bits of `insert`.
        BitFieldInsertOp "spirv.BitFieldInsert" .interfaces(&[&OpBitFieldInsert]);
    } {
        operands { base: INTEGERS, insert: INTEGERS.like("base"), offset: INTEGER, count: INTEGER }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::bit_field.syntax()).checks(&[result_is_like_first::<2>]).infer_types(type_of_operand::<0>)
    }
}
