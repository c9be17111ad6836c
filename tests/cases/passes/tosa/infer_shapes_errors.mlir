// PIPELINE: tosa-infer-shapes

func.func @axis_that_turns_out_missing(%a: tensor<f32>) {
  %0 = tosa.abs %a : (tensor<f32>) -> tensor<*xf32>
  %1 = tosa.argmax %0 {axis = 0 : i32} : (tensor<*xf32>) -> tensor<*xi32>
  return
}

// -----

func.func @rank_that_turns_out_wrong(%a: tensor<4x4xf32>) {
  %0 = tosa.abs %a : (tensor<4x4xf32>) -> tensor<*xf32>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @kernel_too_large(%a: tensor<1x4x4x1xf32>, %b: tensor<1x9x1x1xf32>, %c: tensor<1xf32>) {
  %0 = tosa.abs %a : (tensor<1x4x4x1xf32>) -> tensor<*xf32>
  %1 = tosa.conv2d %0, %b, %c, %c, %c {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<1x9x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @size_that_overflows(%a: tensor<4xf32>) {
  %0 = tosa.abs %a : (tensor<4xf32>) -> tensor<*xf32>
  %c0 = tosa.const_shape {values = dense<[4611686018427387904]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.tile %0, %c0 : (tensor<*xf32>, !tosa.shape<1>) -> tensor<*xf32>
  return
}

// -----

func.func @sum_that_overflows(%a: tensor<9223372036854775807xf32>) {
  %0 = tosa.abs %a : (tensor<9223372036854775807xf32>) -> tensor<*xf32>
  %1 = tosa.concat %0, %0 {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @negative_size(%a: tensor<1x2x2x1xf32>) {
  %0 = tosa.abs %a : (tensor<1x2x2x1xf32>) -> tensor<*xf32>
  %c0 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[9, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.resize %0, %c0, %c1, %c2 {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @sizes_that_do_not_broadcast(%a: tensor<4xf32>, %b: tensor<3xf32>) {
  %0 = tosa.abs %a : (tensor<4xf32>) -> tensor<?xf32>
  %1 = tosa.add %0, %b : (tensor<?xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @inner_sizes(%a: tensor<1x2x3xf32>, %b: tensor<1x4x5xf32>, %c: tensor<1xf32>) {
  %0 = tosa.abs %a : (tensor<1x2x3xf32>) -> tensor<*xf32>
  %1 = tosa.matmul %0, %b, %c, %c : (tensor<*xf32>, tensor<1x4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}
