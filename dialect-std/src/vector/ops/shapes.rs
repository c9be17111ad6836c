//! Ops that put the same elements, or the same bits, in another order or shape.

use mlirs_core::constraints::{ANY, DenseI64ArrayAttr, INDEX, Kind, VECTOR};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Diagnostic, InferenceInput, OpRef, Operation, Result, Traits, Type, TypeConstraint, checks, ensure, ops,
};

use super::transfers::minor_bits;
use super::{Dimension, POISON, count_scalable, vector_of, verify_element_types};
use crate::shared::Rule as Shared;
use crate::shared::shaped::{ANY_VECTOR, named, shape_of};
use crate::vector::syntax::Rule;

const FIXED: TypeConstraint =
    TypeConstraint::new("fixed-length vector of any type values", |ty| ty.is_vector() && count_scalable(ty) == 0)
        .of_kind(Kind::Vector);
const INDICES: TypeConstraint = TypeConstraint::new("vector of index values of ranks 1", |ty| {
    ty.is_vector() && ty.rank() == Some(1) && ty.element_type().is_index()
})
.of_kind(Kind::Vector);

/// A few bytes of text would otherwise ask for any number of results.
const MOST_ELEMENTS: i64 = 1 << 16;

ops! {
    pub(crate) static OPS;

    {
        /// The rows of `v1` and then `v2` that `mask` lists, in which -1 is poison.
        ShuffleOp "vector.shuffle";
    } {
        operands { v1: FIXED, v2: FIXED }
        results { result: VECTOR }
        attributes { mask: DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::shuffle.syntax())
        .infer_types(infer_shuffled)
        .checks(&[verify_shuffle, checks::inferred_result_types])
    }

    {
        /// Takes elements from `lhs` and `rhs` in turn, along the last dimension.
        InterleaveOp "vector.interleave";
    } {
        operands { lhs: ANY_VECTOR, rhs: ANY_VECTOR.like("lhs") }
        results { result: VECTOR.derived_from("lhs", doubled) }
        .traits(&[Traits::PURE])
        .syntax(Rule::interleave.syntax())
        .checks(&[verify_interleave])
    }

    {
        /// The elements at even and at odd places of the last dimension.
        DeinterleaveOp "vector.deinterleave";
    } {
        operands { source: VECTOR }
        results { res1: VECTOR.derived_from("source", halved), res2: VECTOR.derived_from("source", halved) }
        .traits(&[Traits::PURE])
        .syntax(Rule::deinterleave.syntax())
        .declared_result_names()
        .checks(&[verify_deinterleave])
    }

    {
        /// Dimension `i` of the result is dimension `permutation[i]` of `vector`.
        TransposeOp "vector.transpose";
    } {
        operands { vector: ANY_VECTOR }
        results { result: ANY_VECTOR }
        attributes { permutation: DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::transpose.syntax())
        .checks(&[verify_transpose])
    }

    {
        /// The same elements in the same order, with another shape.
        ShapeCastOp "vector.shape_cast" .checks(&[verify_shape_cast]);
        /// The same bits, as other elements along the last dimension.
        BitCastOp "vector.bitcast" .checks(&[verify_bit_cast]);
    } {
        operands { source: ANY_VECTOR }
        results { result: ANY_VECTOR }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
    }

    {
        /// Each element as a value, in row-major order.
        ToElementsOp "vector.to_elements";
    } {
        operands { source: ANY_VECTOR }
        results { elements[*]: ANY }
        .traits(&[Traits::PURE])
        .syntax(Shared::typed_operand.syntax())
        .infer_types(infer_elements)
        .checks(&[|op| verify_elements(op, "source", op.operand(0).ty(), op.results())])
    }

    {
        /// The vector of `elements`, in row-major order.
        FromElementsOp "vector.from_elements";
    } {
        operands { elements[*]: ANY.element_of("result") }
        results { result: FIXED }
        .traits(&[Traits::PURE])
        .syntax(Rule::from_operands.syntax())
        .checks(&[|op| verify_elements(op, "dest", op.result_at(0).ty(), op.operands())])
    }

    {
        /// The indices 0, 1, 2 and so on.
        StepOp "vector.step";
    } {
        results { result: INDICES }
        .traits(&[Traits::PURE])
        .syntax(Rule::step.syntax())
    }

    {
        /// The factor by which a scalable dimension is longer than its size says.
        VectorScaleOp "vector.vscale";
    } {
        results { result: INDEX }
        .traits(&[Traits::PURE])
        .syntax(Shared::bare.syntax())
        .result_names(named!("vscale"))
    }
}

fn infer_shuffled(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let (first, mask) = (input.operands.ty(0)?, input.attributes.require::<DenseI64ArrayAttr>("mask")?);
    let rows = Dimension { size: mask.len() as i64, is_scalable: false };
    Ok(vec![vector_of([rows].into_iter().chain(Dimension::all_of(first).skip(1)), first.element_type())])
}

