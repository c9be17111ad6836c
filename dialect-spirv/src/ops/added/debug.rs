//! What a binary says about its instructions.
//!
//! These have no custom form, so MLIR reads them as unknown ops.

use mlirs_core::constraints::{ANY, I32Attr, StringAttr};
use mlirs_core::ops;

use crate::rules::in_function;

ops! {
    pub(in crate::ops) static OPS;

    {
        /// The place in the source of the ops after it in its block, or of the next op of a module.
        LineOp "spirv.Line";
    } {
        attributes { file: StringAttr, line: I32Attr, column: I32Attr }
    }

    {
        /// Says that the ops after it have no place in the source.
        NoLineOp "spirv.NoLine";
    } {
        .checks(&[in_function])
    }

    {
        /// Holds the decorations and the name of an `OpPhi`, since the argument of a block has no attributes.
        DecorateOp "spirv.mlir.decorate";
    } {
        operands { phi: ANY }
        .checks(&[in_function])
    }
}
