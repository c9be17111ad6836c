//! Linear algebra on matrices and on cooperative matrices.

use mlirs_core::checks::type_of_operand;
use mlirs_core::{OpRef, Operation, Result, Type, ensure, ops};

use crate::Opcode::*;
use crate::constraints::*;
use crate::rules::{PURE, holds, operand_types, require, result_is_like, result_is_like_first, result_type};
use crate::syntax::Rule;
use crate::types::{element_count, expect, is_scalar};
use crate::{
    CooperativeMatrixLayout, CooperativeMatrixOperands, CooperativeMatrixType, CooperativeMatrixUse, MatrixType,
    MemoryAccess, PointerType,
};

ops! {
    pub(super) static OPS;

    {
        /// Swaps rows and columns.
        TransposeOp "spirv.Transpose" .interfaces(&[&OpTranspose]);
    } {
        operands { matrix: MATRIX }
        results { result: MATRIX }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_transpose])
    }

    {
        /// Multiplies each element of a matrix by one float.
        MatrixTimesScalarOp "spirv.MatrixTimesScalar" .interfaces(&[&OpMatrixTimesScalar]);
    } {
        operands { matrix: SCALABLE_MATRIX, scalar: FLOAT }
        results { result: SCALABLE_MATRIX }
        .traits(PURE).syntax(Rule::listed.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[result_is_like_first::<1>, verify_scaling])
    }

    {
        /// Multiplies a matrix by a column.
        MatrixTimesVectorOp "spirv.MatrixTimesVector" .interfaces(&[&OpMatrixTimesVector]);
    } {
        operands { matrix: FLOAT_MATRIX, vector: FLOAT_VECTOR }
        results { result: FLOAT_VECTOR }
        .traits(PURE).syntax(Rule::matrix_vector.syntax()).checks(&[keeps_element_type::<1>, verify_times_vector])
    }

    {
        /// Multiplies a row by a matrix.
        VectorTimesMatrixOp "spirv.VectorTimesMatrix" .interfaces(&[&OpVectorTimesMatrix]);
    } {
        operands { vector: FLOAT_VECTOR, matrix: FLOAT_MATRIX }
        results { result: FLOAT_VECTOR }
        .traits(PURE).syntax(Rule::vector_matrix.syntax()).checks(&[keeps_element_type::<0>, verify_vector_times])
    }

    {
        /// Multiplies two matrices.
        MatrixTimesMatrixOp "spirv.MatrixTimesMatrix" .interfaces(&[&OpMatrixTimesMatrix]);
    } {
        operands { left_matrix: MATRIX, right_matrix: MATRIX }
        results { result: MATRIX }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_product])
    }

    {
        /// How many elements of a cooperative matrix of this type each invocation holds.
        KHRCooperativeMatrixLengthOp "spirv.KHR.CooperativeMatrixLength" .interfaces(&[&OpCooperativeMatrixLengthKHR]);
    } {
        results { result: INT_32.implied(Type::i32) }
        attributes { cooperative_matrix_type: CooperativeMatrixTypeAttr }
        .traits(PURE).syntax(Rule::matrix_length.syntax())
    }

    {
        /// Reads a cooperative matrix whose rows or columns lie `stride` elements apart.
        KHRCooperativeMatrixLoadOp "spirv.KHR.CooperativeMatrixLoad" .interfaces(&[&OpCooperativeMatrixLoadKHR]);
    } {
        operands { pointer: POINTER, stride: INTEGER }
        results { result: COOPERATIVE_MATRIX }
        attributes { matrix_layout: CooperativeMatrixLayout, memory_operand[?]: MemoryAccess, alignment[?]: AlignmentAttr }
        .syntax(Rule::matrix_load.syntax()).checks(&[|op| verify_access(op, MemoryAccess::MAKE_POINTER_AVAILABLE)])
    }

    {
        /// Writes a cooperative matrix, with its rows or columns `stride` elements apart.
        KHRCooperativeMatrixStoreOp "spirv.KHR.CooperativeMatrixStore" .interfaces(&[&OpCooperativeMatrixStoreKHR]);
    } {
        operands { pointer: POINTER, object: COOPERATIVE_MATRIX, stride: INTEGER }
        attributes { matrix_layout: CooperativeMatrixLayout, memory_operand[?]: MemoryAccess, alignment[?]: AlignmentAttr }
        .syntax(Rule::matrix_store.syntax()).checks(&[|op| verify_access(op, MemoryAccess::MAKE_POINTER_VISIBLE)])
    }

    {
        /// `a * b + c` of cooperative matrices.
        KHRCooperativeMatrixMulAddOp "spirv.KHR.CooperativeMatrixMulAdd" .interfaces(&[&OpCooperativeMatrixMulAddKHR]);
    } {
        operands { a: COOPERATIVE_MATRIX, b: COOPERATIVE_MATRIX, c: COOPERATIVE_MATRIX }
        results { result: COOPERATIVE_MATRIX }
        attributes { matrix_operands[?]: CooperativeMatrixOperands }
        .traits(PURE).syntax(Rule::matrix_mul_add.syntax()).infer_types(type_of_operand::<2>)
        .checks(&[|op| result_is_like(op, 2..3), verify_mul_add])
    }
}

