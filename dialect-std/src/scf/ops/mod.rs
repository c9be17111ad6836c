//! The ops, by family.

pub(super) mod choices;
pub(super) mod loops;
pub(super) mod parallel;

use mlirs_core::{Op, OpRef, Operation, Region, RegionRef, Result};

fn last_op(region: RegionRef<'_>) -> Option<OpRef<'_>> {
    region.entry_block()?.last_op()
}

/// The last op of `region`, which must be a `T`. It is not yet known to be well formed.
fn terminator<'m, T: Op<'m>>(region: RegionRef<'m>, what: &str) -> Result<OpRef<'m>> {
    last_op(region).filter(|last| last.is::<T>()).ok_or_else(|| {
        let name = T::DEFINITION.name();
        let error = region.parent_op().emit_op_error(format_args!("expects {what} to terminate with '{name}'"));
        last_op(region).into_iter().fold(error, |error, last| error.with_related(last.emit_error("terminator here")))
    })
}
