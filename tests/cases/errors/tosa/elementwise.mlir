func.func @unary_shape(%a: tensor<2xf32>) {
  %0 = tosa.exp %a : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @unary_element(%a: tensor<2xf32>) {
  %0 = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf16>
  return
}

// -----

func.func @clamp_bound_type(%a: tensor<2xf32>) {
  %0 = tosa.clamp %a {max_val = 1.0 : f16, min_val = 0.0 : f16} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clamp_nan(%a: tensor<2xf32>) {
  %0 = tosa.clamp %a {max_val = 0x7FC00000 : f32, min_val = 0.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clamp_float_order(%a: tensor<2xf32>) {
  %0 = tosa.clamp %a {max_val = 1.0 : f32, min_val = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clamp_integer_order(%a: tensor<2xi8>) {
  %0 = tosa.clamp %a {max_val = -1 : i8, min_val = 1 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @clamp_boolean_order(%a: tensor<2xi1>) {
  %0 = tosa.clamp %a {max_val = false, min_val = true} : (tensor<2xi1>) -> tensor<2xi1>
  return
}

// -----

func.func @negate_element(%a: tensor<2xi8>, %b: tensor<1xi8>, %c: tensor<1xi16>) {
  %0 = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @negate_shape(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  %0 = tosa.negate %a, %b, %b : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @negate_input_zero_point_type(%a: tensor<2xi8>, %b: tensor<1xi16>, %c: tensor<1xi8>) {
  %0 = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @negate_output_zero_point_type(%a: tensor<2xi8>, %b: tensor<1xi8>, %c: tensor<1xi16>) {
  %0 = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi8>
  return
}

// -----

func.func @negate_input_zero_point(%a: tensor<2xi16>, %b: tensor<1xi16>) {
  %c0 = "tosa.const"() <{values = dense<4> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.negate %a, %c0, %b : (tensor<2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @negate_output_zero_point(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.negate %a, %b, %c0 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @table_rank(%a: tensor<2xi8>, %b: tensor<256xi8>) {
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<2x1xi8>
  return
}

// -----

func.func @table_size(%a: tensor<2x3xi8>, %b: tensor<256xi8>) {
  %0 = tosa.table %a, %b : (tensor<2x3xi8>, tensor<256xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @binary_element(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @comparison_element(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  %0 = tosa.greater %a, %b : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xi1>
  return
}

// -----

func.func @broadcast_operands(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = tosa.sub %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @broadcast_result(%a: tensor<2x1xf32>, %b: tensor<1x?xf32>) {
  %0 = tosa.sub %a, %b : (tensor<2x1xf32>, tensor<1x?xf32>) -> tensor<3x?xf32>
  return
}

// -----

func.func @broadcast_operand_ranks(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  %0 = tosa.sub %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_result_rank(%a: tensor<3xf32>) {
  %0 = tosa.sub %a, %a : (tensor<3xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @select_element(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xf16>) {
  %0 = tosa.select %a, %b, %c : (tensor<2xi1>, tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @mul_integer_operands(%a: tensor<2xi8>, %b: tensor<2xi16>, %c: tensor<1xi8>) {
  %0 = tosa.mul %a, %b, %c : (tensor<2xi8>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @mul_narrow_result(%a: tensor<2xi32>, %b: tensor<1xi8>) {
  %0 = tosa.mul %a, %a, %b : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi16>
  return
}

// -----

func.func @mul_float_result(%a: tensor<2xf16>, %b: tensor<1xi8>) {
  %0 = tosa.mul %a, %a, %b : (tensor<2xf16>, tensor<2xf16>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @mul_float_shift(%a: tensor<2xf32>) {
  %c0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %a, %c0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @mul_ranks(%a: tensor<2xf32>, %b: tensor<1x2xf32>, %c: tensor<1xi8>) {
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<1x2xf32>, tensor<1xi8>) -> tensor<*xf32>
  return
}

// -----

func.func @mul_shapes(%a: tensor<2xf32>, %b: tensor<3xf32>, %c: tensor<1xi8>) {
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<*xf32>
  return
}

// -----

func.func @mul_first_rank(%a: tensor<2xf32>, %b: tensor<*xf32>, %c: tensor<1xi8>) {
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<*xf32>, tensor<1xi8>) -> tensor<1x2xf32>
  return
}

// -----

func.func @mul_second_rank(%a: tensor<*xf32>, %b: tensor<2xf32>, %c: tensor<1xi8>) {
  %0 = tosa.mul %a, %b, %c : (tensor<*xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<1x2xf32>
  return
}
