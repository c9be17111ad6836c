//! The grammar, and the forms that are written by hand.

pub(crate) mod dma;
pub(crate) mod loops;
pub(crate) mod maps;

mlirs_core::grammar!("affine.pest");
