func.func @primitives(%t2f: tensor<2xf32>, %m2i: memref<2xi32>, %m2f: memref<2xf32>, %f: f32, %t23f: tensor<2x3xf32>, %t2i: tensor<2xi32>, %tf: tensor<f32>, %ti: tensor<i32>, %t234f: tensor<2x3x4xf32>, %t342f: tensor<3x4x2xf32>, %m3f: memref<3xf32>, %m23qf: memref<2x3x?xf32>) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%t2f, %t2f : tensor<2xf32>, tensor<2xf32>) outs(%t2f : tensor<2xf32>) {note}
  linalg.map { arith.addi } ins(%m2i, %m2i : memref<2xi32>, memref<2xi32>) outs(%m2i : memref<2xi32>)
  %1 = linalg.map ins(%t2f : tensor<2xf32>) outs(%t2f : tensor<2xf32>) (%p: f32, %q: f32) {
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  }
  %2 = linalg.map ins(%t2f : tensor<2xf32>) outs(%t2f : tensor<2xf32>) (%p: f32, %q: f32) {
    %root = math.sqrt %p : f32
    linalg.yield %root : f32
  }
  linalg.map outs(%m2f : memref<2xf32>) (%q: f32) {
    linalg.yield %f : f32
  }
  %3 = linalg.reduce { arith.subf } ins(%t23f : tensor<2x3xf32>) outs(%t2f : tensor<2xf32>) dimensions = [1]
  %4:2 = linalg.reduce ins(%t2f, %t2i : tensor<2xf32>, tensor<2xi32>) outs(%tf, %ti : tensor<f32>, tensor<i32>) dimensions = [0] {note} (%p: f32, %q: i32, %r: f32, %o: i32) {
    linalg.yield %p, %o : f32, i32
  }
  %5 = linalg.transpose ins(%t234f : tensor<2x3x4xf32>) outs(%t342f : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.broadcast ins(%m3f : memref<3xf32>) outs(%m23qf : memref<2x3x?xf32>) dimensions = [0, 2] {note}
  return
}
