// PIPELINE: canonicalize

spirv.func @integers(%x: i32, %y: i32, %out: !spirv.ptr<!spirv.array<2 x vector<4xi32>>, Function>) -> i1 "None" {
  %zero = spirv.Constant 0 : i32
  %four = spirv.Constant 4 : i32
  %eight = spirv.Constant 8 : i32
  %0 = spirv.IAdd %zero, %x : i32
  %1 = spirv.UMod %0, %eight : i32
  %2 = spirv.UMod %1, %four : i32
  %3 = spirv.SDiv %four, %zero : i32
  %4 = spirv.ShiftLeftLogical %four, %four : i32, i32
  %5 = spirv.IAdd %y, %zero {relaxed_precision} : i32
  %pair = spirv.IAddCarry %5, %zero : !spirv.struct<(i32, i32)>
  %sum = spirv.CompositeExtract %pair[0 : i32] : !spirv.struct<(i32, i32)>
  %all = spirv.CompositeConstruct %2, %3, %4, %sum : (i32, i32, i32, i32) -> vector<4xi32>
  %row = spirv.AccessChain %out[%x] : !spirv.ptr<!spirv.array<2 x vector<4xi32>>, Function>, i32 -> !spirv.ptr<vector<4xi32>, Function>
  spirv.Store "Function" %row, %all : vector<4xi32>
  %cell = spirv.AccessChain %row[%y] : !spirv.ptr<vector<4xi32>, Function>, i32 -> !spirv.ptr<i32, Function>
  spirv.Store "Function" %cell, %x : i32
  %same = spirv.IEqual %x, %y : i32
  %6 = spirv.LogicalNot %same : i1
  spirv.ReturnValue %6 : i1
}

// The second insertion changes a part of what the first put there
spirv.func @overwritten(%all: !spirv.array<2 x vector<2xf32>>, %row: vector<2xf32>, %x: f32) -> vector<2xf32> "None" {
  %0 = spirv.CompositeInsert %row, %all[0 : i32] : vector<2xf32> into !spirv.array<2 x vector<2xf32>>
  %1 = spirv.CompositeInsert %x, %0[0 : i32, 1 : i32] : f32 into !spirv.array<2 x vector<2xf32>>
  %2 = spirv.CompositeExtract %1[0 : i32] : !spirv.array<2 x vector<2xf32>>
  spirv.ReturnValue %2 : vector<2xf32>
}

spirv.func @selection(%c: i1, %p: !spirv.ptr<f32, Function>, %x: f32, %y: f32) "None" {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^then, ^else
  ^then:
    spirv.Store "Function" %p, %x : f32
    spirv.Branch ^merge
  ^else:
    spirv.Store "Function" %p, %y : f32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}
