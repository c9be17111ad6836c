//! Patterns, and finding those of an op.

use hashbrown::HashMap;

use crate::base::{Diagnostic, Result};
use crate::definition::OpDefinition;
use crate::edit::Editor;
use crate::ir::OpId;

/// Rewrites one op and returns `true`, or finds that it does not apply.
///
/// It starts with the editor just before the op, and located like it. Whatever it did is undone if it returns `false`
/// or an error, so it may build first and check later.
pub type Pattern = fn(&mut Editor<'_>, OpId) -> Result<bool>;

/// Patterns by the kind of op that they start from.
pub(super) struct Table<P> {
    by_op: HashMap<&'static OpDefinition, Vec<P>>,
    for_any: Vec<P>,
}

impl<P> Table<P> {
    pub(super) fn new() -> Self {
        Self { by_op: HashMap::new(), for_any: Vec::new() }
    }

    pub(super) fn add(&mut self, op: Option<&'static OpDefinition>, pattern: P) {
        op.map_or(&mut self.for_any, |op| self.by_op.entry(op).or_default()).push(pattern);
    }

    #[inline]
    pub(super) fn of(&self, op: &'static OpDefinition) -> impl Iterator<Item = &P> {
        self.by_op.get(op).into_iter().flatten().chain(&self.for_any)
    }
}

impl Editor<'_> {
    /// Runs `edit`, and undoes it unless it gives an outcome that `keeps` accepts.
    pub(super) fn attempt<T>(
        &mut self,
        edit: impl FnOnce(&mut Self) -> Result<T>,
        keeps: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let judge = |outcome| if keeps(&outcome) { Ok(outcome) } else { Err(Ok(outcome)) };
        self.transaction(|editor| edit(editor).map_err(Err::<T, Diagnostic>).and_then(judge)).or_else(|undone| undone)
    }
}
