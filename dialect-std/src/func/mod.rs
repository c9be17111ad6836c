//! The `func` dialect: functions, calls and returns.

mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;
mod simplify;
mod syntax;

use mlirs_core::Dialect;
pub use ops::{CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp};

/// The `func` dialect.
pub static DIALECT: Dialect = Dialect::new("func")
    .interfaces(&[&releases::HISTORY])
    .ops(&[ops::OPS])
    .constant_materializer(ops::materialize)
    .needs(|context| {
        context.register(&crate::cf::DIALECT);
    });
