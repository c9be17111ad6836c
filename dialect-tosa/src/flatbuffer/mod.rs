//! `.tosa` files, in and out: the flatbuffers that Arm's compilers and the TOSA reference model take.
//!
//! ```
//! use mlirs_dialect_tosa::mlirs_core::{Context, Source};
//! use mlirs_dialect_tosa::{DIALECT, flatbuffer};
//!
//! let context = Context::new().with(&DIALECT);
//! let model = context.parse_str(
//!     r#"func.func @main(%x: tensor<8xf32> {tosa.tensor_name = "scores"}) -> tensor<8xf32> {
//!          %y = tosa.tanh %x : (tensor<8xf32>) -> tensor<8xf32>
//!          return %y : tensor<8xf32>
//!        }"#,
//! )?;
//! let bytes = flatbuffer::serialize(&model)?;
//!
//! let again = context.parse(&Source::new("model.tosa", &bytes), &Default::default())?;
//! assert!(again.to_string().contains(r#"%arg0: tensor<8xf32> {tosa.tensor_name = "scores"}"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod elements;
mod names;
mod operators;
mod read;
mod schema;
mod write;

use mlirs_core::load::BinaryFormat;
use mlirs_core::{Context, Diagnostic, Diagnostics, Module, ParseOptions, Source};

use crate::DIALECT;

/// No text has the zero that ends the offset of the root.
pub(crate) static FORMAT: BinaryFormat =
    BinaryFormat::new(|bytes| schema::has_identifier(bytes) && bytes[3] == 0, read::read_file);

/// How to write a file.
#[derive(Clone, Debug, Default)]
pub struct SerializeOptions {
    function: Option<String>,
    lenient: bool,
}

impl SerializeOptions {
    /// Chooses the function to write. Without this it is the only public one that no other calls.
    #[must_use]
    pub fn function(self, name: impl Into<String>) -> Self {
        Self { function: Some(name.into()), ..self }
    }

    /// Makes warnings of what [`Validate`](crate::Validate) refuses for every target, which is an error by default.
    /// What a file cannot hold without a change of meaning stays an error.
    #[must_use]
    pub fn lenient(self, lenient: bool) -> Self {
        Self { lenient, ..self }
    }
}

/// A file, and what there is to say about it.
#[derive(Clone, Debug)]
pub struct Serialized {
    bytes: Vec<u8>,
    warnings: Vec<Diagnostic>,
}

impl Serialized {
    /// The bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes of the file, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The rules that a lenient export let pass, and a remark for each kind of thing that the file goes without.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// The `.tosa` file of the model in `module`. The same module always gives the same bytes.
///
/// It fails on elided weights, on what [`Validate`](crate::Validate) refuses for every target, and on ops that TOSA has
/// no operator for.
pub fn serialize(module: &Module) -> Result<Vec<u8>, Diagnostics> {
    serialize_with(module, &SerializeOptions::default()).map(Serialized::into_bytes)
}

/// As [`serialize`], with options and with the warnings.
pub fn serialize_with(module: &Module, options: &SerializeOptions) -> Result<Serialized, Diagnostics> {
    write::write_file(module, options)
}

/// Reads a `.tosa` file and nothing else. [`Context::parse`] reads one too, once the dialect is registered.
pub fn deserialize(context: &Context, source: &Source<'_>, options: &ParseOptions) -> Result<Module, Diagnostics> {
    context.clone().with(&DIALECT).import(source, options, |importer| read::read_file(source.bytes(), importer))
}