fn verify_shuffle(op: OpRef<'_>) -> Result<()> {
    let shuffle: ShuffleOp<'_> = op.try_cast()?;
    verify_element_types(op, 0, "first operand v1")?;
    verify_element_types(op, 1, "second operand v2")?;
    let [first, second, result] = [shuffle.v1(), shuffle.v2(), shuffle.result()].map(|value| shape_of(value.ty()));
    ensure!(op, first.len() == second.len() && result.len() == first.len().max(1), "rank mismatch");
    ensure!(op, first.is_empty() || (first[1..] == result[1..] && second[1..] == result[1..]), "dimension mismatch");
    ensure!(op, !shuffle.mask().is_empty(), "invalid mask length");
    ensure!(op, shuffle.mask().len() as i64 == result[0], "mask length mismatch");
    let rows = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
    for (index, ordinal) in shuffle.mask().iter().zip(1..) {
        ensure!(op, (POISON..rows).contains(index), "mask index #{ordinal} out of range");
    }
    Ok(())
}

/// `vector` with what `resize` makes of its last size, which is 1 if it has none.
fn with_last_size(vector: Type, resize: fn(i64) -> Option<i64>) -> Option<Type> {
    let mut dimensions: Vec<_> = Dimension::all_of(vector).collect();
    let last = dimensions.pop().unwrap_or(Dimension::UNIT);
    dimensions.push(Dimension { size: resize(last.size)?, ..last });
    Some(vector_of(dimensions, vector.element_type()))
}

fn doubled(vector: Type) -> Option<Type> {
    with_last_size(vector, |size| size.checked_mul(2))
}

fn halved(vector: Type) -> Option<Type> {
    with_last_size(vector, |size| Some((size / 2).max(1)))
}

fn verify_interleave(op: OpRef<'_>) -> Result<()> {
    checks::all_types_match(op, "lhs, rhs", &[op.operand(0).ty(), op.operand(1).ty()])?;
    let is_double = doubled(op.operand(0).ty()) == Some(op.result_at(0).ty());
    ensure!(op, is_double, "failed to verify that type of 'result' is double the width of the inputs");
    Ok(())
}

fn verify_deinterleave(op: OpRef<'_>) -> Result<()> {
    let (source, first) = (op.operand(0).ty(), op.result_at(0).ty());
    ensure!(
        op,
        shape_of(source).last().is_some_and(|size| size % 2 == 0),
        "failed to verify that the trailing dimension of the source vector has an even number of elements"
    );
    ensure!(
        op,
        halved(source) == Some(first),
        "failed to verify that the trailing dimension of the results is half the width of source trailing dimension"
    );
    checks::all_types_match(op, "res1, res2", &[first, op.result_at(1).ty()])
}

fn verify_transpose(op: OpRef<'_>) -> Result<()> {
    let permutation = op.try_cast::<TransposeOp<'_>>()?.permutation();
    verify_element_types(op, 0, "operand")?;
    let (source, result) = (shape_of(op.operand(0).ty()), shape_of(op.result_at(0).ty()));
    ensure!(op, source.len() == result.len(), "vector result rank mismatch: {}", result.len());
    ensure!(op, permutation.len() == result.len(), "transposition length mismatch: {}", permutation.len());
    let mut is_taken = vec![false; source.len()];
    for (&axis, &size) in permutation.iter().zip(result) {
        ensure!(op, (0..source.len() as i64).contains(&axis), "transposition index out of range: {axis}");
        ensure!(op, !std::mem::replace(&mut is_taken[axis as usize], true), "duplicate position index: {axis}");
        ensure!(op, source[axis as usize] == size, "dimension size mismatch at: {axis}");
    }
    Ok(())
}

fn verify_shape_cast(op: OpRef<'_>) -> Result<()> {
    let (source, result) = (op.operand(0).ty(), op.result_at(0).ty());
    ensure!(op, source.element_type() == result.element_type(), "has different source and result element types");
    let counts = source.num_elements().zip(result.num_elements());
    let (from, to) = counts.ok_or_else(|| op.emit_op_error("has more elements than 64 bits can count"))?;
    ensure!(op, from == to, "has different number of elements at source ({from}) and result ({to})");
    let (from, to) = (count_scalable(source), count_scalable(result));
    ensure!(op, from == to, "has different number of scalable dims at source ({from}) and result ({to})");
    Ok(())
}

fn verify_bit_cast(op: OpRef<'_>) -> Result<()> {
    let (source, result) = (op.operand(0).ty(), op.result_at(0).ty());
    ensure!(op, source.rank() == result.rank(), "failed to verify that all of {{source, result}} have same rank");
    let (from, to) = (shape_of(source), shape_of(result));
    for axis in 0..from.len().saturating_sub(1) {
        ensure!(op, from[axis] == to[axis], "dimension size mismatch at: {axis}");
    }
    let is_as_wide = minor_bits(source).zip(minor_bits(result)).map_or(source == result, |(from, to)| from == to);
    let parts = if from.is_empty() { "0-D vector element types" } else { "minor 1-D vectors" };
    ensure!(op, is_as_wide, "source/result bitwidth of the {parts} must be equal");
    Ok(())
}

fn infer_elements(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let vector = input.operands.ty(0)?;
    match vector.num_elements() {
        Some(count @ ..=MOST_ELEMENTS) => Ok(vec![vector.element_type(); count as usize]),
        _ => Err(Diagnostic::error(format_args!("'{vector}' is past the limit of {MOST_ELEMENTS} elements"))),
    }
}

fn verify_elements(op: OpRef<'_>, name: &str, vector: Type, elements: ValueRange<'_>) -> Result<()> {
    ensure!(
        op,
        vector.num_elements() == Some(elements.len() as i64) && elements.types().all(|ty| ty == vector.element_type()),
        "failed to verify that shaped type '{name}' matches 'elements' element count and types"
    );
    Ok(())
}
