//! The buffers that the body of a kernel gets after its other arguments.

use mlirs_core::constraints::MEMREF;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, OpRef, Operation, Region, Result, ensure};

use crate::AddressSpace;

/// The name of the attribute that says how many of them a workgroup shares.
pub(crate) const WORKGROUP_COUNT: &str = "workgroup_attributions";

#[derive(Clone, Copy)]
pub(crate) struct Attributions<'m> {
    pub(crate) workgroup: ValueRange<'m>,
    pub(crate) private: ValueRange<'m>,
}

impl<'m> Attributions<'m> {
    /// Those that follow the first `others` arguments of the body of `op`.
    pub(super) fn of(op: OpRef<'m>, others: usize) -> Self {
        let (all, count) = (op.region_at(0).arguments().slice(others..), workgroup_count(op).unwrap_or(0));
        Self { workgroup: all.slice(..count), private: all.slice(count..) }
    }

    pub(super) fn verify(self, op: OpRef<'_>) -> Result<()> {
        for (buffers, wanted) in [(self.workgroup, AddressSpace::Workgroup), (self.private, AddressSpace::Private)] {
            for ty in buffers.types() {
                ensure!(op, MEMREF.accepts(ty), "expected memref type in attribution");
                let space = ty.as_memref().and_then(|memref| memref.memory_space()?.downcast::<AddressSpace>());
                ensure!(
                    op,
                    space.is_none_or(|&space| space == wanted),
                    "expected memory space {wanted} in attribution"
                );
            }
        }
        Ok(())
    }
}

pub(super) fn workgroup_count(op: OpRef<'_>) -> Result<usize> {
    let count = op.attribute(WORKGROUP_COUNT).map_or(Some(0), Attribute::as_i64);
    let count = count.and_then(|count| u32::try_from(count).ok());
    count
        .map(|count| count as usize)
        .ok_or_else(|| op.emit_op_error(format_args!("'{WORKGROUP_COUNT}' must be a count")))
}
