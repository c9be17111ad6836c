//! What the tests of SPIR-V binaries share.

use std::path::Path;

use mlirs_core::definition::Enumeration;
use mlirs_core::{Diagnostics, Module, Operation, Source};
use mlirs_dialect_spirv::binary::{DeserializeOptions, SerializeOptions, deserialize, serialize, serialize_with};
use mlirs_dialect_spirv::{ModuleOp, Opcode};

/// A file of `binaries/spirv/`.
pub fn stored(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("binaries/spirv").join(name)).expect("the file is there")
}

/// The binary of the first `spirv.module` in `text`.
pub fn export(text: &str) -> Result<Vec<u32>, Diagnostics> {
    let file = crate::parse(&Source::new("in.mlir", text.as_bytes()))?;
    serialize(file.walk().find_map(Operation::cast).expect("the text has a spirv.module"))
}

/// The binary of `module`, whatever rules of SPIR-V that breaks.
pub fn export_as_it_stands(module: ModuleOp<'_>) -> Result<Vec<u32>, Diagnostics> {
    serialize_with(module, &SerializeOptions::default().lenient(true)).map(|binary| binary.words().to_vec())
}

/// The module of a binary.
pub fn import(words: &[u32]) -> Result<Module, Diagnostics> {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    deserialize(&crate::context(), &Source::new("in.spv", &bytes), &DeserializeOptions::default())
}

/// Each instruction of a valid binary, with its operands.
pub fn instructions(binary: &[u32]) -> impl Iterator<Item = (Opcode, &[u32])> {
    let mut rest = &binary[5..];
    std::iter::from_fn(move || {
        let words = rest.split_off(..(*rest.first()? >> 16) as usize)?;
        Some((Opcode::from_value(words[0] & 0xffff).expect("the dialect knows the instruction"), &words[1..]))
    })
}
