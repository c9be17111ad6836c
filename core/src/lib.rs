//! MLIR's IR, builtin dialect, text format, verifier and passes.
#![forbid(unsafe_code)]

mod affine;
mod context;
mod diagnostic;
mod limits;
mod name;
mod numeric;
mod parse;
mod stack;

pub use affine::{AffineBinaryOp, AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};
pub use context::Context;
pub use diagnostic::{Diagnostic, Diagnostics, Position, Result, Severity};
pub use limits::Limits;
pub use name::Name;
pub use numeric::{Float, FloatKind, Integer};
pub use parse::ParseOptions;
