//! The `math` dialect: elementary functions of floats and integers.
//!
//! Every op also works on each element of vectors and tensors.

mod fold;
mod ops;
#[cfg(feature = "run")]
pub(crate) mod run;

use mlirs_core::Dialect;
use mlirs_core::releases::{History, only, until};
pub use ops::*;

/// The `math` dialect. It brings `arith`, whose flags its ops carry.
pub static DIALECT: Dialect =
    Dialect::new("math").interfaces(&[&HISTORY]).ops(&[OPS]).constant_materializer(crate::arith::materialize).needs(
        |context| {
            context.register(&crate::arith::DIALECT);
        },
    );

static HISTORY: History = History(&[&[
    only(15).calls("absf", "abs"),
    only(15).lacks("*", "fastmath"),
    only(15).lacks_ops("absi cbrt fpowi ipowi roundeven trunc"),
    until(17).lacks_ops("acos acosh asin asinh atanh cosh sinh"),
    until(20).lacks_ops("erfc isfinite isinf isnan isnormal"),
    until(21).lacks_ops("clampf sincos"),
]]);
