// MLIR 19: zero points and no accumulator
func.func @f(%a0: tensor<1x4x4x3xi8>, %a1: tensor<2x1x1x3xi8>, %a2: tensor<2xi32>) -> tensor<1x4x4x2xi32> {
  %r = tosa.conv2d %a0, %a1, %a2 {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, quantization_info = #tosa.conv_quant<input_zp = -117, weight_zp = 3>} : (tensor<1x4x4x3xi8>, tensor<2x1x1x3xi8>, tensor<2xi32>) -> tensor<1x4x4x2xi32>
  return %r : tensor<1x4x4x2xi32>
}

// -----
// MLIR 19: half floats sum in the type of the result
func.func @f(%a0: tensor<1x4x4x3xf16>, %a1: tensor<1x1x3x1xf16>, %a2: tensor<3xf16>) -> tensor<1x4x4x3xf16> {
  %r = tosa.depthwise_conv2d %a0, %a1, %a2 {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x3xf16>, tensor<1x1x3x1xf16>, tensor<3xf16>) -> tensor<1x4x4x3xf16>
  return %r : tensor<1x4x4x3xf16>
}

// -----
// MLIR 16: a pool without an accumulator
func.func @f(%a0: tensor<1x4x4x3xi8>) -> tensor<1x2x2x3xi8> {
  %r = "tosa.avg_pool2d"(%a0) {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 2>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xi8>) -> tensor<1x2x2x3xi8>
  return %r : tensor<1x2x2x3xi8>
}

// -----
// MLIR 19: a product of matrices
func.func @f(%a0: tensor<1x2x3xi8>, %a1: tensor<1x3x4xi8>) -> tensor<1x2x4xi32> {
  %r = tosa.matmul %a0, %a1 {quantization_info = #tosa.matmul_quant<a_zp = 1, b_zp = -2>} : (tensor<1x2x3xi8>, tensor<1x3x4xi8>) -> tensor<1x2x4xi32>
  return %r : tensor<1x2x4xi32>
}

// -----
// MLIR 19: a dense layer
func.func @f(%a0: tensor<?x5xi8>, %a1: tensor<3x5xi8>, %a2: tensor<3xi32>) -> tensor<?x3xi32> {
  %r = tosa.fully_connected %a0, %a1, %a2 {quantization_info = #tosa.conv_quant<input_zp = 7, weight_zp = 0>} : (tensor<?x5xi8>, tensor<3x5xi8>, tensor<3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

// -----
// MLIR 19: a dense layer with two open sizes
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<3x?xf32>, %a2: tensor<3xf32>) -> tensor<?x3xf32> {
  %r = tosa.fully_connected %a0, %a1, %a2 : (tensor<?x?xf32>, tensor<3x?xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// -----
// MLIR 19: a shift
func.func @f(%a0: tensor<4xi32>, %a1: tensor<4xi32>) -> tensor<4xi32> {
  %r = tosa.mul %a0, %a1 {shift = 3 : i8} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----
// MLIR 20: no shift
func.func @f(%a0: tensor<4xf32>, %a1: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.mul %a0, %a1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
// MLIR 19: zero points that fit
func.func @f(%a0: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.negate %a0 {quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = -4>} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----
// MLIR 19: zero points that do not
func.func @f(%a0: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.negate %a0 {quantization_info = #tosa.unary_quant<input_zp = 200, output_zp = 0>} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----
// MLIR 19: only the type says that it is unsigned
func.func @f(%a0: tensor<4xui8>) -> tensor<4xi8> {
  %r = tosa.rescale %a0 {double_round = false, input_zp = 128 : i32, multiplier = array<i32: 1073741824>, output_zp = 0 : i32, per_channel = false, scale32 = true, shift = array<i8: 31>} : (tensor<4xui8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----
// MLIR 20: a scale for each channel
func.func @f(%a0: tensor<4x2xi32>) -> tensor<4x2xi8> {
  %r = tosa.rescale %a0 {double_round = false, input_zp = 0 : i32, multiplier = array<i32: 1073741824, 1342177280>, output_zp = -3 : i32, per_channel = true, scale32 = true, shift = array<i8: 33, 34>, output_unsigned = false} : (tensor<4x2xi32>) -> tensor<4x2xi8>
  return %r : tensor<4x2xi8>
}

// -----
// MLIR 19: zero points that are no values of their types
func.func @f(%a0: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.rescale %a0 {double_round = false, input_zp = 200 : i32, multiplier = array<i32: 1073741824>, output_zp = 130 : i32, per_channel = false, scale32 = true, shift = array<i8: 31>} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----
// MLIR 19: a zero point that no operand can give
func.func @f(%a0: tensor<1x2x3xi16>, %a1: tensor<1x3x4xi16>) -> tensor<1x2x4xi48> {
  %r = tosa.matmul %a0, %a1 {quantization_info = #tosa.matmul_quant<a_zp = 1, b_zp = 0>} : (tensor<1x2x3xi16>, tensor<1x3x4xi16>) -> tensor<1x2x4xi48>
  return %r : tensor<1x2x4xi48>
}
