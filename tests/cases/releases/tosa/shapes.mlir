// MLIR 15: sizes in a list
func.func @f(%a0: tensor<?x12xf32>) -> tensor<?x6xf32> {
  %r = "tosa.reshape"(%a0) {new_shape = [-1, 6]} : (tensor<?x12xf32>) -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}

// -----
// MLIR 19: a slice
func.func @f(%a0: tensor<4x4xf32>) -> tensor<2x3xf32> {
  %r = tosa.slice %a0 {size = array<i64: 2, 3>, start = array<i64: 1, 0>} : (tensor<4x4xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----
// MLIR 19: tiles
func.func @f(%a0: tensor<2xf32>) -> tensor<6xf32> {
  %r = tosa.tile %a0 {multiples = array<i64: 3>} : (tensor<2xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----
// MLIR 19: a constant permutation
func.func @f(%a0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %p = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = tosa.transpose %a0, %p : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// -----
// MLIR 19: a computed one
func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<2xi32>) -> tensor<?x?xf32> {
  %r = tosa.transpose %a0, %a1 : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----
// MLIR 19: padding with the zero point
func.func @f(%a0: tensor<2xi8>) -> tensor<5xi8> {
  %p = "tosa.const"() {value = dense<[[1, 2]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %r = tosa.pad %a0, %p {quantization_info = #tosa.pad_quant<input_zp = -7>} : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----
// MLIR 19: computed padding, with a value of rank 0
func.func @f(%a0: tensor<2xf32>, %a1: tensor<1x2xi64>) -> tensor<?xf32> {
  %v = "tosa.const"() {value = dense<1.5> : tensor<f32>} : () -> tensor<f32>
  %r = tosa.pad %a0, %a1, %v : (tensor<2xf32>, tensor<1x2xi64>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----
// MLIR 19: operands of different ranks
func.func @f(%a0: tensor<3xf32>, %a1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = tosa.add %a0, %a1 : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----
// MLIR 19: a reduction of a scalar
func.func @f(%a0: tensor<f32>) -> tensor<f32> {
  %r = tosa.reduce_sum %a0 {axis = 0 : i32} : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----
// MLIR 15: padding, and then input, that no window reaches
func.func @f(%a0: tensor<1x6x6x1xf32>) -> tensor<1x2x3x1xf32> {
  %r = "tosa.max_pool2d"(%a0) {kernel = [3, 3], pad = [0, 0, 1, 1], stride = [2, 2]} : (tensor<1x6x6x1xf32>) -> tensor<1x2x3x1xf32>
  return %r : tensor<1x2x3x1xf32>
}

// -----
// MLIR 15: padding that was taken off
func.func @f(%a0: tensor<1x4x4x1xf32>, %a1: tensor<1x3x3x1xf32>, %a2: tensor<1xf32>) -> tensor<1x5x5x1xf32> {
  %r = "tosa.transpose_conv2d"(%a0, %a1, %a2) {out_pad = [1, 0, 1, 0], out_shape = [1, 5, 5, 1], stride = [1, 1]} : (tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x5x5x1xf32>
  return %r : tensor<1x5x5x1xf32>
}

// -----
// MLIR 19: an output that is cut short
func.func @f(%a0: tensor<1x4x4x1xf32>, %a1: tensor<1x3x3x1xf32>, %a2: tensor<1xf32>) -> tensor<1x8x4x1xf32> {
  %r = tosa.transpose_conv2d %a0, %a1, %a2 {out_pad = array<i64: 0, 0, 0, 0>, out_shape = array<i64: 1, 8, 4, 1>, stride = array<i64: 2, 2>} : (tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x8x4x1xf32>
  return %r : tensor<1x8x4x1xf32>
}

// -----
// MLIR 15: a stride in fixed point
func.func @f(%a0: tensor<1x2x2x1xi8>) -> tensor<1x4x4x1xi8> {
  %r = "tosa.resize"(%a0) {mode = "NEAREST_NEIGHBOR", offset = [0, 32], offset_fp = [0.0 : f32, 0.0 : f32], output_size = [4, 4], shift = 8 : i32, stride = [128, 64], stride_fp = [0.0 : f32, 0.0 : f32]} : (tensor<1x2x2x1xi8>) -> tensor<1x4x4x1xi8>
  return %r : tensor<1x4x4x1xi8>
}

// -----
// MLIR 15: a stride in floats
func.func @f(%a0: tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32> {
  %r = "tosa.resize"(%a0) {mode = "NEAREST_NEIGHBOR", offset = [0, 0], offset_fp = [-0.25 : f32, 0.0 : f32], output_size = [4, 4], shift = 0 : i32, stride = [0, 0], stride_fp = [0.5 : f32, 0.333333343 : f32]} : (tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32>
  return %r : tensor<1x4x4x1xf32>
}

// -----
// MLIR 19: a border that does not give the output
func.func @f(%a0: tensor<1x2x2x1xf32>) -> tensor<1x4x3x1xf32> {
  %r = tosa.resize %a0 {border = array<i64: 0, 0>, mode = "BILINEAR", offset = array<i64: 0, 0>, scale = array<i64: 2, 1, 2, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x4x3x1xf32>
  return %r : tensor<1x4x3x1xf32>
}
