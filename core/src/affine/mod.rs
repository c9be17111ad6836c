//! Affine expressions, maps and integer sets.

mod arithmetic;
mod expr;
mod map;
mod set;
mod text;

pub use expr::{AffineBinaryOp, AffineExpr, AffineExprKind};
pub use map::AffineMap;
pub use set::{AffineConstraint, IntegerSet};
