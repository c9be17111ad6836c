//! The ops of the `vector` dialect that vectorized affine loops use. The others pass through in generic form.

mod attributes;
mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;
mod simplify;
mod syntax;

pub use attributes::{CombiningKind, PrintPunctuation};
use mlirs_core::Dialect;
use mlirs_core::definition::Enumeration;
pub use ops::masks::{ConstantMaskOp, CreateMaskOp};
pub use ops::memory::{LoadOp, PrintOp, StoreOp};
pub use ops::transfers::{TransferReadOp, TransferWriteOp};
pub use ops::values::{BroadcastOp, ExtractOp, FMAOp, InsertOp, ReductionOp};

/// The `vector` dialect. It brings `arith`, whose flags its reduction carries.
pub static DIALECT: Dialect = Dialect::new("vector")
    .ops(&[ops::masks::OPS, ops::memory::OPS, ops::transfers::OPS, ops::values::OPS])
    .attributes(&[CombiningKind::DEFINITION, PrintPunctuation::DEFINITION])
    .allow_unknown_ops()
    .constant_materializer(crate::arith::materialize)
    .interfaces(&[&releases::HISTORY])
    .needs(|context| {
        context.register(&crate::arith::DIALECT).register(&crate::ub::DIALECT);
    });
