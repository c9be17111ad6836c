#![no_main]

use mlirs::mlirs_core::{Module, Operation, Source};
use mlirs_dialect_spirv::binary::{DeserializeOptions, SerializeOptions, deserialize, serialize_with};
use mlirs_fuzz::CONTEXT;

fn import(bytes: &[u8]) -> Option<Module> {
    deserialize(&CONTEXT, &Source::new("input", bytes), &DeserializeOptions::default()).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(module) = import(bytes) else { return };
    mlirs_fuzz::check_module(&module);
    for options in [SerializeOptions::default(), SerializeOptions::default().lenient(true)] {
        if let Ok(binary) = serialize_with(module.root().cast().unwrap(), &options) {
            import(&binary.words().iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
        }
    }
});
