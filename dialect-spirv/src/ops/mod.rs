//! The ops, one family to a file: each with its declarations and its verifier rules.

mod added;
mod arithmetic;
mod atomic;
mod bits;
mod cast;
mod cl;
pub(crate) mod composite;
pub(crate) mod constant;
mod control_flow;
mod function;
mod gl;
mod graph;
mod group;
mod image;
pub(crate) mod image_options;
mod image_rules;
pub(crate) mod logic;
mod matrix;
pub(crate) mod memory;
mod non_uniform;
mod stage;
mod structure;

pub use added::*;
pub use arithmetic::*;
pub use atomic::*;
pub use bits::*;
pub use cast::*;
pub use cl::*;
pub use composite::*;
pub use constant::*;
pub use control_flow::*;
pub use function::*;
pub use gl::*;
pub use graph::*;
pub use group::*;
pub use image::*;
pub use logic::*;
pub use matrix::*;
pub use memory::*;
use mlirs_core::definition::OpDefinition;
pub use non_uniform::*;
pub use stage::*;
pub use structure::*;

pub(crate) static ALL: &[&[&OpDefinition]] = &[
    arithmetic::OPS,
    atomic::OPS,
    bits::OPS,
    cast::OPS,
    cl::OPS,
    composite::OPS,
    constant::OPS,
    control_flow::OPS,
    function::OPS,
    gl::OPS,
    graph::OPS,
    group::OPS,
    image::OPS,
    logic::OPS,
    matrix::OPS,
    memory::OPS,
    non_uniform::OPS,
    stage::OPS,
    structure::OPS,
    added::debug::OPS,
    added::gl::OPS,
    added::group::OPS,
    added::image::OPS,
    added::instruction::OPS,
    added::memory::OPS,
    added::rays::OPS,
    added::stage::OPS,
    added::values::OPS,
];
