//! The canonical rules, and what inlining needs.

use mlirs_core::interfaces::Inlinable;
use mlirs_core::rewrite::{Canonical, Rewrite};
use mlirs_core::{OpRef, Operation, draft};

use super::{CallIndirectOp, CallOp, ReturnOp};
use crate::cf::BranchOp;

pub(super) static INLINABLE: Inlinable = Inlinable {
    allows: |call, function| call.attribute("no_inline").is_none() && function.attribute("no_inline").is_none(),
    is_return: |op| op.is::<ReturnOp>(),
    jump: |block, values| BranchOp::build(values).with_successors([block]),
};

pub(super) static CALL_INDIRECT: Canonical = Canonical(&[call_directly]);

fn call_directly(op: OpRef<'_>) -> Option<Rewrite> {
    let call = op.cast::<CallIndirectOp>()?;
    Rewrite::to(
        draft!(CallOp, call.arguments()).with_attributes_of(call).with("callee", call.callee().constant()?.clone()),
    )
}
