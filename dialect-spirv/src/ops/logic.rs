//! Comparisons, and ops on booleans.

use mlirs_core::checks::{same_operands_and_result_shape, same_type_operands, type_of_operand};
use mlirs_core::numeric::Width;
use mlirs_core::{OpRef, Operation, Result, Type, TypeConstraint, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{BOOL, BOOLS, CHOICE, FLOATS, INTEGERS};
use crate::rules::{COMMUTATIVE, PURE, holds, result_is_like, result_type};
use crate::simplify;
use crate::syntax::Rule;
use crate::types::element_count;

ops! {
    pub(super) static OPS;

    {
        /// Whether two integers are equal.
        IEqualOp "spirv.IEqual" .interfaces(&[&OpIEqual]).traits(COMMUTATIVE).folder(simplify::compare);
        /// Whether two integers differ.
        INotEqualOp "spirv.INotEqual" .interfaces(&[&OpINotEqual]).traits(COMMUTATIVE).folder(simplify::compare);
        /// Signed `>`.
        SGreaterThanOp "spirv.SGreaterThan" .interfaces(&[&OpSGreaterThan]).folder(simplify::compare);
        /// Signed `>=`.
        SGreaterThanEqualOp "spirv.SGreaterThanEqual" .interfaces(&[&OpSGreaterThanEqual]).folder(simplify::compare);
        /// Signed `<`.
        SLessThanOp "spirv.SLessThan" .interfaces(&[&OpSLessThan]).folder(simplify::compare);
        /// Signed `<=`.
        SLessThanEqualOp "spirv.SLessThanEqual" .interfaces(&[&OpSLessThanEqual]).folder(simplify::compare);
        /// Unsigned `>`.
        UGreaterThanOp "spirv.UGreaterThan" .interfaces(&[&OpUGreaterThan]).folder(simplify::compare);
        /// Unsigned `>=`.
        UGreaterThanEqualOp "spirv.UGreaterThanEqual" .interfaces(&[&OpUGreaterThanEqual]).folder(simplify::compare);
        /// Unsigned `<`.
        ULessThanOp "spirv.ULessThan" .interfaces(&[&OpULessThan]).folder(simplify::compare);
        /// Unsigned `<=`.
        ULessThanEqualOp "spirv.ULessThanEqual" .interfaces(&[&OpULessThanEqual]).folder(simplify::compare);
    } {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        results { result: truth_of("operand1") }
        .traits(PURE).syntax(Rule::predicate.syntax()).checks(&[verify_predicate])
    }

    {
        /// `==`; false if either is NaN.
        FOrdEqualOp "spirv.FOrdEqual" .interfaces(&[&OpFOrdEqual]).traits(COMMUTATIVE);
        /// `!=`; false if either is NaN.
        FOrdNotEqualOp "spirv.FOrdNotEqual" .interfaces(&[&OpFOrdNotEqual]).traits(COMMUTATIVE);
        /// `>`; false if either is NaN.
        FOrdGreaterThanOp "spirv.FOrdGreaterThan" .interfaces(&[&OpFOrdGreaterThan]);
        /// `>=`; false if either is NaN.
        FOrdGreaterThanEqualOp "spirv.FOrdGreaterThanEqual" .interfaces(&[&OpFOrdGreaterThanEqual]);
        /// `<`; false if either is NaN.
        FOrdLessThanOp "spirv.FOrdLessThan" .interfaces(&[&OpFOrdLessThan]);
        /// `<=`; false if either is NaN.
        FOrdLessThanEqualOp "spirv.FOrdLessThanEqual" .interfaces(&[&OpFOrdLessThanEqual]);
        /// `==`; true if either is NaN.
        FUnordEqualOp "spirv.FUnordEqual" .interfaces(&[&OpFUnordEqual]).traits(COMMUTATIVE);
        /// `!=`; true if either is NaN.
        FUnordNotEqualOp "spirv.FUnordNotEqual" .interfaces(&[&OpFUnordNotEqual]).traits(COMMUTATIVE);
        /// `>`; true if either is NaN.
        FUnordGreaterThanOp "spirv.FUnordGreaterThan" .interfaces(&[&OpFUnordGreaterThan]);
        /// `>=`; true if either is NaN.
        FUnordGreaterThanEqualOp "spirv.FUnordGreaterThanEqual" .interfaces(&[&OpFUnordGreaterThanEqual]);
        /// `<`; true if either is NaN.
        FUnordLessThanOp "spirv.FUnordLessThan" .interfaces(&[&OpFUnordLessThan]);
        /// `<=`; true if either is NaN.
        FUnordLessThanEqualOp "spirv.FUnordLessThanEqual" .interfaces(&[&OpFUnordLessThanEqual]);
        /// Whether neither is NaN.
        OrderedOp "spirv.Ordered" .interfaces(&[&OpOrdered]).traits(COMMUTATIVE);
        /// Whether either is NaN.
        UnorderedOp "spirv.Unordered" .interfaces(&[&OpUnordered]).traits(COMMUTATIVE);
    } {
        operands { operand1: FLOATS, operand2: FLOATS }
        results { result: truth_of("operand1") }
        .traits(PURE).syntax(Rule::predicate.syntax()).checks(&[verify_predicate])
    }

    {
        /// Whether a float is neither infinite nor NaN.
        IsFiniteOp "spirv.IsFinite" .interfaces(&[&OpIsFinite]);
        /// Whether a float is infinite.
        IsInfOp "spirv.IsInf" .interfaces(&[&OpIsInf]);
        /// Whether a float is NaN.
        IsNanOp "spirv.IsNan" .interfaces(&[&OpIsNan]);
    } {
        operands { operand: FLOATS }
        results { result: truth_of("operand") }
        .traits(PURE).syntax(Rule::predicate.syntax()).checks(&[verify_predicate])
    }

    {
        /// Whether both are true.
        LogicalAndOp "spirv.LogicalAnd" .interfaces(&[&OpLogicalAnd])
            .folder(|op, known| simplify::connective(op, known, 1));
        /// Whether either is true.
        LogicalOrOp "spirv.LogicalOr" .interfaces(&[&OpLogicalOr])
            .folder(|op, known| simplify::connective(op, known, 0));
        /// Whether two booleans are equal.
        LogicalEqualOp "spirv.LogicalEqual" .interfaces(&[&OpLogicalEqual]).folder(simplify::compare);
        /// Whether two booleans differ.
        LogicalNotEqualOp "spirv.LogicalNotEqual" .interfaces(&[&OpLogicalNotEqual]).folder(simplify::compare);
    } {
        operands { operand1: BOOLS, operand2: BOOLS }
        results { result: truth_of("operand1") }
        .traits(PURE).traits(COMMUTATIVE).syntax(Rule::predicate.syntax()).checks(&[verify_predicate])
    }

    {
        /// Whether a boolean is false.
        LogicalNotOp "spirv.LogicalNot" .interfaces(&[&simplify::LOGICAL_NOT, &OpLogicalNot])
            .folder(|op, known| simplify::involution(op, known, Width::not));
    } {
        operands { operand: BOOLS }
        results { result: truth_of("operand") }
        .traits(PURE).syntax(Rule::predicate.syntax()).checks(&[verify_predicate])
    }

    {
        /// One of two values. A vector of conditions chooses each element on its own.
        SelectOp "spirv.Select" .interfaces(&[&OpSelect]).folder(simplify::select);
    } {
        operands { condition: BOOLS, true_value: CHOICE.like("result"), false_value: CHOICE.like("result") }
        results { result: CHOICE }
        .traits(PURE).syntax(Rule::select.syntax()).checks(&[verify_select]).infer_types(type_of_operand::<1>)
    }

    {
        /// Tells the compiler that a condition holds.
        KHRAssumeTrueOp "spirv.KHR.AssumeTrue" .interfaces(&[&OpAssumeTrueKHR]);
    } {
        operands { condition: BOOL }
        .syntax(Rule::condition.syntax())
    }
}

/// `i1`, or a flat vector with one for each element of `ty`.
#[inline]
pub(crate) fn bool_like(ty: Type) -> Type {
    static COMMON: [std::sync::OnceLock<Type>; 17] = [const { std::sync::OnceLock::new() }; 17];
    if !ty.is_vector() {
        return Type::i1();
    }
    let count = element_count(ty);
    let make = || Type::vector(&[count.try_into().unwrap_or(i64::MAX)], Type::i1());
    usize::try_from(count).ok().and_then(|count| COMMON.get(count)).map_or_else(make, |known| *known.get_or_init(make))
}

/// A truth value for each element of the operand called `part`.
const fn truth_of(part: &'static str) -> TypeConstraint {
    BOOLS.derived_from(part, |ty| Some(bool_like(ty)))
}

fn verify_predicate(op: OpRef<'_>) -> Result<()> {
    let operand = op.operand(0).ty();
    holds(
        op,
        bool_like(operand) == result_type(op),
        "type of result to correspond to the `i1` equivalent of the operand",
    )?;
    same_type_operands(op)?;
    if operand.is_vector() { same_operands_and_result_shape(op) } else { Ok(()) }
}

fn verify_select(op: OpRef<'_>) -> Result<()> {
    result_is_like(op, 1..3)?;
    let (condition, result) = (op.operand(0).ty(), result_type(op));
    if condition.is_vector() {
        ensure!(op, result.is_vector(), "result expected to be of vector type when condition is of vector type");
        ensure!(
            op,
            element_count(result) == element_count(condition),
            "result should have the same number of elements as the condition when condition is of vector type"
        );
    }
    Ok(())
}
