#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"ML\xefR") {
        mlirs_fuzz::check_file(bytes);
    }
});
