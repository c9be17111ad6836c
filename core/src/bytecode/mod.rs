//! MLIR's binary format: tables of strings, op names, attributes and types, and ops that refer to them by index.

mod format;
mod producer;
mod properties;
mod read;
mod write;

pub(crate) use format::version::NEWEST as NEWEST_VERSION;
pub(crate) use producer::Producer;
pub use read::DialectBytecodeReader;
pub(crate) use read::{producer, read_file};
pub use write::DialectBytecodeWriter;
pub(crate) use write::write;

use crate::base::Result;
use crate::data::Type;

/// An [interface of a dialect](crate::Dialect::interfaces): how its types are stored, if not as text.
pub struct TypeEncoding {
    read: fn(&mut DialectBytecodeReader<'_, '_>) -> Result<Type>,
    write: fn(&mut DialectBytecodeWriter<'_>, Type),
}

impl TypeEncoding {
    /// A type for which `write` writes nothing is stored as text.
    pub const fn new(
        read: fn(&mut DialectBytecodeReader<'_, '_>) -> Result<Type>,
        write: fn(&mut DialectBytecodeWriter<'_>, Type),
    ) -> Self {
        Self { read, write }
    }
}
