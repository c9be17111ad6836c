// PIPELINE: spirv.module(spirv-update-vce)

// The least that is needed, however much the target has
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int64, Float16], [SPV_KHR_8bit_storage]>, #spirv.resource_limits<>>
} {
  spirv.func @f(%x: i64) -> i64 "None" {
    %0 = spirv.IAdd %x, %x : i64
    spirv.ReturnValue %0 : i64
  }
}

// -----

// An op that needs a later version
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, GroupNonUniformBallot], []>, #spirv.resource_limits<>>
} {
  spirv.func @f(%c: i1) "None" {
    %0 = spirv.GroupNonUniformBallot <Subgroup> %c : vector<4xi32>
    spirv.Return
  }
}

// -----

// An added op, with its extension
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, DerivativeControl], [SPV_KHR_terminate_invocation]>, #spirv.resource_limits<>>
} {
  spirv.func @f(%x: f32) "None" {
    %0 = spirv.DPdxFine %x : f32
    spirv.TerminateInvocation
  }
}

// -----

spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>
} {
  spirv.func @target_lacks_it(%x: f64) "None" {
    spirv.Return
  }
}

// -----

spirv.module @no_target Logical GLSL450 {}
