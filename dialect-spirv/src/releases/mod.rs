//! The SPIR-V dialect of other releases of MLIR. MLIR 15 calls it `spv`.

mod added;
mod data;
mod newer;
mod older;
mod syntax;
mod upgrades;

pub(crate) use data::{case_in, implies_blocks};
use mlirs_core::releases::History;

pub(crate) static HISTORY: History =
    History(&[older::DIFFERENCES, data::DIFFERENCES, newer::DIFFERENCES, added::DIFFERENCES]);
