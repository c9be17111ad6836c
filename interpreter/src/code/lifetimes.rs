//! Where each tensor and memref of a block has its last use.

use hashbrown::HashMap;
use mlirs_core::{BlockRef, OpRef, Operation, Value};

pub(super) struct LastUse<'m> {
    /// The op of the value's own block that uses it last, itself or within its regions; the one that defines a value
    /// without uses.
    pub(super) op: OpRef<'m>,
    /// Whether that op has it as just one operand, and nowhere within.
    pub(super) is_sole: bool,
}

/// The last use of each value of `block` that is `wanted`, unless another block of the region uses it.
pub(super) fn last_uses<'m>(block: BlockRef<'m>, wanted: impl Fn(Value<'m>) -> bool) -> Vec<(Value<'m>, LastUse<'m>)> {
    let values = block.arguments().iter().chain(block.ops().flat_map(|op| op.results()));
    let values: Vec<_> = values.filter(|&value| wanted(value)).collect();
    if values.is_empty() {
        return Vec::new();
    }
    let positions: HashMap<_, _> = block.ops().zip(0usize..).collect();
    let last_use = |value: Value<'m>| {
        let mut last = LastUse { op: value.defining_op().or(block.first_op())?, is_sole: false };
        for (index, usage) in value.uses().enumerate() {
            let mut around = std::iter::successors(Some(usage.user()), |op| op.parent_op());
            let op = around.find(|op| op.parent_block() == Some(block))?;
            if index == 0 || positions[&op] > positions[&last.op] {
                last = LastUse { op, is_sole: op == usage.user() };
            } else if op == last.op {
                last.is_sole = false;
            }
        }
        Some(last)
    };
    values.into_iter().filter_map(|value| Some((value, last_use(value)?))).collect()
}
