//! Affine expressions, maps and integer sets.

mod arithmetic;
mod expr;
mod flatten;
mod map;
mod semi_affine;
mod set;
#[cfg(test)]
mod tests;
mod text;

pub use expr::{AffineBinaryOp, AffineExpr, AffineExprKind};
pub use map::AffineMap;
pub use set::{AffineConstraint, IntegerSet};
