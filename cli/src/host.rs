//! What the Python package shares with the tools.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use mlirs_core::{Module, Result, Source};

use crate::arguments::OF_HOSTED_TOOL;
use crate::input::Input;
use crate::output::Output;

/// Runs the tool of this `name` as if the process had been started with `arguments`. The process must end afterwards.
pub fn run_tool(name: &str, arguments: Vec<OsString>) -> ExitCode {
    OF_HOSTED_TOOL.get_or_init(|| [name.into()].into_iter().chain(arguments).collect());
    match name {
        "mlirs-translate" => crate::translate_main(),
        "mlirs-run" => crate::run_main(name, &crate::runnable_dialects()),
        "mlirs-lsp" => crate::lsp_main(name, &crate::all_dialects()),
        _ => crate::opt_main(name, &crate::all_dialects()),
    }
}

/// Reads a file as the tools read their input.
pub fn with_file<T>(path: &Path, read: impl FnOnce(&Source<'_>) -> T) -> Result<T> {
    let input = Input::open(path, 0)?;
    Ok(read(&Source::new(&input.name, input.bytes())))
}

/// Writes a file as `-o` does, but leaves the handling of signals to the host.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut output = Output::open(path)?;
    output.write(write)?;
    output.commit()
}

/// What `--summary=json` prints.
pub fn summary_as_json(module: &Module) -> String {
    crate::summary::to_json(&module.summary()).to_string()
}
