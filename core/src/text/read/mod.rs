//! Reading the text format.
//!
//! The builtin syntax and the generic form are read by hand. For a custom form, [`skeleton`] abstracts the tokens,
//! the dialect's grammar matches them, and [`cursor`] hands the match to the dialect's parse function.

mod angles;
mod braces;
mod chunks;
mod cursor;
mod data;
mod dialect_symbols;
mod file;
pub(crate) mod lexer;
mod op_cursor;
mod operations;
mod options;
mod recovery;
mod regions;
mod scopes;
mod skeleton;
mod subscripts;

pub(crate) use data::{FileState, Reader};
pub(crate) use file::parse_file;
pub(crate) use operations::{add_properties, adopt_segment_sizes, named_op};
pub use options::ParseOptions;
