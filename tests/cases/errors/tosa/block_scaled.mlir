func.func @matmul_element(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<2x5x64xf8E5M2>, %d: tensor<2x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf8E5M2>, tensor<2x5x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_scale_batch(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<4x3x2xf8E8M0FNU>, %c: tensor<2x5x64xf4E2M1FN>, %d: tensor<2x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<4x3x2xf8E8M0FNU>, tensor<2x5x64xf4E2M1FN>, tensor<2x5x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_scale_height(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x4x2xf8E8M0FNU>, %c: tensor<2x5x64xf4E2M1FN>, %d: tensor<2x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x4x2xf8E8M0FNU>, tensor<2x5x64xf4E2M1FN>, tensor<2x5x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_channels(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<2x5x32xf4E2M1FN>, %d: tensor<2x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x32xf4E2M1FN>, tensor<2x5x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_second_scale_batch(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<2x5x64xf4E2M1FN>, %d: tensor<4x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf4E2M1FN>, tensor<4x5x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_scale_width(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<2x5x64xf4E2M1FN>, %d: tensor<2x6x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf4E2M1FN>, tensor<2x6x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_scale_blocks(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<2x5x64xf4E2M1FN>, %d: tensor<2x5x3xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf4E2M1FN>, tensor<2x5x3xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_batches(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<4x5x64xf4E2M1FN>, %d: tensor<4x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<4x5x64xf4E2M1FN>, tensor<4x5x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_partial_block(%a: tensor<2x3x70xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<2x5x70xf4E2M1FN>, %d: tensor<2x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x70xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x70xf4E2M1FN>, tensor<2x5x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_block_count(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x3xf8E8M0FNU>, %c: tensor<2x5x64xf4E2M1FN>, %d: tensor<2x5x3xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x3xf8E8M0FNU>, tensor<2x5x64xf4E2M1FN>, tensor<2x5x3xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_output(%a: tensor<2x3x64xf4E2M1FN>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<2x5x64xf4E2M1FN>, %d: tensor<2x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf4E2M1FN>, tensor<2x5x2xf8E8M0FNU>) -> tensor<?x5x3xf32>
  return
}

// -----

func.func @from_shape(%a: tensor<32xf4E2M1FN>, %b: tensor<1xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>) -> tensor<64xf32>
  return
}

// -----

func.func @from_partial_block(%a: tensor<40xf4E2M1FN>, %b: tensor<1xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<40xf4E2M1FN>, tensor<1xf8E8M0FNU>) -> tensor<40xf32>
  return
}

// -----

func.func @from_outer_sizes(%a: tensor<2x32xf4E2M1FN>, %b: tensor<3x1xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<2x32xf4E2M1FN>, tensor<3x1xf8E8M0FNU>) -> tensor<2x32xf32>
  return
}

// -----

func.func @from_block_count(%a: tensor<64xf4E2M1FN>, %b: tensor<1xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<64xf4E2M1FN>, tensor<1xf8E8M0FNU>) -> tensor<64xf32>
  return
}

// -----

func.func @to_shape(%a: tensor<32xf32>) {
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<32xf32>) -> (tensor<64xf4E2M1FN>, tensor<2xf8E8M0FNU>)
  return
}

// -----

func.func @to_partial_block(%a: tensor<40xf32>) {
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<40xf32>) -> (tensor<40xf4E2M1FN>, tensor<1xf8E8M0FNU>)
  return
}

// -----

func.func @to_outer_sizes(%a: tensor<2x32xf32>) {
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<2x32xf32>) -> (tensor<2x32xf4E2M1FN>, tensor<3x1xf8E8M0FNU>)
  return
}

// -----

func.func @to_block_count(%a: tensor<64xf32>) {
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<64xf32>) -> (tensor<64xf4E2M1FN>, tensor<1xf8E8M0FNU>)
  return
}
