//! The `scf` dialect: loops and choices whose bodies are regions.

mod ops;
mod syntax;

use mlirs_core::Dialect;
pub use ops::choices::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};
pub use ops::loops::{ConditionOp, ForOp, WhileOp};
pub use ops::parallel::{ForallOp, InParallelOp, ParallelOp, ReduceOp, ReduceReturnOp};

use crate::shared::shaped::replacement;

/// The `scf` dialect.
pub static DIALECT: Dialect = Dialect::new("scf")
    .ops(&[ops::choices::OPS, ops::loops::OPS, ops::parallel::OPS])
    .advisor(|name, _| replacement(name, REPLACED));

const REPLACED: &[(&str, &str)] =
    &[("scf.foreach_thread", "scf.forall"), ("scf.foreach_thread.perform_concurrently", "scf.forall.in_parallel")];
