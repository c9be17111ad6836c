func.func @contractions(%m3f: memref<3xf32>, %mf: memref<f32>, %m23f: memref<2x3xf32>, %m2f: memref<2xf32>, %m34f: memref<3x4xf32>, %m4f: memref<4xf32>, %m523f: memref<5x2x3xf32>, %m53f: memref<5x3xf32>, %m52f: memref<5x2xf32>, %m534f: memref<5x3x4xf32>, %m54f: memref<5x4xf32>, %m2356f: memref<2x3x5x6xf32>, %m4376f: memref<4x3x7x6xf32>, %m2457f: memref<2x4x5x7xf32>, %m82356f: memref<8x2x3x5x6xf32>, %m84376f: memref<8x4x3x7x6xf32>, %m82457f: memref<8x2x4x5x7xf32>, %m23e: memref<2x3xi8>, %m34e: memref<3x4xi8>, %i: i32, %m24i: memref<2x4xi32>, %m523e: memref<5x2x3xi8>, %m534e: memref<5x3x4xi8>, %e: i8, %m524i: memref<5x2x4xi32>, %t23h: tensor<2x3xf16>, %t34d: tensor<3x4xf64>, %t24f: tensor<2x4xf32>, %m32e: memref<3x2xi8>, %m3e: memref<3xi8>, %m23c: memref<2x3xcomplex<f32>>, %m34c: memref<3x4xcomplex<f32>>, %m24c: memref<2x4xcomplex<f32>>, %m523b: memref<5x2x3xi1>, %m534b: memref<5x3x4xi1>, %m524b: memref<5x2x4xi1>, %m532f: memref<5x3x2xf32>, %m524f: memref<5x2x4xf32>, %m24f: memref<2x4xf32>, %m324h: memref<3x2x4xf16>, %m43h: memref<4x3xf16>) {
  linalg.dot ins(%m3f, %m3f : memref<3xf32>, memref<3xf32>) outs(%mf : memref<f32>)
  linalg.matvec ins(%m23f, %m3f : memref<2x3xf32>, memref<3xf32>) outs(%m2f : memref<2xf32>)
  linalg.vecmat ins(%m3f, %m34f : memref<3xf32>, memref<3x4xf32>) outs(%m4f : memref<4xf32>)
  linalg.batch_matvec ins(%m523f, %m53f : memref<5x2x3xf32>, memref<5x3xf32>) outs(%m52f : memref<5x2xf32>)
  linalg.batch_vecmat ins(%m53f, %m534f : memref<5x3xf32>, memref<5x3x4xf32>) outs(%m54f : memref<5x4xf32>)
  linalg.mmt4d ins(%m2356f, %m4376f : memref<2x3x5x6xf32>, memref<4x3x7x6xf32>) outs(%m2457f : memref<2x4x5x7xf32>)
  linalg.batch_mmt4d ins(%m82356f, %m84376f : memref<8x2x3x5x6xf32>, memref<8x4x3x7x6xf32>) outs(%m82457f : memref<8x2x4x5x7xf32>)
  linalg.quantized_matmul ins(%m23e, %m34e, %i, %i : memref<2x3xi8>, memref<3x4xi8>, i32, i32) outs(%m24i : memref<2x4xi32>)
  linalg.quantized_batch_matmul ins(%m523e, %m534e, %e, %e : memref<5x2x3xi8>, memref<5x3x4xi8>, i8, i8) outs(%m524i : memref<5x2x4xi32>)
  %0 = linalg.matmul ins(%t23h, %t34d : tensor<2x3xf16>, tensor<3x4xf64>) outs(%t24f : tensor<2x4xf32>) -> tensor<2x4xf32>
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%m32e, %m3e : memref<3x2xi8>, memref<3xi8>) outs(%m24i : memref<2x4xi32>)
  linalg.matmul <{cast = #linalg.type_fn<cast_signed>}> ins(%m23c, %m34c : memref<2x3xcomplex<f32>>, memref<3x4xcomplex<f32>>) outs(%m24c : memref<2x4xcomplex<f32>>) {note}
  linalg.batch_matmul ins(%m523b, %m534b : memref<5x2x3xi1>, memref<5x3x4xi1>) outs(%m524b : memref<5x2x4xi1>)
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, k, i)>, affine_map<(b, i, j, k) -> (k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>] ins(%m532f, %m34f : memref<5x3x2xf32>, memref<3x4xf32>) outs(%m524f : memref<5x2x4xf32>)
  linalg.batch_reduce_matmul ins(%m523f, %m534f : memref<5x2x3xf32>, memref<5x3x4xf32>) outs(%m24f : memref<2x4xf32>)
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i)>] ins(%m324h, %m43h : memref<3x2x4xf16>, memref<4x3xf16>) outs(%m2f : memref<2xf32>)
  return
}
