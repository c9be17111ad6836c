//! MLIR's IR, builtin dialect, text format, verifier and passes.
#![forbid(unsafe_code)]

mod context;
mod diagnostic;
mod limits;
mod name;
mod parse;
mod stack;

pub use context::Context;
pub use diagnostic::{Diagnostic, Diagnostics, Position, Result, Severity};
pub use limits::Limits;
pub use name::Name;
pub use parse::ParseOptions;
