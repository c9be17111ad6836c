//! The `cf` dialect: branches between the blocks of a region, and assertions.

mod ops;
mod syntax;

use mlirs_core::Dialect;
pub use ops::{AssertOp, BranchOp, CondBranchOp, SwitchOp};

/// The `cf` dialect.
pub static DIALECT: Dialect = Dialect::new("cf").ops(&[ops::OPS]);
