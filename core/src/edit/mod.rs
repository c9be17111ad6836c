//! Changing a module.

// Every edit is made of the few `steps`, which alone write to the store. That is how any edit can be undone
// and listened to.

mod blocks;
mod branches;
mod clone;
mod editor;
mod erase;
mod isolation;
mod journal;
mod parts;
mod steps;
mod symbols;
mod transaction;

pub use crate::ir::SymbolUses;
pub use editor::{Editor, InsertionPoint};
pub use transaction::Change;
