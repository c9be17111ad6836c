func.func @convolutions(%a: tensor<1x9x9x3xf32>, %b: tensor<6x3x3x3xf32>, %c: tensor<6xf32>, %d: tensor<1xf32>, %e: tensor<2x2x3x2xf32>, %f: tensor<?x5x5x5x3xf32>, %g: tensor<6x1x2x3x3xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x9x9x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x7x6xf32>
  %1 = tosa.depthwise_conv2d %a, %e, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, local_bound = true} : (tensor<1x9x9x3xf32>, tensor<2x2x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x6xf32>
  %2 = tosa.conv3d %f, %g, %d, %d, %d {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<?x5x5x5x3xf32>, tensor<6x1x2x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x5x4x3x6xf32>
  %3 = tosa.transpose_conv2d %a, %b, %c, %d, %d {acc_type = f32, out_pad = array<i64: -1, 0, 0, 1>, stride = array<i64: 2, 2>} : (tensor<1x9x9x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x20x6xf32>
  return
}

func.func @quantized_convolution(%a: tensor<1x9x9x3x!quant.uniform<i8:f32, 0.5>>, %b: tensor<6x3x3x3x!quant.uniform<i8:f32, 0.5>>, %c: tensor<6xi32>) {
  %c0 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %a, %b, %c, %c0, %c1 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x9x9x3x!quant.uniform<i8:f32, 0.5>>, tensor<6x3x3x3x!quant.uniform<i8:f32, 0.5>>, tensor<6xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x7x7x6xi32>
  return
}

func.func @pools(%a: tensor<1x8x6x3xf16>, %b: tensor<1xf16>) {
  %0 = tosa.avg_pool2d %a, %b, %b {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x8x6x3xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4x3x3xf16>
  %1 = tosa.max_pool2d %a {kernel = array<i64: 3, 3>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 2>, nan_mode = IGNORE} : (tensor<1x8x6x3xf16>) -> tensor<1x4x3x3xf16>
  return
}
