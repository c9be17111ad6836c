//! The driver behind `mlirs-opt`, for building the same tool around other dialects.
//!
//! ```no_run
//! use mlirs::mlirs_core::{Context, Dialect};
//!
//! static MINE: Dialect = Dialect::new("mine");
//!
//! fn main() -> std::process::ExitCode {
//!     mlirs::opt_main("my-opt", &Context::new().with(&MINE))
//! }
//! ```
// Taking up a descriptor by its number is the one exception.
#![deny(unsafe_code)]

mod arguments;
mod driver;
mod dumps;
mod expectations;
mod flags;
mod graph;
#[cfg(all(feature = "dialects", feature = "lsp", feature = "run"))]
#[doc(hidden)]
pub mod host;
mod input;
#[cfg(feature = "lsp")]
mod lsp;
mod opt;
mod output;
mod report;
mod round_trip;
#[cfg(feature = "run")]
mod run;
mod staging;
mod summary;
#[cfg(feature = "dialects")]
mod translate;

#[cfg(feature = "lsp")]
pub use lsp::lsp_main;
pub use mlirs_core;
#[cfg(feature = "run")]
pub use mlirs_interpreter;
pub use opt::opt_main;
#[cfg(feature = "run")]
pub use run::run_main;
#[cfg(feature = "dialects")]
#[doc(hidden)]
pub use translate::translate_main;

/// A context with every dialect of this project.
#[cfg(feature = "dialects")]
pub fn all_dialects() -> mlirs_core::Context {
    let mut context = mlirs_core::Context::new();
    mlirs_dialect_std::register(&mut context);
    context.register(&mlirs_dialect_gpu::DIALECT);
    context.register(&mlirs_dialect_linalg::DIALECT);
    context.with(&mlirs_dialect_affine::DIALECT).with(&mlirs_dialect_spirv::DIALECT).with(&mlirs_dialect_tosa::DIALECT)
}

/// The same, with the semantics that let an [`Interpreter`](mlirs_interpreter::Interpreter) run their ops.
#[cfg(all(feature = "dialects", feature = "run"))]
pub fn runnable_dialects() -> mlirs_core::Context {
    let mut context = all_dialects();
    mlirs_dialect_affine::run::attach(&mut context);
    mlirs_dialect_linalg::run::attach(&mut context);
    mlirs_dialect_tosa::run::attach(&mut context);
    context
}
