//! How code is run: stages, modes, hints and groups of invocations.

use mlirs_core::enumeration;

enumeration! {
    /// The stage of a pipeline that an entry point is for.
    pub enum ExecutionModel in "spirv.execution_model", "valid SPIR-V ExecutionModel" {
        Vertex = 0, TessellationControl = 1, TessellationEvaluation = 2, Geometry = 3, Fragment = 4, GLCompute = 5,
        Kernel = 6, TaskNV = 5267, MeshNV = 5268,
        RayGenerationKHR = 5313, IntersectionKHR = 5314, AnyHitKHR = 5315, ClosestHitKHR = 5316, MissKHR = 5317,
        CallableKHR = 5318, TaskEXT = 5364, MeshEXT = 5365,
    }
}

enumeration! {
    /// A setting of an entry point.
    pub enum ExecutionMode in "spirv.execution_mode", "valid SPIR-V ExecutionMode" {
        Invocations = 0, SpacingEqual = 1, SpacingFractionalEven = 2, SpacingFractionalOdd = 3, VertexOrderCw = 4,
        VertexOrderCcw = 5, PixelCenterInteger = 6, OriginUpperLeft = 7, OriginLowerLeft = 8, EarlyFragmentTests = 9,
        PointMode = 10, Xfb = 11, DepthReplacing = 12, DepthGreater = 14, DepthLess = 15, DepthUnchanged = 16,
        LocalSize = 17, LocalSizeHint = 18, InputPoints = 19, InputLines = 20, InputLinesAdjacency = 21, Triangles = 22,
        InputTrianglesAdjacency = 23, Quads = 24, Isolines = 25, OutputVertices = 26, OutputPoints = 27,
        OutputLineStrip = 28, OutputTriangleStrip = 29, VecTypeHint = 30, ContractionOff = 31, Initializer = 33,
        Finalizer = 34, SubgroupSize = 35, SubgroupsPerWorkgroup = 36, SubgroupsPerWorkgroupId = 37, LocalSizeId = 38,
        LocalSizeHintId = 39,

        SubgroupUniformControlFlowKHR = 4421, PostDepthCoverage = 4446, DenormPreserve = 4459, DenormFlushToZero = 4460,
        SignedZeroInfNanPreserve = 4461, RoundingModeRTE = 4462, RoundingModeRTZ = 4463,
        EarlyAndLateFragmentTestsAMD = 5017, StencilRefReplacingEXT = 5027, StencilRefUnchangedFrontAMD = 5079,
        StencilRefGreaterFrontAMD = 5080, StencilRefLessFrontAMD = 5081, StencilRefUnchangedBackAMD = 5082,
        StencilRefGreaterBackAMD = 5083, StencilRefLessBackAMD = 5084, OutputLinesEXT = 5269,
        OutputPrimitivesEXT = 5270, DerivativeGroupQuadsNV = 5289, DerivativeGroupLinearNV = 5290,
        OutputTrianglesEXT = 5298, PixelInterlockOrderedEXT = 5366, PixelInterlockUnorderedEXT = 5367,
        SampleInterlockOrderedEXT = 5368, SampleInterlockUnorderedEXT = 5369, ShadingRateInterlockOrderedEXT = 5370,
        ShadingRateInterlockUnorderedEXT = 5371, SharedLocalMemorySizeINTEL = 5618, RoundingModeRTPINTEL = 5620,
        RoundingModeRTNINTEL = 5621, FloatingPointModeALTINTEL = 5622, FloatingPointModeIEEEINTEL = 5623,
        MaxWorkgroupSizeINTEL = 5893, MaxWorkDimINTEL = 5894, NoGlobalOffsetINTEL = 5895, NumSIMDWorkitemsINTEL = 5896,
        SchedulerTargetFmaxMhzINTEL = 5903, StreamingInterfaceINTEL = 6154, NamedBarrierCountINTEL = 6417,
    }
}

