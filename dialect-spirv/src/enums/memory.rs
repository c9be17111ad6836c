//! Where data lives, how it is laid out, and how it is reached.

use mlirs_core::enumeration;

enumeration! {
    /// What a pointer is.
    pub enum AddressingModel in "spirv.addressing_model", "valid SPIR-V AddressingModel" {
        Logical = 0, Physical32 = 1, Physical64 = 2, PhysicalStorageBuffer64 = 5348,
    }
}

enumeration! {
    /// The rules of memory consistency that a module follows.
    pub enum MemoryModel in "spirv.memory_model", "valid SPIR-V MemoryModel" {
        Simple = 0, GLSL450 = 1, OpenCL = 2, Vulkan = 3,
    }
}

enumeration! {
    /// A kind of memory.
    pub enum StorageClass in "spirv.storage_class", "valid SPIR-V StorageClass" {
        UniformConstant = 0, Input = 1, Uniform = 2, Output = 3, Workgroup = 4, CrossWorkgroup = 5, Private = 6,
        Function = 7, Generic = 8, PushConstant = 9, AtomicCounter = 10, Image = 11, StorageBuffer = 12,
        TileImageEXT = 4172, TileAttachmentQCOM = 4491, NodePayloadAMDX = 5068, CallableDataKHR = 5328,
        IncomingCallableDataKHR = 5329, RayPayloadKHR = 5338, HitAttributeKHR = 5339, IncomingRayPayloadKHR = 5342,
        ShaderRecordBufferKHR = 5343, PhysicalStorageBuffer = 5349, HitObjectAttributeNV = 5385,
        TaskPayloadWorkgroupEXT = 5402, HitObjectAttributeEXT = 5411, CodeSectionINTEL = 5605, DeviceOnlyINTEL = 5936,
        HostOnlyINTEL = 5937,
    }
}

enumeration! {
    /// How a load, store or copy touches memory.
    pub bits MemoryAccess in "spirv.memory_access", "valid SPIR-V MemoryAccess", "|" {
        NONE "None" = 0, VOLATILE "Volatile" = 1, ALIGNED "Aligned" = 2, NONTEMPORAL "Nontemporal" = 4,
        MAKE_POINTER_AVAILABLE "MakePointerAvailable" = 8, MAKE_POINTER_VISIBLE "MakePointerVisible" = 0x10,
        NON_PRIVATE_POINTER "NonPrivatePointer" = 0x20, ALIAS_SCOPE_INTEL "AliasScopeINTELMask" = 0x1_0000,
        NO_ALIAS_INTEL "NoAliasINTELMask" = 0x2_0000,
    }
}

enumeration! {
    /// The order that an atomic op or a barrier imposes, and on which memory.
    pub bits MemorySemantics in "spirv.memory_semantics", "valid SPIR-V MemorySemantics", "|" {
        NONE "None" = 0, ACQUIRE "Acquire" = 2, RELEASE "Release" = 4, ACQUIRE_RELEASE "AcquireRelease" = 8,
        SEQUENTIALLY_CONSISTENT "SequentiallyConsistent" = 0x10, UNIFORM_MEMORY "UniformMemory" = 0x40,
        SUBGROUP_MEMORY "SubgroupMemory" = 0x80, WORKGROUP_MEMORY "WorkgroupMemory" = 0x100,
        CROSS_WORKGROUP_MEMORY "CrossWorkgroupMemory" = 0x200, ATOMIC_COUNTER_MEMORY "AtomicCounterMemory" = 0x400,
        IMAGE_MEMORY "ImageMemory" = 0x800, OUTPUT_MEMORY "OutputMemory" = 0x1000,
        MAKE_AVAILABLE "MakeAvailable" = 0x2000, MAKE_VISIBLE "MakeVisible" = 0x4000, VOLATILE "Volatile" = 0x8000,
    }
}

enumeration! {
    /// How an integer holds a vector.
    pub enum PackedVectorFormat in "spirv.packed_vector_format", "valid SPIR-V PackedVectorFormat" {
        PackedVectorFormat4x8Bit = 0,
    }
}

enumeration! {
    /// How a matrix lies in memory.
    pub enum MatrixLayout in "spirv.matrixLayout", "valid SPIR-V MatrixLayout" {
        ColumnMajor = 0, RowMajor = 1, PackedA = 2, PackedB = 3,
    }
}

enumeration! {
    /// How a cooperative matrix lies in memory.
    pub enum CooperativeMatrixLayout in "spirv.coop_matrix_layout_khr", "valid SPIR-V Cooperative Matrix Layout (KHR)" {
        RowMajor = 0, ColumnMajor = 1,
    }
}

enumeration! {
    /// The place of a cooperative matrix in `a * b + c`.
    pub enum CooperativeMatrixUse in "spirv.coop_matrix_use_khr", "valid SPIR-V Cooperative Matrix Use (KHR)" {
        MatrixA = 0, MatrixB = 1, MatrixAcc = 2,
    }
}

enumeration! {
    /// How the integers of a cooperative `a * b + c` are treated.
    pub bits CooperativeMatrixOperands in "spirv.cooperative_matrix_operands_khr",
        "valid SPIR-V Cooperative Matrix Operands (KHR)", "|"
    {
        NONE "None" = 0, A_SIGNED "ASigned" = 1, B_SIGNED "BSigned" = 2, C_SIGNED "CSigned" = 4,
        RESULT_SIGNED "ResultSigned" = 8, ACC_SAT "AccSat" = 0x10,
    }
}
