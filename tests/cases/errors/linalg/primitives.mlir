func.func @f(%m2f: memref<2xf32>) {
  linalg.map ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>) (%p: f32) {
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2i: memref<2xi32>, %m2f: memref<2xf32>) {
  linalg.map ins(%m2i : memref<2xi32>) outs(%m2f : memref<2xf32>) (%p: f32, %q: f32) {
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %m2f: memref<2xf32>) {
  linalg.map { math.exp } ins(%m3f : memref<3xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.map { math.exp } ins(%m2f, %m2f : memref<2xf32>, memref<2xf32>)
  return
}

// -----
func.func @f(%mUf: memref<*xf32>, %m2f: memref<2xf32>) {
  linalg.map { math.exp } ins(%mUf : memref<*xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.map { math.expo } ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%f: f32, %m2f: memref<2xf32>) {
  linalg.map { math.exp %f } ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f() {
  linalg.map { math.exp }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.reduce { arith.addf } ins(%m2f : memref<2xf32>) dimensions = []
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m3f: memref<3xf32>, %mf: memref<f32>) {
  linalg.reduce { arith.addf } ins(%m2f, %m3f : memref<2xf32>, memref<3xf32>) outs(%mf, %mf : memref<f32>, memref<f32>) dimensions = [0]
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %mf: memref<f32>) {
  linalg.reduce { arith.addf } ins(%m2f, %m2f : memref<2xf32>, memref<2xf32>) outs(%mf, %m2f : memref<f32>, memref<2xf32>) dimensions = [0]
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %mf: memref<f32>) {
  linalg.reduce { math.fma } ins(%m2f : memref<2xf32>) outs(%mf, %mf : memref<f32>, memref<f32>) dimensions = [0]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %m2f: memref<2xf32>) {
  linalg.reduce { arith.addf } ins(%m23f : memref<2x3xf32>) outs(%m2f : memref<2xf32>) dimensions = [2]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %mf: memref<f32>) {
  linalg.reduce { arith.addf } ins(%m23f : memref<2x3xf32>) outs(%mf : memref<f32>) dimensions = [1, 0]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %mf: memref<f32>) {
  linalg.reduce { arith.addf } ins(%m23f : memref<2x3xf32>) outs(%mf : memref<f32>) dimensions = [1]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %m3f: memref<3xf32>) {
  linalg.reduce { arith.addf } ins(%m23f : memref<2x3xf32>) outs(%m3f : memref<3xf32>) dimensions = [1]
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %mf: memref<f32>) {
  linalg.reduce ins(%m2f : memref<2xf32>) outs(%mf : memref<f32>) dimensions = [0] (%p: f32) {
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %mf: memref<f32>) {
  linalg.reduce ins(%m2f : memref<2xf32>) outs(%mf : memref<f32>) dimensions = [0] (%p: f32, %q: f64) {
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %m32f: memref<3x2xf32>) {
  linalg.transpose ins(%m23f : memref<2x3xf32>) outs(%m32f : memref<3x2xf32>) permutation = [1, 1]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %m6f: memref<6xf32>) {
  linalg.transpose ins(%m23f : memref<2x3xf32>) outs(%m6f : memref<6xf32>) permutation = [1, 0]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>, %m32f: memref<3x2xf32>) {
  linalg.transpose ins(%m23f : memref<2x3xf32>) outs(%m32f : memref<3x2xf32>) permutation = [0]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>) {
  linalg.transpose ins(%m23f : memref<2x3xf32>) outs(%m23f : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----
func.func @f(%m23f: memref<2x3xf32>) {
  linalg.transpose ins(%m23f : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m23f: memref<2x3xf32>) {
  linalg.broadcast ins(%m2f : memref<2xf32>) outs(%m23f : memref<2x3xf32>) dimensions = []
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m23f: memref<2x3xf32>) {
  linalg.broadcast ins(%m2f : memref<2xf32>) outs(%m23f : memref<2x3xf32>) dimensions = [2]
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m233f: memref<2x3x3xf32>) {
  linalg.broadcast ins(%m2f : memref<2xf32>) outs(%m233f : memref<2x3x3xf32>) dimensions = [1, 1]
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m23f: memref<2x3xf32>) {
  linalg.broadcast ins(%m2f : memref<2xf32>) outs(%m23f : memref<2x3xf32>) dimensions = [0]
  return
}