impl ExecutionMode {
    /// How many operands the specification gives it.
    pub(crate) fn operand_count(self) -> usize {
        use ExecutionMode::*;
        match self {
            LocalSize | LocalSizeHint | LocalSizeId | LocalSizeHintId | MaxWorkgroupSizeINTEL => 3,
            Invocations | OutputVertices | OutputPrimitivesEXT | VecTypeHint | SubgroupSize => 1,
            SubgroupsPerWorkgroup | SubgroupsPerWorkgroupId | SharedLocalMemorySizeINTEL | MaxWorkDimINTEL => 1,
            DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve | RoundingModeRTE | RoundingModeRTZ => 1,
            RoundingModeRTPINTEL | RoundingModeRTNINTEL | FloatingPointModeALTINTEL | FloatingPointModeIEEEINTEL => 1,
            NumSIMDWorkitemsINTEL | SchedulerTargetFmaxMhzINTEL | StreamingInterfaceINTEL | NamedBarrierCountINTEL => 1,
            _ => 0,
        }
    }
}

enumeration! {
    /// Hints about a function.
    pub bits FunctionControl in "spirv.function_control", "valid SPIR-V FunctionControl", "|" {
        NONE "None" = 0, INLINE "Inline" = 1, DONT_INLINE "DontInline" = 2, PURE "Pure" = 4, CONST "Const" = 8,
        OPT_NONE_INTEL "OptNoneINTEL" = 0x1_0000,
    }
}

enumeration! {
    /// Hints about a selection.
    pub bits SelectionControl in "spirv.selection_control", "valid SPIR-V SelectionControl", "|" {
        NONE "None" = 0, FLATTEN "Flatten" = 1, DONT_FLATTEN "DontFlatten" = 2,
    }
}

enumeration! {
    /// Hints about a loop.
    pub bits LoopControl in "spirv.loop_control", "valid SPIR-V LoopControl", "|" {
        NONE "None" = 0, UNROLL "Unroll" = 1, DONT_UNROLL "DontUnroll" = 2,
        DEPENDENCY_INFINITE "DependencyInfinite" = 4, DEPENDENCY_LENGTH "DependencyLength" = 8,
        MIN_ITERATIONS "MinIterations" = 0x10, MAX_ITERATIONS "MaxIterations" = 0x20,
        ITERATION_MULTIPLE "IterationMultiple" = 0x40, PEEL_COUNT "PeelCount" = 0x80,
        PARTIAL_COUNT "PartialCount" = 0x100,
        // MLIR prints a set in this order.
        INITIATION_INTERVAL_INTEL "InitiationIntervalINTEL" = 0x1_0000,
        LOOP_COALESCE_INTEL "LoopCoalesceINTEL" = 0x10_0000, MAX_CONCURRENCY_INTEL "MaxConcurrencyINTEL" = 0x2_0000,
        MAX_INTERLEAVING_INTEL "MaxInterleavingINTEL" = 0x20_0000,
        DEPENDENCY_ARRAY_INTEL "DependencyArrayINTEL" = 0x4_0000,
        SPECULATED_ITERATIONS_INTEL "SpeculatedIterationsINTEL" = 0x40_0000,
        PIPELINE_ENABLE_INTEL "PipelineEnableINTEL" = 0x8_0000, NO_FUSION_INTEL "NoFusionINTEL" = 0x80_0000,
    }
}

enumeration! {
    /// A set of invocations.
    pub enum Scope in "spirv.scope", "valid SPIR-V Scope" {
        CrossDevice = 0, Device = 1, Workgroup = 2, Subgroup = 3, Invocation = 4, QueueFamily = 5, ShaderCallKHR = 6,
    }
}

enumeration! {
    /// Whose values a group op combines for each invocation.
    pub enum GroupOperation in "spirv.group_operation", "valid SPIR-V GroupOperation" {
        Reduce = 0, InclusiveScan = 1, ExclusiveScan = 2, ClusteredReduce = 3, PartitionedReduceNV = 6,
        PartitionedInclusiveScanNV = 7, PartitionedExclusiveScanNV = 8,
    }
}
