// MLIR 24
func.func @f(%a0: tensor<2x3xf32>) {
  %r = tosa.argmin %a0 axis(1) : (tensor<2x3xf32>) -> (tensor<3xi32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<4x5xf32>, %a2: tensor<1xf32>, %a3: tensor<1xf32>) {
  %r = tosa.matmul_t %a0, %a1, %a2, %a3 : (tensor<2x3xf32>, tensor<4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<5x2x3xf32>, %a1: tensor<7x4x3xf32>, %a2: tensor<1xf32>, %a3: tensor<1xf32>) {
  %r = tosa.matmul_t %a0, %a1, %a2, %a3 : (tensor<5x2x3xf32>, tensor<7x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<5x2x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<5x2x3xf32>, %a1: tensor<4x3xf32>, %a2: tensor<1xf32>, %a3: tensor<1xf32>) {
  %r = tosa.matmul_t %a0, %a1, %a2, %a3 : (tensor<5x2x3xf32>, tensor<4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x2x3xf32>, %a1: tensor<1x3x4xf32>, %a2: tensor<1xf32>, %a3: tensor<1xf32>) {
  %r = tosa.matmul %a0, %a1, %a2, %a3 : (tensor<1x2x3xf32>, tensor<1x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x2x5xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>, %a1: tensor<4x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>, %a2: tensor<1xf16>, %a3: tensor<1xf32>) {
  %r = tosa.matmul_t %a0, %a1, %a2, %a3 : (tensor<2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>, tensor<4x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>, tensor<1xf16>, tensor<1xf32>) -> (tensor<2x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x2xf32>) {
  %a1 = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a2 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a3 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %r = tosa.max_pool2d_adaptive %a0, %a1, %a2, %a3 : (tensor<1x8x8x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> (tensor<1x4x4x2xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x2xf32>) {
  %a1 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a2 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a3 = tosa.const_shape values(dense<2> : tensor<4xindex>) : () -> !tosa.shape<4>
  %r = tosa.max_pool2d_adaptive %a0, %a1, %a2, %a3 : (tensor<1x8x8x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> (tensor<1x4x4x2xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x2xf32>) {
  %a1 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a2 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a3 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %r = tosa.max_pool2d_adaptive %a0, %a1, %a2, %a3 : (tensor<1x8x8x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> (tensor<1x5x4x2xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x2xf32>, %a1: tensor<1xf32>, %a2: tensor<1xf32>) {
  %a3 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a4 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %r = tosa.avg_pool2d_adaptive %a0, %a1, %a2, %a3, %a4, %a5 acc_type(f16) : (tensor<1x8x8x2xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> (tensor<1x4x4x2xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x32xf8E4M3FN>, %a1: tensor<1x7x8x1xf8E8M0FNU>, %a2: tensor<4x2x2x32xf8E4M3FN>, %a3: tensor<4x2x2x1xf8E8M0FNU>, %a4: tensor<4xf32>) {
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a6 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a7 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7 block_size<BLOCK_SIZE_32> : (tensor<1x8x8x32xf8E4M3FN>, tensor<1x7x8x1xf8E8M0FNU>, tensor<4x2x2x32xf8E4M3FN>, tensor<4x2x2x1xf8E8M0FNU>, tensor<4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x32xf8E4M3FN>, %a1: tensor<1x8x8x1xf8E8M0FNU>, %a2: tensor<4x2x2x32xf8E4M3FN>, %a3: tensor<4x2x2x1xf8E8M0FNU>, %a4: tensor<4xf32>) {
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a6 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a7 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7 block_size<BLOCK_SIZE_1> : (tensor<1x8x8x32xf8E4M3FN>, tensor<1x8x8x1xf8E8M0FNU>, tensor<4x2x2x32xf8E4M3FN>, tensor<4x2x2x1xf8E8M0FNU>, tensor<4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x48xf8E4M3FN>, %a1: tensor<1x8x8x1xf8E8M0FNU>, %a2: tensor<4x2x2x48xf8E4M3FN>, %a3: tensor<4x2x2x1xf8E8M0FNU>, %a4: tensor<4xf32>) {
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a6 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a7 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7 block_size<BLOCK_SIZE_32> : (tensor<1x8x8x48xf8E4M3FN>, tensor<1x8x8x1xf8E8M0FNU>, tensor<4x2x2x48xf8E4M3FN>, tensor<4x2x2x1xf8E8M0FNU>, tensor<4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x32xf8E4M3FN>, %a1: tensor<1x8x8x2xf8E8M0FNU>, %a2: tensor<4x2x2x32xf8E4M3FN>, %a3: tensor<4x2x2x2xf8E8M0FNU>, %a4: tensor<4xf32>) {
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a6 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a7 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7 block_size<BLOCK_SIZE_32> : (tensor<1x8x8x32xf8E4M3FN>, tensor<1x8x8x2xf8E8M0FNU>, tensor<4x2x2x32xf8E4M3FN>, tensor<4x2x2x2xf8E8M0FNU>, tensor<4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x32xf8E4M3FN>, %a1: tensor<1x8x8x1xf8E8M0FNU>, %a2: tensor<4x2x2x32xf8E4M3FN>, %a3: tensor<4x2x2x1xf8E8M0FNU>, %a4: tensor<4xf32>) {
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a6 = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a7 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7 block_size<BLOCK_SIZE_32> : (tensor<1x8x8x32xf8E4M3FN>, tensor<1x8x8x1xf8E8M0FNU>, tensor<4x2x2x32xf8E4M3FN>, tensor<4x2x2x1xf8E8M0FNU>, tensor<4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x32xf8E4M3FN>, %a1: tensor<1x8x8x1xf8E8M0FNU>, %a2: tensor<4x2x2x32xf8E4M3FN>, %a3: tensor<4x2x2x1xf8E8M0FNU>, %a4: tensor<4xf32>) {
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a6 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a7 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7 block_size<BLOCK_SIZE_32> : (tensor<1x8x8x32xf8E4M3FN>, tensor<1x8x8x1xf8E8M0FNU>, tensor<4x2x2x32xf8E4M3FN>, tensor<4x2x2x1xf8E8M0FNU>, tensor<4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x5x4x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<1x8x8x32xf8E4M3FN>, %a1: tensor<1x8x8x1xf8E8M0FNU>, %a2: tensor<4x2x2x32xf8E4M3FN>, %a3: tensor<4x2x2x1xf8E8M0FNU>, %a4: tensor<3xf32>) {
  %a5 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a6 = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a7 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7 block_size<BLOCK_SIZE_32> : (tensor<1x8x8x32xf8E4M3FN>, tensor<1x8x8x1xf8E8M0FNU>, tensor<4x2x2x32xf8E4M3FN>, tensor<4x2x2x1xf8E8M0FNU>, tensor<3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x3xi32>) {
  %a2 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.row_gather %a0, %a1, %a2 : (tensor<2x9x4xf32>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x3xi32>) {
  %a2 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.row_gather %a0, %a1, %a2 : (tensor<2x9x4xf32>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x7x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<5x3xi32>) {
  %a2 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.row_gather %a0, %a1, %a2 : (tensor<2x9x4xf32>, tensor<5x3xi32>, tensor<1xi32>) -> (tensor<2x6x4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x64xf8E4M3FN>, %a1: tensor<2x3xi32>) {
  %a2 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.row_gather_block_scaled %a0, %a1, %a2 block_size<BLOCK_SIZE_32> : (tensor<2x9x64xf8E4M3FN>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x64xf8E4M3FN>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x64xf8E4M3FN>, %a1: tensor<2x9x2xf8E8M0FNU>, %a2: tensor<2x3xi32>) {
  %a3 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.row_gather_block_scaled %a0, %a1, %a2, %a3 block_size<BLOCK_SIZE_32> : (tensor<2x9x64xf8E4M3FN>, tensor<2x9x2xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x64xf8E4M3FN>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x64xf8E4M3FN>, %a1: tensor<2x9x2xf8E8M0FNU>, %a2: tensor<2x3xi32>) {
  %a3 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r:2 = tosa.row_gather_block_scaled %a0, %a1, %a2, %a3 block_size<BLOCK_SIZE_1> : (tensor<2x9x64xf8E4M3FN>, tensor<2x9x2xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x64xf8E4M3FN>, tensor<2x6x2xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x64xf8E4M3FN>, %a1: tensor<2x9x3xf8E8M0FNU>, %a2: tensor<2x3xi32>) {
  %a3 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r:2 = tosa.row_gather_block_scaled %a0, %a1, %a2, %a3 block_size<BLOCK_SIZE_32> : (tensor<2x9x64xf8E4M3FN>, tensor<2x9x3xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x64xf8E4M3FN>, tensor<2x6x3xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x9x64xf8E4M3FN>, %a1: tensor<2x9x2xf8E8M0FNU>, %a2: tensor<2x3xi32>) {
  %a3 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r:2 = tosa.row_gather_block_scaled %a0, %a1, %a2, %a3 block_size<BLOCK_SIZE_32> : (tensor<2x9x64xf8E4M3FN>, tensor<2x9x2xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x64xf8E4M3FN>, tensor<2x5x2xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x64xf8E4M3FN>) {
  %a1 = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.reshape_block_scaled %a0, %a1 block_size<BLOCK_SIZE_32> : (tensor<2x64xf8E4M3FN>, !tosa.shape<2>) -> (tensor<4x32xf8E4M3FN>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x64xf8E4M3FN>, %a1: tensor<2x2xf8E8M0FNU>) {
  %a2 = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.reshape_block_scaled %a0, %a1, %a2 block_size<BLOCK_SIZE_32> : (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf8E4M3FN>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x64xf8E4M3FN>, %a1: tensor<3x2xf8E8M0FNU>) {
  %a2 = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r:2 = tosa.reshape_block_scaled %a0, %a1, %a2 block_size<BLOCK_SIZE_32> : (tensor<2x64xf8E4M3FN>, tensor<3x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf8E4M3FN>, tensor<4x1xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x64xf8E4M3FN>, %a1: tensor<2x3xf8E8M0FNU>) {
  %a2 = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r:2 = tosa.reshape_block_scaled %a0, %a1, %a2 block_size<BLOCK_SIZE_32> : (tensor<2x64xf8E4M3FN>, tensor<2x3xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf8E4M3FN>, tensor<4x1xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x64xf8E4M3FN>, %a1: tensor<2x2xf8E8M0FNU>) {
  %a2 = tosa.const_shape values(dense<[8, 16]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r:2 = tosa.reshape_block_scaled %a0, %a1, %a2 block_size<BLOCK_SIZE_32> : (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<8x16xf8E4M3FN>, tensor<4x1xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x64xf8E4M3FN>, %a1: tensor<2x2xf8E8M0FNU>) {
  %a2 = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r:2 = tosa.reshape_block_scaled %a0, %a1, %a2 block_size<BLOCK_SIZE_32> : (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf8E4M3FN>, tensor<4x2xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<2x64xf8E4M3FN>, %a1: tensor<2x2xf8E8M0FNU>) {
  %a2 = tosa.const_shape values(dense<[-1, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r:2 = tosa.reshape_block_scaled %a0, %a1, %a2 block_size<BLOCK_SIZE_32> : (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf8E4M3FN>, tensor<4x1xf8E8M0FNU>)
  return
}

// -----
// MLIR 24
func.func @f() {
  %a0 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a1 = tosa.const_shape values(dense<1> : tensor<3xindex>) : () -> !tosa.shape<3>
  tosa.assert_equal_shape %a0, %a1 allow_broadcast(false) : (!tosa.shape<2>, !tosa.shape<3>) -> ()
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<4xf32>) {
  %r = tosa.cast %a0 input_unsigned(true) : (tensor<4xf32>) -> (tensor<4xi32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) {
  %r = tosa.cast %a0 : (tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> (tensor<32xi32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) {
  %r = tosa.cast %a0 : (tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> (tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<33xf32>) {
  %r = tosa.cast %a0 : (tensor<33xf32>) -> (tensor<33x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<32x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) {
  %r = tosa.transpose %a0 perms([1, 0]) : (tensor<32x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> (tensor<32x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<4xf32>) {
  %r = tosa.reverse %a0 axis(0) : (tensor<4xf32>) -> (tensor<5xf32>)
  return
}

// -----
// MLIR 24
func.func @f() {
  %r = tosa.const values(dense<tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>> : 1.5 : f8E4M3FN>) : () -> tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  return
}

// -----
// MLIR 24
func.func @f() {
  %r = tosa.const values(dense<tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN, {2.0}>> : 1.5 : f8E4M3FN>) : () -> tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<4xf32>) {
  %r = tosa.concat %a0 axis(0) axis(0) : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<4xf32>) {
  %r = tosa.concat %a0 axis(4294967296) : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}

// -----
// MLIR 24
func.func @f(%a0: tensor<4xf32>) {
  %r = tosa.concat %a0 {axis = 0 : i32} : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}
