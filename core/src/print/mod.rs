//! Writing the text format.

mod builtin;
mod options;

pub use builtin::AsmPrinter;
pub(crate) use builtin::Writer;
pub use options::PrintOptions;
