//! Reads MLIR, verifies it, runs passes and prints it.

fn main() -> std::process::ExitCode {
    mlirs::opt_main("mlirs-opt", &mlirs::all_dialects())
}
