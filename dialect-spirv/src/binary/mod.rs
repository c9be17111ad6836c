//! SPIR-V binaries, in and out.
//!
//! ```
//! use mlirs_dialect_spirv::binary::{DeserializeOptions, deserialize, serialize};
//! use mlirs_dialect_spirv::mlirs_core::{Context, Operation, Source};
//! use mlirs_dialect_spirv::{DIALECT, ModuleOp};
//!
//! let context = Context::new().with(&DIALECT);
//! let file = context.parse_str(
//!     r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
//!          spirv.func @main() "None" { spirv.Return }
//!          spirv.EntryPoint "Vertex" @main
//!        }"#,
//! )?;
//! let words = serialize(file.walk().find_map(|op| op.cast::<ModuleOp>()).ok_or("no spirv.module")?)?;
//!
//! let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
//! let again = deserialize(&context, &Source::new("shader.spv", &bytes), &DeserializeOptions::default())?;
//! assert!(again.root().symbol("main").is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod format;
mod layout;
mod read;
mod write;

use mlirs_core::{Context, Diagnostics, Module, Operation, ParseOptions, Source};

use crate::{DIALECT, ModuleOp};

/// How to read a binary.
#[derive(Clone, Debug)]
pub struct DeserializeOptions {
    parse: ParseOptions,
    structurize_control_flow: bool,
}

impl Default for DeserializeOptions {
    fn default() -> Self {
        Self { parse: ParseOptions::default(), structurize_control_flow: true }
    }
}

impl DeserializeOptions {
    /// The limits, the threads, and whether and how strictly to verify. There is never an implicit module.
    #[must_use]
    pub fn parse_options(self, parse: ParseOptions) -> Self {
        Self { parse, ..self }
    }

    /// Makes a `spirv.mlir.selection` or a `spirv.mlir.loop` for each merge instruction. On by default; when it is
    /// off, a function is plain blocks and its merge instructions are lost.
    #[must_use]
    pub fn structurize_control_flow(self, structurize_control_flow: bool) -> Self {
        Self { structurize_control_flow, ..self }
    }
}

/// The words of the binary for `module`, which must have a `vce_triple`. The same module always gives the same words.
///
/// If the IR around it has been edited, that is verified first.
pub fn serialize(module: ModuleOp<'_>) -> Result<Vec<u32>, Diagnostics> {
    if !module.module().is_verified() {
        module.module().verify()?;
    }
    Ok(write::write_module(module)?)
}

/// Reads a binary of either byte order. The root of the result is its `spirv.module`.
pub fn deserialize(
    context: &Context,
    source: &Source<'_>,
    options: &DeserializeOptions,
) -> Result<Module, Diagnostics> {
    context.clone().with(&DIALECT).import(source, &options.parse, |importer| {
        read::read_module(source.bytes(), importer, options.structurize_control_flow)
    })
}
