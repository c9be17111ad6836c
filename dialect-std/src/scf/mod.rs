//! The `scf` dialect: loops and choices whose bodies are regions.

mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;
mod simplify;
mod syntax;

use mlirs_core::Dialect;
pub use ops::choices::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};
pub use ops::loops::{ConditionOp, ForOp, WhileOp};
pub use ops::parallel::{ForallOp, InParallelOp, ParallelOp, ReduceOp, ReduceReturnOp};

/// The `scf` dialect.
pub static DIALECT: Dialect = Dialect::new("scf")
    .ops(&[ops::choices::OPS, ops::loops::OPS, ops::parallel::OPS])
    .interfaces(&[&releases::HISTORY])
    .needs(|context| {
        context.register(&crate::cf::DIALECT);
    });
