//! Finding an op's operands and results by the names that it declares them with.

use std::ops::Range;

use crate::definition::signature::verify_counts;
use crate::ir::{OpRef, Operation, ValueRange};

/// The operands or results of the group called `name`.
#[inline]
pub(super) fn values_named<'m>(op: OpRef<'m>, name: &str) -> Option<ValueRange<'m>> {
    verify_counts(op).ok()?;
    let definition = op.definition();
    match definition.operands().iter().position(|group| group.name() == name) {
        Some(group) => Some(op.operand_group(group)),
        None => Some(op.result_group(definition.results().iter().position(|group| group.name() == name)?)),
    }
}

/// The positions of the operands of the group called `name`.
pub(super) fn operand_positions(op: OpRef<'_>, name: &str) -> Option<Range<usize>> {
    verify_counts(op).ok()?;
    let group = op.definition().operands().iter().position(|group| group.name() == name)?;
    let start = (0..group).map(|earlier| op.operand_group(earlier).len()).sum();
    Some(start..start + op.operand_group(group).len())
}
