//! Reading the text format.

mod builtin;
mod dialect_symbols;
mod lexer;
mod options;

pub use options::ParseOptions;
