//! The `quant` dialect: types whose integers stand for real numbers, and casts to and from them.

mod bytecode;
mod ops;
mod storage;
mod syntax;
mod types;
mod uniform;

use mlirs_core::Dialect;
use mlirs_core::bytecode::TypeEncoding;
pub use ops::{DequantizeCastOp, QuantizeCastOp, StorageCastOp};
pub use storage::QuantizedStorage;
pub use types::{AnyQuantizedType, CalibratedQuantizedType, QuantizedType};
pub use uniform::{UniformQuantizedPerAxisType, UniformQuantizedSubChannelType, UniformQuantizedType};

/// The `quant` dialect.
pub static DIALECT: Dialect = Dialect::new("quant")
    .ops(&[ops::OPS])
    .types(&[&syntax::ANY, &syntax::UNIFORM, &syntax::CALIBRATED])
    .interfaces(&[&TypeEncoding::new(bytecode::read_type, bytecode::write_type)]);
