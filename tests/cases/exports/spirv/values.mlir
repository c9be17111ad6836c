spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, Int8, Int64, DotProduct, DotProductInput4x8Bit, GroupNonUniformBallot, GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedNV, BFloat16TypeKHR, ReplicatedCompositesEXT], [SPV_NV_shader_subgroup_partitioned, SPV_KHR_bfloat16, SPV_EXT_replicated_composites]> {
  spirv.func @signs(%s: si32, %bytes: vector<4xsi8>, %i: i32) "None" {
    %0 = spirv.UDiv %s, %s : si32
    %1 = spirv.IAddCarry %s, %s : !spirv.struct<(si32, si32)>
    %2 = spirv.UDot %bytes, %bytes : vector<4xsi8> -> si32
    %3 = spirv.GroupNonUniformUMin <Subgroup> <Reduce> %s : si32 -> si32
    %four = spirv.Constant 4 : si32
    %4 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i cluster_size(%four) : i32, si32 -> i32
    %5 = spirv.GroupNonUniformBroadcast <Subgroup> %i, %four : i32, si32
    spirv.Return
  }
  spirv.func @groups(%c: i1, %i: i32, %array: !spirv.array<2 x i32>, %brain: bf16) "None" {
    %one = spirv.Constant 1 : i32
    %0 = spirv.GroupNonUniformBallot <Subgroup> %c : vector<4xi64>
    %1 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %0 : vector<4xi64>, i32
    %2 = spirv.GroupNonUniformBroadcast <Subgroup> %array, %one : !spirv.array<2 x i32>, i32
    %3 = spirv.GroupNonUniformBroadcast <Subgroup> %brain, %one : bf16, i32
    %4 = spirv.GroupNonUniformIAdd <Subgroup> <PartitionedReduceNV> %i : i32 -> i32
    spirv.Return
  }
  spirv.func @composites(%pair: vector<2xf32>, %all: !spirv.rtarray<f32>) "None" {
    %0 = spirv.CompositeConstruct %pair : (vector<2xf32>) -> vector<2xf32>
    %1 = spirv.CompositeConstruct %all : (!spirv.rtarray<f32>) -> !spirv.struct<(!spirv.rtarray<f32>)>
    %2 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : !spirv.struct<(i32, f32)>
    spirv.Return
  }
}

// -----
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, Int64], []> {
  spirv.func @f(%format: !spirv.ptr<i32, Function>) "None" {
    %0 = spirv.CL.printf %format : !spirv.ptr<i32, Function> -> i64
    spirv.Return
  }
}

// -----
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage, GroupNonUniformBallot, MeshShadingEXT], [SPV_EXT_mesh_shader]> {
    spirv.func @f(%i: i32, %payload: !spirv.ptr<i32, TaskPayloadWorkgroupEXT>) "None" {
      %0 = spirv.GroupNonUniformBroadcast <Subgroup> %i, %i : i32, i32
      spirv.EXT.EmitMeshTasks %i, %i, %i, %payload : i32, i32, i32, !spirv.ptr<i32, TaskPayloadWorkgroupEXT>
    }
  }
}

// -----
!flat = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>
!samples = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, SamplerUnknown, R32f>
!cube = !spirv.sampled_image<!spirv.image<f32, Cube, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  spirv.func @f(%flat: !flat, %samples: !samples, %cube: !cube, %i: i32, %ij: vector<2xi32>, %ijkl: vector<4xi32>, %x: f32, %xyzw: vector<4xf32>) "None" {
    %0 = spirv.ImageRead %flat, %i : !flat, i32 -> f32
    %1 = spirv.ImageRead %flat, %xyzw : !flat, vector<4xf32> -> f32
    %2 = spirv.ImageRead %samples, %ij : !samples, vector<2xi32> -> f32
    %3 = spirv.ImageRead %flat, %ij ["SignExtend|ZeroExtend"] : !flat, vector<2xi32> -> f32
    %4 = spirv.ImageSampleExplicitLod %cube, %ijkl ["Lod"], %x : !cube, vector<4xi32>, f32 -> vector<4xf32>
    %5 = spirv.ImageSampleExplicitLod %cube, %xyzw ["Grad"], %xyzw, %xyzw : !cube, vector<4xf32>, vector<4xf32>, vector<4xf32> -> vector<4xf32>
    %6 = spirv.ImageSampleProjDrefImplicitLod %cube, %ijkl, %x : !cube, vector<4xi32>, f32 -> f32
    spirv.Branch ^next(%cube : !cube)
  ^next(%passed: !cube):
    spirv.Return
  }
}

// -----
spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, VulkanMemoryModel, TensorsARM, GraphARM], [SPV_ARM_tensors, SPV_ARM_graph]> {
  spirv.ARM.GraphEntryPoint @same
  spirv.ARM.Graph @same(%x: !spirv.arm.tensor<2xf32>) -> !spirv.arm.tensor<2xf32> {
    spirv.ARM.GraphOutputs %x : !spirv.arm.tensor<2xf32>
  }
}
