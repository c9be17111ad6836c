spirv.func @transposed_columns(%m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  spirv.Return
}

// -----

spirv.func @transposed_rows(%m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<3xf32>>
  spirv.Return
}

// -----

spirv.func @transposed_elements(%m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<2xf16>>
  spirv.Return
}

// -----

spirv.func @scaling_factor(%m: !spirv.matrix<2 x vector<3xf32>>, %s: f16) "None" {
  %0 = spirv.MatrixTimesScalar %m, %s : !spirv.matrix<2 x vector<3xf32>>, f16
  spirv.Return
}

// -----

spirv.func @column_elements(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<2xf16>) "None" {
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<3xf32>>, vector<2xf16> -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @column_length(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<3xf32>) "None" {
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<3xf32>>, vector<3xf32> -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @column_result(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<2xf32>) "None" {
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<2xf32>
  spirv.Return
}

// -----

spirv.func @column_matrix(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<2xf16>) "None" {
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<3xf32>>, vector<2xf16> -> vector<3xf16>
  spirv.Return
}

// -----

spirv.func @row_length(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<2xf32>) "None" {
  %0 = spirv.VectorTimesMatrix %v, %m : vector<2xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf32>
  spirv.Return
}

// -----

spirv.func @row_result(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<3xf32>) "None" {
  %0 = spirv.VectorTimesMatrix %v, %m : vector<3xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @row_matrix(%m: !spirv.matrix<2 x vector<3xf32>>, %v: vector<3xf16>) "None" {
  %0 = spirv.VectorTimesMatrix %v, %m : vector<3xf16>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf16>
  spirv.Return
}

// -----

spirv.func @inner_size(%a: !spirv.matrix<2 x vector<3xf32>>, %b: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.MatrixTimesMatrix %a, %b
    : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  spirv.Return
}

// -----

spirv.func @product_columns(%a: !spirv.matrix<2 x vector<3xf32>>, %b: !spirv.matrix<3 x vector<2xf32>>) "None" {
  %0 = spirv.MatrixTimesMatrix %a, %b
    : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  spirv.Return
}

// -----

spirv.func @right_elements(%a: !spirv.matrix<2 x vector<3xf32>>, %b: !spirv.matrix<3 x vector<2xf16>>) "None" {
  %0 = spirv.MatrixTimesMatrix %a, %b
    : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf16>> -> !spirv.matrix<3 x vector<2xf32>>
  spirv.Return
}

// -----

spirv.func @left_elements(%a: !spirv.matrix<2 x vector<3xf16>>, %b: !spirv.matrix<3 x vector<2xf32>>) "None" {
  %0 = spirv.MatrixTimesMatrix %a, %b
    : !spirv.matrix<2 x vector<3xf16>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  spirv.Return
}

// -----

spirv.func @product_rows(%a: !spirv.matrix<2 x vector<3xf32>>, %b: !spirv.matrix<3 x vector<2xf32>>) "None" {
  %0 = spirv.MatrixTimesMatrix %a, %b
    : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  spirv.Return
}

// -----

spirv.func @pointee(%p: !spirv.ptr<!spirv.array<4 x f16>, Workgroup>, %n: i32) "None" {
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>
    : !spirv.ptr<!spirv.array<4 x f16>, Workgroup>, i32 -> !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @load_available(%p: !spirv.ptr<f16, Workgroup>, %n: i32) "None" {
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>, <MakePointerAvailable>
    : !spirv.ptr<f16, Workgroup>, i32 -> !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @no_alignment(%p: !spirv.ptr<f16, Workgroup>, %n: i32) "None" {
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>, <Aligned>
    : !spirv.ptr<f16, Workgroup>, i32 -> !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @stray_alignment(%p: !spirv.ptr<f16, Workgroup>, %n: i32) "None" {
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>, <Volatile>, 4
    : !spirv.ptr<f16, Workgroup>, i32 -> !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @use(%a: !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>, %b: !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c
    : !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>, !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB> -> !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
  spirv.Return
}

// -----

spirv.func @scope(%a: !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<4x8xf16, Device, MatrixB>, %c: !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c
    : !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, !spirv.coopmatrix<4x8xf16, Device, MatrixB> -> !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
  spirv.Return
}

// -----

spirv.func @size_m(%a: !spirv.coopmatrix<3x4xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c
    : !spirv.coopmatrix<3x4xf16, Subgroup, MatrixA>, !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB> -> !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
  spirv.Return
}

// -----

spirv.func @size_n(%a: !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<4x9xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c
    : !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, !spirv.coopmatrix<4x9xf16, Subgroup, MatrixB> -> !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
  spirv.Return
}

// -----

spirv.func @size_k(%a: !spirv.coopmatrix<2x5xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c
    : !spirv.coopmatrix<2x5xf16, Subgroup, MatrixA>, !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB> -> !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
  spirv.Return
}

// -----

spirv.func @signed_floats(%a: !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c, <ASigned>
    : !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB> -> !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
  spirv.Return
}

// -----

spirv.func @store_visible(%p: !spirv.ptr<f16, Workgroup>, %m: !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, %n: i32) "None" {
  spirv.KHR.CooperativeMatrixStore %p, %m, %n, <RowMajor>, <MakePointerVisible>
    : !spirv.ptr<f16, Workgroup>, !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>, i32
  spirv.Return
}

// -----

spirv.func @length_of_scalar() "None" {
  %0 = spirv.KHR.CooperativeMatrixLength : f32
  spirv.Return
}
