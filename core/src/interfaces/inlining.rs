//! What may move when a call is replaced by the body of its function.

use crate::ir::{BlockId, OpRef, OperationState, RegionRef, ValueId};

/// Says that a function can be inlined. The ops that it holds must all be registered, and be valid in their new place.
pub struct Inlinable {
    /// Whether this call of this function may be inlined.
    pub allows: for<'m> fn(call: OpRef<'m>, function: OpRef<'m>) -> bool,
    /// Whether this terminator returns its operands from the function.
    pub is_return: fn(OpRef<'_>) -> bool,
    /// A branch to a block, which passes these values. It takes the place of a return in a body of several blocks.
    pub jump: fn(BlockId, &[ValueId]) -> OperationState,
}

/// A dialect's interface that can forbid inlining `body` into a region of `host`. It is asked if the host, or an op of
/// the body, is of that dialect.
pub struct InliningLimit(pub for<'m> fn(body: RegionRef<'m>, host: OpRef<'m>) -> bool);
