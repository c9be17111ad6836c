//! Serves a text editor through the Language Server Protocol.

fn main() -> std::process::ExitCode {
    mlirs::lsp_main("mlirs-lsp", &mlirs::all_dialects())
}
