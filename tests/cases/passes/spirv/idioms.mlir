// PIPELINE: spirv-canonicalize-gl, spirv-rewrite-inserts

spirv.module Logical GLSL450 {
  spirv.func @f(%x: si32, %least: si32, %most: si32) -> vector<2xsi32> "None" {
    %above = spirv.SLessThan %least, %x : si32
    %raised = spirv.Select %above, %x, %least : i1, si32
    %below = spirv.SLessThan %raised, %most : si32
    %clamped = spirv.Select %below, %raised, %most : i1, si32
    %0 = spirv.Undef : vector<2xsi32>
    %1 = spirv.CompositeInsert %clamped, %0[0 : i32] : si32 into vector<2xsi32>
    %2 = spirv.CompositeInsert %x, %1[1 : i32] : si32 into vector<2xsi32>
    spirv.ReturnValue %2 : vector<2xsi32>
  }
}

// -----

func.func @f(%x: i32) -> i32 {
 %lo = spirv.Constant 10 : i32
 %hi = spirv.Constant 5 : i32
 %0 = spirv.SLessThan %lo, %x : i32
 %m = spirv.Select %0, %x, %lo : i1, i32
 %1 = spirv.SLessThan %m, %hi : i32
 %r = spirv.Select %1, %m, %hi : i1, i32
 return %r : i32
}
