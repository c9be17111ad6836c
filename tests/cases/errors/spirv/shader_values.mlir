// Own rules
spirv.func @not_square(%a: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.GL.Determinant %a : !spirv.matrix<2 x vector<3xf32>> -> f32
  spirv.Return
}

// -----

// Own rules
spirv.func @other_float(%a: !spirv.matrix<2 x vector<2xf32>>) "None" {
  %0 = spirv.GL.Determinant %a : !spirv.matrix<2 x vector<2xf32>> -> f16
  spirv.Return
}

// -----

// Own rules
spirv.func @whole_part(%a: f32, %b: !spirv.ptr<i32, Function>) "None" {
  %0 = spirv.GL.Modf %a, %b : f32, !spirv.ptr<i32, Function> -> f32
  spirv.Return
}

// -----

// Own rules
spirv.func @exponents(%a: vector<2xf32>, %b: !spirv.ptr<i32, Function>) "None" {
  %0 = spirv.GL.Frexp %a, %b : vector<2xf32>, !spirv.ptr<i32, Function> -> vector<2xf32>
  spirv.Return
}

// -----

// Own rules
spirv.func @members(%a: f32) "None" {
  %0 = spirv.GL.ModfStruct %a : f32 -> !spirv.struct<(f32, i32)>
  spirv.Return
}

// -----

// Own rules
spirv.func @no_input(%a: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.GL.InterpolateAtCentroid %a : !spirv.ptr<f32, Function> -> f32
  spirv.Return
}

// -----

// Own rules
spirv.func @long_offset(%a: !spirv.ptr<f32, Input>, %b: vector<3xf32>) "None" {
  %0 = spirv.GL.InterpolateAtOffset %a, %b : !spirv.ptr<f32, Input>, vector<3xf32> -> f32
  spirv.Return
}

// -----

// Own rules
spirv.func @mixed_vectors(%a: vector<2xf32>, %b: vector<2xf16>) "None" {
  %0 = spirv.OuterProduct %a, %b : vector<2xf32>, vector<2xf16> -> !spirv.matrix<2 x vector<2xf32>>
  spirv.Return
}

// -----

// Own rules
spirv.func @transposed(%a: vector<2xf32>, %b: vector<3xf32>) "None" {
  %0 = spirv.OuterProduct %a, %b : vector<2xf32>, vector<3xf32> -> !spirv.matrix<2 x vector<3xf32>>
  spirv.Return
}

// -----

// Own rules
spirv.func @same_type(%a: !spirv.array<2 x f32>) "None" {
  %0 = spirv.CopyLogical %a : !spirv.array<2 x f32> to !spirv.array<2 x f32>
  spirv.Return
}

// -----

// Own rules
spirv.func @other_length(%a: !spirv.array<2 x f32>) "None" {
  %0 = spirv.CopyLogical %a : !spirv.array<2 x f32> to !spirv.array<3 x f32>
  spirv.Return
}

// -----

// Own rules
spirv.func @no_array(%a: !spirv.ptr<!spirv.struct<(i32)>, StorageBuffer>) "None" {
  %0 = spirv.ArrayLength %a[0] : !spirv.ptr<!spirv.struct<(i32)>, StorageBuffer> -> i32
  spirv.Return
}

// -----

// Own rules
!buffer = !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>
spirv.func @other_member(%a: !buffer) "None" {
  %0 = spirv.ArrayLength %a[0] : !buffer -> i32
  spirv.Return
}

// -----

// Own rules
spirv.func @other_pointers(%a: !spirv.ptr<f32, Function>, %b: !spirv.ptr<i32, Function>) "None" {
  %0 = spirv.PtrEqual %a, %b : !spirv.ptr<f32, Function>, !spirv.ptr<i32, Function>
  spirv.Return
}

// -----

// Own rules
spirv.func @other_memory(%a: i32, %b: !spirv.ptr<f32, Function>) "None" {
  spirv.KHR.ExecuteCallable %a, %b : i32, !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

// Own rules
spirv.func @other_matrix(%a: !spirv.ptr<!spirv.ray_query, Function>, %b: i32) "None" {
  %0 = spirv.KHR.RayQueryGetIntersectionObjectToWorld %a, %b : !spirv.ptr<!spirv.ray_query, Function>, i32 -> !spirv.matrix<3 x vector<4xf32>>
  spirv.Return
}

// -----

// Own rules
spirv.func @unknown(%a: i32) "None" {
  "spirv.mlir.instruction"() <{opcode = "OpNothing", words = []}> : () -> ()
  spirv.Return
}

// -----

// Own rules
spirv.func @structure(%a: i32) "None" {
  "spirv.mlir.instruction"() <{opcode = "OpLabel", words = []}> : () -> ()
  spirv.Return
}

// -----

// Own rules
spirv.func @no_set(%a: i32) "None" {
  %0 = "spirv.mlir.instruction"() <{opcode = "OpExtInst", words = [array<i32: 1>]}> : () -> i32
  spirv.Return
}

// -----

// Own rules
spirv.func @no_result(%a: i32) "None" {
  %0 = "spirv.mlir.instruction"() <{opcode = "OpEmitVertex", words = []}> : () -> i32
  spirv.Return
}

// -----

// Own rules
spirv.func @few_places(%a: i32) "None" {
  %0 = "spirv.mlir.instruction"(%a, %a) <{opcode = "OpSNegate", words = [unit]}> : (i32, i32) -> i32
  spirv.Return
}

// -----

// Own rules
spirv.func @few_words(%a: i32) "None" {
  %0 = "spirv.mlir.instruction"(%a) <{opcode = "OpIAdd", words = [unit]}> : (i32) -> i32
  spirv.Return
}

// -----

// Own rules
spirv.func @literal(%a: i32) "None" {
  %0 = "spirv.mlir.instruction"(%a) <{opcode = "OpIAdd", words = [unit, array<i32: 1>]}> : (i32) -> i32
  spirv.Return
}

// -----

// Own rules
spirv.module Logical GLSL450 {
  "spirv.GlobalSpecConstantOperation"() <{opcode = "OpDot", sym_name = "a", type = i32, words = []}> : () -> ()
}
