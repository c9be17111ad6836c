//! Atomic ops and barriers.

use mlirs_core::definition::Enumeration;
use mlirs_core::{OpRef, Operation, Result, Verifier, ensure, ops};

use super::memory::pointee;
use crate::Opcode::*;
use crate::constraints::{FLOAT, INTEGER, NUMBER, POINTER};
use crate::rules::{require, result_type, warn_unless};
use crate::syntax::Rule;
use crate::types::expect;
use crate::{MemorySemantics, PointerType, Scope};

ops! {
    pub(super) static OPS;

    {
        /// Adds to an integer in memory in one step, and gives its old value.
        AtomicIAddOp "spirv.AtomicIAdd" .interfaces(&[&OpAtomicIAdd]);
        /// Subtracts from an integer in memory in one step, and gives its old value.
        AtomicISubOp "spirv.AtomicISub" .interfaces(&[&OpAtomicISub]);
        /// Clears the bits in memory that `value` lacks in one step, and gives the old value.
        AtomicAndOp "spirv.AtomicAnd" .interfaces(&[&OpAtomicAnd]);
        /// Sets bits in memory in one step, and gives the old value.
        AtomicOrOp "spirv.AtomicOr" .interfaces(&[&OpAtomicOr]);
        /// Flips bits in memory in one step, and gives the old value.
        AtomicXorOp "spirv.AtomicXor" .interfaces(&[&OpAtomicXor]);
        /// Raises a signed integer in memory to `value` in one step, and gives its old value.
        AtomicSMaxOp "spirv.AtomicSMax" .interfaces(&[&OpAtomicSMax]);
        /// Lowers a signed integer in memory to `value` in one step, and gives its old value.
        AtomicSMinOp "spirv.AtomicSMin" .interfaces(&[&OpAtomicSMin]);
        /// Raises an unsigned integer in memory to `value` in one step, and gives its old value.
        AtomicUMaxOp "spirv.AtomicUMax" .interfaces(&[&OpAtomicUMax]);
        /// Lowers an unsigned integer in memory to `value` in one step, and gives its old value.
        AtomicUMinOp "spirv.AtomicUMin" .interfaces(&[&OpAtomicUMin]);
    } {
        operands { pointer: POINTER, value: INTEGER.derived_from("pointer", pointee) }
        results { result: INTEGER.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        .syntax(Rule::atomic.syntax()).checks(&[operands_are_pointees, result_is_pointee, has_one_order])
    }

    {
        /// Adds 1 to an integer in memory in one step, and gives its old value.
        AtomicIIncrementOp "spirv.AtomicIIncrement" .interfaces(&[&OpAtomicIIncrement]);
        /// Takes 1 from an integer in memory in one step, and gives its old value.
        AtomicIDecrementOp "spirv.AtomicIDecrement" .interfaces(&[&OpAtomicIDecrement]);
    } {
        operands { pointer: POINTER }
        results { result: INTEGER.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        .syntax(Rule::atomic.syntax()).checks(&[result_is_pointee, has_one_order])
    }

    {
        /// Adds to a float in memory in one step, and gives its old value.
        EXTAtomicFAddOp "spirv.EXT.AtomicFAdd" .interfaces(&[&OpAtomicFAddEXT]);
    } {
        operands { pointer: POINTER, value: FLOAT.derived_from("pointer", pointee) }
        results { result: FLOAT.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        .syntax(Rule::atomic.syntax()).checks(&[result_is_pointee, operands_are_pointees, has_one_order])
    }

    {
        /// Replaces a number in memory in one step, and gives its old value.
        AtomicExchangeOp "spirv.AtomicExchange" .interfaces(&[&OpAtomicExchange]);
    } {
        operands { pointer: POINTER, value: NUMBER.derived_from("pointer", pointee) }
        results { result: NUMBER.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, semantics: MemorySemantics }
        .syntax(Rule::atomic.syntax()).checks(&[operands_are_pointees, result_is_pointee]).verifier(warn_of_orders)

    }

    {
        /// Replaces an integer in memory if it equals `comparator`, in one step, and gives its old value.
        AtomicCompareExchangeOp "spirv.AtomicCompareExchange" .interfaces(&[&OpAtomicCompareExchange]);
        /// An older name of `spirv.AtomicCompareExchange`.
        AtomicCompareExchangeWeakOp "spirv.AtomicCompareExchangeWeak" .interfaces(&[&OpAtomicCompareExchangeWeak]);
    } {
        operands { pointer: POINTER, value: INTEGER.derived_from("pointer", pointee), comparator: INTEGER.derived_from("pointer", pointee) }
        results { result: INTEGER.derived_from("pointer", pointee) }
        attributes { memory_scope: Scope, equal_semantics: MemorySemantics, unequal_semantics: MemorySemantics }
        .syntax(Rule::atomic_compare.syntax()).checks(&[result_is_pointee, operands_are_pointees]).verifier(warn_of_orders)

    }

    {
        /// Waits for the other invocations, and orders accesses to memory.
        ControlBarrierOp "spirv.ControlBarrier"
            .interfaces(&[&OpControlBarrier]).syntax(Rule::control_barrier.syntax()).checks(&[has_one_order]);
        /// The first half of a `spirv.ControlBarrier`: tells the others that this invocation has come here.
        INTELControlBarrierArriveOp "spirv.INTEL.ControlBarrierArrive"
            .interfaces(&[&OpControlBarrierArriveINTEL]).syntax(Rule::split_barrier.syntax()).verifier(warn_of_orders);
        /// The second half of a `spirv.ControlBarrier`: waits until all have arrived.
        INTELControlBarrierWaitOp "spirv.INTEL.ControlBarrierWait"
            .interfaces(&[&OpControlBarrierWaitINTEL]).syntax(Rule::split_barrier.syntax()).verifier(warn_of_orders);
    } {
        attributes { execution_scope: Scope, memory_scope: Scope, memory_semantics: MemorySemantics }
    }

    {
        /// Orders accesses to memory.
        MemoryBarrierOp "spirv.MemoryBarrier" .interfaces(&[&OpMemoryBarrier]);
    } {
        attributes { memory_scope: Scope, memory_semantics: MemorySemantics }
        .syntax(Rule::memory_barrier.syntax()).checks(&[has_one_order])
    }
}

const ONE_ORDER: &str = "expected at most one of these four memory constraints to be set: `Acquire`, `Release`,\
                         `AcquireRelease` or `SequentiallyConsistent`";

fn is_pointee(op: OpRef<'_>, name: &str, ty: mlirs_core::Type) -> Result<()> {
    let pointee = expect::<PointerType>(op.operand(0).ty())?.pointee();
    ensure!(op, ty == pointee, "failed to verify that `{name}` type matches pointee type of `pointer`");
    Ok(())
}

pub(super) fn operands_are_pointees(op: OpRef<'_>) -> Result<()> {
    let mut operands = op.definition().operands().iter().zip(op.operands().types()).skip(1);
    operands.try_for_each(|(group, ty)| is_pointee(op, group.name(), ty))
}

pub(super) fn result_is_pointee(op: OpRef<'_>) -> Result<()> {
    is_pointee(op, "result", result_type(op))
}

fn are_orders_single(op: OpRef<'_>) -> bool {
    use MemorySemantics as Order;
    let orders = (Order::ACQUIRE | Order::RELEASE | Order::ACQUIRE_RELEASE | Order::SEQUENTIALLY_CONSISTENT).value();
    let mut all = op.definition().attributes().iter().filter_map(|each| op.attributes().read::<Order>(each.name()));
    all.all(|semantics| (semantics.value() & orders).count_ones() <= 1)
}

fn has_one_order(op: OpRef<'_>) -> Result<()> {
    require!(op, are_orders_single(op), "{ONE_ORDER}");
    Ok(())
}

pub(super) fn warn_of_orders<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    warn_unless!(verifier, op, are_orders_single(op), "{ONE_ORDER}");
    let unequal = op.attributes().read::<MemorySemantics>("unequal_semantics").unwrap_or_default();
    let releases = unequal.contains(MemorySemantics::RELEASE) || unequal.contains(MemorySemantics::ACQUIRE_RELEASE);
    warn_unless!(verifier, op, !releases, "cannot be '{unequal}' when the values differ, since it then writes nothing");
    Ok(())
}
