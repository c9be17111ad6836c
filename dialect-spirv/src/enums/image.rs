//! The parameters of an image type, and of an access to an image.

use mlirs_core::enumeration;

enumeration! {
    /// The dimensions of an image.
    pub enum Dim in "spirv.dim", "valid SPIR-V Dim" {
        Dim1D = 0, Dim2D = 1, Dim3D = 2, Cube = 3, Rect = 4, Buffer = 5, SubpassData = 6, TileImageDataEXT = 4173,
    }
}

enumeration! {
    /// Whether an image holds depths.
    pub enum ImageDepthInfo in "spirv.image_depth_info", "valid SPIR-V Image Depth specification" {
        NoDepth = 0, IsDepth = 1, DepthUnknown = 2,
    }
}

enumeration! {
    /// Whether an image has layers.
    pub enum ImageArrayedInfo in "spirv.image_arrayed_info", "valid SPIR-V Image Arrayed specification" {
        NonArrayed = 0, Arrayed = 1,
    }
}

enumeration! {
    /// Whether an image has several samples for each texel.
    pub enum ImageSamplingInfo in "spirv.image_sampling_info", "valid SPIR-V Image Sampling specification" {
        SingleSampled = 0, MultiSampled = 1,
    }
}

enumeration! {
    /// Whether an image is read through a sampler.
    pub enum ImageSamplerUseInfo in "spirv.image_sampler_use_info", "valid SPIR-V Sampler Use specification" {
        SamplerUnknown = 0, NeedSampler = 1, NoSampler = 2,
    }
}

enumeration! {
    /// How a texel is stored.
    pub enum ImageFormat in "spirv.image_format", "valid SPIR-V ImageFormat" {
        Unknown = 0, Rgba32f = 1, Rgba16f = 2, R32f = 3, Rgba8 = 4, Rgba8Snorm = 5, Rg32f = 6, Rg16f = 7,
        R11fG11fB10f = 8, R16f = 9, Rgba16 = 10, Rgb10A2 = 11, Rg16 = 12, Rg8 = 13, R16 = 14, R8 = 15, Rgba16Snorm = 16,
        Rg16Snorm = 17, Rg8Snorm = 18, R16Snorm = 19, R8Snorm = 20, Rgba32i = 21, Rgba16i = 22, Rgba8i = 23, R32i = 24,
        Rg32i = 25, Rg16i = 26, Rg8i = 27, R16i = 28, R8i = 29, Rgba32ui = 30, Rgba16ui = 31, Rgba8ui = 32, R32ui = 33,
        Rgb10a2ui = 34, Rg32ui = 35, Rg16ui = 36, Rg8ui = 37, R16ui = 38, R8ui = 39, R64ui = 40, R64i = 41,
    }
}

enumeration! {
    /// The options of an access to an image. Most of them take further operands.
    pub bits ImageOperands in "spirv.image_operands", "valid SPIR-V ImageOperands", "|" {
        NONE "None" = 0, BIAS "Bias" = 1, LOD "Lod" = 2, GRAD "Grad" = 4, CONST_OFFSET "ConstOffset" = 8,
        OFFSET "Offset" = 0x10, CONST_OFFSETS "ConstOffsets" = 0x20, SAMPLE "Sample" = 0x40, MIN_LOD "MinLod" = 0x80,
        MAKE_TEXEL_AVAILABLE "MakeTexelAvailable" = 0x100, MAKE_TEXEL_VISIBLE "MakeTexelVisible" = 0x200,
        NON_PRIVATE_TEXEL "NonPrivateTexel" = 0x400, VOLATILE_TEXEL "VolatileTexel" = 0x800,
        // MLIR prints a set in this order.
        SIGN_EXTEND "SignExtend" = 0x1000, OFFSETS "Offsets" = 0x1_0000, ZERO_EXTEND "ZeroExtend" = 0x2000,
        NONTEMPORAL "Nontemporal" = 0x4000,
    }
}
