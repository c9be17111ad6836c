//! The `func` dialect: functions, calls and returns.

mod ops;
mod syntax;

use mlirs_core::Dialect;
pub use ops::{CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp};

/// The `func` dialect.
pub static DIALECT: Dialect = Dialect::new("func").ops(&[ops::OPS]).constant_materializer(ops::materialize);
