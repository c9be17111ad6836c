//! The `tensor` dialect: making tensors, reading them, and making changed copies.

mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;
pub(crate) mod simplify;

use mlirs_core::Dialect;
pub use ops::creation::{ConcatOp, EmptyOp, FromElementsOp, GenerateOp, PadOp, SplatOp, YieldOp};
pub use ops::elements::{ExtractOp, GatherOp, InsertOp, ScatterOp};
pub use ops::shapes::{BitcastOp, CastOp, CollapseShapeOp, DimOp, ExpandShapeOp, RankOp, ReshapeOp};
pub use ops::slices::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp};

mlirs_core::grammar!("tensor/tensor.pest");

/// The `tensor` dialect. It brings `arith`, whose constants its ops fold to.
pub static DIALECT: Dialect = Dialect::new("tensor")
    .ops(&[ops::creation::OPS, ops::elements::OPS, ops::shapes::OPS, ops::slices::OPS])
    .interfaces(&[&releases::HISTORY])
    .constant_materializer(crate::arith::materialize)
    .needs(|context| {
        context.register(&crate::arith::DIALECT);
    });
