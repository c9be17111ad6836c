spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @again() "None" {
    spirv.FunctionCall @again() : () -> ()
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @again() : () -> ()
    spirv.FunctionCall @other() : () -> ()
    spirv.Return
  }
  spirv.func @other() "None" attributes {entry_name = "main", linkage_attributes = #spirv.linkage_attributes<linkage_name = "x", linkage_type = <Export>>} {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
  spirv.EntryPoint "Vertex" @other
}

// -----
// Ops and memory of other stages, also in a callee.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Geometry, RayTracingKHR, InputAttachment], [SPV_KHR_ray_tracing]> {
  spirv.GlobalVariable @hit : !spirv.ptr<f32, HitAttributeKHR>
  spirv.func @discard() "None" {
    spirv.Kill
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @discard() : () -> ()
    spirv.EmitVertex
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
    %x = spirv.Undef : vector<2xf32>
    %texture = spirv.Undef : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
    %0 = spirv.ImageSampleImplicitLod %texture, %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32> -> vector<4xf32>
    %ij = spirv.Undef : vector<2xi32>
    %subpass = spirv.Undef : !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
    %1 = spirv.ImageRead %subpass, %ij : !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, vector<2xi32> -> f32
    %hit = spirv.mlir.addressof @hit : !spirv.ptr<f32, HitAttributeKHR>
    spirv.Store "HitAttributeKHR" %hit, %1 : f32
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, MeshShadingEXT, WorkgroupMemoryExplicitLayoutKHR], [SPV_EXT_mesh_shader, SPV_KHR_workgroup_memory_explicit_layout]> {
  spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=1])>, Output>
  spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=1])>, Output>
  spirv.GlobalVariable @c : !spirv.ptr<f32, TaskPayloadWorkgroupEXT>
  spirv.GlobalVariable @d : !spirv.ptr<f32, TaskPayloadWorkgroupEXT>
  spirv.GlobalVariable @e : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Workgroup>
  spirv.GlobalVariable @f : !spirv.ptr<f32, Workgroup>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "MeshEXT" @main, @a, @b, @c, @d, @e, @f
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.2, [Shader, Geometry], []> attributes {execution_modes = [
    [@helper, #spirv.execution_mode<LocalSizeId>, 1 : i32, 1 : i32, 1 : i32],
    [@compute, #spirv.execution_mode<LocalSizeId>, 1.0 : f32, 1 : i32, 1 : i32],
    [@geometry, #spirv.execution_mode<Invocations>, 1 : i32]]} {
  spirv.func @helper() "None" { spirv.Return }
  spirv.func @compute() "None" { spirv.Return }
  spirv.func @fragment() "None" { spirv.Return }
  spirv.func @geometry() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @compute
  spirv.EntryPoint "Fragment" @fragment
  spirv.EntryPoint "Geometry" @geometry
  spirv.ExecutionMode @compute "LocalSize", 8, 0, 1
  spirv.ExecutionMode @compute "DepthReplacing"
  spirv.ExecutionMode @fragment "DepthLess"
  spirv.ExecutionMode @fragment "DepthGreater"
  spirv.ExecutionMode @geometry "InputPoints"
  spirv.ExecutionMode @geometry "InputPoints"
}
