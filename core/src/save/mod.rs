//! Writing a module for a release of MLIR, as text or as bytecode.

mod objections;

use std::io;

use crate::base::{Diagnostic, Diagnostics, Result, Severity};
use crate::bytecode;
use crate::data::PrintOptions;
use crate::ir::Module;
use crate::releases::{CURRENT, Certainty, NEWEST};

/// The releases that can be written.
pub const RELEASES: [u32; 3] = [21, CURRENT, NEWEST];

/// A module that one release of MLIR can express. [`Module::for_release`] makes it.
#[derive(Clone, Copy)]
pub struct ForRelease<'m> {
    module: &'m Module,
    release: u32,
}

impl Module {
    /// Checks that one of the [`RELEASES`] can express the module. There is an error for each op that it cannot.
    ///
    /// ```
    /// # use mlirs_core::{Context, PrintOptions};
    /// let (module, mut text) = (Context::new().parse_str("module @empty {}")?, Vec::new());
    /// module.for_release(21)?.print(&mut text, &PrintOptions::default())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_release(&self, release: u32) -> Result<ForRelease<'_>, Diagnostics> {
        if !RELEASES.contains(&release) {
            let message = format_args!("MLIR {release} is not among the releases that are written, {RELEASES:?}");
            return Err(Diagnostic::error(message).into());
        }
        self.judge(release, Certainty::Named)
    }

    /// MLIR 22 if that can express the module, and else MLIR 24, with a warning that says why. What a dialect adds to
    /// all releases plays no part.
    pub fn for_default_release(&self) -> Result<(ForRelease<'_>, Option<Diagnostic>), Diagnostics> {
        let objections = match self.judge(CURRENT, Certainty::Presumed) {
            Ok(current) => return Ok((current, None)),
            Err(objections) => objections,
        };
        let note = format!("so all is written for MLIR {NEWEST}, and MLIR {CURRENT} will not read it");
        let warning = objections.into_iter().next().map(|first| first.with_severity(Severity::Warning).with_note(note));
        Ok((self.judge(NEWEST, Certainty::Presumed)?, warning))
    }

    fn judge(&self, release: u32, certainty: Certainty) -> Result<ForRelease<'_>, Diagnostics> {
        if !self.is_verified() {
            self.verify()?;
        }
        Diagnostics::judge(objections::all(self, release, certainty), false)
            .map(|_| ForRelease { module: self, release })
    }

    /// Writes the module as MLIR bytecode, with its locations and resources. The same module gives the same bytes. They
    /// are those of MLIR 22, unless the module has what only MLIR 24 can express.
    ///
    /// # Errors
    /// Those of `sink`; and [`InvalidData`](io::ErrorKind::InvalidData), before anything is written, for invalid IR
    /// that the format cannot hold, such as an op without a required attribute.
    pub fn write_bytecode(&self, sink: &mut impl io::Write) -> io::Result<()> {
        self.write_bytecode_version(bytecode::NEWEST_VERSION, sink)
    }

    /// As [`write_bytecode`](Self::write_bytecode), in a `version` of the format from 0 to 6.
    ///
    /// # Errors
    /// Also for any other version, and below version 5 for an unregistered op with properties.
    pub fn write_bytecode_version(&self, version: u64, sink: &mut impl io::Write) -> io::Result<()> {
        let release = if objections::is_newer(self) { NEWEST } else { CURRENT };
        bytecode::write(self, version, release, sink)
    }
}

impl ForRelease<'_> {
    /// As [`Module::print`].
    pub fn print(self, sink: &mut dyn io::Write, options: &PrintOptions) -> io::Result<()> {
        self.module.print(sink, &PrintOptions { release: Some(self.release), ..options.clone() })
    }

    /// As [`Module::write_bytecode`].
    pub fn write_bytecode(self, sink: &mut impl io::Write) -> io::Result<()> {
        self.write_bytecode_version(bytecode::NEWEST_VERSION, sink)
    }

    /// As [`Module::write_bytecode_version`].
    pub fn write_bytecode_version(self, version: u64, sink: &mut impl io::Write) -> io::Result<()> {
        bytecode::write(self.module, version, self.release, sink)
    }
}
