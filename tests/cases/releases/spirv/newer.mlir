// MLIR 23: a constant struct, and a direction as a case
spirv.func @f(%x: f32) "None" {
  %pair = spirv.Constant [1 : i32, 2.0 : f32] : !spirv.struct<(i32, f32)>
  %cell = spirv.Variable init(%pair) : !spirv.ptr<!spirv.struct<(i32, f32)>, Function>
  %other = spirv.GroupNonUniformQuadSwap <Subgroup> <Vertical> %x : f32
  spirv.Return
}

// -----

// FOR 22: what the dialect adds
spirv.func @f(%x: f32, %sampler: !spirv.sampler) "None" {
  %0 = spirv.DPdx %x : f32
  spirv.Return
}
