//! Decorations, and the values that they take.

use mlirs_core::enumeration;

enumeration! {
    /// A fact that is attached to a value, a type or a struct's member.
    pub enum Decoration in "spirv.decoration", "valid SPIR-V Decoration" {
        RelaxedPrecision = 0, SpecId = 1, Block = 2, BufferBlock = 3, RowMajor = 4, ColMajor = 5, ArrayStride = 6,
        MatrixStride = 7, GLSLShared = 8, GLSLPacked = 9, CPacked = 10, BuiltIn = 11, NoPerspective = 13, Flat = 14,
        Patch = 15, Centroid = 16, Sample = 17, Invariant = 18, Restrict = 19, Aliased = 20, Volatile = 21,
        Constant = 22, Coherent = 23, NonWritable = 24, NonReadable = 25, Uniform = 26, UniformId = 27,
        SaturatedConversion = 28, Stream = 29, Location = 30, Component = 31, Index = 32, Binding = 33,
        DescriptorSet = 34, Offset = 35, XfbBuffer = 36, XfbStride = 37, FuncParamAttr = 38, FPRoundingMode = 39,
        FPFastMathMode = 40, LinkageAttributes = 41, NoContraction = 42, InputAttachmentIndex = 43, Alignment = 44,
        MaxByteOffset = 45, AlignmentId = 46, MaxByteOffsetId = 47,

        NoSignedWrap = 4469, NoUnsignedWrap = 4470, ExplicitInterpAMD = 4999, OverrideCoverageNV = 5248,
        PassthroughNV = 5250, ViewportRelativeNV = 5252, SecondaryViewportRelativeNV = 5256, PerPrimitiveEXT = 5271,
        PerViewNV = 5272, PerTaskNV = 5273,
        PerVertexKHR = 5285, NonUniform = 5300, RestrictPointer = 5355, AliasedPointer = 5356, BindlessSamplerNV = 5398,
        BindlessImageNV = 5399, BoundSamplerNV = 5400, BoundImageNV = 5401, SIMTCallINTEL = 5599,
        ReferencedIndirectlyINTEL = 5602, ClobberINTEL = 5607, SideEffectsINTEL = 5608,
        VectorComputeVariableINTEL = 5624, FuncParamIOKindINTEL = 5625, VectorComputeFunctionINTEL = 5626,
        StackCallINTEL = 5627, GlobalVariableOffsetINTEL = 5628, CounterBuffer = 5634, UserSemantic = 5635,
        UserTypeGOOGLE = 5636, FunctionRoundingModeINTEL = 5822, FunctionDenormModeINTEL = 5823, RegisterINTEL = 5825,
        MemoryINTEL = 5826, NumbanksINTEL = 5827, BankwidthINTEL = 5828, MaxPrivateCopiesINTEL = 5829,
        SinglepumpINTEL = 5830, DoublepumpINTEL = 5831, MaxReplicatesINTEL = 5832, SimpleDualPortINTEL = 5833,
        MergeINTEL = 5834, BankBitsINTEL = 5835, ForcePow2DepthINTEL = 5836, BurstCoalesceINTEL = 5899,
        CacheSizeINTEL = 5900, DontStaticallyCoalesceINTEL = 5901, PrefetchINTEL = 5902, StallEnableINTEL = 5905,
        FuseLoopsInFunctionINTEL = 5907, AliasScopeINTEL = 5914, NoAliasINTEL = 5915, BufferLocationINTEL = 5921,
        IOPipeStorageINTEL = 5944, FunctionFloatingPointModeINTEL = 6080, SingleElementVectorINTEL = 6085,
        VectorComputeCallableFunctionINTEL = 6087, MediaBlockIOINTEL = 6140, CacheControlLoadINTEL = 6442,
        CacheControlStoreINTEL = 6443,
    }
}

