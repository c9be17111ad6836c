//! The folders. MLIR also drops a `quant.dcast` of a `quant.qcast`, and with it the rounding that they are there for.

use mlirs_core::rewrite::Folding;
use mlirs_core::{Op, OpRef, Operation};

/// The op takes the result of a `T` back to the type that this had.
pub(super) fn undo<'m, T: Op<'m>>(op: OpRef<'m>) -> Option<Folding> {
    let source = op.operand(0).defined_by::<T>()?.operand(0);
    (source.ty() == op.result_at(0).ty()).then(|| source.into())
}
