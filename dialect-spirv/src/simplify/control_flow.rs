//! Selections, and inlining.

use mlirs_core::interfaces::Inlinable;
use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{BlockRef, OpRef, Operation, Region, draft};

use super::is_plain;
use crate::*;

pub(crate) static SELECTION: Canonical = Canonical(&[store_selected]);

/// The store that is all that `block` does before it goes to `merge`.
fn only_store<'m>(block: BlockRef<'m>, merge: BlockRef<'m>) -> Option<StoreOp<'m>> {
    let store = block.first_op()?.cast::<StoreOp>()?;
    let branch = store.next_op()?.cast::<BranchOp>()?;
    (branch.target() == merge && merge.arguments().is_empty() && block.arguments().is_empty()).then_some(store)
}

/// Both branches store through one pointer.
fn store_selected(op: OpRef<'_>) -> Option<Rewrite> {
    let body = op.region_at(0);
    when(body.blocks().take(5).count() == 4 && op.results().is_empty() && op.walk().all(is_plain))?;
    let (test, merge) = (body.entry_block()?.first_op()?.cast::<BranchConditionalOp>()?, body.last_block()?);
    let (then, other) = (only_store(test.true_target(), merge)?, only_store(test.false_target(), merge)?);
    when(then.operand(0) == other.operand(0) && then.attributes() == other.attributes() && merge.ops().count() == 1)?;
    // A choice between vectors by one truth value came with version 1.4.
    let version =
        op.ancestors().find_map(Operation::cast::<ModuleOp>).and_then(ModuleOp::vce_triple).map(VerCapExt::version);
    let ty = then.operand(1).ty();
    when(ty.bit_width().is_some() || (ty.is_vector() && version.is_none_or(|version| version >= Version::V1_4)))?;
    Rewrite::to(Draft::copy(then).group(1, draft!(SelectOp, test.condition(), then.operand(1), other.operand(1))))
}

pub(crate) static INLINABLE: Inlinable =
    Inlinable { allows: can_inline, is_return, jump: |block, values| BranchOp::build(values).with_successors([block]) };

fn is_return(op: OpRef<'_>) -> bool {
    op.is::<ReturnOp>() || op.is::<ReturnValueOp>()
}

fn can_inline<'m>(call: OpRef<'m>, function: OpRef<'m>) -> bool {
    let body = function.region_at(0);
    let is_free = |op: OpRef<'_>| match op.successors().len() {
        // No branch may leave a selection or a loop, so neither can a return that becomes one.
        0 if op.has(mlirs_core::Traits::TERMINATOR) && op.parent_op() == Some(function) => is_return(op),
        0 => !is_return(op),
        // The marks of a selection are numbers, which two copies would share.
        _ => op.attribute(crate::binary::OPENS_SELECTION).is_none(),
    };
    let is_kept =
        function.cast::<FuncOp>().is_some_and(|it| it.function_control().contains(FunctionControl::DONT_INLINE));
    let has_bare_arguments = function.attribute("arg_attrs").and_then(|all| all.as_array()).is_none_or(|all| {
        all.iter()
            .flat_map(|each| each.as_dictionary().unwrap_or_default())
            .all(|each| each.name() != "decoration.non_uniform")
    });
    !is_kept && has_bare_arguments && function.walk().all(is_free) && (body.single_block().is_some() || can_split(call))
}

/// Whether the block of `call` has no part in the structure around it, so that it can become several.
fn can_split(call: OpRef<'_>) -> bool {
    let (Some(block), Some(host)) = (call.parent_block(), call.parent_op()) else { return false };
    let is_inner = |block: BlockRef<'_>| !block.is_entry() && block.next_block().is_some();
    let has_part = if host.is::<LoopOp>() {
        !block.previous_block().is_some_and(is_inner) || !block.next_block().is_some_and(is_inner)
    } else {
        host.is::<SelectionOp>() && !is_inner(block)
    };
    !has_part
        && block
            .last_op()
            .is_some_and(|last| is_plain(last) && (last.successors().len() < 2 || !is_marked_header(block)))
}

fn is_marked_header(block: BlockRef<'_>) -> bool {
    block.uses().any(|way| !is_plain(way.user()))
}
