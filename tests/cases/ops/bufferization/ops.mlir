func.func @ops(%x: index, %m2f: memref<2xf32>, %t2f: tensor<2xf32>, %tqf: tensor<?xf32>, %tUf: tensor<*xf32>, %mUi: memref<*xi32>, %b: i1, %mqf: memref<?xf32>) {
  %0 = bufferization.alloc_tensor(%x) size_hint=%x {memory_space = 1} : tensor<?x2xf32>
  %1 = bufferization.alloc_tensor() copy(%0) : tensor<?x2xf32>
  bufferization.dealloc_tensor %1 : tensor<?x2xf32>
  %2 = bufferization.clone %m2f {bufferization.manual_deallocation} : memref<2xf32> to memref<?xf32>
  %3 = bufferization.materialize_in_destination %t2f in %tqf : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t2f in restrict writable %m2f : (tensor<2xf32>, memref<2xf32>) -> ()
  %4 = bufferization.to_tensor %m2f restrict writable : memref<2xf32> to tensor<2xf32>
  %5 = bufferization.to_buffer %tUf read_only : tensor<*xf32> to memref<*xf32, 1>
  %6:2 = bufferization.dealloc (%m2f, %mUi : memref<2xf32>, memref<*xi32>) if (%b, %b) retain (%mqf, %m2f : memref<?xf32>, memref<2xf32>) {note}
  %7 = bufferization.dealloc retain (%m2f : memref<2xf32>)
  bufferization.dealloc (%m2f : memref<2xf32>) if (%b)
  bufferization.dealloc
  return
}

func.func @notes(%t: tensor<2xf32> {bufferization.access = "read", bufferization.buffer_layout = strided<[2]>, bufferization.writable = false}) {
  return
}
