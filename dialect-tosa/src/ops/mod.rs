//! The ops, one family to a file: each with its declarations, its verifier rules and its shape rules.

mod adaptive;
mod block_scaled;
mod block_scaled_convolution;
mod block_scaled_reshape;
mod control_flow;
mod conversion;
mod convolution;
mod data;
mod elementwise;
mod fourier;
mod indexing;
mod layout;
mod matmul;
mod reduction;
mod rows;
mod shape;
mod window;

pub use adaptive::*;
pub use block_scaled::*;
pub use block_scaled_convolution::*;
pub use block_scaled_reshape::*;
pub use control_flow::*;
pub use conversion::*;
pub use convolution::*;
pub use data::*;
pub use elementwise::*;
pub use fourier::*;
pub use indexing::*;
pub use layout::*;
pub use matmul::*;
use mlirs_core::definition::OpDefinition;
pub use reduction::*;
pub use rows::*;
pub use shape::*;
pub use window::*;

pub(crate) static ALL: &[&[&OpDefinition]] = &[
    adaptive::OPS,
    block_scaled::OPS,
    block_scaled_convolution::OPS,
    block_scaled_reshape::OPS,
    control_flow::OPS,
    conversion::OPS,
    convolution::OPS,
    data::OPS,
    elementwise::OPS,
    fourier::OPS,
    indexing::OPS,
    layout::OPS,
    matmul::OPS,
    reduction::OPS,
    rows::OPS,
    shape::OPS,
    window::OPS,
];
