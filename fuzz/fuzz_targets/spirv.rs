#![no_main]

use mlirs::mlirs_core::{Module, Operation, Source};
use mlirs_dialect_spirv::binary::{DeserializeOptions, deserialize, serialize};
use mlirs_fuzz::CONTEXT;

fn import(bytes: &[u8]) -> Option<Module> {
    deserialize(&CONTEXT, &Source::new("input", bytes), &DeserializeOptions::default()).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(module) = import(bytes) else { return };
    mlirs_fuzz::check_module(&module);
    if let Ok(words) = serialize(module.root().cast().unwrap()) {
        import(&words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    }
});
