// One op is as MLIR 19 wrote it, and another as only 21 and later do.
func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %c = "tosa.const"() <{values = dense<1.0> : tensor<6xf32>}> : () -> tensor<6xf32>
  %r = tosa.reshape %x {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----
// A file of MLIR 22 that lacks two operands.
func.func @f(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %m = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %r = tosa.matmul %m, %x : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// -----
// An old file with a mistake gets that alone.
func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %a = tosa.reshape %x {new_shape = array<i64: 3, 2>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r = tosa.reshape %a {new_shape = array<i64: 7>} : (tensor<3x2xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----
// So does one with a slip in its syntax.
func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %a = tosa.reshape %x {new_shape = array<i64: 3, 2>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r = tosa.reshape %a {new_shape = array<i64: 6>} (tensor<3x2xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----
// A case that never was.
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.maximum %x, %x {nan_mode = "SKIP"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
