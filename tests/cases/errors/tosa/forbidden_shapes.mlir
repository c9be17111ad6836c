func.func @matmul_inner_sizes(%a: tensor<1x2x3xf32>, %b: tensor<1x4x5xf32>, %c: tensor<1xf32>) {
  %0 = tosa.matmul %a, %b, %c, %c : (tensor<1x2x3xf32>, tensor<1x4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x5xf32>
  return
}

// -----

func.func @matmul_result(%a: tensor<1x2x3xf32>, %b: tensor<1x3x5xf32>, %c: tensor<1xf32>) {
  %0 = tosa.matmul %a, %b, %c, %c : (tensor<1x2x3xf32>, tensor<1x3x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x2xf32>
  return
}

// -----

func.func @convolution_channels(%a: tensor<1x4x4x2xf32>, %b: tensor<3x1x1x5xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<3x1x1x5xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
  return
}

// -----

func.func @large_kernel(%a: tensor<1x4x4x2xf32>, %b: tensor<3x9x1x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<3x9x1x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @depthwise_channels(%a: tensor<1x4x4x2xf32>, %b: tensor<1x1x2x3xf32>, %c: tensor<1xf32>) {
  %0 = tosa.depthwise_conv2d %a, %b, %c, %c, %c {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<1x1x2x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @pool_batch(%a: tensor<1x4x4x2xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x2xf32>) -> tensor<3x2x2x2xf32>
  return
}

// -----

func.func @pool_partial_step(%a: tensor<1x5x4x2xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x5x4x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @fft_height(%a: tensor<1x?x4xf32>, %b: tensor<1x6x4xf32>) {
  %0:2 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x?x4xf32>, tensor<1x6x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @mul_result(%a: tensor<2xf32>, %b: tensor<1xi8>) {
  %0 = tosa.mul %a, %a, %b : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @identity_shape(%a: tensor<2xf32>) {
  %0 = tosa.identity %a : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @rescale_shape(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %c, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @reshape_remainder(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  return
}

// -----

func.func @reshape_to_zero(%a: tensor<?xf32>) {
  %c0 = tosa.const_shape {values = dense<[0, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  return
}

// -----

func.func @pad_count(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @reverse_shape(%a: tensor<2xf32>) {
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @slice_past_the_end(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %c0, %c1 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

func.func @tile_result(%a: tensor<2xf32>) {
  %c0 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %c0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<5xf32>
  return
}

// -----

func.func @resize_channels(%a: tensor<1x4x4x1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @scales_cover_less(%a: tensor<?xf4E2M1FN>, %b: tensor<1xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<?xf4E2M1FN>, tensor<1xf8E8M0FNU>) -> tensor<64xf32>
  return
}
