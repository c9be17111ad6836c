//! `.tosa` files for the tests.

use std::fs;
use std::path::Path;

use mlirs_core::{Diagnostics, Module, Source};
use mlirs_dialect_tosa::flatbuffer::{SerializeOptions, Serialized, serialize_with};

/// A file under `binaries/tosa/`.
pub fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("binaries/tosa").join(name)).expect("the file is there")
}

/// The file of the model in `text`.
pub fn export(text: &str, options: &SerializeOptions) -> Result<Serialized, Diagnostics> {
    serialize_with(&crate::parse(&Source::new("model.mlir", text.as_bytes()))?, options)
}

/// The module of a file, which is known by its content.
pub fn import(bytes: &[u8]) -> Result<Module, Diagnostics> {
    crate::parse(&Source::new("model.tosa", bytes))
}
