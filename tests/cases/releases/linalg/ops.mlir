// MLIR 15: the forerunner of tensor.empty
func.func @f(%x: index) {
  %0 = linalg.init_tensor [%x, 2] : tensor<?x2xf32>
  return
}

// -----
// MLIR 15: iterator types as strings
func.func @f(%m2f: memref<2xf32>) {
  "linalg.generic"(%m2f) ({
  ^bb0(%p: f32):
    "linalg.yield"(%p) : (f32) -> ()
  }) {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"], operand_segment_sizes = dense<[0, 1]> : vector<2xi32>} : (memref<2xf32>) -> ()
  return
}

// -----
// MLIR 17: a filter whose groups came first
func.func @f(%m12344f: memref<1x2x3x4x4xf32>, %m25322f: memref<2x5x3x2x2xf32>, %m12533f: memref<1x2x5x3x3xf32>) {
  linalg.conv_2d_ngchw_fgchw ins(%m12344f, %m25322f : memref<1x2x3x4x4xf32>, memref<2x5x3x2x2xf32>) outs(%m12533f : memref<1x2x5x3x3xf32>)
  return
}

// -----
// MLIR 18: an unsigned product
func.func @f(%m23e: memref<2x3xi8>, %m34e: memref<3x4xi8>, %m24i: memref<2x4xi32>) {
  linalg.matmul_unsigned ins(%m23e, %m34e : memref<2x3xi8>, memref<3x4xi8>) outs(%m24i : memref<2x4xi32>)
  return
}

// -----
// MLIR 20: functions that convert their inputs
func.func @f(%m2h: memref<2xf16>, %m2f: memref<2xf32>, %t2e: tensor<2xi8>, %i: i32, %t2f: tensor<2xf32>) {
  linalg.elemwise_unary ins(%m2h : memref<2xf16>) outs(%m2f : memref<2xf32>)
  %0 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>, cast = #linalg.type_fn<cast_unsigned>} ins(%t2e, %i : tensor<2xi8>, i32) outs(%t2f : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// MLIR 20: two sizes
func.func @f(%t2335f: tensor<2x3x3x5xf32>, %t6652f: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform m(4) r(3) ins(%t2335f : tensor<2x3x3x5xf32>) outs(%t6652f : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----
// Sizes that are gone
func.func @f(%t2335f: tensor<2x3x3x5xf32>, %t8852f: tensor<8x8x5x2xf32>) {
  %0 = linalg.winograd_filter_transform m(6) r(3) ins(%t2335f : tensor<2x3x3x5xf32>) outs(%t8852f : tensor<8x8x5x2xf32>) -> tensor<8x8x5x2xf32>
  return
}

// -----
// MLIR 20: maps at the end
func.func @f(%m32f: memref<3x2xf32>, %m34f: memref<3x4xf32>, %m24f: memref<2x4xf32>) {
  linalg.matmul ins(%m32f, %m34f : memref<3x2xf32>, memref<3x4xf32>) outs(%m24f : memref<2x4xf32>) indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
  return
}

// -----
// MLIR 21: transposed products
func.func @f(%m32f: memref<3x2xf32>, %m34f: memref<3x4xf32>, %m24f: memref<2x4xf32>, %m23e: memref<2x3xi8>, %m43e: memref<4x3xi8>, %m24i: memref<2x4xi32>, %m532f: memref<5x3x2xf32>, %m534f: memref<5x3x4xf32>, %m524f: memref<5x2x4xf32>, %m523f: memref<5x2x3xf32>, %m543f: memref<5x4x3xf32>) {
  linalg.matmul_transpose_a ins(%m32f, %m34f : memref<3x2xf32>, memref<3x4xf32>) outs(%m24f : memref<2x4xf32>)
  linalg.matmul_transpose_b {cast = #linalg.type_fn<cast_unsigned>} ins(%m23e, %m43e : memref<2x3xi8>, memref<4x3xi8>) outs(%m24i : memref<2x4xi32>)
  linalg.batch_matmul_transpose_a ins(%m532f, %m534f : memref<5x3x2xf32>, memref<5x3x4xf32>) outs(%m524f : memref<5x2x4xf32>)
  linalg.batch_matmul_transpose_b ins(%m523f, %m543f : memref<5x2x3xf32>, memref<5x4x3xf32>) outs(%m524f : memref<5x2x4xf32>)
  return
}

// -----
// MLIR 21: a fill that converts
func.func @f(%i: i32, %m2f: memref<2xf32>) {
  linalg.fill ins(%i : i32) outs(%m2f : memref<2xf32>)
  return
}

// -----
// MLIR 21: no argument for the output
func.func @f(%t2f: tensor<2xf32>) {
  %0 = linalg.map ins(%t2f : tensor<2xf32>) outs(%t2f : tensor<2xf32>) (%p: f32) {
    linalg.yield %p : f32
  }
  return
}

// -----
// FOR 21
func.func @f(%m2f: memref<2xf32>) {
  linalg.map { math.exp } ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
// FOR 21
func.func @f(%m23f: memref<2x3xf32>, %m34f: memref<3x4xf32>, %m24f: memref<2x4xf32>) {
  linalg.matmul ins(%m23f, %m34f : memref<2x3xf32>, memref<3x4xf32>) outs(%m24f : memref<2x4xf32>)
  return
}
