//! Reading a binary format that belongs to a dialect, under the same limits and checks as text.

use std::ops::{Deref, DerefMut};

use super::Verdict;
use crate::base::{Diagnostic, Diagnostics, Limits, Result, Severity, Source};
use crate::definition::{Context, Dialect};
use crate::edit::Editor;
use crate::ir::storage::Origin;
use crate::ir::{Module, Operation, Region};
use crate::text::ParseOptions;
use crate::verify;

/// An [`Editor`] that knows where in a binary its reader is. [`Context::import`] lends one.
pub struct Importer<'m> {
    editor: Editor<'m>,
    limits: &'m Limits,
    offset: usize,
    /// What is left of [`Limits::expanded_size`].
    allowance: u64,
    warnings: Vec<Diagnostic>,
}

/// A dialect's own file format. With one among its [interfaces](Dialect::interfaces), [`Context::parse`] reads it.
pub struct BinaryFormat {
    recognizes: fn(&[u8]) -> bool,
    read: fn(&[u8], &mut Importer<'_>) -> Result<()>,
}

impl BinaryFormat {
    /// `recognizes` must accept no text. `read` makes one op from a file, as for [`Context::import`].
    pub const fn new(recognizes: fn(&[u8]) -> bool, read: fn(&[u8], &mut Importer<'_>) -> Result<()>) -> Self {
        Self { recognizes, read }
    }
}

impl Context {
    /// Has `read` make one op from the bytes of `source`, and verifies it as the root of a module.
    ///
    /// Every diagnostic gives the byte offset that was [sought](Importer::seek) when it or its op was made.
    pub fn import(
        &self,
        source: &Source<'_>,
        options: &ParseOptions,
        read: impl FnOnce(&mut Importer<'_>) -> Result<()>,
    ) -> Result<Module, Diagnostics> {
        let place = |each: Diagnostic| each.in_binary(source.name(), "binary");
        let (size, limits) = (source.bytes().len(), &options.limits);
        if size >= u32::MAX as usize {
            return Err(place(Diagnostic::error("this is past the size limit of 4 GiB for a binary")).into());
        }
        let mut module = Module::new(self);
        let body = module.root().region_at(0).entry_block().expect("a new module has a body").index;
        let allowance = limits.most_expanded(size);
        let mut importer = Importer { editor: module.edit(), limits, offset: 0, allowance, warnings: Vec::new() };
        read(&mut importer).map_err(|error| place(error.or_at(importer.offset)))?;
        let mut diagnostics = importer.warnings;
        module.choose_root(body, source.name(), false).map_err(place)?;
        module.forget_indexes();
        if options.verify {
            diagnostics.extend(verify::all(module.root(), options.threads));
        }
        module.warnings = Diagnostics::judge(diagnostics.into_iter().map(place).collect(), options.strict)?;
        Ok(module)
    }

    /// As [`read`](Self::read), if `source` has the format of a registered dialect.
    pub(super) fn read_dialect_format(&self, source: &Source<'_>, options: &ParseOptions) -> Option<(Module, Verdict)> {
        let mut formats = self.dialects().filter_map(Dialect::interface::<BinaryFormat>);
        let format = formats.find(|format| (format.recognizes)(source.bytes()))?;
        Some(match self.import(source, options, |importer| (format.read)(source.bytes(), importer)) {
            Ok(module) => {
                let warnings = module.warnings.clone();
                (module, Ok(warnings))
            }
            Err(all) => (Module::new(self), Err(all)),
        })
    }
}

impl Importer<'_> {
    /// Says that the ops, warnings and errors from now on come from this byte of the input.
    #[inline]
    pub fn seek(&mut self, offset: usize) {
        self.offset = offset;
        self.editor.origin = Origin::at(offset);
    }

    /// Reports something that is accepted. Strict options make it an error.
    pub fn warn(&mut self, diagnostic: Diagnostic) {
        self.warnings.push(diagnostic.or_at(self.offset).with_severity(Severity::Warning));
    }

    /// Refuses something that has more `levels` than [`Limits::nesting`], or that would be more `bytes` of text than
    /// [`Limits::expanded_size`] still allows.
    #[inline]
    pub fn check_size(&self, levels: usize, bytes: u64) -> Result<()> {
        self.limits.check_depth(levels.saturating_sub(1))?;
        if bytes > self.allowance {
            let most = self.limits.expanded_size;
            return Err(Diagnostic::error(format_args!(
                "with what it refers to written out, this is past the expanded size limit of {most} bytes"
            )));
        }
        Ok(())
    }

    /// Refuses the data of a constant if it is more `bytes` than [`Limits::elements_bytes`].
    pub fn check_data(&self, bytes: usize) -> Result<()> {
        self.limits.check_data(bytes)
    }

    /// Counts a copy of something that the input holds only once towards [`Limits::expanded_size`].
    #[inline]
    pub fn count_copy(&mut self, bytes: u64) -> Result<()> {
        self.check_size(0, bytes)?;
        self.allowance -= bytes;
        Ok(())
    }
}

impl<'m> Deref for Importer<'m> {
    type Target = Editor<'m>;

    fn deref(&self) -> &Editor<'m> {
        &self.editor
    }
}

impl DerefMut for Importer<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.editor
    }
}
