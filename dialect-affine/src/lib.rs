//! MLIR's `affine` dialect: loops, conditions and memory accesses whose bounds and subscripts are affine maps.
//!
//! ```
//! use mlirs_dialect_affine::mlirs_core::{Context, Operation};
//! use mlirs_dialect_affine::{AffineForOp, DIALECT};
//!
//! let module = Context::new().with(&DIALECT).parse_str(
//!     "func.func @clear(%buffer: memref<64xf32>, %zero: f32) {
//!        affine.for %i = 0 to 64 step 2 {
//!          affine.store %zero, %buffer[%i + 1] : memref<64xf32>
//!        }
//!        return
//!      }",
//! )?;
//! module.verify()?;
//! let loops = module.walk().filter_map(|op| op.cast::<AffineForOp>());
//! assert_eq!(loops.map(AffineForOp::trip_count).collect::<Vec<_>>(), [Some(32)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`AffineEditor`] builds loop nests, and the pass [`LOWER_AFFINE`] turns them into `scf`, `arith` and `memref` ops.
//! [`analysis`] finds their dependences, and [`transform`] tiles, unrolls and fuses them where those allow it.
#![forbid(unsafe_code)]

pub mod analysis;
mod editor;
mod lower;
mod ops;
mod passes;
mod releases;
mod roles;
#[cfg(feature = "run")]
pub mod run;
mod simplify;
mod summary;
mod syntax;
pub mod transform;
mod value_map;

pub use editor::AffineEditor;
pub use lower::LOWER_AFFINE;
pub use mlirs_core;
use mlirs_core::Dialect;
pub use mlirs_dialect_std;
use mlirs_dialect_std::{arith, func, memref, scf, tensor, ub, vector};
pub use ops::conditional::{AffineIfOp, AffineYieldOp};
pub use ops::dma::{AffineDmaStartOp, AffineDmaWaitOp};
pub use ops::index::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp};
pub use ops::maps::{AffineApplyOp, AffineMaxOp, AffineMinOp};
pub use ops::memory::{
    AffineAccess, AffineLoadOp, AffinePrefetchOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp, LocalityAttr,
};
pub use ops::parallel::{AffineParallelOp, GroupSizesAttr, ReductionsAttr};
pub use ops::sequential::AffineForOp;
pub use roles::{is_valid_dim, is_valid_symbol};
pub use value_map::{AffineValueExpr, AffineValueMap};

/// The dialect. Registering it also registers `arith`, `func`, `memref`, `scf`, `tensor`, `ub` and `vector`.
pub static DIALECT: Dialect = Dialect::new("affine")
    .interfaces(&[&releases::HISTORY, &simplify::INLINING, &summary::SUMMARY])
    .ops(&[
        ops::conditional::OPS,
        ops::dma::OPS,
        ops::index::OPS,
        ops::maps::OPS,
        ops::memory::OPS,
        ops::parallel::OPS,
        ops::sequential::OPS,
    ])
    .passes(&[
        &LOWER_AFFINE,
        &lower::expand::EXPAND,
        &lower::expand::EXPAND_AS_AFFINE,
        &passes::COALESCE,
        &passes::FUSE,
        &passes::HOIST,
        &passes::INTERCHANGE,
        &passes::JAM,
        &passes::NORMALIZE,
        &passes::PARALLELIZE,
        &passes::PRINT_DEPENDENCES,
        &passes::RAISE,
        &passes::SCALARS,
        &passes::STRUCTURES,
        &passes::TILE,
        &passes::UNROLL,
    ])
    .constant_materializer(|value, ty| arith::DIALECT.materialize_constant(value, ty))
    .needs(|context| {
        context.register(&arith::DIALECT).register(&func::DIALECT).register(&memref::DIALECT).register(&scf::DIALECT);
        context.register(&tensor::DIALECT).register(&ub::DIALECT).register(&vector::DIALECT);
    });
