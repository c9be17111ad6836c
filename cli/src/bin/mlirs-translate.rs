//! Turns a `spirv.module` into a SPIR-V binary, or a binary into one.

fn main() -> std::process::ExitCode {
    mlirs::translate_main()
}
