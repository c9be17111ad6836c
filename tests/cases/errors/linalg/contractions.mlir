func.func @f(%m33f: memref<3x3xf32>) {
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%m33f, %m33f : memref<3x3xf32>, memref<3x3xf32>) outs(%m33f : memref<3x3xf32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %m33f: memref<3x3xf32>) {
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%m3f, %m33f : memref<3xf32>, memref<3x3xf32>) outs(%m33f : memref<3x3xf32>)
  return
}

// -----
func.func @f(%m33f: memref<3x3xf32>) {
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, i)>] ins(%m33f, %m33f : memref<3x3xf32>, memref<3x3xf32>) outs(%m33f : memref<3x3xf32>)
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %m34i: memref<3x4xi32>, %m24c: memref<2x4xcomplex<f32>>) {
  linalg.matmul ins(%m23f, %m34i : memref<2x3xf32>, memref<3x4xi32>) outs(%m24c : memref<2x4xcomplex<f32>>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %mf: memref<f32>) {
  "linalg.dot"(%m2f, %m2f, %mf) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%p: f32, %q: f32, %r: f32):
    linalg.yield %p : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<f32>) -> ()
  return
}

// -----
func.func @f(%m333f: memref<3x3x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (b, k, j)>] ins(%m333f, %m333f : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%m333f : memref<3x3x3xf32>)
  return
}

// -----
func.func @f(%m333f: memref<3x3x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, j, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>] ins(%m333f, %m333f : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%m333f : memref<3x3x3xf32>)
  return
}

// -----
func.func @f(%m3333f: memref<3x3x3x3xf32>, %m333f: memref<3x3x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>] ins(%m3333f, %m333f : memref<3x3x3x3xf32>, memref<3x3x3xf32>) outs(%m333f : memref<3x3x3xf32>)
  return
}

// -----
func.func @f(%m333f: memref<3x3x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (i, b, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>] ins(%m333f, %m333f : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%m333f : memref<3x3x3xf32>)
  return
}

// -----
func.func @f(%m333f: memref<3x3x3xf32>, %m33f: memref<3x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (j, k)>, affine_map<(b, i, j, k) -> (b, i, j)>] ins(%m333f, %m33f : memref<3x3x3xf32>, memref<3x3xf32>) outs(%m333f : memref<3x3x3xf32>)
  return
}

// -----
func.func @f(%m333f: memref<3x3x3xf32>, %m33f: memref<3x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (i, j)>] ins(%m333f, %m333f : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%m33f : memref<3x3xf32>)
  return
}

// -----
func.func @f(%m333f: memref<3x3x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, j, i)>] ins(%m333f, %m333f : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%m333f : memref<3x3x3xf32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.contract ins(%m3f, %m3f : memref<3xf32>, memref<3xf32>) outs(%mf : memref<f32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>] ins(%m3f, %m3f : memref<3xf32>, memref<3xf32>) outs(%mf : memref<f32>)
  return
}

// -----
func.func @f(%m33f: memref<3x3xf32>, %m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>] ins(%m33f, %m3f : memref<3x3xf32>, memref<3xf32>) outs(%mf : memref<f32>)
  return
}

// -----
func.func @f(%f: f32, %m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>] ins(%f, %m3f : f32, memref<3xf32>) outs(%mf : memref<f32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i) -> ()>] ins(%m3f, %m3f : memref<3xf32>, memref<3xf32>) outs(%mf : memref<f32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>] ins(%m3f, %m3f : memref<3xf32>, memref<3xf32>) outs(%mf : memref<f32>)
  return
}

// -----
func.func @f(%m33f: memref<3x3xf32>, %m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>] ins(%m33f, %m3f : memref<3x3xf32>, memref<3xf32>) outs(%mf : memref<f32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%m3f, %m3f : memref<3xf32>, memref<3xf32>) outs(%m3f : memref<3xf32>)
  return
}
