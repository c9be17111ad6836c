//! The text format.

pub(crate) mod print;
pub(crate) mod read;

pub use read::ParseOptions;
