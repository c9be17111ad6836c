func.func @size_zero(%a: tensor<0xf32>) {
  %0 = tosa.abs %a : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @signed_elements(%a: tensor<2xsi32>) {
  %0 = tosa.abs %a : (tensor<2xsi32>) -> tensor<2xsi32>
  return
}

// -----

func.func @not_boolean(%a: tensor<2xi8>) {
  %0 = tosa.logical_not %a : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @not_float(%a: tensor<2xi32>) {
  %0 = tosa.cos %a : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @narrow_division(%a: tensor<2xi16>) {
  %0 = tosa.intdiv %a, %a : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @table_of_two_axes(%a: tensor<2xi8>, %b: tensor<16x16xi8>) {
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<16x16xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @matrix_without_batch(%a: tensor<3x3xf32>, %b: tensor<1xf32>) {
  %0 = tosa.matmul %a, %a, %b, %b : (tensor<3x3xf32>, tensor<3x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @image_without_batch(%a: tensor<4x4x1xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<4x4x1xf32>) -> tensor<2x2x1xf32>
  return
}

// -----

func.func @flat_volume(%a: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) {
  %0 = tosa.conv3d %a, %a, %b, %b, %b {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @scalar_without_axes(%a: tensor<f32>) {
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @float_indices(%a: tensor<1x4x2xf32>, %b: tensor<1x3xf32>) {
  %0 = tosa.gather %a, %b : (tensor<1x4x2xf32>, tensor<1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @two_zero_points(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %0 = tosa.negate %a, %a, %b : (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @two_pad_values(%a: tensor<2xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %c0, %a : (tensor<2xf32>, !tosa.shape<2>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @wide_shift(%a: tensor<2xi32>, %b: tensor<1xi32>) {
  %0 = tosa.mul %a, %a, %b : (tensor<2xi32>, tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @narrow_start(%a: tensor<1xi8>, %b: tensor<1xi32>) {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice_shape %c0, %a, %b : (!tosa.shape<2>, tensor<1xi8>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @narrow_multiplier(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %b, %b, %b {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @wide_shifts(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %b, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @scaled_float(%a: f32, %b: i32, %c: i8) {
  %0 = tosa.apply_scale %a, %b, %c {rounding_mode = SINGLE_ROUND} : (f32, i32, i8) -> i32
  return
}

// -----

func.func @scale_with_wide_shift(%a: i32) {
  %0 = tosa.apply_scale %a, %a, %a {rounding_mode = SINGLE_ROUND} : (i32, i32, i32) -> i32
  return
}

// -----

func.func @wide_block_data(%a: tensor<32xf32>, %b: tensor<1xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<32xf32>, tensor<1xf8E8M0FNU>) -> tensor<32xf32>
  return
}

// -----

func.func @wide_block_scale(%a: tensor<32xf4E2M1FN>, %b: tensor<1xf32>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<32xf4E2M1FN>, tensor<1xf32>) -> tensor<32xf32>
  return
}

// -----

func.func @flat_block_data(%a: tensor<32xf4E2M1FN>, %b: tensor<*xf8E8M0FNU>, %c: tensor<*xf4E2M1FN>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %b {block_size = BLOCK_SIZE_32} : (tensor<32xf4E2M1FN>, tensor<*xf8E8M0FNU>, tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @flat_block_scale(%a: tensor<*xf4E2M1FN>, %b: tensor<1xf8E8M0FNU>, %c: tensor<*xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %a, %c {block_size = BLOCK_SIZE_32} : (tensor<*xf4E2M1FN>, tensor<1xf8E8M0FNU>, tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @tensor_as_shape(%a: tensor<4xf32>, %b: tensor<2xi32>) {
  %0 = tosa.reshape %a, %b : (tensor<4xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @short_scale(%a: tensor<*xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @long_offset(%a: tensor<*xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c2 {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<3>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @shape_from_an_argument(%a: tensor<4xf32>, %b: !tosa.shape<2>) {
  %0 = tosa.reshape %a, %b : (tensor<4xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @three_strides(%a: tensor<*xf32>) {
  %0 = "tosa.max_pool2d"(%a) {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @two_pads(%a: tensor<*xf32>) {
  %0 = "tosa.max_pool2d"(%a) {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @two_strides_in_a_volume(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %0 = "tosa.conv3d"(%a, %a, %b, %b, %b) {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @four_pads_in_a_volume(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %0 = "tosa.conv3d"(%a, %a, %b, %b, %b) {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @unknown_accumulator(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %0 = "tosa.conv2d"(%a, %a, %b, %b, %b) {acc_type = f64, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @bound_that_is_no_number(%a: tensor<2xi8>) {
  %0 = tosa.clamp %a {max_val = unit, min_val = 0 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @shape_of_integers() {
  %0 = "tosa.const_shape"() {values = dense<1> : tensor<1xi32>} : () -> !tosa.shape<1>
  return
}
