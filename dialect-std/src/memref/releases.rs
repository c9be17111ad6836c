//! How other releases of MLIR differ.

use mlirs_core::releases::{History, Upgrade, only, since, until};
use mlirs_core::{Operation, Result, Syntax};

use super::syntax::Rule;
use super::{AssumeAlignmentOp, DimOp, ExpandShapeOp};
use crate::arith::AtomicRMWKind;
use crate::shared::shaped::releases::{list_to_array, sizes_to_array, state_output_shape};

pub(super) static HISTORY: History = History(&[&[
    only(15).lacks_ops("extract_aligned_pointer_as_index extract_strided_metadata realloc"),
    until(16).lacks_ops("memory_space_cast"),
    until(21).lacks_ops("distinct_objects"),
    until(17).refuses("tensor_store", "the bufferization dialect, which is not registered, has taken over its job"),
    only(15).stores("reinterpret_cast subview", "static_offsets static_strides", list_to_array),
    only(15).stores("reinterpret_cast subview", "static_sizes", sizes_to_array),
    until(16).keeps_in_dictionary("load store", "nontemporal"),
    until(21).keeps_in_dictionary("load store", "alignment"),
    since(23).spells("load", &LOAD),
    since(23).spells("store", &STORE),
    until(18).has_ops(old::OPS),
    until(18).upgrades("expand_shape", |upgrade| state_output_shape(upgrade, DimOp::build, ExpandShapeOp::build)),
    until(20).upgrades("assume_alignment", add_result),
    until(21).converts("atomic_rmw", "kind", AtomicRMWKind::from_old_attribute, AtomicRMWKind::to_old_attribute),
]]);

static LOAD: Syntax = Rule::newer_load.syntax();
static STORE: Syntax = Rule::newer_store.syntax();

/// An assumption had no result. The custom form, which shows none, has been given one.
fn add_result(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let (memref, op) = (upgrade.operands(1..=1)?[0], upgrade.subject()?);
    let Some(alignment) = op.attribute("alignment").filter(|_| op.results().is_empty()) else { return Ok(()) };
    let assumption = AssumeAlignmentOp::build(memref).with_attribute("alignment", alignment.clone());
    upgrade.replace(assumption.with_result_types([op.operand(0).ty()])).map(drop)
}

mod old {
    use mlirs_core::constraints::{ArrayAttr, MEMREF};

    use crate::shared::shaped::Rule;

    mlirs_core::ops! {
        pub(super) static OPS;

        {
            /// Today it also has an 'output_shape'.
            ExpandShapeOp "memref.expand_shape";
        } {
            operands { source: MEMREF }
            results { result: MEMREF }
            attributes { reassociation: ArrayAttr }
            .syntax(Rule::collapse_shape.syntax())
        }
    }
}
