// The ops and types that MLIR 22 does not have, as MLIR 24 writes them.
!scaled = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>

func.func @reductions(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %least = tosa.argmin %x axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2xi32>
  return %least : tensor<2xi32>
}

func.func @products(%a: tensor<5x1x2x3xf32>, %b: tensor<7x4x3xf32>, %c: tensor<3x6xf32>, %zero: tensor<1xf32>) {
  %0 = tosa.matmul_t %a, %b, %zero, %zero : (tensor<5x1x2x3xf32>, tensor<7x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x7x2x4xf32>
  %1 = tosa.matmul %a, %c, %zero, %zero : (tensor<5x1x2x3xf32>, tensor<3x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x1x2x6xf32>
  return
}

func.func @windows(%x: tensor<1x8x8x32xf32>, %zero: tensor<1xf32>, %data: tensor<1x8x8x32xf8E4M3FN>, %scales: tensor<1x8x8x1xf8E8M0FNU>,
    %weights: tensor<4x2x2x32xf8E4M3FN>, %weight_scales: tensor<4x2x2x1xf8E8M0FNU>, %bias: tensor<4xf32>) {
  %two = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %one = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %pad = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  tosa.assert_equal_shape %two, %one allow_broadcast(true) : (!tosa.shape<2>, !tosa.shape<2>) -> ()
  %0 = tosa.avg_pool2d_adaptive %x, %zero, %zero, %two, %two, %pad acc_type(f32) : (tensor<1x8x8x32xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x4x32xf32>
  %1 = tosa.max_pool2d_adaptive %x, %two, %one, %pad : (tensor<1x8x8x32xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x7x7x32xf32>
  %2 = tosa.conv2d_block_scaled %data, %scales, %weights, %weight_scales, %bias, %pad, %two, %one block_size<BLOCK_SIZE_32> : (tensor<1x8x8x32xf8E4M3FN>, tensor<1x8x8x1xf8E8M0FNU>, tensor<4x2x2x32xf8E4M3FN>, tensor<4x2x2x1xf8E8M0FNU>, tensor<4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x4xf32>
  return
}

func.func @rows(%data: tensor<2x9x64xf8E4M3FN>, %scales: tensor<2x9x2xf8E8M0FNU>, %starts: tensor<2x3xi32>) {
  %count = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %shape = tosa.const_shape values(dense<[36, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.row_gather %data, %starts, %count : (tensor<2x9x64xf8E4M3FN>, tensor<2x3xi32>, tensor<1xi32>) -> tensor<2x6x64xf8E4M3FN>
  %1:2 = tosa.row_gather_block_scaled %data, %scales, %starts, %count block_size<BLOCK_SIZE_32> : (tensor<2x9x64xf8E4M3FN>, tensor<2x9x2xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>)
  %2:2 = tosa.reshape_block_scaled %data, %scales, %shape block_size<BLOCK_SIZE_32> : (tensor<2x9x64xf8E4M3FN>, tensor<2x9x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<36x32xf8E4M3FN>, tensor<36x1xf8E8M0FNU>)
  return
}

func.func @casts(%bytes: tensor<32xi8>) {
  %0 = tosa.cast %bytes input_unsigned(true) : (tensor<32xi8>) -> tensor<32xf32>
  %1 = tosa.cast %0 : (tensor<32xf32>) -> tensor<32x!scaled>
  %2 = tosa.const values(dense<tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN, {2.0}>> : 1.5 : f8E4M3FN>) : () -> tensor<32x!scaled>
  return
}
