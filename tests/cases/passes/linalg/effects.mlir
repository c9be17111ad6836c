// PIPELINE: canonicalize,cse,loop-invariant-code-motion

// On tensors an op is a value: equal ones merge, unused ones go, and invariant ones leave their loop.
func.func @tensors(%a: tensor<4x4xf32>, %b: tensor<?xf32>, %x: f32, %n: index) -> (tensor<4x4xf32>, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %unused = linalg.exp ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %last = scf.for %i = %zero to %n step %one iter_args(%sum = %a) -> tensor<4x4xf32> {
    %0 = linalg.reciprocal ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.reciprocal ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = linalg.matmul ins(%0, %1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%sum : tensor<4x4xf32>) -> tensor<4x4xf32>
    scf.yield %2 : tensor<4x4xf32>
  }
  %filled = linalg.fill ins(%x : f32) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %filled, %zero : tensor<?xf32>
  return %last, %size : tensor<4x4xf32>, index
}

// -----
// On memrefs it writes: it stays where it is, and so do the loads around it.
func.func @memrefs(%a: memref<4xf32>, %x: f32, %n: index) -> (f32, f32, f32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %before = memref.load %a[%zero] : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%a : memref<4xf32>)
  %between = memref.load %a[%zero] : memref<4xf32>
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  %after = memref.load %a[%zero] : memref<4xf32>
  scf.for %i = %zero to %n step %one {
    linalg.square ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
    linalg.square ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  }
  return %before, %between, %after : f32, f32, f32
}

// -----
// A body that writes keeps its op, and the counters of nested ops stay apart.
func.func @bodies(%a: tensor<4xindex>, %m: memref<4xindex>) {
  %unused = linalg.map outs(%a : tensor<4xindex>) (%old: index) {
    %outer = linalg.index 0 : index
    %again = linalg.index 0 : index
    linalg.map outs(%m : memref<4xindex>) (%element: index) {
      %inner = linalg.index 0 : index
      %sum = index.add %outer, %inner
      %more = index.add %sum, %again
      linalg.yield %more : index
    }
    linalg.yield %old : index
  }
  return
}
