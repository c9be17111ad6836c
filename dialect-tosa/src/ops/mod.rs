//! The ops, one family to a file: each with its declarations, its verifier rules and its shape rules.

mod block_scaled;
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
mod shape;
mod window;

pub use block_scaled::*;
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
pub use shape::*;
pub use window::*;

pub(crate) static ALL: &[&[&OpDefinition]] = &[
    block_scaled::OPS,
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
    shape::OPS,
    window::OPS,
];
