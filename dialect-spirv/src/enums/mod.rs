//! The enumerations and bit sets of SPIR-V, with the numbers that they have in a binary.

mod control;
mod decorations;
mod environment;
mod image;
mod memory;
mod opcode;

pub use control::*;
pub use decorations::*;
pub use environment::*;
pub use image::*;
pub use memory::*;
pub use opcode::*;

use mlirs_core::definition::Enumeration;

/// The name of a single case, without the cost of formatting.
pub(crate) fn name_of<E: Enumeration>(case: E) -> &'static str {
    E::CASES.name(case.value()).unwrap_or_default()
}
