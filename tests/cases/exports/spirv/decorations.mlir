spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Kernel, Linkage, VulkanMemoryModel, Float16], []> attributes {decorations = [{relaxed_precision, target = f32}]} {
  spirv.GlobalVariable @a {spec_id = 1, block, array_stride = 4, row_major} : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @b built_in("WorkgroupSize") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @c {component = 1} : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @d {non_writable} : !spirv.ptr<f32, Workgroup>
  spirv.GlobalVariable @e {aliased, restrict, coherent} : !spirv.ptr<f32, Workgroup>
  spirv.GlobalVariable @f {counter_buffer = 1, uniform_id = 9} : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @g {alignment = [4, 4], func_param_attr = 99, decoration_9999} : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @h : !spirv.ptr<!spirv.struct<(f32 [0, Binding=0, Offset=4])>, Private>
  spirv.func @values(%x: f32, %i: i32) "None" attributes {uniform, user_semantic = "F"} {
    %0 = spirv.FAdd %x, %x {location = 0, flat, no_signed_wrap, alignment_id = 4} : f32
    %1 = spirv.Variable {linkage_attributes = #spirv.linkage_attributes<linkage_name = "x", linkage_type = <Export>>} : !spirv.ptr<f32, Function>
    %2 = spirv.ConvertFToS %x {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to i32
    %3 = spirv.FConvert %x {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
    %4 = spirv.FAdd %3, %3 : f16
    spirv.Return
  }
}

// -----
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.GlobalVariable @a {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : !spirv.ptr<f32, CrossWorkgroup>
}

// -----
// What a binary would go without.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @kernel(%x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    spirv.Return
  }
  spirv.func @f(%x: f32 {decoration.relaxed}) -> (f32 {decoration.relaxed_precision}) "None" {
    %0 = spirv.Undef {relaxed_precision} : f32
    spirv.ReturnValue %0 {non_uniform} : f32
  }
}

// -----
spirv.module Physical64 OpenCL requires #spirv.vce<v1.2, [Kernel, Addresses, Linkage], []> {
  spirv.GlobalVariable @a {alignment_id = @a} : !spirv.ptr<f32, CrossWorkgroup>
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @a {index = "one"} : !spirv.ptr<f32, Output>
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> attributes {decorations = {flat, target = f32}} {
}
