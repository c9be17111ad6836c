func.func @gather_element(%a: tensor<2x9x5xf32>, %b: tensor<2x4xi32>) {
  %0 = tosa.gather %a, %b : (tensor<2x9x5xf32>, tensor<2x4xi32>) -> tensor<2x4x5xf16>
  return
}

// -----

func.func @gather_batch(%a: tensor<2x9x5xf32>, %b: tensor<3x4xi32>) {
  %0 = tosa.gather %a, %b : (tensor<2x9x5xf32>, tensor<3x4xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather_output(%a: tensor<2x9x5xf32>, %b: tensor<2x4xi32>) {
  %0 = tosa.gather %a, %b : (tensor<2x9x5xf32>, tensor<2x4xi32>) -> tensor<2x9x5xf32>
  return
}

// -----

func.func @scatter_element(%a: tensor<2x9x5xf32>, %b: tensor<2x4xi32>, %c: tensor<2x4x5xf16>) {
  %0 = tosa.scatter %a, %b, %c : (tensor<2x9x5xf32>, tensor<2x4xi32>, tensor<2x4x5xf16>) -> tensor<*xf32>
  return
}

// -----

func.func @scatter_batch(%a: tensor<2x9x5xf32>, %b: tensor<3x4xi32>, %c: tensor<*xf32>) {
  %0 = tosa.scatter %a, %b, %c : (tensor<2x9x5xf32>, tensor<3x4xi32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @scatter_input(%a: tensor<2x9x5xf32>, %b: tensor<2x4xi32>, %c: tensor<2x4x6xf32>) {
  %0 = tosa.scatter %a, %b, %c : (tensor<2x9x5xf32>, tensor<2x4xi32>, tensor<2x4x6xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @scatter_output(%a: tensor<2x9x5xf32>, %b: tensor<2x4xi32>, %c: tensor<2x4x5xf32>) {
  %0 = tosa.scatter %a, %b, %c : (tensor<2x9x5xf32>, tensor<2x4xi32>, tensor<2x4x5xf32>) -> tensor<2x8x5xf32>
  return
}

// -----

func.func @scatter_too_many_rows(%a: tensor<2x3x5xf32>, %b: tensor<2x4xi32>, %c: tensor<2x4x5xf32>) {
  %0 = tosa.scatter %a, %b, %c : (tensor<2x3x5xf32>, tensor<2x4xi32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @resize_scale(%a: tensor<1x4x4x1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 0, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return
}

// -----

func.func @resize_partial_step(%a: tensor<1x4x4x1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1, 1, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return
}

// -----

func.func @resize_height(%a: tensor<1x4x4x1xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x7x1xf32>
  return
}
