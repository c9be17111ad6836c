#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some(module) = mlirs_fuzz::check_file(text) {
        mlirs_fuzz::run_each_pass(&module);
    }
});
