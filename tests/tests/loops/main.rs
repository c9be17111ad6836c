//! The analysis of affine loops, and their transformations.

mod analysis;
mod brute_force;
mod library;
mod meaning;

use mlirs_core::{Module, OpId, Operation};
use mlirs_dialect_affine::AffineForOp;
use mlirs_tests::context;

fn parsed(text: &str) -> Module {
    context().parse_str(text).unwrap_or_else(|errors| panic!("{errors}\n{text}"))
}

/// The `affine.for` ops, each before those in it.
fn loops_of(module: &Module) -> Vec<OpId> {
    module.walk().filter(|op| op.is::<AffineForOp>()).map(|op| op.id()).collect()
}
