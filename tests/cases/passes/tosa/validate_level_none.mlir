// PIPELINE: tosa-attach-target{profiles=pro_fp level=none}, tosa-validate

func.func @within(%a: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>, %b: tensor<?xf32>, %c: tensor<*xf32>) {
  %ra = tosa.abs %a : (tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>
  %rb = tosa.abs %b : (tensor<?xf32>) -> tensor<?xf32>
  %rc = tosa.abs %c : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @rank(%a: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) {
  %r = tosa.abs %a : (tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>
  return
}

// -----

func.func @bytes(%a: tensor<2305843009213693952xf32>) {
  %r = tosa.abs %a : (tensor<2305843009213693952xf32>) -> tensor<2305843009213693952xf32>
  return
}

// -----

func.func @stride(%a: tensor<1x1x1x1xf32>) {
  %r = tosa.max_pool2d %a {kernel = array<i64: 1, 1>, stride = array<i64: 2147483648, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @scale(%x: tensor<1x1x1x1xf32>) {
  %s = tosa.const_shape {values = dense<[2049, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @input_that_no_op_takes(%a: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) {
  return
}
