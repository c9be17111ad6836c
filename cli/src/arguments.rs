//! The process's arguments, with each `@FILE` replaced by those in the file.

use std::ffi::OsString;
use std::sync::OnceLock;

use mlirs_core::Source;

/// Ends a cycle of files that name each other.
const MOST_FILES: usize = 1000;

/// The tool's arguments in a process, such as Python, whose own are others.
pub(crate) static OF_HOSTED_TOOL: OnceLock<Vec<OsString>> = OnceLock::new();

pub(crate) fn with_files_expanded() -> Result<Vec<OsString>, String> {
    let mut pending = OF_HOSTED_TOOL.get().cloned().unwrap_or_else(|| std::env::args_os().collect());
    pending.reverse();
    let (mut all, mut files) = (Vec::from_iter(pending.pop()), 0);
    while let Some(argument) = pending.pop() {
        let path = argument.to_str().and_then(|text| text.strip_prefix('@'));
        // As in MLIR, it is a plain argument if there is no such file, since symbols start with `@` too.
        let Some(path) = path.filter(|&path| std::fs::exists(path).unwrap_or(true)) else {
            all.push(argument);
            continue;
        };
        files += 1;
        if files > MOST_FILES {
            return Err(format!("{path:?} is past the limit of {MOST_FILES} files of arguments; does it name itself?"));
        }
        let bytes = std::fs::read(path).map_err(|error| format!("cannot read {path:?}: {error}"))?;
        let text = Source::new(path, &bytes).text().replace("\r\n", "\n");
        let words = shlex::split(&text).ok_or_else(|| format!("a quote is not closed in {path:?}"))?;
        pending.extend(words.into_iter().rev().map(OsString::from));
    }
    Ok(all)
}
