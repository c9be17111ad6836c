// PIPELINE: canonicalize,cse

// Reads merge only with no write between them, and each allocation is its own.
func.func @effects(%m: memref<4xf32>, %t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, memref<4xf32>, memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  %2 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %3 = bufferization.alloc_tensor() : tensor<4xf32>
  %4 = bufferization.alloc_tensor() : tensor<4xf32>
  %5 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %6 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %unused = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, memref<4xf32>, memref<4xf32>
}
