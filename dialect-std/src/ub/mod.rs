//! The `ub` dialect: values and places that a correct program never depends on.

mod attributes;
mod ops;
#[cfg(feature = "run")]
pub(crate) mod run;

pub use attributes::PoisonAttr;
use mlirs_core::releases::{History, until};
use mlirs_core::{Attribute, AttributeDefinition, Dialect};
pub use ops::{PoisonOp, UnreachableOp};

mlirs_core::grammar!("ub/ub.pest");

/// The `ub` dialect.
pub static DIALECT: Dialect = Dialect::new("ub")
    .interfaces(&[&HISTORY])
    .ops(&[ops::OPS])
    .attributes(&[&AttributeDefinition::new("ub.poison", Rule::nothing.id(), |_| Ok(Attribute::new(PoisonAttr)))])
    .constant_materializer(ops::materialize);

static HISTORY: History = History(&[&[until(16).lacks_ops("poison"), until(21).lacks_ops("unreachable")]]);
