//! Allocations, and their scopes.

use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{InsertionPoint, OpRef, Operation, Region, Traits};

use super::recast;
use crate::memref::{AllocaOp, DeallocOp, StoreOp};
use crate::shared::shaped::indices::{fix_constants, mixed, numbers, values};
use crate::shared::shaped::shape_of;

pub(crate) static ALLOC: Canonical = Canonical(&[fix_sizes, drop_unread]);
pub(crate) static SCOPE: Canonical = Canonical(&[inline_scope, hoist_allocas]);

fn fix_sizes(op: OpRef<'_>) -> Option<Rewrite> {
    let ty = op.result_at(0).ty();
    let mut sizes = mixed(shape_of(ty), op.operand_group(0))?;
    when(fix_constants(&mut sizes, 0))?;
    recast(Draft::copy(op).group(0, values(&sizes)).typed(ty.with_shape(Some(&numbers(&sizes)))))
}

/// Memory that is only written and freed.
fn drop_unread(op: OpRef<'_>) -> Option<Rewrite> {
    let uses = op.result_at(0).uses();
    when(
        uses.clone().all(|each| each.user().is::<DeallocOp>() || (each.user().is::<StoreOp>() && each.position() == 1)),
    )?;
    let ops: Vec<_> = uses.map(|each| each.user().id()).chain([op.id()]).collect();
    Rewrite::by(move |editor, _| editor.erase_together(&ops, &[], &[]))
}

/// The ops inside `scope` that belong to no scope further in.
fn own_ops(scope: OpRef<'_>) -> Vec<OpRef<'_>> {
    let (mut ops, mut walk) = (Vec::new(), scope.walk());
    walk.next();
    while let Some(op) = walk.next() {
        ops.push(op);
        if op.has(Traits::ALLOCATION_SCOPE) {
            walk.skip_regions();
        }
    }
    ops
}

/// Whether only a terminator follows it, which ends its region.
fn is_last(op: OpRef<'_>) -> bool {
    op.next_op().is_some_and(|next| next.next_op().is_none())
        && op.parent_region().is_some_and(|it| it.single_block().is_some())
}

fn inline_scope(op: OpRef<'_>) -> Option<Rewrite> {
    let may_allocate =
        |op: OpRef<'_>| op.is::<AllocaOp>() || (!op.has(Traits::RECURSIVE_EFFECTS) && !op.all_effects(|_| true));
    when(!own_ops(op).into_iter().any(may_allocate) || (op.parent_op()?.has(Traits::ALLOCATION_SCOPE) && is_last(op)))?;
    let body = op.region_at(0).single_block()?;
    let (exit, body) = (body.last_op()?.id(), body.id());
    Rewrite::by(move |editor, op| {
        editor.inline_block(body, &[])?;
        editor.replace_op(op, &editor.op(exit)?.operands().ids())?;
        editor.erase(exit)
    })
}

/// A scope that ends when the one around it does gives its allocations to that one.
fn hoist_allocas(op: OpRef<'_>) -> Option<Rewrite> {
    let mut around = op.ancestors().take_while(|outer| !outer.has(Traits::ALLOCATION_SCOPE));
    when(is_last(op) && around.by_ref().all(is_last))?;
    let outermost = op.ancestors().take_while(|outer| !outer.has(Traits::ALLOCATION_SCOPE)).last()?;
    let is_outer = |size: mlirs_core::Value<'_>| {
        size.parent_region().is_some_and(|home| {
            home.parent_op() != outermost && !home.parent_op().ancestors().any(|it| it == outermost)
        })
    };
    let allocas = own_ops(op).into_iter().filter(|each| each.is::<AllocaOp>() && each.operands().iter().all(is_outer));
    let (allocas, outermost) = (Vec::from_iter(allocas.map(OpRef::id)), outermost.id());
    when(!allocas.is_empty())?;
    Rewrite::by(move |editor, _| {
        allocas.into_iter().try_for_each(|each| editor.at(InsertionPoint::Before(outermost)).move_op(each))
    })
}
