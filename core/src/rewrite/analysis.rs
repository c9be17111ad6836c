//! Facts about the IR that are worked out once, and kept until it changes.

use std::any::{Any, TypeId};
use std::sync::Arc;

use crate::base::Result;
use crate::edit::Editor;
use crate::ir::{OpId, OpRef};

/// Something that is worked out for an op and what is in it. It holds ids, since a view cannot outlive an edit.
pub trait Analysis: Any + Send + Sync {
    /// Works it out.
    fn of(op: OpRef<'_>) -> Self;
}

impl Editor<'_> {
    /// The analysis `A` of `op`. It is worked out again only if there has been an edit since it last was.
    pub fn analysis<A: Analysis>(&self, op: OpId) -> Result<Arc<A>> {
        let (view, key) = (self.op(op)?, (TypeId::of::<A>(), op));
        let known = self.analyses.borrow().get(&key).filter(|(revision, _)| *revision == self.revision()).cloned();
        if let Some(known) = known.and_then(|(_, analysis)| analysis.downcast().ok()) {
            return Ok(known);
        }
        let analysis = Arc::new(A::of(view));
        self.analyses.borrow_mut().insert(key, (self.revision(), analysis.clone()));
        Ok(analysis)
    }

    /// Runs `edit`, which is known to leave the analysis `A` of `op` true.
    pub fn preserving<A: Analysis, T>(&mut self, op: OpId, edit: impl FnOnce(&mut Self) -> T) -> T {
        let (before, outcome) = (self.revision(), edit(self));
        let after = self.revision();
        if let Some((revision, _)) = self.analyses.get_mut().get_mut(&(TypeId::of::<A>(), op))
            && *revision == before
        {
            *revision = after;
        }
        outcome
    }
}
