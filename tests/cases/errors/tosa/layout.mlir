func.func @concat_nothing() {
  %0 = "tosa.concat"() {axis = 0 : i32} : () -> tensor<2xf32>
  return
}

// -----

func.func @concat_element(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf16>) -> tensor<4xf32>
  return
}

// -----

func.func @concat_axis(%a: tensor<2xf32>) {
  %0 = tosa.concat %a, %a {axis = 1 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat_ranks(%a: tensor<2xf32>, %b: tensor<2x1xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<2x1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat_sizes(%a: tensor<2x3xf32>, %b: tensor<2x5xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x5xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @concat_later_sizes(%a: tensor<2x?xf32>, %b: tensor<2x3xf32>, %c: tensor<2x5xf32>) {
  %0 = tosa.concat %a, %b, %c {axis = 0 : i32} : (tensor<2x?xf32>, tensor<2x3xf32>, tensor<2x5xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @concat_output_rank(%a: tensor<2xf32>) {
  %0 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @concat_sum(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @concat_other_axis(%a: tensor<2x3xf32>) {
  %0 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x7xf32>
  return
}

// -----

func.func @pad_element(%a: tensor<2xf32>, %b: tensor<1xf16>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf16>) -> tensor<4xf32>
  return
}

// -----

func.func @pad_rank(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @pad_count(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<3>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @pad_negative(%a: tensor<4xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[-2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %c0, %b : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @pad_size(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @reshape_element(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf16>
  return
}

// -----

func.func @reshape_quantization(%a: tensor<6x!quant.any<i8:f32>>) {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6x!quant.any<i8:f32>>, !tosa.shape<2>) -> tensor<2x3xi8>
  return
}

// -----

func.func @reshape_two_open_sizes(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @reshape_rank(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<6xf32>
  return
}

// -----

func.func @reshape_size(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return
}

// -----

func.func @reshape_negative(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  return
}

// -----

func.func @reshape_result_count(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @reshape_stated_count(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-1, 7]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x7xf32>
  return
}

// -----

func.func @reverse_negative_axis(%a: tensor<2xf32>) {
  %0 = tosa.reverse %a {axis = -1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reverse_input_axis(%a: tensor<2xf32>) {
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reverse_ranks(%a: tensor<2xf32>) {
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @reverse_output_axis(%a: tensor<*xf32>) {
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<*xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice_ranks(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %c0, %c1 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2x1xf32>
  return
}

// -----

func.func @slice_starts(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %c0, %c1 : (tensor<4xf32>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

func.func @slice_sizes(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice %a, %c0, %c1 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<2xf32>
  return
}

// -----

func.func @tile_input_rank(%a: tensor<2xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %a, %c0 : (tensor<2xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @tile_ranks(%a: tensor<2xf32>) {
  %c0 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %c0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2x2xf32>
  return
}

// -----

func.func @tile_output_rank(%a: tensor<*xf32>) {
  %c0 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %c0 : (tensor<*xf32>, !tosa.shape<1>) -> tensor<2x2xf32>
  return
}

// -----

func.func @tile_zero(%a: tensor<2xf32>) {
  %c0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %c0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @transpose_element(%a: tensor<2xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 0>} : (tensor<2xf32>) -> tensor<2xf16>
  return
}

// -----

func.func @transpose_input_rank(%a: tensor<2x3xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 0>} : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose_ranks(%a: tensor<2x3xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @transpose_output_rank(%a: tensor<*xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @transpose_repeated_axis(%a: tensor<2x3xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 1>} : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose_count(%a: tensor<2x3xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @transpose_size(%a: tensor<2x3xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
