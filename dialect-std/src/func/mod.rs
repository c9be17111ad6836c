//! The `func` dialect: functions, calls and returns.

mod ops;
mod syntax;

use mlirs_core::Dialect;
use mlirs_core::releases::{History, until};
pub use ops::{CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp};

/// The `func` dialect.
pub static DIALECT: Dialect =
    Dialect::new("func").interfaces(&[&HISTORY]).ops(&[ops::OPS]).constant_materializer(ops::materialize);

static HISTORY: History = History(&[&[
    until(19).lacks("call func", "no_inline"),
    until(20).lacks("call call_indirect", "arg_attrs res_attrs"),
]]);
