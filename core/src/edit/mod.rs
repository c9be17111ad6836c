//! Changing a module.

mod clone;
mod editor;
mod isolation;

pub use editor::{Editor, InsertionPoint};
