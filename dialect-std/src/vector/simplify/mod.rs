//! The folders and the canonical rules.

mod masks;
mod transfers;
mod values;

pub(crate) use masks::*;
pub(crate) use transfers::*;
pub(crate) use values::*;
