//! How other releases of MLIR differ.

use mlirs_core::releases::{History, Upgrade, only, until};
use mlirs_core::{Attribute, Op, Operation, Result, Syntax};

use super::{AllocTensorOp, Rule};

pub(super) static HISTORY: History = History(&[&[
    until(16).lacks_ops("dealloc"),
    until(16).lacks("to_tensor", "restrict writable"),
    until(16).lacks("to_buffer", "read_only"),
    until(17).lacks_ops("materialize_in_destination"),
    only(17).refuses("copy_tensor", "write it as 'bufferization.materialize_in_destination'"),
    only(17).refuses("dealloc", "its results told of the memrefs that it frees, not of those that it retains"),
    // It told a pass that is gone whether to free the buffer.
    until(17).upgrades("alloc_tensor", |upgrade| upgrade.take_optional("bufferization.escape", |_| Some(())).map(drop)),
    only(15).has_ops(old::OPS),
    only(15).upgrades("alloc_tensor", add_hint_group),
    until(19).spells("to_tensor", &TO_TENSOR),
    until(19).spells("to_buffer", &TO_BUFFER),
    until(20).calls("to_buffer", "to_memref"),
]]);

static TO_TENSOR: Syntax = Rule::older_to_tensor.syntax();
static TO_BUFFER: Syntax = Rule::older_to_buffer.syntax();

fn add_hint_group(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let sizes = upgrade.subject()?.attribute("operandSegmentSizes").and_then(Attribute::as_i32_array);
    let sizes = [sizes.unwrap_or_default(), &[0]].concat();
    upgrade.set("operandSegmentSizes", Attribute::i32_array(&sizes))?;
    upgrade.redefine(AllocTensorOp::DEFINITION)
}

mod old {
    use mlirs_core::constraints::{AnyAttr, INDEX, TENSOR};

    use super::Rule;

    mlirs_core::ops! {
        pub(super) static OPS;

        {
            /// It has no hint of its size.
            AllocTensorOp "bufferization.alloc_tensor";
        } {
            operands { dynamic_sizes[*]: INDEX, copy[?]: TENSOR.like("result") }
            results { result: TENSOR }
            attributes { memory_space[?]: AnyAttr }
            .syntax(Rule::older_alloc_tensor.syntax())
        }
    }
}
