//! Reading a file as one release: parsing, upgrading and verifying.

use super::additions::pass_through_misfits;
use crate::base::{Diagnostic, Severity, Source};
use crate::definition::Context;
use crate::ir::Module;
use crate::releases::{Certainty, Reading, upgrade_all};
use crate::text::ParseOptions;
use crate::{bytecode, text, verify};

pub(super) struct Attempt {
    /// As much of it as could be read.
    pub(super) module: Module,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) syntax_errors: usize,
    pub(super) reading: Reading,
    /// Says which release was assumed.
    pub(super) remark: Option<Diagnostic>,
}

impl Attempt {
    pub(super) fn new(
        context: &Context,
        source: &Source<'_>,
        options: &ParseOptions,
        release: u32,
        certainty: Certainty,
    ) -> Self {
        let reading = Reading::new(context, release, certainty);
        let parsed = match source.is_bytecode() {
            true => bytecode::read_file(context, source, options, &reading).map(|(module, all)| (module, all, 0)),
            false => text::read::parse_file(context, source, options, &reading),
        };
        let (mut module, mut diagnostics, syntax_errors) =
            parsed.unwrap_or_else(|error| (Module::new(context), vec![error], 1));
        module.input_release = Some(release);
        module.is_release_named = reading.is_named;
        if syntax_errors == 0 {
            diagnostics.extend(pass_through_misfits(&mut module, source, &reading));
            module.syntax_warnings = diagnostics.clone();
            let errors = if reading.needs_upgrade() { upgrade_all(&mut module, &reading) } else { Vec::new() };
            let is_verified = errors.is_empty() && (options.verify || certainty == Certainty::Trial);
            diagnostics.extend(if is_verified { verify::all(module.root(), options.threads) } else { errors });
        }
        Self { module, diagnostics, syntax_errors, reading, remark: None }
    }

    pub(super) fn is_good(&self) -> bool {
        self.errors().next().is_none()
    }

    pub(super) fn error_count(&self) -> usize {
        self.errors().count()
    }

    pub(super) fn first_error(&self) -> Option<&Diagnostic> {
        self.errors().min_by_key(|error| error.offset().unwrap_or(usize::MAX))
    }

    pub(super) fn add_to_first_error(&mut self, add: impl FnOnce(Diagnostic) -> Diagnostic) {
        let Some(first) = self.first_error().cloned() else { return };
        if let Some(error) = self.diagnostics.iter_mut().find(|each| **each == first) {
            *error = add(first);
        }
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|each| each.severity() == Severity::Error)
    }
}
