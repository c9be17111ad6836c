func.func @reduce_negative_axis(%a: tensor<2xf32>) {
  %0 = tosa.reduce_sum %a {axis = -1 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @reduce_input_axis(%a: tensor<2xi1>) {
  %0 = tosa.reduce_any %a {axis = 1 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  return
}

// -----

func.func @reduce_ranks(%a: tensor<2x3xf32>) {
  %0 = tosa.reduce_max %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @reduce_output_axis(%a: tensor<*xf32>) {
  %0 = tosa.reduce_min %a {axis = 1 : i32} : (tensor<*xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @reduce_kept_size(%a: tensor<2xf32>) {
  %0 = tosa.reduce_product %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_other_axis(%a: tensor<2x3xf32>) {
  %0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x4xf32>
  return
}

// -----

func.func @reduce_element(%a: tensor<2xf16>) {
  %0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2xf16>) -> tensor<1xf32>
  return
}

// -----

func.func @argmax_element(%a: tensor<2xf32>) {
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @argmax_axis(%a: tensor<2x3xf32>) {
  %0 = tosa.argmax %a {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @argmax_shape(%a: tensor<2x3xf32>) {
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @matmul_one_quantized(%a: tensor<*x!quant.uniform<i8:f32, 0.5>>, %b: tensor<*xi8>, %c: tensor<1xi8>) {
  %0 = tosa.matmul %a, %b, %c, %c : (tensor<*x!quant.uniform<i8:f32, 0.5>>, tensor<*xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi32>
  return
}

// -----

func.func @matmul_widths(%a: tensor<*x!quant.uniform<i8:f32, 0.5>>, %b: tensor<*x!quant.uniform<i16:f32, 0.5>>, %c: tensor<1xi8>, %d: tensor<1xi16>) {
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<*x!quant.uniform<i8:f32, 0.5>>, tensor<*x!quant.uniform<i16:f32, 0.5>>, tensor<1xi8>, tensor<1xi16>) -> tensor<*xi32>
  return
}

// -----

func.func @matmul_first_zero_point_type(%a: tensor<*xf32>, %b: tensor<1xf16>, %c: tensor<1xf32>) {
  %0 = tosa.matmul %a, %a, %b, %c : (tensor<*xf32>, tensor<*xf32>, tensor<1xf16>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_second_zero_point_type(%a: tensor<*xf32>, %b: tensor<1xf32>, %c: tensor<1xf16>) {
  %0 = tosa.matmul %a, %a, %b, %c : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf16>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_first_zero_point(%a: tensor<*xi16>, %b: tensor<1xi16>) {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.matmul %a, %a, %c0, %b : (tensor<*xi16>, tensor<*xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<*xi48>
  return
}

// -----

func.func @matmul_second_zero_point(%a: tensor<*xi16>, %b: tensor<1xi16>) {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.matmul %a, %a, %b, %c0 : (tensor<*xi16>, tensor<*xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<*xi48>
  return
}

// -----

func.func @fft_element(%a: tensor<*xf32>, %b: tensor<*xf16>) {
  %0:2 = tosa.fft2d %a, %b {inverse = false} : (tensor<*xf32>, tensor<*xf16>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @fft_shape(%a: tensor<1x2x2xf32>, %b: tensor<1x2x4xf32>) {
  %0:2 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x2x2xf32>, tensor<1x2x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @fft_of_integers(%a: tensor<*xi32>) {
  %0:2 = tosa.fft2d %a, %a {inverse = false} : (tensor<*xi32>, tensor<*xi32>) -> (tensor<*xi32>, tensor<*xi32>)
  return
}

// -----

func.func @fft_height(%a: tensor<1x6x?xf32>, %b: tensor<1x6x4xf32>) {
  %0:2 = tosa.fft2d %a, %b {inverse = false} : (tensor<1x6x?xf32>, tensor<1x6x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @rfft_outputs(%a: tensor<*xf32>) {
  %0:2 = tosa.rfft2d %a : (tensor<*xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x5xf32>)
  return
}

// -----

func.func @rfft_width(%a: tensor<1x4x6xf32>) {
  %0:2 = tosa.rfft2d %a : (tensor<1x4x6xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return
}

// -----

func.func @rfft_batch(%a: tensor<1x4x4xf32>) {
  %0:2 = tosa.rfft2d %a : (tensor<1x4x4xf32>) -> (tensor<2x4x3xf32>, tensor<2x4x3xf32>)
  return
}

// -----

func.func @rfft_half(%a: tensor<1x4x4xf32>) {
  %0:2 = tosa.rfft2d %a : (tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return
}
