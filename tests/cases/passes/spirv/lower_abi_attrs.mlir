// PIPELINE: spirv.module(spirv-lower-abi-attrs)

// A scalar goes into a struct, and a buffer gets a layout
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>
} {
  spirv.func @scale(
      %factor: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>},
      %data: !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x vector<2xf32>>)>, StorageBuffer>
        {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1], subgroup_size = 64>} {
    %zero = spirv.Constant 0 : i32
    %first = spirv.AccessChain %data[%zero]
      : !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x vector<2xf32>>)>, StorageBuffer>, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %first, %factor : f32
    spirv.Return
  }
}

// -----

// Offsets that are given stay
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>
} {
  spirv.func @padded(%data: !spirv.ptr<!spirv.struct<(f32 [0], f32 [64])>, StorageBuffer>
        {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>
} {
  spirv.func @whole_use(%data: !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
        {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %all = spirv.Load "StorageBuffer" %data : !spirv.struct<(f32)>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>
} {
  spirv.func @unbound(%a: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>}, %b: f32) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    spirv.Return
  }
}

// -----

spirv.module @no_target Logical GLSL450 {}
