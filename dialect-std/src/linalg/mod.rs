//! The ops of the `linalg` dialect that older releases had in `tensor`. The others pass through in generic form.

mod packing;

use mlirs_core::Dialect;
use mlirs_core::releases::{History, until};
pub use packing::{PackOp, UnPackOp};

mlirs_core::grammar!("linalg/linalg.pest");

/// The `linalg` dialect.
pub static DIALECT: Dialect = Dialect::new("linalg").ops(&[packing::OPS]).allow_unknown_ops().interfaces(&[&HISTORY]);

static HISTORY: History = History(&[&[until(20).lacks_ops("pack unpack")]]);
