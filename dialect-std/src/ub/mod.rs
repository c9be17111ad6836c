//! The `ub` dialect: values and places that a correct program never depends on.

mod attributes;
mod ops;
mod syntax;

pub use attributes::PoisonAttr;
use mlirs_core::Dialect;
pub use ops::{PoisonOp, UnreachableOp};

/// The `ub` dialect.
pub static DIALECT: Dialect = Dialect::new("ub")
    .ops(&[ops::OPS])
    .attributes(&[&syntax::POISON_ATTRIBUTE])
    .constant_materializer(ops::materialize);