enumeration! {
    /// A variable that the client API provides or reads.
    pub enum BuiltIn in "spirv.built_in", "valid SPIR-V BuiltIn" {
        Position = 0, PointSize = 1, ClipDistance = 3, CullDistance = 4, VertexId = 5, InstanceId = 6, PrimitiveId = 7,
        InvocationId = 8, Layer = 9, ViewportIndex = 10, TessLevelOuter = 11, TessLevelInner = 12, TessCoord = 13,
        PatchVertices = 14, FragCoord = 15, PointCoord = 16, FrontFacing = 17, SampleId = 18, SamplePosition = 19,
        SampleMask = 20, FragDepth = 22, HelperInvocation = 23, NumWorkgroups = 24, WorkgroupSize = 25,
        WorkgroupId = 26, LocalInvocationId = 27, GlobalInvocationId = 28, LocalInvocationIndex = 29, WorkDim = 30,
        GlobalSize = 31, EnqueuedWorkgroupSize = 32, GlobalOffset = 33, GlobalLinearId = 34, SubgroupSize = 36,
        SubgroupMaxSize = 37, NumSubgroups = 38, NumEnqueuedSubgroups = 39, SubgroupId = 40,
        SubgroupLocalInvocationId = 41, VertexIndex = 42, InstanceIndex = 43,

        SubgroupEqMask = 4416, SubgroupGeMask = 4417, SubgroupGtMask = 4418, SubgroupLeMask = 4419,
        SubgroupLtMask = 4420, BaseVertex = 4424, BaseInstance = 4425, DrawIndex = 4426, PrimitiveShadingRateKHR = 4432,
        DeviceIndex = 4438, ViewIndex = 4440, ShadingRateKHR = 4444, BaryCoordNoPerspAMD = 4992,
        BaryCoordNoPerspCentroidAMD = 4993, BaryCoordNoPerspSampleAMD = 4994, BaryCoordSmoothAMD = 4995,
        BaryCoordSmoothCentroidAMD = 4996, BaryCoordSmoothSampleAMD = 4997, BaryCoordPullModelAMD = 4998,
        FragStencilRefEXT = 5014, ViewportMaskNV = 5253, SecondaryPositionNV = 5257, SecondaryViewportMaskNV = 5258,
        PositionPerViewNV = 5261, ViewportMaskPerViewNV = 5262, FullyCoveredEXT = 5264, BaryCoordKHR = 5286,
        BaryCoordNoPerspKHR = 5287, FragSizeEXT = 5292, FragInvocationCountEXT = 5293, PrimitivePointIndicesEXT = 5294,
        PrimitiveLineIndicesEXT = 5295, PrimitiveTriangleIndicesEXT = 5296, CullPrimitiveEXT = 5299, LaunchIdKHR = 5319,
        LaunchSizeKHR = 5320, WorldRayOriginKHR = 5321, WorldRayDirectionKHR = 5322, ObjectRayOriginKHR = 5323,
        ObjectRayDirectionKHR = 5324, RayTminKHR = 5325, RayTmaxKHR = 5326, InstanceCustomIndexKHR = 5327,
        ObjectToWorldKHR = 5330, WorldToObjectKHR = 5331, HitTNV = 5332, HitKindKHR = 5333, CurrentRayTimeNV = 5334,
        IncomingRayFlagsKHR = 5351, RayGeometryIndexKHR = 5352, WarpsPerSMNV = 5374, SMCountNV = 5375, WarpIDNV = 5376,
        SMIDNV = 5377, CullMaskKHR = 6021,
    }
}

enumeration! {
    /// How a symbol is shared with other modules.
    pub enum LinkageType in "spirv.linkage_type", "valid SPIR-V LinkageType" { Export = 0, Import = 1, LinkOnceODR = 2 }
}

enumeration! {
    /// How a float result is rounded.
    pub enum FpRoundingMode in "spirv.fp_rounding_mode", "valid SPIR-V FPRoundingMode" {
        RTE = 0, RTZ = 1, RTP = 2, RTN = 3,
    }
}

enumeration! {
    /// The encoding of a float type that is not IEEE 754's.
    pub enum FpEncoding in "spirv.f_p_encoding", "valid SPIR-V FPEncoding" { BFloat16KHR = 0 }
}

enumeration! {
    /// What a float op may assume.
    pub bits FpFastMathMode in "spirv.fastmath_mode", "Indicates a floating-point fast math flag", "|" {
        NONE "None" = 0, NOT_NAN "NotNaN" = 1, NOT_INF "NotInf" = 2, NSZ "NSZ" = 4, ALLOW_RECIP "AllowRecip" = 8,
        FAST "Fast" = 0x10, ALLOW_CONTRACT_FAST_INTEL "AllowContractFastINTEL" = 0x1_0000,
        ALLOW_REASSOC_INTEL "AllowReassocINTEL" = 0x2_0000,
    }
}

enumeration! {
    /// How a load uses one level of the cache.
    pub enum LoadCacheControl in "spirv.load_cache_control", "valid SPIR-V LoadCacheControl" {
        Uncached = 0, Cached = 1, Streaming = 2, InvalidateAfterR = 3, ConstCached = 4,
    }
}

enumeration! {
    /// How a store uses one level of the cache.
    pub enum StoreCacheControl in "spirv.store_cache_control", "valid SPIR-V StoreCacheControl" {
        Uncached = 0, WriteThrough = 1, WriteBack = 2, Streaming = 3,
    }
}
