//! Turning an input of any format into a verified module.

mod import;

use std::path::Path;

pub use import::Importer;

use crate::base::{Diagnostic, Diagnostics, Source};
use crate::bytecode;
use crate::definition::Context;
use crate::ir::Module;
use crate::text::ParseOptions;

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

    /// Reads `source`, which is text or bytecode. Any warnings are [kept in the module](Module::warnings).
    pub fn parse(&self, source: &Source<'_>, options: &ParseOptions) -> Result<Module, Diagnostics> {
        let is_bytecode = source.is_bytecode();
        let place = |each: Diagnostic| if is_bytecode { each.in_binary(source.name(), "bytecode") } else { each };
        let (mut module, mut diagnostics) = match is_bytecode {
            true => bytecode::read_file(self, source, options).map_err(place)?,
            false => crate::text::read::parse_file(self, source, options)?,
        };
        module.syntax_warnings = diagnostics.iter().cloned().map(place).collect();
        if options.verify {
            diagnostics.extend(crate::verify::all(module.root(), options.threads));
        }
        module.warnings = Diagnostics::judge(diagnostics.into_iter().map(place).collect(), options.strict)?;
        Ok(module)
    }
}
