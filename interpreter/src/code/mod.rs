//! A function as steps: how they are made, and how they run.

mod access;
mod body;
mod compiler;
mod elementwise;
mod event;
mod indices;
mod lifetimes;
mod loops;
mod machine;
mod sweep;

pub use body::Body;
pub use compiler::{Compiler, Semantics};
pub use event::Event;
pub use indices::Indices;
pub use loops::Turns;
pub(crate) use machine::Hooks;
pub use machine::{Machine, Slot};
