func.func @f(%m2f: memref<2xf32>) {
  linalg.add ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m2i: memref<2xi32>) {
  linalg.add ins(%m2f, %m2i : memref<2xf32>, memref<2xi32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m2b: memref<2xi1>) {
  linalg.sub ins(%m2b, %m2b : memref<2xi1>, memref<2xi1>) outs(%m2b : memref<2xi1>)
  return
}

// -----
func.func @f(%m2i: memref<2xi32>) {
  linalg.exp ins(%m2i : memref<2xi32>) outs(%m2i : memref<2xi32>)
  return
}

// -----
func.func @f(%m2w: memref<2xbf16>, %m2h: memref<2xf16>) {
  linalg.copy ins(%m2w : memref<2xbf16>) outs(%m2h : memref<2xf16>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.fill outs(%m2f, %m2f : memref<2xf32>, memref<2xf32>)
  return
}

// -----
func.func @f(%mf: memref<f32>, %m2f: memref<2xf32>) {
  linalg.fill ins(%mf : memref<f32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%i: i32, %m2f: memref<2xf32>) {
  linalg.fill ins(%i : i32) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.elementwise kind=#linalg.unary_fn<exp> ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %m2f: memref<2xf32>) {
  linalg.conv_1d ins(%m3f : memref<3xf32>) outs(%m2f, %m2f : memref<2xf32>, memref<2xf32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %m2f: memref<2xf32>) {
  linalg.conv_1d ins(%m3f, %m3f : memref<3xf32>, memref<3xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%mqf: memref<?xf32>) {
  linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]} ins(%mqf, %mqf : memref<?xf32>, memref<?xf32>) outs(%mqf : memref<?xf32>)
  return
}

// -----
func.func @f(%m141f: memref<1x4x1xf32>, %m2f: memref<2xf32>, %m121f: memref<1x2x1xf32>) {
  linalg.pooling_nwc_sum {strides = dense<0> : tensor<1xi64>} ins(%m141f, %m2f : memref<1x4x1xf32>, memref<2xf32>) outs(%m121f : memref<1x2x1xf32>)
  return
}

// -----
func.func @f(%m141f: memref<1x4x1xf32>, %m2f: memref<2xf32>, %m121f: memref<1x2x1xf32>) {
  linalg.pooling_nwc_sum {dilations = dense<1> : tensor<2xi64>} ins(%m141f, %m2f : memref<1x4x1xf32>, memref<2xf32>) outs(%m121f : memref<1x2x1xf32>)
  return
}

// -----
func.func @f(%m141f: memref<1x4x1xf32>, %m2f: memref<2xf32>, %m121f: memref<1x2x1xf32>) {
  linalg.pooling_nwc_max_unsigned ins(%m141f, %m2f : memref<1x4x1xf32>, memref<2xf32>) outs(%m121f : memref<1x2x1xf32>)
  return
}

// -----
func.func @f(%m141f: memref<1x4x1xf32>, %m2f: memref<2xf32>, %m121f: memref<1x2x1xf32>) {
  linalg.pooling_nwc_sum {dilations = dense<0> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%m141f, %m2f : memref<1x4x1xf32>, memref<2xf32>) outs(%m121f : memref<1x2x1xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.add ins(%m2f, %m2f memref<2xf32>, memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}
