//! Reading the text format.
//!
//! The builtin syntax and the generic form are read by hand. For a custom form, [`skeleton`] abstracts the tokens and
//! the dialect's grammar matches them. [`tagged`] reads the match, or [`cursor`] hands it to a parse function.

mod angles;
mod border;
mod braces;
mod chunks;
mod cursor;
mod custom;
mod data;
mod detail;
mod dialect_symbols;
mod dictionaries;
mod file;
pub(crate) mod lexer;
mod name_table;
mod op_cursor;
mod op_names;
mod operations;
mod options;
mod placeholders;
mod properties;
mod ranges;
mod recovery;
mod regions;
mod scopes;
mod signatures;
mod skeleton;
mod subscripts;
mod tagged;

pub(crate) use data::{FileState, Reader};
pub(crate) use file::parse_file;
pub(crate) use op_names::named_op;
pub use options::ParseOptions;
pub(crate) use properties::{add_properties, adopt_segment_sizes};
