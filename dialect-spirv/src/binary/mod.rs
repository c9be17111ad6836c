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

mod check;
mod format;
mod layout;
mod read;
pub(crate) mod requirements;
mod write;

pub(crate) use format::mark::{
    CAPABILITIES, ENTRY_NAME, EXECUTION_MODES, EXTENSIONS, MEMBERS, OPENS_SELECTION, STRUCT_NAMES,
};
use mlirs_core::load::BinaryFormat;
use mlirs_core::{Context, Diagnostic, Diagnostics, Module, Operation, ParseOptions, Source};

pub(crate) use check::Wish;
pub(crate) use write::wishes_of;

use crate::{DIALECT, ModuleOp};

/// Lets [`Context::parse`] read a binary too.
pub(crate) static FORMAT: BinaryFormat = BinaryFormat::new(
    |bytes| bytes.starts_with(&format::MAGIC.to_le_bytes()) || bytes.starts_with(&format::MAGIC.to_be_bytes()),
    |bytes, importer| read::read_module(bytes, importer, true),
);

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

/// How to write a binary.
#[derive(Clone, Debug, Default)]
pub struct SerializeOptions {
    lenient: bool,
}

impl SerializeOptions {
    /// Writes the module as it stands, with a warning for each rule of SPIR-V that it breaks. By default, what has one
    /// right repair is repaired, and anything else is an error.
    #[must_use]
    pub fn lenient(mut self, lenient: bool) -> Self {
        self.lenient = lenient;
        self
    }
}

/// A binary, and what there is to say about it.
#[derive(Clone, Debug)]
pub struct Serialized {
    words: Vec<u32>,
    warnings: Vec<Diagnostic>,
}

impl Serialized {
    /// The words of the binary.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The rules that a lenient export let pass; or else a remark for each capability and extension that was added.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// The words of a valid binary for `module`, which must have a `vce_triple`. The same module always gives the same
/// words.
///
/// Missing capabilities, extensions and interface variables are added. It fails on what the verifier warns of, and on
/// any other rule of SPIR-V that the module breaks.
pub fn serialize(module: ModuleOp<'_>) -> Result<Vec<u32>, Diagnostics> {
    serialize_with(module, &SerializeOptions::default()).map(|binary| binary.words)
}

/// As [`serialize`], with options and with the warnings.
pub fn serialize_with(module: ModuleOp<'_>, options: &SerializeOptions) -> Result<Serialized, Diagnostics> {
    let mut found = Diagnostics::verdict(module.as_op().objections(), options.lenient)?;
    let (words, more) = write::write_module(module, !options.lenient)?;
    found.extend(more);
    Ok(Serialized { words, warnings: Diagnostics::verdict(found, options.lenient)? })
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
