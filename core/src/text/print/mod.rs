//! Writing the text format.

mod custom;
mod names;
mod operations;
mod plan;
mod quotation;
mod stencils;
mod tagged;

use std::{fmt, io};

use operations::Printer;

use crate::base::Severity;
use crate::data::{AsmPrinter, PrintOptions};
use crate::definition::Traits;
use crate::ir::{BlockRef, Module, OpRef, Operation, Region, RegionRef, Value};
use crate::verify;

impl Module {
    /// Writes the module as a file: with its aliases and resources, and a line break at the end. A module that is
    /// not valid is written in generic form.
    pub fn print(&self, sink: &mut dyn io::Write, options: &PrintOptions) -> io::Result<()> {
        let options = safe_options(self.root(), options);
        let mut printer = Printer::new(self.root(), self.root(), &options);
        printer.operation(self.root());
        printer.write_str("\n");
        let Printer { writer, .. } = printer;
        writer.finish(&self.metadata, sink)
    }
}

impl OpRef<'_> {
    /// The text of this op and those in it, with nothing behind an alias. Values are named as in the nearest op
    /// around it that is isolated from above, so it takes time in proportion to that op's size.
    pub fn to_text(self, options: &PrintOptions) -> String {
        let around = std::iter::once(self).chain(self.ancestors());
        let root = { around }.find(|op| op.has(Traits::ISOLATED_FROM_ABOVE)).unwrap_or(self.module.root());
        let options = safe_options(root, options).local_scope(true);
        let mut printer = Printer::new(self, root, &options);
        printer.operation(self);
        printer.writer.into_string()
    }
}

/// Custom printers take their ops to be valid.
fn safe_options(root: OpRef<'_>, options: &PrintOptions) -> PrintOptions {
    let is_valid = || verify::all(root, options.threads).iter().all(|each| each.severity() != Severity::Error);
    let is_in_verifier = root.module.verifying.has_this_thread();
    options.clone().generic(options.generic || is_in_verifier || !(root.module.is_verified() || is_valid()))
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.print(&mut text, &PrintOptions::default()).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

/// Inside a verifier, and with `{:#}`, it is the form that messages quote: generic, without large constants, and on
/// a line of its own if it takes several.
impl fmt::Display for OpRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_in_verifier = self.module.verifying.has_this_thread();
        if !f.alternate() && !is_in_verifier {
            return f.write_str(&self.to_text(&PrintOptions::default()));
        }
        let text = if is_in_verifier { quotation::quote(*self) } else { self.to_text(&quotation::options()) };
        write!(f, "{}{text}", if text.contains('\n') { "\n" } else { "" })
    }
}

/// The op that defines it, or its type and position if it is a block's argument.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.defining_op() {
            Some(op) => op.fmt(f),
            None => write!(f, "<block argument> of type '{}' at index: {}", self.ty(), self.position()),
        }
    }
}

impl fmt::Debug for BlockRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = std::iter::successors(self.previous_block(), |block| block.previous_block()).count();
        write!(f, "^bb{number}")?;
        self.parent_region().map_or(Ok(()), |region| write!(f, " in {region:?}"))
    }
}

impl fmt::Debug for RegionRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "region #{} of '{}'", self.position(), self.parent_op().name())
    }
}

macro_rules! debug_as_display {
    ($($ty:ty),*) => {$(
        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{self}")
            }
        }
    )*};
}

debug_as_display!(Module, OpRef<'_>, Value<'_>);
