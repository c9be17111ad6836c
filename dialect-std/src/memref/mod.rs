//! The `memref` dialect: making, viewing and accessing buffers.

mod layout;
mod ops;
mod releases;
#[cfg(feature = "run")]
pub(crate) mod run;
mod simplify;
mod syntax;

use mlirs_core::Dialect;

pub use ops::access::{CopyOp, DimOp, LoadOp, PrefetchOp, RankOp, StoreOp};
pub use ops::allocation::{AllocOp, AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, DeallocOp, ReallocOp};
pub use ops::atomics::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp};
pub use ops::casts::{AssumeAlignmentOp, CastOp, DistinctObjectsOp, MemorySpaceCastOp, ReinterpretCastOp};
pub use ops::dma::{DmaStartOp, DmaWaitOp};
pub use ops::globals::{GetGlobalOp, GlobalOp};
pub use ops::reshapes::{CollapseShapeOp, ExpandShapeOp, ReshapeOp};
pub use ops::views::{ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, SubViewOp, TransposeOp, ViewOp};
pub use simplify::without_casts;

/// The `memref` dialect. It brings `arith`, whose constants its ops fold to.
pub static DIALECT: Dialect = Dialect::new("memref")
    .interfaces(&[&releases::HISTORY])
    .ops(&[
        ops::access::OPS,
        ops::allocation::OPS,
        ops::atomics::OPS,
        ops::casts::OPS,
        ops::dma::OPS,
        ops::globals::OPS,
        ops::reshapes::OPS,
        ops::views::OPS,
    ])
    .constant_materializer(crate::arith::materialize)
    .needs(|context| {
        context.register(&crate::arith::DIALECT);
    });
