//! The `lsp` tool: the language server, on standard input and output.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Command;
use mlirs_core::Context;

use crate::flags::{self, Flags, switch};

/// Runs `mlirs-lsp` under another `name` on the process's arguments, with the dialects of `context`.
pub fn lsp_main(name: &str, context: &Context) -> ExitCode {
    let flags = Flags::parse(command(name));
    match mlirs_language_server::serve(context, &flags.parse_options()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error cannot be written, there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn command(name: &str) -> Command {
    const OF_READING: [&str; 5] =
        ["allow-unregistered-dialect", "no-implicit-module", "input-release", "mlir-disable-threading", "strict"];
    let shared = flags::command(name, "");
    Command::new(name.to_owned())
        .version(env!("CARGO_PKG_VERSION"))
        .about("Serves a text editor through the Language Server Protocol, on standard input and output.")
        .args(shared.get_arguments().filter(|flag| OF_READING.contains(&flag.get_id().as_str())))
        // Some editors always pass it.
        .arg(switch("stdio", "").hide(true))
}
