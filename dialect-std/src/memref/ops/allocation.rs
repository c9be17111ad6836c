//! Getting and releasing memory.

use mlirs_core::constraints::{ANY, INDEX, Kind, MEMREF};
use mlirs_core::interfaces::EffectKind::{Allocate, Free, Read};
use mlirs_core::interfaces::{MemoryEffects, RegionBranch, verify_returned_values};
use mlirs_core::{OpRef, Operation, Result, Traits, TypeConstraint, ensure, ops};

use crate::memref::layout::{has_identity_layout, symbol_count, verify_same_storage};
use crate::memref::simplify;
use crate::memref::syntax::Rule;
use crate::shared::Rule as Shared;
use crate::shared::shaped::{ANY_MEMREF, AlignmentAttr, ensure_bare, named, verify_dynamic_sizes};

const ONE_DIMENSION: TypeConstraint =
    TypeConstraint::new("1D memref of any type values", |ty| ty.is_memref() && ty.rank() == Some(1))
        .of_kind(Kind::RankedMemRef);

ops! {
    pub(crate) static OPS;

    {
        /// Allocates on the heap.
        AllocOp "memref.alloc" .result_names(named!("alloc")) .checks(&[verify_allocation])
            .interfaces(&[&simplify::ALLOC]);
        /// Allocates on the stack, until the nearest allocation scope ends.
        AllocaOp "memref.alloca" .result_names(named!("alloca")) .checks(&[is_in_a_scope, verify_allocation])
            .interfaces(&[&simplify::ALLOC]);
    } {
        operands { dynamic_sizes[*]: INDEX, symbol_operands[*]: INDEX }
        results { memref: MEMREF }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&MemoryEffects::On(&[(Allocate, "memref")])])
        .syntax(Rule::alloc.syntax())
    }

    {
        /// Changes the size of an allocation, and keeps its contents.
        ReallocOp "memref.realloc";
    } {
        operands { source: ONE_DIMENSION, dynamic_result_size[?]: INDEX }
        results { result: ONE_DIMENSION }
        attributes { alignment[?]: AlignmentAttr }
        .interfaces(&[&MemoryEffects::On(&[(Read, "source"), (Free, "source"), (Allocate, "result")])])
        .syntax(Rule::realloc.syntax())
        .checks(&[verify_realloc])
    }

    {
        /// Frees what `memref.alloc` gave.
        DeallocOp "memref.dealloc" .folder(|op, _| simplify::without_casts(op));
    } {
        operands { memref: ANY_MEMREF }
        .interfaces(&[&MemoryEffects::On(&[(Free, "memref")])])
        .syntax(Shared::typed_operand.syntax())
    }

    {
        /// Runs its body, and then frees what that allocated on the stack.
        AllocaScopeOp "memref.alloca_scope" .interfaces(&[&simplify::SCOPE]);
    } {
        results { results[*]: ANY }
        regions { body "bodyRegion": OneBlock }
        .traits(&[Traits::ALLOCATION_SCOPE, Traits::RECURSIVE_EFFECTS, Traits::NO_REGION_ARGUMENTS])
        .interfaces(&[&RegionBranch::ONCE])
        .implicit_terminator("memref.alloca_scope.return")
        .syntax(Rule::alloca_scope.syntax())
        .region_verifier(|op, _| verify_returned_values(op))
    }

    {
        /// Ends a `memref.alloca_scope`, and gives its results.
        AllocaScopeReturnOp "memref.alloca_scope.return";
    } {
        operands { values[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .parents(&["memref.alloca_scope"])
        .syntax(Shared::return_like.syntax())
    }
}

fn is_in_a_scope(op: OpRef<'_>) -> Result<()> {
    let is_scoped = op.ancestors().any(|ancestor| ancestor.has(Traits::ALLOCATION_SCOPE));
    ensure!(op, is_scoped, "requires an ancestor op with AutomaticAllocationScope trait");
    Ok(())
}

fn verify_allocation(op: OpRef<'_>) -> Result<()> {
    verify_dynamic_sizes(op, op.operand_group(0).len())?;
    let (expected, given) = (symbol_count(op.result_at(0).ty()), op.operand_group(1).len());
    ensure!(
        op,
        given == expected,
        "symbol operand count does not equal memref symbol count: expected {expected}, got {given}"
    );
    Ok(())
}

fn verify_realloc(op: OpRef<'_>) -> Result<()> {
    let (source, result) = (op.operand(0).ty(), op.result_at(0).ty());
    for (role, ty) in [("source", source), ("result", result)] {
        ensure_bare!(op, has_identity_layout(ty), "unsupported layout for {role} memref type '{ty}'");
    }
    verify_same_storage(op, "source memref")?;
    let has_size = op.operands().len() > 1;
    let fault = if has_size { "unnecessary" } else { "missing" };
    ensure_bare!(op, has_size != result.has_static_shape(), "{fault} dimension operand for result type '{result}'");
    Ok(())
}
