//! The `bufferization` dialect: where tensors and memrefs meet, while a program is moved from the one to the other.

mod attributes;
mod ops;
#[cfg(feature = "run")]
pub(crate) mod run;

use mlirs_core::releases::{History, only, until};
use mlirs_core::{Dialect, Syntax};
pub use ops::*;

mlirs_core::grammar!("bufferization/bufferization.pest");

/// The `bufferization` dialect. It brings `memref` and `tensor`.
pub static DIALECT: Dialect = Dialect::new("bufferization")
    .interfaces(&[&HISTORY])
    .ops(&[OPS])
    .attribute_verifier(attributes::verify_on_op)
    .argument_attribute_verifier(attributes::verify_on_argument)
    .needs(|context| {
        context.register(&crate::memref::DIALECT).register(&crate::tensor::DIALECT);
    });

static HISTORY: History = History(&[&[
    until(16).lacks_ops("dealloc"),
    until(16).lacks("to_tensor", "restrict writable"),
    until(16).lacks("to_buffer", "read_only"),
    until(17).lacks_ops("materialize_in_destination"),
    only(17).refuses("copy_tensor", "write it as 'bufferization.materialize_in_destination'"),
    // It told a pass that is gone whether to free the buffer.
    until(17).upgrades("alloc_tensor", |upgrade| upgrade.take_optional("bufferization.escape", |_| Some(())).map(drop)),
    until(19).spells("to_tensor", &TO_TENSOR),
    until(19).spells("to_buffer", &TO_BUFFER),
    until(20).calls("to_buffer", "to_memref"),
]]);

static TO_TENSOR: Syntax = Rule::older_to_tensor.syntax();
static TO_BUFFER: Syntax = Rule::older_to_buffer.syntax();
