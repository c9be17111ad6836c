//! The `bufferization` dialect: where tensors and memrefs meet, while a program is moved from the one to the other.

mod attributes;
mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;

use mlirs_core::Dialect;
pub use ops::*;

mlirs_core::grammar!("bufferization/bufferization.pest");

/// The `bufferization` dialect. It brings `memref` and `tensor`.
pub static DIALECT: Dialect = Dialect::new("bufferization")
    .interfaces(&[&releases::HISTORY])
    .ops(&[OPS])
    .attribute_verifier(attributes::verify_on_op)
    .argument_attribute_verifier(attributes::verify_on_argument)
    .needs(|context| {
        context.register(&crate::memref::DIALECT).register(&crate::tensor::DIALECT);
    });
