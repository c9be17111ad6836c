//! The `quant` dialect: types whose integers stand for real numbers, and casts to and from them.

mod bytecode;
mod ops;
#[cfg(feature = "run")]
pub(crate) mod run;
mod simplify;
mod storage;
mod syntax;
mod types;
mod uniform;

use mlirs_core::Dialect;
use mlirs_core::bytecode::TypeEncoding;
use mlirs_core::releases::{History, only};
pub use ops::{DequantizeCastOp, QuantizeCastOp, StorageCastOp};
pub use storage::QuantizedStorage;
pub use types::{AnyQuantizedType, CalibratedQuantizedType, QuantizedType};
pub use uniform::{UniformQuantizedPerAxisType, UniformQuantizedSubChannelType, UniformQuantizedType};

/// The `quant` dialect.
pub static DIALECT: Dialect =
    Dialect::new("quant").ops(&[ops::OPS]).types(&[&syntax::ANY, &syntax::UNIFORM, &syntax::CALIBRATED]).interfaces(&[
        &HISTORY,
        &TypeEncoding::new(bytecode::read_type, bytecode::write_type),
        #[cfg(feature = "run")]
        &run::REPRESENTATION,
    ]);

static HISTORY: History = History(&[&[only(15).refuses(
    "const_fake_quant const_fake_quant_per_axis coupled_ref region return stats stats_ref",
    "MLIR gave up the ops for calibration, which TensorFlow now has in a dialect of its own",
)]]);
