func.func @f(%x: index) {
  %0 = bufferization.alloc_tensor(%x) : tensor<?x?xf32>
  return
}

// -----
func.func @f(%x: index, %tqf: tensor<?xf32>) {
  %0 = bufferization.alloc_tensor(%x) copy(%tqf) : tensor<?xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  %0 = "bufferization.alloc_tensor"(%t2f) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>, %t2i: tensor<2xi32>) {
  %0 = bufferization.materialize_in_destination %t2f in %t2i : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>, %v2f: vector<2xf32>) {
  bufferization.materialize_in_destination %t2f in %v2f : (tensor<2xf32>, vector<2xf32>) -> ()
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  bufferization.materialize_in_destination %t2f in %t2f : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  %0 = bufferization.materialize_in_destination %t2f in %t2f : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  %0 = bufferization.materialize_in_destination %t2f in restrict %t2f : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>, %m2f: memref<2xf32>) {
  %0 = bufferization.materialize_in_destination %t2f in writable %m2f : (tensor<2xf32>, memref<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>, %m2f: memref<2xf32>) {
  bufferization.materialize_in_destination %t2f in %m2f : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}

// -----
func.func @f(%tUf: tensor<*xf32>, %m2f: memref<2xf32>) {
  bufferization.materialize_in_destination %tUf in writable %m2f : (tensor<*xf32>, memref<2xf32>) -> ()
  return
}

// -----
func.func @f(%t22f: tensor<2x2xf32>, %m2f: memref<2xf32>) {
  bufferization.materialize_in_destination %t22f in writable %m2f : (tensor<2x2xf32>, memref<2xf32>) -> ()
  return
}

// -----
func.func @f(%t3f: tensor<3xf32>, %m2f: memref<2xf32>) {
  bufferization.materialize_in_destination %t3f in writable %m2f : (tensor<3xf32>, memref<2xf32>) -> ()
  return
}

// -----
func.func @f(%mqf: memref<?xf32>) {
  %0 = bufferization.to_tensor %mqf : memref<?xf32> to tensor<2xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  %0 = bufferization.to_tensor %t2f : tensor<2xf32> to tensor<2xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  %0 = bufferization.to_buffer %t2f : tensor<2xf32> to memref<2xi32>
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  %0 = bufferization.to_buffer %m2f : memref<2xf32> to memref<2xf32>
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %b: i1) {
  bufferization.dealloc (%m2f : memref<2xf32>) if (%b, %b)
  return
}

// -----
func.func @f() {
  %0 = "bufferization.dealloc"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> i1
  return
}
