//! Turning an input of any format into a verified module.

mod additions;
mod attempt;
mod fragments;
mod import;
mod releases;

use std::path::Path;

use attempt::Attempt;
pub use import::{BinaryFormat, Importer};

use crate::base::{Diagnostic, Diagnostics, Result, Severity, Source};
use crate::definition::Context;
use crate::ir::Module;
use crate::text::ParseOptions;

type Verdict = Result<Vec<Diagnostic>, Diagnostics>;

impl Context {
    /// Reads and verifies a file, with the default options.
    pub fn parse_file(&self, path: impl AsRef<Path>) -> Result<Module, Diagnostics> {
        let name = path.as_ref().display().to_string();
        let bytes =
            std::fs::read(path).map_err(|error| Diagnostic::error(format_args!("cannot read {name}: {error}")))?;
        self.parse(&Source::new(&name, &bytes), &ParseOptions::default())
    }

    /// Reads and verifies text, with the default options.
    pub fn parse_str(&self, text: &str) -> Result<Module, Diagnostics> {
        self.parse(&Source::new("<string>", text.as_bytes()), &ParseOptions::default())
    }

    /// Reads `source`, which is text or bytecode of any [release](crate::releases), or the [`BinaryFormat`] of a dialect.
    /// Any warnings, and a remark if it is not of MLIR 22, are [kept in the module](Module::warnings).
    pub fn parse(&self, source: &Source<'_>, options: &ParseOptions) -> Result<Module, Diagnostics> {
        let (mut module, verdict) = self.read(source, options);
        module.warnings = verdict?;
        Ok(module)
    }

    /// As [`parse`](Self::parse), but it returns a module even if there are errors, and all the diagnostics beside it.
    ///
    /// A `builtin.unreadable` op takes the place of each op that has a syntax error, and holds the regions that were
    /// read of it. Another, before each user, defines a value or block that was used and never defined. Reading goes on
    /// after an error if the file's braces pair. Bytecode that cannot be decoded gives an empty module.
    ///
    /// ```
    /// use mlirs_core::{Context, Operation, ParseOptions, Source};
    ///
    /// let source = Source::new("broken.mlir", b"module @a {} module 7 module @b {}");
    /// let (module, diagnostics) = Context::new().parse_and_recover(&source, &ParseOptions::default());
    /// assert!(!diagnostics.is_empty());
    /// assert!(module.root().symbol("b").is_some());
    /// ```
    pub fn parse_and_recover(&self, source: &Source<'_>, options: &ParseOptions) -> (Module, Vec<Diagnostic>) {
        let (mut module, verdict) = self.read(source, options);
        let all = verdict.unwrap_or_else(|all| all.into_iter().collect());
        module.warnings = all.iter().filter(|each| each.severity() != Severity::Error).cloned().collect();
        (module, all)
    }

    /// As much of the module as can be read, and its warnings or else all its diagnostics.
    fn read(&self, source: &Source<'_>, options: &ParseOptions) -> (Module, Verdict) {
        if let Some(read) = self.read_dialect_format(source, options) {
            return read;
        }
        let is_bytecode = source.is_bytecode();
        let place = |each: Diagnostic| if is_bytecode { each.in_binary(source.name(), "bytecode") } else { each };
        let Attempt { mut module, diagnostics, syntax_errors, remark, .. } = releases::read(self, source, options);
        module.syntax_warnings = std::mem::take(&mut module.syntax_warnings).into_iter().map(place).collect();
        let all = remark.into_iter().chain(diagnostics).map(place).collect();
        (module, Diagnostics::judge(all, options.strict && syntax_errors == 0))
    }
}

impl Module {
    /// The release of MLIR that it was read as, if it was read from text or bytecode.
    pub fn input_release(&self) -> Option<u32> {
        self.input_release
    }
}
