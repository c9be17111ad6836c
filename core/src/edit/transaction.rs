//! Undoing edits, and hearing of those that stay.

use crate::edit::Editor;
use crate::ir::{BlockId, Module, OpId, ValueId};

/// What a [listener](Editor::listen) hears. It may hear of one op several times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// An op was made. Each op inside a copy is told too.
    Inserted(OpId),
    /// An op has another place, perhaps because its block was split or merged.
    Moved(OpId),
    /// An op has other operands, successors or attributes, or another location.
    Modified(OpId),
    /// An op is gone. Each op inside it is told first.
    Erased(OpId),
    /// A value has lost a use, so it may be unused now.
    Released(ValueId),
    /// A value has another type.
    Retyped(ValueId),
    /// All uses of `old`, which may be gone, went to `new`.
    Replaced {
        /// The value that had the uses.
        old: ValueId,
        /// The value that has them.
        new: ValueId,
    },
    /// A block was made or moved, or has other arguments.
    BlockChanged(BlockId),
    /// A block is gone.
    BlockErased(BlockId),
}

impl Editor<'_> {
    /// Runs `edit`, and undoes all that it did if it fails. The old ids are then good again, those that it made are
    /// stale, and the insertion point is back. The cost is that of the edits, whatever the size of the module.
    /// Transactions nest.
    ///
    /// ```
    /// use mlirs_core::prelude::*;
    ///
    /// let mut module = Context::new().parse_str("module @inner {}\nmodule @other {}")?;
    /// let inner = module.root().symbol("inner").ok_or("no symbol")?.id();
    /// let twice = module.edit().transaction(|editor| {
    ///     editor.erase(inner)?;
    ///     editor.erase(inner)
    /// });
    /// assert!(twice.is_err() && module.op(inner).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn transaction<T, E>(&mut self, edit: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let (start, point, origin) = (self.open_journal(), self.point, self.origin);
        let outcome = edit(self);
        if outcome.is_err() {
            self.undo_from(start);
            (self.point, self.origin) = (point, origin);
        }
        self.close_journal();
        outcome
    }

    /// Runs `edit`, and then tells `listener` what it changed, in order. The listener sees the module as it is at the
    /// end. It hears nothing of what was undone, and of what is gone only that it was erased.
    pub fn listen<T>(&mut self, mut listener: impl FnMut(&Module, Change), edit: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.open_journal();
        let outcome = edit(self);
        self.changes_from(start, &mut |change| {
            if still_applies(self, change) {
                listener(self, change);
            }
        });
        self.close_journal();
        outcome
    }
}

fn still_applies(module: &Module, change: Change) -> bool {
    match change {
        Change::Inserted(op) | Change::Moved(op) | Change::Modified(op) => module.op(op).is_ok(),
        Change::Released(value) | Change::Retyped(value) | Change::Replaced { new: value, .. } => {
            module.value(value).is_ok()
        }
        Change::BlockChanged(block) => module.block(block).is_ok(),
        Change::Erased(_) | Change::BlockErased(_) => true,
    }
}
