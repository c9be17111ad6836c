//! Moving to or from memory only the elements that a mask selects.

use mlirs_core::constraints::{INDEX, Kind, MEMREF, RANKED_TENSOR, VECTOR};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::MemoryEffects;
use mlirs_core::{InferenceInput, OpRef, Operation, Result, Type, TypeConstraint, Value, Verifier, ensure, ops};

use super::{MASK, count_scalable};
use crate::shared::shaped::{AlignmentAttr, shape_of};
use crate::vector::syntax::Rule;

const FIXED_MASK: TypeConstraint = TypeConstraint::new("fixed-length vector of 1-bit signless integer values", |ty| {
    MASK.accepts(ty) && count_scalable(ty) == 0
})
.of_kind(Kind::Vector);
const STORAGE: TypeConstraint =
    TypeConstraint::new("Tensor or MemRef of any type values", |ty| ty.is_tensor() || MEMREF.accepts(ty));
const INDICES: TypeConstraint = TypeConstraint::new("vector of integer or index values", |ty| {
    VECTOR.accepts(ty) && ty.element_type().is_integer_or_index()
})
.of_kind(Kind::Vector);

const READS: MemoryEffects = MemoryEffects::On(&[(Read, "base")]);
const WRITES: MemoryEffects = MemoryEffects::On(&[(Write, "base")]);

ops! {
    pub(crate) static OPS;

    {
        /// As `vector.load`, but the elements that are masked off come from `pass_thru`.
        MaskedLoadOp "vector.maskedload";
    } {
        operands { base: MEMREF, indices[*]: INDEX, mask: MASK, pass_thru: VECTOR }
        results { result: VECTOR }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&READS])
        .syntax(Rule::masked_load.syntax())
        .infer_types(infer_loaded)
        .checks(&[verify_base, verify_mask_shape, verify_pass_thru])
    }

    {
        /// As `vector.store`, but the elements that are masked off are not written.
        MaskedStoreOp "vector.maskedstore";
    } {
        operands { base: MEMREF, indices[*]: INDEX, mask: MASK, value: VECTOR }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&WRITES])
        .syntax(Rule::masked_store.syntax())
        .checks(&[verify_base, verify_mask_shape])
    }

    {
        /// Reads neighbouring elements into the places that `mask` selects. The others come from `pass_thru`.
        ExpandLoadOp "vector.expandload";
    } {
        operands { base: MEMREF, indices[*]: INDEX, mask: FIXED_MASK, pass_thru: VECTOR }
        results { result: VECTOR }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&READS])
        .syntax(Rule::masked_load.syntax())
        .infer_types(infer_loaded)
        .checks(&[verify_base, verify_mask_length, verify_pass_thru])
    }

    {
        /// Writes the elements that `mask` selects next to one another.
        CompressStoreOp "vector.compressstore";
    } {
        operands { base: MEMREF, indices[*]: INDEX, mask: FIXED_MASK, value: VECTOR }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&WRITES])
        .syntax(Rule::masked_store.syntax())
        .checks(&[verify_base, verify_mask_length])
    }

    {
        /// Reads each selected element from its own index, counted from `offsets`. The others come from `pass_thru`.
        GatherOp "vector.gather";
    } {
        operands { base: STORAGE, offsets[*]: INDEX, indices: INDICES, mask: MASK, pass_thru: VECTOR }
        results { result: VECTOR }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&READS])
        .syntax(Rule::gather.syntax())
        .infer_types(infer_loaded)
        .checks(&[verify_base, verify_scattered, verify_pass_thru])
    }

    {
        /// Writes each selected element to its own index, counted from `offsets`. For a tensor, the result is the
        /// changed copy.
        ScatterOp "vector.scatter";
    } {
        operands { base: STORAGE, offsets[*]: INDEX, indices: INDICES, mask: MASK, value: VECTOR }
        results { result[?]: RANKED_TENSOR }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&WRITES])
        .syntax(Rule::scatter.syntax())
        .checks(&[verify_base, verify_scattered])
        .verifier(verify_updated_copy)
    }
}

fn infer_loaded(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(Vec::from_iter(input.operands.types().last()))
}

/// The type of the vector that is read or written, and what the verifier calls it.
fn moved(op: OpRef<'_>) -> (Type, &'static str) {
    match op.results().types().find(|ty| ty.is_vector()) {
        Some(result) => (result, "result"),
        None => (from_end(op, 0).ty(), "valueToStore"),
    }
}

/// The operands end with the indices if there are any, the mask, and a vector.
fn from_end(op: OpRef<'_>, distance: usize) -> Value<'_> {
    op.operand(op.operands().len() - 1 - distance)
}

fn verify_base(op: OpRef<'_>) -> Result<()> {
    let (base, (vector, noun)) = (op.operand(0).ty(), moved(op));
    let rank = base.rank().ok_or_else(|| op.emit_op_error("requires base to be a memref or ranked tensor type"))?;
    ensure!(op, base.element_type() == vector.element_type(), "base and {noun} element type should match");
    ensure!(op, op.operand_group(1).len() == rank, "requires {rank} indices");
    Ok(())
}

fn verify_mask_shape(op: OpRef<'_>) -> Result<()> {
    let (vector, noun) = moved(op);
    ensure!(op, vector.shape() == from_end(op, 1).ty().shape(), "expected {noun} shape to match mask shape");
    Ok(())
}

fn verify_mask_length(op: OpRef<'_>) -> Result<()> {
    let (vector, noun) = moved(op);
    ensure!(op, shape_of(vector)[0] == shape_of(from_end(op, 1).ty())[0], "expected {noun} dim to match mask dim");
    Ok(())
}

fn verify_scattered(op: OpRef<'_>) -> Result<()> {
    let (vector, noun) = moved(op);
    ensure!(op, vector.shape() == from_end(op, 2).ty().shape(), "expected {noun} dim to match indices dim");
    ensure!(op, vector.shape() == from_end(op, 1).ty().shape(), "expected {noun} dim to match mask dim");
    Ok(())
}

fn verify_pass_thru(op: OpRef<'_>) -> Result<()> {
    ensure!(op, from_end(op, 0).ty() == op.result_at(0).ty(), "expected pass_thru of same type as result type");
    Ok(())
}

fn verify_updated_copy<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let base = op.operand(0).ty();
    if !op.results().types().eq(base.is_tensor().then_some(base)) {
        verifier.warn(op.emit_op_error("needs a result of the type of its base if, and only if, that is a tensor"));
    }
    Ok(())
}
