//! The ops.

use mlirs_core::constraints::{AnyAttr, I1, INDEX, TENSOR, UnitAttr};
use mlirs_core::interfaces::EffectKind::{Allocate, Read, Write};
use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::{OpRef, Operation, Result, Traits, Type, TypeConstraint, Value, checks, ensure, ensure_bare};

use super::Rule;
use crate::shared;
use crate::shared::shaped::{ANY_MEMREF, verify_dynamic_sizes};

const SHAPED: TypeConstraint = TypeConstraint::new("shaped of any type values", Type::is_shaped);
/// Unlike [`I1`] it implies no type, since the number of results must be inferred too.
const CONDITION: TypeConstraint = TypeConstraint::new("1-bit signless integer", |ty| ty == Type::i1());
const BUFFER: TypeConstraint = TypeConstraint::new("BufferLikeType instance", Type::is_memref);
const CONTENTS: TypeConstraint = TypeConstraint::new("TensorLikeType instance", Type::is_tensor)
    .derived_from("buffer", |ty| {
        ty.element_type().is_tensor_element().then(|| Type::tensor_with(ty.shape(), ty.element_type(), None))
    });

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// A tensor that gets a buffer of its own. It holds `copy`, or else nothing yet.
        AllocTensorOp "bufferization.alloc_tensor";
    } {
        operands { dynamic_sizes[*]: INDEX, copy[?]: TENSOR.like("result"), size_hint[?]: INDEX }
        results { result: TENSOR }
        attributes { memory_space[?]: AnyAttr }
        .syntax(Rule::alloc_tensor.syntax())
        .checks(&[verify_alloc_tensor])
    }

    {
        /// Frees the buffer of a tensor.
        DeallocTensorOp "bufferization.dealloc_tensor";
    } {
        operands { tensor: TENSOR }
        .syntax(shared::Rule::typed_operand.syntax())
    }

    {
        /// A new buffer with the same contents.
        CloneOp "bufferization.clone";
    } {
        operands { input: ANY_MEMREF }
        results { output: ANY_MEMREF }
        .syntax(shared::Rule::cast.syntax())
        .interfaces(&[&MemoryEffects::On(&[(Read, "input"), (Allocate, "output"), (Write, "output")])])
    }

    {
        /// Puts `source` into the memref `dest`, or into the buffer that the tensor `dest` is going to have.
        MaterializeInDestinationOp "bufferization.materialize_in_destination";
    } {
        operands { source: TENSOR, dest: SHAPED }
        results { result[?]: TENSOR }
        attributes { restrict[?]: UnitAttr, writable[?]: UnitAttr }
        .syntax(Rule::materialize.syntax())
        .checks(&[verify_materialize])
        .interfaces(&[&MemoryEffects::Computed(writes_destination)])
    }

    {
        /// What a buffer holds, as a tensor. `restrict` promises that no other tensor is made of it.
        ToTensorOp "bufferization.to_tensor";
    } {
        operands { buffer: BUFFER }
        results { result: CONTENTS }
        attributes { restrict[?]: UnitAttr, writable[?]: UnitAttr }
        .syntax(Rule::to_tensor.syntax())
        .checks(&[verify_same_contents])
        .interfaces(&[&MemoryEffects::On(&[(Read, "buffer")])])
    }

    {
        /// The buffer that a tensor is going to have.
        ToBufferOp "bufferization.to_buffer";
    } {
        operands { tensor: CONTENTS }
        results { buffer: BUFFER }
        attributes { read_only[?]: UnitAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::to_buffer.syntax())
        .checks(&[verify_same_contents])
    }

    {
        /// Frees each memref whose condition holds, unless one of `retained` shares its buffer. The results tell
        /// which of those have taken over a buffer.
        DeallocOp "bufferization.dealloc";
    } {
        operands { memrefs[*]: ANY_MEMREF, conditions[*]: I1, retained[*]: ANY_MEMREF }
        results { updated_conditions[*]: CONDITION }
        .syntax(Rule::dealloc.syntax())
        .checks(&[verify_dealloc])
        .infer_types(|input| {
            let sizes = input.attributes.get("operandSegmentSizes").and_then(|sizes| sizes.as_i32_array());
            let retained = sizes.and_then(|sizes| usize::try_from(*sizes.last()?).ok()).unwrap_or(0);
            Ok(vec![Type::i1(); retained.min(input.operands.len())])
        })
    }
}

fn writes_destination<'m>(op: OpRef<'m>, report: &mut dyn FnMut(EffectKind, Option<Value<'m>>)) {
    if op.operand(1).ty().is_memref() {
        report(Write, Some(op.operand(1)));
    }
}

fn verify_alloc_tensor(op: OpRef<'_>) -> Result<()> {
    let alloc = op.try_cast::<AllocTensorOp>()?;
    let Some(copy) = alloc.copy() else { return verify_dynamic_sizes(op, alloc.dynamic_sizes().len()) };
    ensure_bare!(op, alloc.dynamic_sizes().is_empty(), "dynamic sizes not needed when copying a tensor");
    ensure_bare!(op, copy.ty() == alloc.result().ty(), "expected that `copy` and return type match");
    Ok(())
}

fn verify_materialize(op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<MaterializeInDestinationOp>()?;
    let (source, dest, result) = (view.source().ty(), view.dest().ty(), view.result().map(Value::ty));
    let has_one_element_type = source.element_type() == dest.element_type();
    ensure!(op, has_one_element_type, "failed to verify that all of {{source, dest}} have same element type");
    ensure!(op, dest.is_tensor() || dest.is_memref(), "'dest' must be a tensor or a memref");
    if dest.is_tensor() {
        ensure!(op, result.is_some(), "tensor 'dest' implies exactly one tensor result");
        ensure!(op, result == Some(dest), "result and 'dest' types must match");
        ensure!(op, view.restrict().is_none(), "'restrict' is valid only for memref destinations");
    } else {
        ensure!(op, result.is_none(), "memref 'dest' implies zero results");
    }
    ensure!(
        op,
        view.writable().is_some() == dest.is_memref(),
        "'writable' must be specified if and only if the destination is of memref type"
    );
    ensure!(op, source.rank().is_some() == dest.rank().is_some(), "source/destination shapes are incompatible");
    ensure!(op, source.rank() == dest.rank(), "rank mismatch between source and destination shape");
    ensure!(op, checks::compatible_shapes(source, dest), "source/destination shapes are incompatible");
    Ok(())
}

fn verify_same_contents(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    ensure_bare!(op, from.shape() == to.shape(), "shapes do not match");
    ensure_bare!(op, from.element_type() == to.element_type(), "element types do not match");
    Ok(())
}

fn verify_dealloc(op: OpRef<'_>) -> Result<()> {
    let dealloc = op.try_cast::<DeallocOp>()?;
    ensure!(
        op,
        dealloc.memrefs().len() == dealloc.conditions().len(),
        "must have the same number of conditions as memrefs to deallocate"
    );
    ensure!(
        op,
        dealloc.retained().len() == op.results().len(),
        "must have the same number of updated conditions (results) as retained operands"
    );
    Ok(())
}
