//! A language server for MLIR: diagnostics, hovers, definitions, references, renaming, completion and an outline.
//!
//! It knows no dialect, and serves those of the context that it is given.
//!
//! ```no_run
//! use mlirs_core::{Context, ParseOptions};
//!
//! mlirs_language_server::serve(&Context::new(), &ParseOptions::default())?;
//! # Ok::<(), std::io::Error>(())
//! ```
#![forbid(unsafe_code)]

mod completion;
mod document;
mod excerpt;
mod findings;
mod hover;
mod names;
mod outline;
mod reading;
mod rename;
mod requests;
mod server;
mod text;
mod tokens;

pub use server::serve;
