//! Turns MLIR into a SPIR-V binary or a `.tosa` file, and back.

fn main() -> std::process::ExitCode {
    mlirs::translate_main()
}
