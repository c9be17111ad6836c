func.func @bias_element(%a: tensor<*xf32>, %b: tensor<1xf16>, %c: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %a, %b, %c, %c {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf16>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @two_8_bit_floats(%a: tensor<*xf8E5M2>, %b: tensor<*xf8E4M3FN>, %c: tensor<1xf16>, %d: tensor<1xf8E5M2>, %e: tensor<1xf8E4M3FN>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f16, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf8E5M2>, tensor<*xf8E4M3FN>, tensor<1xf16>, tensor<1xf8E5M2>, tensor<1xf8E4M3FN>) -> tensor<*xf16>
  return
}

// -----

func.func @integer_weights(%a: tensor<*xf32>, %b: tensor<*xi8>, %c: tensor<1xf32>, %d: tensor<1xi8>) {
  %0 = tosa.conv2d %a, %b, %c, %c, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xi8>, tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<*xf32>
  return
}

// -----

func.func @input_zero_point_type(%a: tensor<*xf32>, %b: tensor<1xf32>, %c: tensor<1xf16>) {
  %0 = tosa.conv2d %a, %a, %b, %c, %b {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf16>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @weight_zero_point_type(%a: tensor<*xf32>, %b: tensor<1xf32>, %c: tensor<1xf16>) {
  %0 = tosa.conv2d %a, %a, %b, %b, %c {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf16>) -> tensor<*xf32>
  return
}

// -----

func.func @input_zero_point(%a: tensor<*xi16>, %b: tensor<*xi8>, %c: tensor<1xi48>, %d: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<7> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.conv2d %a, %b, %c, %c0, %d {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xi16>, tensor<*xi8>, tensor<1xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<*xi48>
  return
}

// -----

func.func @weight_zero_point(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %c0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %a, %b, %b, %c0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @i8_accumulator(%a: tensor<*xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.conv2d %a, %a, %b, %c, %c {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xi8>, tensor<*xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi32>
  return
}

// -----

func.func @i16_accumulator(%a: tensor<*xi16>, %b: tensor<*xi8>, %c: tensor<1xi48>, %d: tensor<1xi16>, %e: tensor<1xi8>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xi16>, tensor<*xi8>, tensor<1xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<*xi48>
  return
}

// -----

func.func @f8_accumulator(%a: tensor<*xf8E5M2>, %b: tensor<1xf16>, %c: tensor<1xf8E5M2>) {
  %0 = tosa.conv2d %a, %a, %b, %c, %c {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf8E5M2>, tensor<*xf8E5M2>, tensor<1xf16>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<*xf16>
  return
}

// -----

func.func @f16_accumulator(%a: tensor<*xf16>, %b: tensor<1xf16>) {
  %0 = tosa.conv2d %a, %a, %b, %b, %b {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf16>, tensor<*xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<*xf16>
  return
}

// -----

func.func @bf16_accumulator(%a: tensor<*xbf16>, %b: tensor<1xbf16>) {
  %0 = tosa.conv2d %a, %a, %b, %b, %b {acc_type = f16, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xbf16>, tensor<*xbf16>, tensor<1xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<*xbf16>
  return
}

// -----

func.func @f32_accumulator(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %a, %b, %b, %b {acc_type = f16, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @negative_padding(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, -1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @zero_stride(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 0, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @zero_dilation(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 0>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @partial_step(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x6x3xf32>
  return
}

// -----

func.func @output_width(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x8x3xf32>
  return
}

// -----

func.func @output_depth(%a: tensor<1x4x4x4x1xf32>, %b: tensor<1x2x1x1x1xf32>, %c: tensor<1xf32>) {
  %0 = tosa.conv3d %a, %b, %c, %c, %c {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x4x4x4x1xf32>, tensor<1x2x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4x1xf32>
  return
}

// -----

func.func @depthwise_height(%a: tensor<1x8x8x2xf32>, %b: tensor<3x1x2x1xf32>, %c: tensor<2xf32>, %d: tensor<1xf32>) {
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<3x1x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x2xf32>
  return
}

// -----

func.func @bias_channels(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x5xf32>
  return
}

// -----

func.func @transposed_stride(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %d {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 0>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transposed_padding(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %d {acc_type = f32, out_pad = array<i64: 0, 0, -3, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transposed_height(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %d {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x17x3xf32>
  return
}

// -----

func.func @transposed_bias(%a: tensor<1x8x8x2xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %d {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x10x10x5xf32>
  return
}
