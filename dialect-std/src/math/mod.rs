//! The `math` dialect: elementary functions of floats and integers.
//!
//! Every op also works on each element of vectors and tensors.

mod fold;
mod ops;

use mlirs_core::Dialect;
pub use ops::*;

/// The `math` dialect. It brings `arith`, whose flags its ops carry.
pub static DIALECT: Dialect =
    Dialect::new("math").ops(&[OPS]).constant_materializer(crate::arith::materialize).needs(|context| {
        context.register(&crate::arith::DIALECT);
    });
