//! The grammar, and the forms that are written by hand.

mod attributions;
pub(crate) mod function;
pub(crate) mod launches;

mlirs_core::grammar!("gpu.pest");
