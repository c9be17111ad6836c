spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, VulkanMemoryModel, CooperativeMatrixKHR, InputAttachment, TensorsARM], [SPV_KHR_cooperative_matrix, SPV_ARM_tensors]> {
  spirv.GlobalVariable @odd : !spirv.ptr<!spirv.struct<(i7, vector<5xf32>)>, Private>
  spirv.GlobalVariable @void : !spirv.ptr<!spirv.struct<(none)>, Private>
  spirv.GlobalVariable @rowless : !spirv.ptr<!spirv.coopmatrix<0 x 2 x f32, Subgroup, MatrixA>, Private>
  spirv.GlobalVariable @tensor : !spirv.ptr<!spirv.arm.tensor<2xvector<2xf32>>, UniformConstant>
  spirv.GlobalVariable @nested : !spirv.ptr<!spirv.struct<(!spirv.struct<(f32 [0]), Block> [0])>, StorageBuffer>
  spirv.GlobalVariable @mixed : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=1], f32)>, Output>
  spirv.GlobalVariable @wrapped : !spirv.ptr<!spirv.struct<(!spirv.struct<(f32 [BuiltIn=1])>)>, Output>
  spirv.GlobalVariable @truths : !spirv.ptr<!spirv.image<i1, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, UniformConstant>
  spirv.GlobalVariable @subpass : !spirv.ptr<!spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, UniformConstant>
  spirv.GlobalVariable @storage : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>>, UniformConstant>
}

// -----
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.GlobalVariable @signed : !spirv.ptr<si32, CrossWorkgroup>
  spirv.GlobalVariable @list : !spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.array<2 x !spirv.struct<node>>, CrossWorkgroup>)>, CrossWorkgroup>
}

// -----
// A struct cannot be both a whole buffer and a part of another.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @whole : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  spirv.GlobalVariable @outer : !spirv.ptr<!spirv.struct<(!spirv.struct<(f32 [0])> [0])>, StorageBuffer>
}

// -----
// Layouts. The last is a scalar layout, which is accepted.
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, PhysicalStorageBufferAddresses], []> {
  spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32)>, Uniform>
  spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32> [0])>, StorageBuffer>
  spirv.GlobalVariable @c : !spirv.ptr<!spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0, ColMajor])>, Uniform>
  spirv.GlobalVariable @d : !spirv.ptr<!spirv.struct<(!spirv.matrix<3 x vector<2xf32>> [0, RowMajor, MatrixStride=8])>, Uniform>
  spirv.GlobalVariable @e : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32, stride=6> [0])>, PushConstant>
  spirv.GlobalVariable @f : !spirv.ptr<!spirv.struct<(vector<2xf32> [0], f32 [4])>, Uniform>
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(f32 [0]), GLSLPacked>, Uniform>
  spirv.GlobalVariable @h : !spirv.ptr<!spirv.struct<(!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown> [0])>, Uniform>
  spirv.GlobalVariable @i : !spirv.ptr<!spirv.struct<(!spirv.ptr<!spirv.struct<(i32)>, PhysicalStorageBuffer> [0])>, Uniform>
  spirv.GlobalVariable @j : !spirv.ptr<!spirv.struct<(f32 [0], !spirv.array<2 x vector<3xf32>, stride=12> [4], f32 [28])>, Uniform>
}
