!pair = !spirv.struct<(i32, !spirv.array<2 x vector<2xf32>>)>

spirv.func @composites(%f: f32, %i: i32, %v: vector<2xf32>, %s: !pair) "None" {
  %0 = spirv.CompositeConstruct %v, %f, %f : (vector<2xf32>, f32, f32) -> vector<4xf32>
  %1 = spirv.CompositeConstruct %v, %v : (vector<2xf32>, vector<2xf32>) -> !spirv.array<2 x vector<2xf32>>
  %2 = spirv.CompositeConstruct %i, %1 : (i32, !spirv.array<2 x vector<2xf32>>) -> !pair
  %3 = spirv.CompositeConstruct %f : (f32) -> !spirv.coopmatrix<4x4xf32, Subgroup, MatrixAcc>
  %4 = spirv.CompositeExtract %s[1 : i32, 0 : i32, 1 : i32] : !pair
  %5 = spirv.CompositeExtract %3[9 : i32] : !spirv.coopmatrix<4x4xf32, Subgroup, MatrixAcc>
  %6 = spirv.CompositeInsert %v, %s[1 : i32, 1 : i32] : vector<2xf32> into !pair
  %7 = spirv.VectorExtractDynamic %v[%i] : vector<2xf32>, i32
  %8 = spirv.VectorInsertDynamic %f, %v[%i] : vector<2xf32>, i32
  %9 = spirv.VectorShuffle [5 : i32, -1 : i32, 0 : i32] %v, %0 : vector<2xf32>, vector<4xf32> -> vector<3xf32>
  spirv.Return
}

!tall = !spirv.matrix<2 x vector<3xf32>>
!wide = !spirv.matrix<3 x vector<2xf32>>

spirv.func @matrices(%m: !tall, %f: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.Transpose %m : !tall -> !wide
  %1 = spirv.MatrixTimesScalar %m, %f : !tall, f32
  %2 = spirv.MatrixTimesVector %m, %v : !tall, vector<2xf32> -> vector<3xf32>
  %3 = spirv.VectorTimesMatrix %2, %m : vector<3xf32>, !tall -> vector<2xf32>
  %4 = spirv.MatrixTimesMatrix %m, %0 : !tall, !wide -> !spirv.matrix<3 x vector<3xf32>>
  spirv.Return
}

!a = !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>
!b = !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB>
!c = !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
!words = !spirv.ptr<i32, StorageBuffer>

spirv.func @cooperative(%p: !words, %stride: i32, %c: !c) "None" {
  %0 = spirv.KHR.CooperativeMatrixLength : !a
  %a = spirv.KHR.CooperativeMatrixLoad %p, %stride, <RowMajor> : !words, i32 -> !a
  %b = spirv.KHR.CooperativeMatrixLoad %p, %stride, <ColumnMajor>, <Aligned>, 16 : !words, i32 -> !b
  %1 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
  %2 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c, <ASigned|AccSat> : !a, !b -> !c
  spirv.KHR.CooperativeMatrixStore %p, %2, %stride, <RowMajor>, <Volatile> : !words, !c, i32
  spirv.Return
}
