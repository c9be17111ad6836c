//! The `index` dialect: arithmetic on integers that are as wide as the target's addresses.

mod ops;
#[cfg(feature = "run")]
pub(crate) mod run;

use mlirs_core::Dialect;
use mlirs_core::definition::Enumeration;
use mlirs_core::releases::{History, only};
pub use ops::*;

mlirs_core::grammar!("index/index.pest");

/// The `index` dialect.
pub static DIALECT: Dialect = Dialect::new("index")
    .interfaces(&[&History(&[&[only(15).lacks_ops("*")]])])
    .ops(&[OPS])
    .attributes(&[CmpPredicate::DEFINITION])
    .constant_materializer(materialize);
