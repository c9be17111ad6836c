//! MLIR's binary format: tables of strings, op names, attributes and types, and ops that refer to them by index.

mod format;
mod properties;
mod read;
mod write;

pub(crate) use format::MAGIC;
pub use read::DialectBytecodeReader;
pub(crate) use read::read_file;
pub use write::DialectBytecodeWriter;

use crate::{Result, Type};

/// How a dialect's types are stored, if not as text.
#[derive(Clone, Copy)]
pub(crate) struct TypeEncoding {
    pub(crate) read: fn(&mut DialectBytecodeReader<'_, '_>) -> Result<Type>,
    pub(crate) write: fn(&mut DialectBytecodeWriter<'_>, Type),
}
