//! The `complex` dialect: making complex numbers, taking them apart, and their arithmetic and elementary functions.

mod attributes;
mod ops;
#[cfg(feature = "run")]
pub(crate) mod run;

pub use attributes::NumberAttr;
use mlirs_core::releases::{History, until};
use mlirs_core::{AttributeDefinition, Dialect, DialectAttribute};
pub use ops::*;

mlirs_core::grammar!("complex/complex.pest");

/// The `complex` dialect. It brings `arith`, whose flags its ops carry.
pub static DIALECT: Dialect = Dialect::new("complex")
    .interfaces(&[&HISTORY])
    .ops(&[OPS])
    .attributes(&[&AttributeDefinition::new(NumberAttr::NAME, Rule::number_attribute.id(), attributes::parse_number)])
    .constant_materializer(materialize)
    .needs(|context| {
        context.register(&crate::arith::DIALECT);
    });

static HISTORY: History =
    History(&[&[until(16).lacks_ops("bitcast"), until(17).lacks("*", "fastmath"), until(21).lacks_ops("powi")]]);
