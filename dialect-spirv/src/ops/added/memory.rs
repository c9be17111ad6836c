//! Pointers, buffers and atomics.

use mlirs_core::checks::all_types_match;
use mlirs_core::constraints::I32Attr;
use mlirs_core::interfaces::ViewLike;
use mlirs_core::{OpRef, Operation, Result, Type, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{BOOL, FLOAT, INTEGER, INTEGER_OR_FLOAT, POINTER, UNSIGNED};
use crate::ops::atomic::{operands_are_pointees, result_is_pointee, warn_of_orders};
use crate::ops::memory::{pointee, verify_chain};
use crate::rules::{PURE, operand_types};
use crate::syntax::Rule;
use crate::{MemorySemantics, RuntimeArrayType, Scope, StructType};

ops! {
    pub(in crate::ops) static OPS;

    {
        /// As `spirv.AccessChain`, for a result that is known to stay inside the object.
        InBoundsAccessChainOp "spirv.InBoundsAccessChain" .interfaces(&[&OpInBoundsAccessChain]);
    } {
        operands { base_ptr: POINTER, indices[*]: INTEGER }
        results { component_ptr: POINTER }
        .traits(PURE).syntax(Rule::access_chain.syntax()).checks(&[verify_chain::<1>])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
    }

    {
        /// The length of the runtime array that is the last member of a struct.
        ArrayLengthOp "spirv.ArrayLength" .interfaces(&[&OpArrayLength]);
    } {
        operands { structure: POINTER }
        results { result: UNSIGNED }
        attributes { array_member: I32Attr }
        .traits(PURE).syntax(Rule::array_length.syntax()).checks(&[verify_array_length])
    }

    {
        /// Whether two pointers are equal.
        PtrEqualOp "spirv.PtrEqual" .interfaces(&[&OpPtrEqual]);
        /// Whether two pointers differ.
        PtrNotEqualOp "spirv.PtrNotEqual" .interfaces(&[&OpPtrNotEqual]);
    } {
        operands { operand1: POINTER, operand2: POINTER }
        results { result: BOOL }
        .traits(PURE).syntax(Rule::listed.syntax()).checks(&[have_one_type])
    }

    {
        /// How many elements the first pointer lies after the second.
        PtrDiffOp "spirv.PtrDiff" .interfaces(&[&OpPtrDiff]);
    } {
        operands { operand1: POINTER, operand2: POINTER }
        results { result: INTEGER }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[have_one_type])
    }

    {
        /// Reads a number from memory in one step.
        AtomicLoadOp "spirv.AtomicLoad" .interfaces(&[&OpAtomicLoad]);
    } {
        operands { pointer: POINTER }
        results { result: INTEGER_OR_FLOAT.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        .syntax(Rule::atomic.syntax()).checks(&[result_is_pointee]).verifier(warn_of_orders)
    }

    {
        /// Writes a number to memory in one step.
        AtomicStoreOp "spirv.AtomicStore" .interfaces(&[&OpAtomicStore]);
    } {
        operands { pointer: POINTER, value: INTEGER_OR_FLOAT.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        .syntax(Rule::atomic.syntax()).checks(&[operands_are_pointees]).verifier(warn_of_orders)
    }

    {
        /// Lowers a float in memory to `value` in one step, and gives its old value.
        EXTAtomicFMinOp "spirv.EXT.AtomicFMin" .interfaces(&[&OpAtomicFMinEXT]);
        /// Raises a float in memory to `value` in one step, and gives its old value.
        EXTAtomicFMaxOp "spirv.EXT.AtomicFMax" .interfaces(&[&OpAtomicFMaxEXT]);
    } {
        operands { pointer: POINTER, value: FLOAT.derived_from("pointer", pointee) }
        results { result: FLOAT.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        .syntax(Rule::atomic.syntax()).checks(&[operands_are_pointees, result_is_pointee]).verifier(warn_of_orders)
    }
}

fn have_one_type(op: OpRef<'_>) -> Result<()> {
    all_types_match(op, "operand1, operand2", &operand_types::<2>(op))
}

fn verify_array_length(op: OpRef<'_>) -> Result<()> {
    let (pointer, index) = (op.operand(0).ty(), op.try_cast::<ArrayLengthOp>()?.array_member());
    let members = pointee(pointer).and_then(Type::downcast).map_or(&[][..], StructType::members);
    let ends_with_array = members.last().is_some_and(|last| last.ty().is::<RuntimeArrayType>());
    ensure!(op, ends_with_array, "needs a pointer to a struct that ends with a runtime array, but has '{pointer}'");
    let last = members.len() - 1;
    ensure!(op, usize::try_from(index) == Ok(last), "must name the last member, {last}, but names {index}");
    Ok(())
}
