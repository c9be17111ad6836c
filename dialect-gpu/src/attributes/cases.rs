//! The enumerations.

use mlirs_core::{Type, enumeration};

enumeration! {
    /// Which threads share a memref.
    pub enum AddressSpace in "gpu.address_space", "GPU address space" {
        Global "global" = 1, Workgroup "workgroup" = 2, Private "private" = 3,
    }
}

enumeration! {
    /// An axis of a grid, a cluster or a block.
    pub enum Dimension in "gpu.dim" bare, "a dimension, either 'x', 'y', or 'z'" { X "x" = 0, Y "y" = 1, Z "z" = 2 }
}

enumeration! {
    /// How a reduction combines the values of two threads.
    pub enum AllReduceOperation in "gpu.all_reduce_op" bare, "built-in reduction operations supported by gpu.allreduce." {
        Add "add" = 0, Mul "mul" = 1,
        MinUI "minui" = 2, MinSI "minsi" = 3, MinNumF "minnumf" = 4,
        MaxUI "maxui" = 5, MaxSI "maxsi" = 6, MaxNumF "maxnumf" = 7,
        And "and" = 8, Or "or" = 9, Xor "xor" = 10,
        MinimumF "minimumf" = 11, MaximumF "maximumf" = 12,
    }
}

impl AllReduceOperation {
    /// Whether it is defined for elements of this type.
    pub fn combines(self, ty: Type) -> bool {
        match self {
            Self::Add | Self::Mul => ty.is_integer() || ty.is_float(),
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => ty.is_float(),
            _ => ty.is_integer(),
        }
    }
}

enumeration! {
    /// How the offset of a shuffle names another lane.
    pub enum ShuffleMode in "gpu.shuffle_mode" bare, "Indexing modes supported by gpu.shuffle." {
        Xor "xor" = 0, Down "down" = 1, Up "up" = 2, Idx "idx" = 3,
    }
}

enumeration! {
    /// The lane whose value the others get.
    pub enum BroadcastType in "gpu.broadcast" bare, "a lane to broadcast from" {
        FirstActiveLane "first_active_lane" = 0, SpecificLane "specific_lane" = 1,
    }
}

enumeration! {
    /// What is done to each element of a matrix.
    pub enum MMAElementwiseOp in "gpu.mma_element_wise" bare, "elementwise operation to apply to mma matrix" {
        AddF "addf" = 0, MulF "mulf" = 1, SubF "subf" = 2, MaxF "maxf" = 3, MinF "minf" = 4, DivF "divf" = 5,
        AddI "addi" = 6, MulI "muli" = 7, SubI "subi" = 8, DivS "divs" = 9, DivU "divu" = 10,
        NegateF "negatef" = 11, NegateS "negates" = 12, ExtF "extf" = 13,
    }
}

enumeration! {
    /// Whether two of each four elements are first made zero, and whether that is checked.
    pub enum Prune2To4SpMatFlag in "gpu.prune_2to4_spmat_flag" bare, "pruning strategy for 2:4 sparse matrix" {
        None "NONE" = 0, PruneOnly "PRUNE_ONLY" = 1, PruneAndCheck "PRUNE_AND_CHECK" = 2,
    }
}

enumeration! {
    /// What is done to a matrix before it is multiplied.
    pub enum TransposeMode in "gpu.mat_transpose_mode" bare,
        "transpose mode of sparse matrix supported by sparse tensor ops" {
        NonTranspose "NON_TRANSPOSE" = 0, Transpose "TRANSPOSE" = 1, ConjugateTranspose "CONJUGATE_TRANSPOSE" = 2,
    }
}

enumeration! {
    /// A step of a product of two sparse matrices.
    pub enum SpGEMMWorkEstimationOrComputeKind in "gpu.spgemm_work_estimation_or_compute_kind" bare,
        "choose whether spgemm_work_estimation_or_compute does work estimation or compute" {
        WorkEstimation "WORK_ESTIMATION" = 0, Compute "COMPUTE" = 1,
    }
}

enumeration! {
    /// How far an object has been compiled.
    pub enum CompilationTarget in 32, "GPU compilation format" {
        Offload "offload" = 1, Assembly "assembly" = 2, Binary "bin" = 3, Fatbin "fatbin" = 4,
    }
}

enumeration! {
    /// An axis of the hardware, or a digit of a linear index over all three.
    pub enum MappingId in 64, "Mapping ids for loop mapping" {
        DimX "x" = 0, DimY "y" = 1, DimZ "z" = 2,
        LinearDim0 "linear_dim_0" = 3, LinearDim1 "linear_dim_1" = 4, LinearDim2 "linear_dim_2" = 5,
        LinearDim3 "linear_dim_3" = 6, LinearDim4 "linear_dim_4" = 7, LinearDim5 "linear_dim_5" = 8,
        LinearDim6 "linear_dim_6" = 9, LinearDim7 "linear_dim_7" = 10, LinearDim8 "linear_dim_8" = 11,
        LinearDim9 "linear_dim_9" = 12,
    }
}

enumeration! {
    /// What runs the turns of a loop.
    pub enum Processor in 64, "processor for loop mapping" {
        BlockX "block_x" = 0, BlockY "block_y" = 1, BlockZ "block_z" = 2,
        ThreadX "thread_x" = 3, ThreadY "thread_y" = 4, ThreadZ "thread_z" = 5,
        Sequential "sequential" = 6,
    }
}
