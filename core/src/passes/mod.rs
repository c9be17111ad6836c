//! The manager that runs passes, and the passes that work on any dialect.

mod cse;
mod equivalence;
mod manager;
mod parallel;
mod symbol_dce;

pub(crate) use cse::CSE;
pub use manager::{PassManager, PassRun, PassStage};
pub(crate) use symbol_dce::SYMBOL_DCE;
