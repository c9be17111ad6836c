module attributes {bad.value = i16777216} {}
// -----
module attributes {bad.value = f31} {}
// -----
module attributes {bad.value = complex<index>} {}
// -----
module attributes {bad.value = complex<f32} {}
// -----
module attributes {bad.value = tuple<i1 i2>} {}
// -----
module attributes {bad.value = (i1) i2} {}
// -----
module attributes {bad.value = tensor<4xnone>} {}
// -----
module attributes {bad.value = tensor<4f32>} {}
// -----
module attributes {bad.value = tensor<-1xf32>} {}
// -----
module attributes {bad.value = tensor<9223372036854775808xf32>} {}
// -----
module attributes {bad.value = tensor<*xf32, "encoding">} {}
// -----
module attributes {bad.value = vector<0xf32>} {}
// -----
module attributes {bad.value = vector<?xf32>} {}
// -----
module attributes {bad.value = vector<[4xf32>} {}
// -----
module attributes {bad.value = vector<4xcomplex<f32>>} {}
// -----
module attributes {bad.value = memref<4xtuple<>>} {}
// -----
module attributes {bad.value = memref<4x4xf32, affine_map<(i) -> (i)>>} {}
// -----
module attributes {bad.value = memref<4x4xf32, strided<[1]>>} {}
// -----
module attributes {bad.value = memref<*xf32, strided<[1]>>} {}
// -----
module attributes {bad.value = memref<4xf32, 1, strided<[1]>>} {}
// -----
module attributes {bad.value = memref<4xf32, 1, 2>} {}
// -----
module attributes {bad.value = memref<4xf32, 1.5>} {}
// -----
module attributes {bad.value = !missing} {}
// -----
module attributes {bad.value = !builtin.i32} {}
// -----
module attributes {bad.value = !other.box<[>} {}
// -----
!twice = i1
!twice = i2
// -----
!with.dot = i1
