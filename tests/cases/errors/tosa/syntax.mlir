func.func private @negative_rank(!tosa.shape<-1>)

// -----

func.func private @unknown_case() attributes {mode = #tosa.resize_mode<CUBIC>}

// -----

func.func private @repeated_zero_point() attributes {zp = #tosa.conv_quant<input_zp = 1, input_zp = 2>}

// -----

func.func private @missing_zero_point() attributes {zp = #tosa.conv_quant<input_zp = 1>}

// -----

tosa.variable @unranked : tensor<*xf32>

// -----

tosa.variable @untyped = unit

// -----

func.func @unknown_word(%a: tensor<2xf32>) {
  %0 = tosa.maximum %a, %a {nan_mode = SKIP} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @wrong_kind(%a: tensor<2xf32>) {
  %0 = tosa.reduce_max %a {axis = 0.0} : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @constant_with_an_operand(%a: tensor<2xf32>) {
  %0 = tosa.const_shape %a {values = dense<1> : tensor<1xindex>} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @too_few_types(%a: tensor<2xf32>) {
  %0 = tosa.add %a, %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @optional_of_the_wrong_kind(%a: tensor<2xf32>) {
  %r = tosa.maximum %a, %a {nan_mode = 2} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

tosa.variable @encoded : tensor<2xf32, "sparse">

// -----

tosa.variable @two_types {type = i8} : tensor<2xf32>

// -----

tosa.variable @two_names {sym_name = "other"} : tensor<2xf32>

// -----

func.func @op_of_a_later_release(%x: tensor<4xf32>) {
  %0 = "tosa.reshape_block_scaled"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