fn verify_transpose(op: OpRef<'_>) -> Result<()> {
    let (input, output) = (expect::<MatrixType>(op.operand(0).ty())?, expect::<MatrixType>(result_type(op))?);
    require!(
        op,
        input.rows() == output.columns(),
        "input matrix rows count must be equal to output matrix columns count"
    );
    require!(
        op,
        input.columns() == output.rows(),
        "input matrix columns count must be equal to output matrix rows count"
    );
    require!(op, input.element() == output.element(), "input and output matrices must have the same component type");
    Ok(())
}

fn verify_scaling(op: OpRef<'_>) -> Result<()> {
    let [matrix, scalar] = operand_types(op);
    let element = matrix.downcast().map_or_else(|| matrix.element_type(), MatrixType::element);
    ensure!(op, element == scalar, "input matrix components' type and scaling value must have the same type");
    Ok(())
}

fn keeps_element_type<const VECTOR_AT: usize>(op: OpRef<'_>) -> Result<()> {
    let is_kept = op.operand(VECTOR_AT).ty().element_type() == result_type(op).element_type();
    holds(op, is_kept, "all of {vector, result} have same element type")
}

fn verify_times_vector(op: OpRef<'_>) -> Result<()> {
    let (matrix, result) = (expect::<MatrixType>(op.operand(0).ty())?, result_type(op));
    let (columns, length) = (u64::from(matrix.columns()), element_count(op.operand(1).ty()));
    ensure!(op, columns == length, "matrix columns ({columns}) must match vector operand size ({length})");
    let (rows, length) = (u64::from(matrix.rows()), element_count(result));
    ensure!(op, rows == length, "result size ({length}) must match the matrix rows ({rows})");
    ensure!(op, matrix.element() == result.element_type(), "matrix and result element types must match");
    Ok(())
}

fn verify_vector_times(op: OpRef<'_>) -> Result<()> {
    let (matrix, result) = (expect::<MatrixType>(op.operand(1).ty())?, result_type(op));
    ensure!(
        op,
        u64::from(matrix.rows()) == element_count(op.operand(0).ty()),
        "number of components in vector must equal the number of components in each column in matrix"
    );
    ensure!(
        op,
        u64::from(matrix.columns()) == element_count(result),
        "number of columns in matrix must equal the number of components in result"
    );
    ensure!(
        op,
        matrix.element() == result.element_type(),
        "matrix must be a matrix with the same component type as the component type in result"
    );
    Ok(())
}

fn verify_product(op: OpRef<'_>) -> Result<()> {
    let [left, right] = operand_types(op).map(expect::<MatrixType>);
    let (left, right, result) = (left?, right?, expect::<MatrixType>(result_type(op))?);
    require!(
        op,
        left.columns() == right.rows(),
        "left matrix columns' count must be equal to the right matrix rows' count"
    );
    require!(op, right.columns() == result.columns(), "right and result matrices must have equal columns' count");
    for (side, matrix) in [("right", right), ("left", left)] {
        require!(
            op,
            matrix.element() == result.element(),
            "{side} and result matrices' component type must be the same"
        );
    }
    require!(op, left.rows() == result.rows(), "left and result matrices must have equal rows' count");
    Ok(())
}

fn verify_access(op: OpRef<'_>, forbidden: MemoryAccess) -> Result<()> {
    let pointee = expect::<PointerType>(op.operand(0).ty())?.pointee();
    let is_plain = is_scalar(pointee) || pointee.is_vector();
    ensure!(op, is_plain, "Pointer must point to a scalar or vector type but provided '{pointee}'");
    let Some(access) = op.attributes().read::<MemoryAccess>("memory_operand") else { return Ok(()) };
    ensure!(op, !access.contains(forbidden), "not compatible with memory operand '{forbidden}'");
    match (access.contains(MemoryAccess::ALIGNED), op.attribute("alignment")) {
        (true, None) => Err(op.emit_op_error("missing value for the 'Aligned' memory operand")),
        (false, Some(_)) => Err(op.emit_op_error("found alignment attribute for non-'Aligned' memory operand")),
        _ => Ok(()),
    }
}

fn verify_mul_add(op: OpRef<'_>) -> Result<()> {
    use CooperativeMatrixUse::{MatrixA, MatrixAcc, MatrixB};
    let [a, b, c] = operand_types(op).map(expect::<CooperativeMatrixType>);
    let [a, b, c] = [a?, b?, c?];
    for (position, (matrix, usage)) in [(a, MatrixA), (b, MatrixB), (c, MatrixAcc)].into_iter().enumerate() {
        ensure!(op, matrix.usage() == usage, "operand #{position} must be of use '{usage}'");
    }
    ensure!(op, a.scope() == b.scope() && a.scope() == c.scope(), "matrix scope mismatch");
    for (name, first, second) in
        [('M', a.rows(), c.rows()), ('N', b.columns(), c.columns()), ('K', a.columns(), b.rows())]
    {
        ensure!(op, first == second, "matrix size mismatch on dimension '{name}'");
    }
    ensure!(
        op,
        op.attribute("matrix_operands").is_none() || [a, b, c].iter().all(|matrix| matrix.element().is_integer()),
        "Matrix Operands require all matrix element types to be Integer Types"
    );
    Ok(())
}
