// MLIR 17: a note for a pass that is gone
func.func @f(%x: index) {
  %0 = bufferization.alloc_tensor(%x) {bufferization.escape = [false]} : tensor<?x2xf32>
  return
}

// -----
// MLIR 19: one type
func.func @f(%m2f: memref<2xf32>) {
  %0 = bufferization.to_tensor %m2f : memref<2xf32>
  %1 = bufferization.to_memref %0 : memref<2xf32>
  return
}

// -----
// MLIR 20: another name
func.func @f(%t2f: tensor<2xf32>) {
  %0 = bufferization.to_memref %t2f : tensor<2xf32> to memref<2xf32>
  return
}

// -----
// An op of one release
func.func @f(%t2f: tensor<2xf32>) {
  %0 = bufferization.copy_tensor %t2f, %t2f : tensor<2xf32>
  return
}

// -----
// MLIR 15: no group for a hint of the size
func.func @f(%x: index) {
  %0 = "bufferization.alloc_tensor"(%x) {operand_segment_sizes = dense<[1, 0]> : vector<2xi32>} : (index) -> tensor<?xf32>
  return
}

// -----
// MLIR 17: a result for each memref
func.func @f(%m2f: memref<2xf32>, %b: i1) {
  %0 = bufferization.dealloc (%m2f : memref<2xf32>) if (%b)
  return
}
