//! The `vector` dialect: values of many elements that fit in registers, and their way to and from memory.

mod attributes;
mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;
mod simplify;
mod syntax;

pub use attributes::{CombiningKind, IteratorType, PrintPunctuation};
use mlirs_core::Dialect;
use mlirs_core::definition::Enumeration;
pub use ops::lanes::{CompressStoreOp, ExpandLoadOp, GatherOp, MaskedLoadOp, MaskedStoreOp, ScatterOp};
pub use ops::masking::{MaskOp, YieldOp};
pub use ops::masks::{ConstantMaskOp, CreateMaskOp};
pub use ops::memory::{LoadOp, PrintOp, StoreOp, TypeCastOp};
pub use ops::products::{ContractionOp, MultiDimReductionOp, OuterProductOp, ScanOp};
pub use ops::shapes::{
    BitCastOp, DeinterleaveOp, FromElementsOp, InterleaveOp, ShapeCastOp, ShuffleOp, StepOp, ToElementsOp, TransposeOp,
    VectorScaleOp,
};
pub use ops::slices::{ExtractStridedSliceOp, InsertStridedSliceOp, ScalableExtractOp, ScalableInsertOp};
pub use ops::transfers::{TransferReadOp, TransferWriteOp};
pub use ops::values::{BroadcastOp, ExtractOp, FMAOp, InsertOp, ReductionOp};

/// The `vector` dialect. It brings `arith`, whose flags its reduction carries.
pub static DIALECT: Dialect = Dialect::new("vector")
    .ops(&[
        ops::lanes::OPS,
        ops::masking::OPS,
        ops::masks::OPS,
        ops::memory::OPS,
        ops::products::OPS,
        ops::shapes::OPS,
        ops::slices::OPS,
        ops::transfers::OPS,
        ops::values::OPS,
    ])
    .attributes(&[CombiningKind::DEFINITION, IteratorType::DEFINITION, PrintPunctuation::DEFINITION])
    .constant_materializer(crate::arith::materialize)
    .interfaces(&[&releases::HISTORY])
    .needs(|context| {
        context.register(&crate::arith::DIALECT).register(&crate::ub::DIALECT);
    });
