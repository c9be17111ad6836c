//! The memory of the device, and waiting for it.
//!
//! An op with `dependencies` starts once those are done. If it has a `token`, the host does not wait for it.

use mlirs_core::constraints::{ANY, I32, INDEX, Kind, MEMREF, UnitAttr};
use mlirs_core::interfaces::EffectKind::{Allocate, Free, Read, Write};
use mlirs_core::interfaces::MemoryEffects;
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Result, Traits, TypeConstraint, checks, ensure, ops};

use super::{named, report_waiting};
use crate::AddressSpace;
use crate::syntax::Rule;
use crate::types::TOKEN;

const UNRANKED: TypeConstraint =
    TypeConstraint::new("unranked.memref of any type values", |ty| ty.is_memref() && ty.rank().is_none())
        .of_kind(Kind::MemRef);
const BYTES: TypeConstraint = TypeConstraint::new("1D memref of 8-bit signless integer values", |ty| {
    ty.is_memref() && ty.rank() == Some(1) && ty.element_type().is_signless(8)
})
.of_kind(Kind::RankedMemRef);

const ALLOCATES: MemoryEffects = MemoryEffects::Computed(|op, report| {
    report(Allocate, Some(op.result_at(0)));
    report_waiting(op, report);
});

ops! {
    pub(crate) static OPS;

    {
        /// Waits for `dependencies`, or with a `token` stands for all of them.
        WaitOp "gpu.wait";
    } {
        operands { dependencies[*]: TOKEN }
        results { token[?]: TOKEN }
        .syntax(Rule::wait.syntax())
    }

    {
        /// New memory on the device, which the host can reach too if it is `hostShared`.
        AllocOp "gpu.alloc";
    } {
        operands { dependencies[*]: TOKEN, dynamic_sizes[*]: INDEX, symbols[*]: INDEX }
        results { memref: MEMREF, token[?]: TOKEN }
        attributes { host_shared "hostShared"[?]: UnitAttr }
        .interfaces(&[&ALLOCATES])
        .syntax(Rule::alloc.syntax())
        .result_names(named!("memref"))
        .checks(&[verify_alloc])
    }

    {
        /// Frees what `gpu.alloc` gave.
        DeallocOp "gpu.dealloc";
    } {
        operands { dependencies[*]: TOKEN, memref: MEMREF }
        results { token[?]: TOKEN }
        .interfaces(&[&MemoryEffects::On(&[(Free, "memref")])])
        .syntax(Rule::dealloc.syntax())
    }

    {
        /// Copies all of `source` to `dest`.
        MemcpyOp "gpu.memcpy";
    } {
        operands { dependencies[*]: TOKEN, dest: MEMREF, source: MEMREF }
        results { token[?]: TOKEN }
        .interfaces(&[&MemoryEffects::On(&[(Write, "dest"), (Read, "source")])])
        .syntax(Rule::copy.syntax())
        .checks(&[verify_memcpy])
    }

    {
        /// Sets each element of `dest` to `source`.
        MemsetOp "gpu.memset";
    } {
        operands { dependencies[*]: TOKEN, dest: MEMREF, source: ANY }
        results { token[?]: TOKEN }
        .interfaces(&[&MemoryEffects::On(&[(Write, "dest")])])
        .syntax(Rule::copy.syntax())
        .checks(&[verify_memset])
    }

    {
        /// Lets the device reach a buffer of the host.
        HostRegisterOp "gpu.host_register";
        /// Undoes `gpu.host_register`.
        HostUnregisterOp "gpu.host_unregister";
    } {
        operands { value: UNRANKED }
        .syntax(Rule::typed_operand.syntax())
    }

    {
        /// Chooses the device for the ops that follow.
        SetDefaultDeviceOp "gpu.set_default_device";
    } {
        operands { index: I32 }
        .interfaces(&[&MemoryEffects::Anywhere(Write)])
        .syntax(Rule::set_device.syntax())
    }

    {
        /// The memory of the workgroup whose size was given at its launch.
        DynamicSharedMemoryOp "gpu.dynamic_shared_memory";
    } {
        results { result: BYTES }
        .traits(&[Traits::PURE])
        .syntax(Rule::typed_result.syntax())
        .checks(&[verify_shared_memory])
    }
}

fn count_dynamic(numbers: &[i64]) -> usize {
    numbers.iter().filter(|&&number| number == DYNAMIC).count()
}

fn symbols_of(layout: &Attribute) -> usize {
    match (layout.as_affine_map(), layout.as_strided()) {
        (Some(map), _) => map.num_symbols(),
        (_, Some(strided)) => count_dynamic(strided.strides()) + count_dynamic(&[strided.offset()]),
        _ => 0,
    }
}

fn verify_alloc(op: OpRef<'_>) -> Result<()> {
    let alloc: AllocOp<'_> = op.try_cast()?;
    let ty = alloc.memref().ty();
    let (count, expected) = (alloc.dynamic_sizes().len(), count_dynamic(ty.shape().unwrap_or_default()));
    ensure!(op, count == expected, "incorrect number of dynamic sizes, has {count}, expected {expected}");
    let symbols = ty.as_memref().and_then(|memref| memref.layout()).map_or(0, symbols_of);
    ensure!(op, alloc.symbols().len() == symbols, "symbol operand count does not equal memref symbol count");
    Ok(())
}

fn verify_memcpy(op: OpRef<'_>) -> Result<()> {
    let copy: MemcpyOp<'_> = op.try_cast()?;
    let (dest, source) = (copy.dest().ty(), copy.source().ty());
    ensure!(op, dest.element_type() == source.element_type(), "arguments have incompatible element type");
    ensure!(op, checks::compatible_shapes(dest, source), "arguments have incompatible shape");
    Ok(())
}

fn verify_memset(op: OpRef<'_>) -> Result<()> {
    let set: MemsetOp<'_> = op.try_cast()?;
    let is_alike = set.dest().ty().element_type() == set.source().ty().element_type();
    ensure!(op, is_alike, "failed to verify that all of {{dst, value}} have same element type");
    Ok(())
}

fn verify_shared_memory(op: OpRef<'_>) -> Result<()> {
    let ty = op.result_at(0).ty();
    let space = ty.as_memref().and_then(|memref| memref.memory_space()?.downcast());
    ensure!(op, space == Some(&AddressSpace::Workgroup), "address space must be address_space<workgroup>");
    ensure!(op, !ty.has_static_shape(), "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>");
    Ok(())
}
