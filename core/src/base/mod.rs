//! What every layer needs and that knows nothing of the IR: names, inputs, diagnostics, limits, threads and the stack.

pub(crate) mod characters;
mod diagnostic;
mod file_name;
mod limits;
mod name;
pub(crate) mod scan;
pub(crate) mod short_bytes;
pub(crate) mod source;
pub(crate) mod stack;
pub(crate) mod suggestions;
pub(crate) mod threads;

pub use diagnostic::{Diagnostic, Diagnostics, Position, Result, Severity};
pub use file_name::FileName;
pub use limits::Limits;
pub use name::Name;
pub use source::Source;
pub use stack::with_room;
