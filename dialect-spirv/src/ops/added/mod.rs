//! The ops that shader compilers need, and that MLIR does not have.

pub(super) mod debug;
pub(super) mod gl;
pub(super) mod group;
pub(super) mod image;
pub(super) mod instruction;
pub(super) mod memory;
pub(super) mod rays;
pub(super) mod stage;
pub(super) mod values;

pub use debug::*;
pub use gl::*;
pub use group::*;
pub use image::*;
pub use instruction::*;
pub use memory::*;
use mlirs_core::definition::OpDefinition;
pub use rays::*;
pub use stage::*;
pub use values::*;

pub(crate) static ADDED: &[&[&OpDefinition]] =
    &[debug::OPS, gl::OPS, group::OPS, image::OPS, instruction::OPS, memory::OPS, rays::OPS, stage::OPS, values::OPS];
