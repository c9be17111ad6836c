#![no_main]

use mlirs::mlirs_core::{Diagnostics, Module, ParseOptions, Source};
use mlirs_dialect_tosa::flatbuffer::{SerializeOptions, deserialize, serialize_with};
use mlirs_fuzz::CONTEXT;

fn import(bytes: &[u8]) -> Result<Module, Diagnostics> {
    deserialize(&CONTEXT, &Source::new("input", bytes), &ParseOptions::default())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(module) = import(bytes) else { return };
    mlirs_fuzz::check_module(&module);
    if let Ok(written) = serialize_with(&module, &SerializeOptions::default().lenient(true)) {
        import(written.bytes()).unwrap();
    }
});
