//! The manager that runs passes, and the passes that work on any dialect.

mod canonicalize;
mod cse;
mod equivalence;
mod hoist;
mod inline;
mod manager;
mod parallel;
mod sccp;
mod symbol_dce;

pub use manager::{PassManager, PassRun, PassStage};

pub(crate) static ALL: &[&crate::definition::PassDefinition] =
    &[&canonicalize::CANONICALIZE, &cse::CSE, &hoist::HOIST, &inline::INLINE, &sccp::SCCP, &symbol_dce::SYMBOL_DCE];
