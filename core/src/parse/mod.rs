//! Reading the text format.

mod lexer;
mod options;

pub use options::ParseOptions;
