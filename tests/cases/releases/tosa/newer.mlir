// MLIR 24: attributes as clauses, and a variable with a visibility
tosa.variable "private" @state = dense<0.0> : tensor<2xf32>
func.func @f(%x: tensor<1x4x4x2xf32>) -> tensor<2x2x2x1xf32> {
  %pooled = tosa.max_pool2d %x kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) nan_mode<IGNORE> {note} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
  %clamped = tosa.clamp %pooled min_val(0.0 : f32) max_val(6.0 : f32) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %turned = tosa.transpose %clamped perms([3, 2, 1, 0]) : (tensor<1x2x2x2xf32>) -> tensor<2x2x2x1xf32>
  return %turned : tensor<2x2x2x1xf32>
}

// -----
// FOR 24
func.func @f(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %more = tosa.maximum %x, %one {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<1x1xf32>) -> tensor<2x3xf32>
  %sum = tosa.reduce_sum %more {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %sum : tensor<2x1xf32>
}

// -----
// FOR 22: an op, an attribute, a type and a rank that came later
func.func @f(%x: tensor<2x32xf32>, %bytes: tensor<4xi8>, %y: tensor<32x2xf32>, %zero: tensor<1xf32>) {
  %0 = tosa.argmin %x axis(1) : (tensor<2x32xf32>) -> tensor<2xi32>
  %1 = tosa.cast %bytes input_unsigned(true) : (tensor<4xi8>) -> tensor<4xf32>
  %2 = tosa.cast %x : (tensor<2x32xf32>) -> tensor<2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  %3 = tosa.matmul %x, %y, %zero, %zero : (tensor<2x32xf32>, tensor<32x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x2xf32>
  return
}

// -----
// FOR 24: a result that MLIR 22 does not check
func.func @f(%x: tensor<4xf32>) {
  %0 = tosa.reverse %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<5xf32>
  return
}

// -----
// Only MLIR 24 tolerates this, and nothing else speaks for it.
func.func @f(%x: tensor<2xf32>) {
  %shift = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %x, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}
