//! Reading, changing and writing an element in one step.

use mlirs_core::constraints::{ANY, INDEX, Kind};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::MemoryEffects;
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Type, TypeConstraint, checks, ensure, ops};

use crate::arith::AtomicRMWKind;
use crate::memref::simplify;
use crate::memref::syntax::Rule;
use crate::shared::Rule as Shared;
use crate::shared::shaped::{infer_element, verify_element_type};

const NUMBER: TypeConstraint = TypeConstraint::new("signless integer or floating-point", is_number);
const NUMBERS: TypeConstraint = TypeConstraint::new("memref of signless integer or floating-point values", |ty| {
    ty.is_memref() && ty.rank().is_some() && is_number(ty.element_type())
})
.of_kind(Kind::RankedMemRef);

ops! {
    pub(crate) static OPS;

    {
        /// Combines an element with `value`, and gives the element as it was read.
        AtomicRMWOp "memref.atomic_rmw" .folder(|op, _| simplify::without_casts(op));
    } {
        operands { value: NUMBER, memref: NUMBERS, indices[*]: INDEX }
        results { result: NUMBER }
        attributes { kind: AtomicRMWKind }
        .interfaces(&[&MemoryEffects::On(&[(Read, "memref"), (Write, "memref")])])
        .syntax(Rule::atomic_rmw.syntax())
        .infer_types(checks::type_of_operand::<0>)
        .checks(&[verify_atomic_rmw])
    }

    {
        /// Replaces an element with what its body makes of it.
        GenericAtomicRMWOp "memref.generic_atomic_rmw";
    } {
        operands { memref: NUMBERS, indices[*]: INDEX }
        results { result: NUMBER }
        regions { atomic_body: Any }
        .interfaces(&[&MemoryEffects::On(&[(Read, "memref"), (Write, "memref")])])
        .implicit_terminator("memref.atomic_yield")
        .syntax(Rule::generic_atomic_rmw.syntax())
        .infer_types(infer_element)
        .checks(&[verify_generic_atomic_rmw, has_no_effects_inside])
    }

    {
        /// Ends a `memref.generic_atomic_rmw` with the element to write.
        AtomicYieldOp "memref.atomic_yield";
    } {
        operands { value: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .parents(&["memref.generic_atomic_rmw"])
        .syntax(Shared::typed_operand.syntax())
        .checks(&[verify_atomic_yield])
    }
}

fn is_number(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_float()
}

fn verify_atomic_rmw(op: OpRef<'_>) -> Result<()> {
    use AtomicRMWKind::{AddF, Assign, MaxNumF, MaximumF, MinNumF, MinimumF, MulF};

    let atomic: AtomicRMWOp<'_> = op.try_cast()?;
    let (ty, kind) = (atomic.value().ty(), atomic.kind());
    checks::all_types_match(op, "value, result", &[ty, atomic.result().ty()])?;
    verify_element_type(op, atomic.value(), atomic.memref(), "value type matches element type of memref")?;
    let has_all_indices = atomic.memref().ty().rank() == Some(atomic.indices().len());
    ensure!(op, has_all_indices, "expects the number of subscripts to be equal to memref rank");
    let (fits, wanted) = match kind {
        Assign | MaxNumF | MinNumF => return Ok(()),
        AddF | MaximumF | MinimumF | MulF => (ty.is_float(), "a floating-point"),
        _ => (ty.is_integer(), "an integer"),
    };
    ensure!(op, fits, "with kind '{kind}' expects {wanted} type");
    Ok(())
}

fn verify_generic_atomic_rmw(op: OpRef<'_>) -> Result<()> {
    let (result, arguments) = (op.result_at(0), op.region_at(0).arguments());
    verify_element_type(op, result, op.operand(0), "result type matches element type of memref")?;
    ensure!(op, arguments.len() == 1, "expected single number of entry block arguments");
    ensure!(op, arguments.at(0).ty() == result.ty(), "expected block argument of the same type result type");
    Ok(())
}

fn has_no_effects_inside(op: OpRef<'_>) -> Result<()> {
    let has_own_effects = |inner: &OpRef<'_>| !inner.has(Traits::RECURSIVE_EFFECTS) && !inner.all_effects(|_| false);
    // Of several such ops around one another, the innermost is blamed.
    let nested = std::iter::successors(Some(op), |outer| outer.walk().skip(1).find(has_own_effects));
    match nested.skip(1).last() {
        Some(inner) => {
            Err(inner
                .emit_error("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects"))
        }
        None => Ok(()),
    }
}

fn verify_atomic_yield(op: OpRef<'_>) -> Result<()> {
    let Some(parent) = op.parent_op().and_then(Operation::cast::<GenericAtomicRMWOp<'_>>) else { return Ok(()) };
    let (yielded, wanted) = (op.operand(0).ty(), parent.result().ty());
    ensure!(op, yielded == wanted, "types mismatch between yield op: '{yielded}' and its parent: '{wanted}'");
    Ok(())
}
