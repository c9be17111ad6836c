func.func @element(%a: tensor<*xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf16>
  return
}

// -----

func.func @zero_kernel(%a: tensor<*xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 0, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @zero_stride(%a: tensor<*xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @negative_padding(%a: tensor<*xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: -1, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @wide_padding(%a: tensor<*xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 2>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @high_padding(%a: tensor<*xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 2, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @partial_step(%a: tensor<1x4x5x1xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x5x1xf32>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @output_height(%a: tensor<1x4x4x1xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x1xf32>) -> tensor<1x3x2x1xf32>
  return
}

// -----

func.func @integer_accumulator(%a: tensor<*xi8>, %b: tensor<1xi8>) {
  %0 = tosa.avg_pool2d %a, %b, %b {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @float_accumulator(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %0 = tosa.avg_pool2d %a, %b, %b {acc_type = f16, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @input_zero_point_type(%a: tensor<*xi8>, %b: tensor<1xi16>, %c: tensor<1xi8>) {
  %0 = tosa.avg_pool2d %a, %b, %c {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @output_zero_point_type(%a: tensor<*xi8>, %b: tensor<1xi8>, %c: tensor<1xi16>) {
  %0 = tosa.avg_pool2d %a, %b, %c {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<*xi8>
  return
}

// -----

func.func @input_zero_point(%a: tensor<*xi16>, %b: tensor<1xi16>) {
  %c0 = "tosa.const"() <{values = dense<2> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.avg_pool2d %a, %c0, %b {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<*xi16>
  return
}

// -----

func.func @output_zero_point(%a: tensor<*xi16>, %b: tensor<1xi16>) {
  %c0 = "tosa.const"() <{values = dense<2> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.avg_pool2d %a, %b, %c0 {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<*xi16>
  return
}
