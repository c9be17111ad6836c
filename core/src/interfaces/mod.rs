//! What one dialect can ask of another's ops, and the rules that come with the answers.

pub mod control_flow;
mod effects;
pub mod function;
