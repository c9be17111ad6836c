//! MLIR's `gpu` dialect: kernels, their launches, and what the host and the threads of a device ask of it.
//!
//! ```
//! use mlirs_dialect_gpu::mlirs_core::{Context, Operation};
//! use mlirs_dialect_gpu::{DIALECT, GPUFuncOp};
//!
//! let module = Context::new().with(&DIALECT).parse_str(
//!     "gpu.module @kernels {
//!        gpu.func @clear(%buffer: memref<64xf32>, %zero: f32) kernel {
//!          %i = gpu.thread_id x
//!          memref.store %zero, %buffer[%i] : memref<64xf32>
//!          gpu.return
//!        }
//!      }",
//! )?;
//! let kernels = module.walk().filter_map(|op| op.cast::<GPUFuncOp>()).filter(|function| function.is_kernel());
//! assert_eq!(kernels.count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod attributes;
mod ops;
mod releases;
mod syntax;
mod types;

pub use attributes::binaries::{KernelMetadataAttr, KernelTableAttr, ObjectAttr, SelectObjectAttr};
pub use attributes::cases::{
    AddressSpace, AllReduceOperation, BroadcastType, CompilationTarget, Dimension, MMAElementwiseOp, MappingId,
    Processor, Prune2To4SpMatFlag, ShuffleMode, SpGEMMWorkEstimationOrComputeKind, TransposeMode,
};
pub use attributes::mappings::{MappingAttr, ParallelLoopDimMappingAttr};
pub use mlirs_core;
use mlirs_core::Dialect;
pub use mlirs_dialect_std;
use mlirs_dialect_std::{arith, func, memref, scf, vector};
pub use ops::groups::{
    AllReduceOp, BarrierOp, RotateOp, ShuffleOp, SubgroupBroadcastOp, SubgroupReduceOp, WarpExecuteOnLane0Op, YieldOp,
};
pub use ops::kernels::{BinaryOp, GPUFuncOp, GPUModuleOp, ReturnOp};
pub use ops::launches::{LaunchFuncOp, LaunchOp, TerminatorOp};
pub use ops::matrices::{
    SubgroupMmaComputeOp, SubgroupMmaConstantMatrixOp, SubgroupMmaElementwiseOp, SubgroupMmaExtractThreadLocalOp,
    SubgroupMmaInsertThreadLocalOp, SubgroupMmaLoadMatrixOp, SubgroupMmaStoreMatrixOp,
};
pub use ops::memory::{
    AllocOp, DeallocOp, DynamicSharedMemoryOp, HostRegisterOp, HostUnregisterOp, MemcpyOp, MemsetOp,
    SetDefaultDeviceOp, WaitOp,
};
pub use ops::sparse_formats::{
    Create2To4SpMatOp, CreateBsrOp, CreateCooAoSOp, CreateCooOp, CreateCscOp, CreateCsrOp, CreateDnTensorOp,
    DestroyDnTensorOp, DestroySpMatOp, SetCsrPointersOp, SpMatGetSizeOp,
};
pub use ops::sparse_products::{
    SDDMMBufferSizeOp, SDDMMOp, SpGEMMCopyOp, SpGEMMCreateDescrOp, SpGEMMDestroyDescrOp,
    SpGEMMWorkEstimationOrComputeOp, SpMMBufferSizeOp, SpMMOp, SpMVBufferSizeOp, SpMVOp,
};
pub use ops::threads::{
    BlockDimOp, BlockIdOp, ClusterBlockIdOp, ClusterDimBlocksOp, ClusterDimOp, ClusterIdOp, GlobalIdOp, GridDimOp,
    LaneIdOp, NumSubgroupsOp, PrintfOp, SubgroupIdOp, SubgroupSizeOp, ThreadIdOp,
};
pub use types::{
    AsyncTokenType, MMAMatrixType, MatrixRole, SparseDnTensorHandleType, SparseSpGEMMOpHandleType,
    SparseSpMatHandleType,
};

/// The dialect. Registering it also registers `arith`, `func`, `memref`, `scf` and `vector`.
pub static DIALECT: Dialect = Dialect::new("gpu")
    .interfaces(&[&releases::HISTORY])
    .ops(&[
        ops::groups::OPS,
        ops::kernels::OPS,
        ops::launches::OPS,
        ops::matrices::OPS,
        ops::memory::OPS,
        ops::sparse_formats::OPS,
        ops::sparse_products::OPS,
        ops::threads::OPS,
    ])
    .types(types::ALL)
    .attributes(attributes::ALL)
    .attribute_verifier(ops::launches::verify_attribute)
    .needs(|context| {
        context.register(&arith::DIALECT).register(&func::DIALECT).register(&memref::DIALECT);
        context.register(&scf::DIALECT).register(&vector::DIALECT);
    });
