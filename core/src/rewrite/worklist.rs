//! The ops that the greedy driver still has to look at.

use hashbrown::HashSet;

use crate::edit::Change;
use crate::ir::{Module, OpId, OpRef, Operation, Value};

/// A stack that holds each op once. An op that is erased stays in it, with a stale id.
pub(super) struct Worklist {
    root: OpId,
    stack: Vec<OpId>,
    waiting: HashSet<OpId>,
    /// How many ops it has heard were made.
    pub(super) inserted: usize,
    follows_erasure: bool,
}

impl Worklist {
    /// It takes only ops that are inside `root`.
    pub(super) fn new(root: OpId) -> Self {
        Self { root, stack: Vec::new(), waiting: HashSet::new(), inserted: 0, follows_erasure: false }
    }

    /// Adds `op`, and then the ops around it, which it may have given something to do.
    pub(super) fn add(&mut self, op: OpRef<'_>) {
        let before = self.stack.len();
        for op in std::iter::once(op).chain(op.ancestors()) {
            if op.id() == self.root {
                return;
            }
            self.push(op.id());
        }
        for outside in self.stack.drain(before..) {
            self.waiting.remove(&outside);
        }
    }

    /// Adds just `op`, which is inside the root.
    pub(super) fn push(&mut self, op: OpId) {
        if self.waiting.insert(op) {
            self.stack.push(op);
        }
    }

    pub(super) fn pop(&mut self) -> Option<OpId> {
        let op = self.stack.pop()?;
        self.waiting.remove(&op);
        Some(op)
    }

    pub(super) fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// Adds the ops that MLIR does, in its order.
    pub(super) fn hear(&mut self, module: &Module, change: Change) {
        let op = match change {
            Change::Inserted(op) | Change::Moved(op) | Change::Modified(op) => module.op(op).ok(),
            // With one user left, there may be more to do; with none, the op may be dead.
            Change::Released(value) if self.follows_erasure => {
                module.value(value).ok().filter(|&value| has_one_user_at_most(value)).and_then(Value::defining_op)
            }
            _ => None,
        };
        self.inserted += usize::from(matches!(change, Change::Inserted(_)));
        if !matches!(change, Change::Released(_)) {
            self.follows_erasure = matches!(change, Change::Erased(_));
        }
        if let Some(op) = op {
            self.add(op);
        }
    }
}

fn has_one_user_at_most(value: Value<'_>) -> bool {
    let mut users = value.uses().map(|each| each.user());
    users.next().is_none_or(|first| users.all(|user| user == first))
}
