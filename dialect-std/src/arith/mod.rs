//! The `arith` dialect: constants, and arithmetic, comparisons and casts on integers and floats.
//!
//! Every op but the constant also works on each element of vectors and tensors.

mod attributes;
mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;
pub(crate) mod simplify;

pub use attributes::{AtomicRMWKind, CmpFPredicate, CmpIPredicate, FastMathFlags, IntegerOverflowFlags, RoundingMode};
use mlirs_core::Dialect;
use mlirs_core::definition::Enumeration;
pub use ops::{cast::*, compare::*, constant::*, float::*, integer::*};

/// The `arith` dialect.
pub static DIALECT: Dialect = Dialect::new("arith")
    .interfaces(&[&releases::HISTORY])
    .ops(&[CONSTANT_OPS, INTEGER_OPS, FLOAT_OPS, COMPARISON_OPS, CAST_OPS])
    .attributes(&[FastMathFlags::DEFINITION, IntegerOverflowFlags::DEFINITION])
    .constant_materializer(materialize);
