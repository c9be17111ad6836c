func.func @renamed(%a: tensor<2xf32>) {
  %0 = tosa.reduce_prod %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @renamed_in_generic_form(%a: tensor<2xi32>) {
  %0 = "tosa.int_div"(%a, %a) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @removed(%a: tensor<1x2xf32>, %b: tensor<3x2xf32>, %c: tensor<3xf32>) {
  %0 = tosa.fully_connected %a, %b, %c : (tensor<1x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @zero_points(%a: tensor<*xi8>) {
  %0 = tosa.matmul %a, %a {quantization_info = #tosa.matmul_quant<a_zp = 1, b_zp = 2>} : (tensor<*xi8>, tensor<*xi8>) -> tensor<*xi32>
  return
}

// -----

func.func @new_shape(%a: tensor<6xf32>) {
  %0 = tosa.reshape %a {new_shape = array<i64: 2, 3>} : (tensor<6xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @permutation_operand(%a: tensor<2x3xf32>, %b: tensor<2xi32>) {
  %0 = "tosa.transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @padding_tensor(%a: tensor<2xf32>, %b: tensor<1x2xi32>, %c: tensor<1xf32>) {
  %0 = tosa.pad %a, %b, %c : (tensor<2xf32>, tensor<1x2xi32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @four_bounds(%a: tensor<2xf32>) {
  %0 = tosa.clamp %a {max_fp = 6.0 : f32, max_int = 6, min_fp = 0.0 : f32, min_int = 0} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @wide_axis(%a: tensor<2xf32>) {
  %0 = "tosa.reverse"(%a) {axis = 0 : i64} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @plain_lists(%a: tensor<*xf32>) {
  %0 = "tosa.max_pool2d"(%a) {kernel = [2, 2], pad = [0, 0, 0, 0], stride = [2, 2]} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @quoted_word_that_is_no_case(%a: tensor<2xf32>) {
  %0 = tosa.maximum %a, %a {nan_mode = "SKIP"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @quoted_mode(%a: tensor<*xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = "BILINEAR"} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @quoted_in_generic_form(%a: i32, %b: i8) {
  %0 = "tosa.apply_scale"(%a, %a, %b) {rounding_mode = "SINGLE_ROUND"} : (i32, i32, i8) -> i32
  return
}

// -----

func.func @a_slip_is_not_history(%a: tensor<2xi8>) {
  %0 = tosa.clamp %a {max_vall = 6 : i8, min_val = 0 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

%0 = "tosa.const"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
