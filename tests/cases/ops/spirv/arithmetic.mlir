spirv.func @integers(%a: i32, %b: i32, %v: vector<3xui16>, %m: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>) "None" {
  %0 = spirv.IAdd %a, %b : i32
  %1 = spirv.ISub %a, %b : i32
  %2 = spirv.IMul %a, %b : i32
  %3 = spirv.SDiv %a, %b : i32
  %4 = spirv.UDiv %a, %b : i32
  %5 = spirv.SMod %a, %b : i32
  %6 = spirv.SRem %a, %b : i32
  %7 = spirv.UMod %a, %b : i32
  %8 = spirv.SNegate %a : i32
  %9 = spirv.IAdd %v, %v {no_unsigned_wrap} : vector<3xui16>
  %10 = spirv.IMul %m, %m : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
  %11 = spirv.IAddCarry %a, %b : !spirv.struct<(i32, i32)>
  %12 = spirv.ISubBorrow %a, %b : !spirv.struct<(i32, i32)>
  %13 = spirv.SMulExtended %a, %b : !spirv.struct<(i32, i32)>
  %14 = spirv.UMulExtended {note} %v, %v : !spirv.struct<(vector<3xui16>, vector<3xui16>)>
  spirv.Return
}

spirv.func @floats(%a: f32, %b: f32, %v: vector<4xf32>, %h: vector<2xbf16>, %m: !spirv.coopmatrix<8x8xf16, Subgroup, MatrixA>) "None" {
  %0 = spirv.FAdd %a, %b : f32
  %1 = spirv.FSub %a, %b : f32
  %2 = spirv.FMul %a, %b : f32
  %3 = spirv.FDiv %a, %b : f32
  %4 = spirv.FMod %a, %b : f32
  %5 = spirv.FRem %a, %b : f32
  %6 = spirv.FNegate %m : !spirv.coopmatrix<8x8xf16, Subgroup, MatrixA>
  %7 = spirv.FMul %v, %v {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN|NSZ>} : vector<4xf32>
  %8 = spirv.VectorTimesScalar %v, %a : (vector<4xf32>, f32) -> vector<4xf32>
  %9 = spirv.Dot %h, %h : vector<2xbf16> -> bf16
  spirv.Return
}

spirv.func @dot_products(%packed: i32, %v: vector<4xi8>, %sum: i64) "None" {
  %0 = spirv.SDot %v, %v : vector<4xi8> -> i32
  %1 = spirv.UDot %v, %v : vector<4xi8> -> i32
  %2 = spirv.SUDot %packed, %packed, <PackedVectorFormat4x8Bit> : i32 -> i64
  %3 = spirv.SDotAccSat %v, %v, %sum : vector<4xi8> -> i64
  %4 = spirv.UDotAccSat %v, %v, %sum : vector<4xi8> -> i64
  %5 = spirv.SUDotAccSat %packed, %packed, %sum, <PackedVectorFormat4x8Bit> : i32 -> i64
  spirv.Return
}

spirv.func @bits(%a: i32, %b: i32, %v: vector<2xi64>, %w: vector<2xi8>, %n: ui8) "None" {
  %0 = spirv.Not %a : i32
  %1 = spirv.BitCount %a : i32
  %2 = spirv.BitReverse %a : i32
  %3 = spirv.BitwiseAnd %a, %b : i32
  %4 = spirv.BitwiseOr %a, %b : i32
  %5 = spirv.BitwiseXor %a, %b : i32
  %6 = spirv.ShiftLeftLogical %a, %n : i32, ui8
  %7 = spirv.ShiftRightLogical %a, %n : i32, ui8
  %8 = spirv.ShiftRightArithmetic %v, %w : vector<2xi64>, vector<2xi8>
  %9 = spirv.BitFieldSExtract %v, %a, %n : vector<2xi64>, i32, ui8
  %10 = spirv.BitFieldUExtract %v, %a, %n : vector<2xi64>, i32, ui8
  %11 = spirv.BitFieldInsert %a, %b, %n, %n : i32, ui8, ui8
  spirv.Return
}
