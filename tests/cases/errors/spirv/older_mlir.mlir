spv.module Logical GLSL450 {}

// -----

spirv.func @renamed_set(%a: f32) "None" {
  %0 = spv.GLSL.Exp %a : f32
  spirv.Return
}

// -----

spirv.func @vendor_suffix(%p: i1) "None" {
  %0 = spv.SubgroupBallotKHR %p : vector<4xi32>
  spirv.Return
}
