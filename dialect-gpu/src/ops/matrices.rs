//! Small matrices that the threads of a subgroup multiply together.

use mlirs_core::constraints::{INDEX, IndexAttr, Kind, MEMREF, UnitAttr};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::MemoryEffects;
use mlirs_core::{OpRef, Operation, Result, Traits, Type, TypeConstraint, Value, checks, ensure, ops};

use super::{NUMBER, require};
use crate::syntax::Rule;
use crate::types::{is_byte_with_sign, is_matrix_float};
use crate::{MMAElementwiseOp, MMAMatrixType, MatrixRole};

const MATRIX: TypeConstraint = TypeConstraint::new("MMAMatrix type", Type::is::<MMAMatrixType>);
const STORED: TypeConstraint = TypeConstraint::new(
    "gpu.mma_matrix of 8-bit signed integer or 8-bit unsigned integer or 32-bit signless integer or 16-bit float or \
     32-bit float or 64-bit float values",
    |ty| FACTOR.accepts(ty) || SUM.accepts(ty),
);
const FACTOR: TypeConstraint = TypeConstraint::new(
    "gpu.mma_matrix of 8-bit signed integer or 8-bit unsigned integer or 16-bit float or 32-bit float or 64-bit float \
     values",
    |ty| element_of(ty).is_some_and(|element| is_byte_with_sign(element) || is_matrix_float(element)),
);
const SUM: TypeConstraint = TypeConstraint::new(
    "gpu.mma_matrix of 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float values",
    |ty| element_of(ty).is_some_and(|element| element.is_signless(32) || is_matrix_float(element)),
);
const FILLING: TypeConstraint = TypeConstraint::new(
    "8-bit signed integer or 8-bit unsigned integer or 32-bit signless integer or 16-bit float or 32-bit float",
    |ty| is_byte_with_sign(ty) || [Type::i32(), Type::f16(), Type::f32()].contains(&ty),
);
const STORAGE: TypeConstraint = TypeConstraint::new(
    "memref of 8-bit signless integer or 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float or \
     vector of 8-bit signless integer or 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float \
     values of ranks 1 values",
    |ty| {
        let element = ty.element_type();
        let scalar = if element.is_vector() && element.rank() == Some(1) { element.element_type() } else { element };
        MEMREF.accepts(ty) && (scalar.is_signless(8) || scalar.is_signless(32) || is_matrix_float(scalar))
    },
)
.of_kind(Kind::RankedMemRef);

