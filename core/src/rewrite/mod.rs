//! Folding and rewriting.

pub use crate::definition::{Constants, Folded, Folder, Folding};
