//! What a dialect's verifier is lent.

use std::any::Any;
use std::marker::PhantomData;

use crate::base::{Diagnostic, Severity};
use crate::ir::Module;

/// What a dialect's [verifier](crate::definition::OpDefinition::verifier) can warn through, and remember in.
pub struct Verifier<'m> {
    pub(crate) diagnostics: Vec<Diagnostic>,
    caches: Vec<Box<dyn Any>>,
    module: PhantomData<&'m Module>,
}

impl Verifier<'_> {
    /// Reports something that is accepted although its specification forbids it. Strict options make it an error.
    pub fn warn(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic.with_severity(Severity::Warning));
    }

    /// This thread's one `T`, which lasts as long as the verification.
    pub fn cache<T: Default + Any>(&mut self) -> &mut T {
        let position = self.caches.iter().position(|cache| cache.is::<T>()).unwrap_or_else(|| {
            self.caches.push(Box::new(T::default()));
            self.caches.len() - 1
        });
        self.caches[position].downcast_mut().expect("it was found by its type")
    }

    pub(crate) fn new() -> Self {
        Self { diagnostics: Vec::new(), caches: Vec::new(), module: PhantomData }
    }
}