ops! {
    pub(crate) static OPS;

    {
        /// Reads the matrix that starts at `indices`, and whose rows are `leadDimension` elements apart.
        SubgroupMmaLoadMatrixOp "gpu.subgroup_mma_load_matrix";
    } {
        operands { base: STORAGE, indices[*]: INDEX }
        results { result: MATRIX }
        attributes { lead_dimension "leadDimension": IndexAttr, transpose[?]: UnitAttr }
        .interfaces(&[&MemoryEffects::On(&[(Read, "base")])])
        .syntax(Rule::take_from.syntax())
        .checks(&[verify_load])
    }

    {
        /// Writes a matrix where `gpu.subgroup_mma_load_matrix` would read it.
        SubgroupMmaStoreMatrixOp "gpu.subgroup_mma_store_matrix";
    } {
        operands { value: STORED, base: STORAGE, indices[*]: INDEX }
        attributes { lead_dimension "leadDimension": IndexAttr, transpose[?]: UnitAttr }
        .interfaces(&[&MemoryEffects::On(&[(Write, "base")])])
        .syntax(Rule::store_matrix.syntax())
        .checks(&[verify_store])
    }

    {
        /// `a * b + c`
        SubgroupMmaComputeOp "gpu.subgroup_mma_compute";
    } {
        operands { a: FACTOR, b: FACTOR, c: SUM }
        results { result: MATRIX.like("c") }
        attributes { a_transpose[?]: UnitAttr, b_transpose[?]: UnitAttr }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::compute.syntax())
        .checks(&[verify_compute])
    }

    {
        /// A matrix with `value` in each element.
        SubgroupMmaConstantMatrixOp "gpu.subgroup_mma_constant_matrix";
    } {
        operands { value: FILLING.derived_from("result", element_of) }
        results { result: MATRIX }
        .traits(&[Traits::PURE])
        .syntax(Rule::constant_matrix.syntax())
        .checks(&[|op| verify_element(op, op.operand(0), op.result_at(0))])
    }

    {
        /// One of the elements that this thread holds.
        SubgroupMmaExtractThreadLocalOp "gpu.subgroup_mma_extract_thread_local";
    } {
        operands { base: MATRIX, indices[*]: INDEX }
        results { result: NUMBER.derived_from("base", element_of) }
        .traits(&[Traits::PURE])
        .syntax(Rule::take_from.syntax())
        .checks(&[|op| verify_element(op, op.result_at(0), op.operand(0))])
    }

    {
        /// A copy of `base`, with `value` for one of the elements that this thread holds.
        SubgroupMmaInsertThreadLocalOp "gpu.subgroup_mma_insert_thread_local";
    } {
        operands { value: NUMBER, base: MATRIX, indices[*]: INDEX }
        results { result: MATRIX.like("base") }
        .traits(&[Traits::PURE])
        .syntax(Rule::insert_element.syntax())
        .checks(&[|op| verify_element(op, op.operand(0), op.operand(1))])
    }

    {
        /// Applies `opType` to the elements at each place of `args`.
        SubgroupMmaElementwiseOp "gpu.subgroup_mma_elementwise";
    } {
        operands { args[*]: MATRIX }
        results { result: MATRIX }
        attributes { op_type "opType": MMAElementwiseOp }
        .traits(&[Traits::PURE])
        .syntax(Rule::elementwise.syntax())
    }
}

fn element_of(matrix: Type) -> Option<Type> {
    matrix.downcast().map(MMAMatrixType::element)
}

fn has_dense_rows(memref: Value<'_>) -> bool {
    let ty = memref.ty();
    ty.as_memref().is_some_and(|memref| memref.layout().is_none())
        || ty.strides_and_offset().is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1))
}

fn verify_element(op: OpRef<'_>, element: Value<'_>, matrix: Value<'_>) -> Result<()> {
    let fits = element_of(matrix.ty()) == Some(element.ty());
    ensure!(op, fits, "failed to verify that value type matches element type of mma_matrix");
    Ok(())
}

fn verify_load(op: OpRef<'_>) -> Result<()> {
    require(op, has_dense_rows(op.operand(0)), "expected source memref most minor dim must have unit stride")
}

fn verify_store(op: OpRef<'_>) -> Result<()> {
    require(op, has_dense_rows(op.operand(1)), "expected destination memref most minor dim must have unit stride")?;
    let is_sum = op.operand(0).ty().downcast().map(MMAMatrixType::role) == Some(MatrixRole::C);
    require(op, is_sum, "expected the operand matrix being stored to have 'COp' operand type")
}

fn verify_compute(op: OpRef<'_>) -> Result<()> {
    checks::all_types_match(op, "opC, res", &[op.operand(2).ty(), op.result_at(0).ty()])?;
    let [Some(a), Some(b), Some(c)] = [0, 1, 2].map(|at| op.operand(at).ty().downcast::<MMAMatrixType>()) else {
        return Ok(());
    };
    let is_in_order = [a, b, c].map(MMAMatrixType::role) == [MatrixRole::A, MatrixRole::B, MatrixRole::C];
    require(op, is_in_order, "operands must be in the order AOp, BOp, COp")?;
    let ([rows, inner], [other_inner, columns]) = (a.sizes(), b.sizes());
    require(
        op,
        inner == other_inner && c.sizes() == [rows, columns],
        "operand shapes do not satisfy matmul constraints",
    )
}
