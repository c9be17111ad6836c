// The version is never raised.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, ShaderLayer], [SPV_EXT_mesh_shader]> {
  spirv.func @f(%c: i1, %v: vector<2xf32>, %p: !spirv.ptr<f32, Private>) "None" {
    %0 = spirv.GroupNonUniformElect <Subgroup> : i1
    %1 = spirv.Select %c, %v, %v : i1, vector<2xf32>
    spirv.CopyMemory "Private" %p, "Private" %p ["Volatile"], ["None"] : f32
    spirv.Return
  }
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, Int64], []> {
  spirv.func @f() "None" {
    %one = spirv.Constant 1 : i32
    %0 = spirv.SpecConstantOperation wraps "spirv.UConvert"(%one) : (i32) -> i64
    spirv.Return
  }
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  spirv.GlobalVariable @old : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>
}

// -----
// There is a choice; a shader is no kernel; the memory model stays.
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage], []> {
  spirv.GlobalVariable @primitive built_in("PrimitiveId") : !spirv.ptr<i32, Input>
  spirv.func @f(%x: f32, %wide: vector<8xf32>, %p: !spirv.ptr<f32, Workgroup>) "None" {
    %0 = spirv.IsFinite %x : f32
    %1 = spirv.Load "Workgroup" %p ["NonPrivatePointer"] : f32
    spirv.Return
  }
}

// -----
// Nothing is added that the target lacks.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Linkage, Int64], []>, #spirv.resource_limits<>>} {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
    spirv.GlobalVariable @long : !spirv.ptr<i64, Private>
    spirv.GlobalVariable @double : !spirv.ptr<f64, Private>
    spirv.GlobalVariable @buffer : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  }
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel, BindlessTextureNV, GraphARM], [SPV_NV_bindless_texture, SPV_ARM_graph]> {
}

// -----
// Arguments that the dialect has no place for.
spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel], []> {
  spirv.func @f(%p: !spirv.ptr<f32, Workgroup>) "None" {
    %0 = spirv.Load "Workgroup" %p ["MakePointerVisible|NonPrivatePointer"] : f32
    spirv.mlir.loop control(DependencyLength) {
      spirv.Branch ^header
    ^header:
      spirv.Branch ^continue
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----
// What reading warns of.
spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel], []> {
  spirv.func @f(%p: !spirv.ptr<f32, Workgroup>) "Inline|DontInline" {
    spirv.CopyMemory "Workgroup" %p, "Workgroup" %p ["MakePointerAvailable|NonPrivatePointer"] : f32
    spirv.Return
  }
}
