//! Runs a function on NumPy arrays.

fn main() -> std::process::ExitCode {
    mlirs::run_main("mlirs-run", &mlirs::runnable_dialects())
}
