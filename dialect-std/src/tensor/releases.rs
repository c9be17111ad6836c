//! How other releases of MLIR differ.

use mlirs_core::releases::{History, between, only, until};

use super::{DimOp, ExpandShapeOp};
use crate::shared::shaped::releases::{list_to_array, sizes_to_array, state_output_shape};

const SLICES: &str = "extract_slice insert_slice parallel_insert_slice";

pub(super) static HISTORY: History = History(&[&[
    only(15).lacks_ops("empty gather scatter"),
    until(16).lacks_ops("bitcast"),
    until(17).lacks_ops("concat"),
    between(16, 20).keeps("pack unpack", "linalg"),
    only(15).stores(SLICES, "static_offsets static_strides", list_to_array),
    only(15).stores(SLICES, "static_sizes", sizes_to_array),
    only(15).stores("pad", "static_high static_low", sizes_to_array),
    until(18).has_ops(old::OPS),
    until(18).upgrades("expand_shape", |upgrade| state_output_shape(upgrade, DimOp::build, ExpandShapeOp::build)),
]]);

mod old {
    use mlirs_core::constraints::{ArrayAttr, TENSOR};

    use crate::shared::shaped::Rule;

    mlirs_core::ops! {
        pub(super) static OPS;

        {
            /// Today it also has an 'output_shape'.
            ExpandShapeOp "tensor.expand_shape";
        } {
            operands { source: TENSOR }
            results { result: TENSOR }
            attributes { reassociation: ArrayAttr }
            .syntax(Rule::collapse_shape.syntax())
        }
    }
}
