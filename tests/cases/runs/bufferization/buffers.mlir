// A tensor keeps what its buffer held.
func.func @copies() -> (tensor<2xi32>, memref<2xi32>, memref<2xi32>, tensor<2xi32>) {
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %y = arith.constant dense<[3, 4]> : tensor<2xi32>
  %buffer = bufferization.to_buffer %x read_only : tensor<2xi32> to memref<2xi32>
  %clone = bufferization.clone %buffer : memref<2xi32> to memref<2xi32>
  %before = bufferization.to_tensor %clone restrict : memref<2xi32> to tensor<2xi32>
  bufferization.materialize_in_destination %y in writable %clone : (tensor<2xi32>, memref<2xi32>) -> ()
  %room = bufferization.alloc_tensor() : tensor<2xi32>
  %copy = bufferization.alloc_tensor() copy(%y) : tensor<2xi32>
  %moved = bufferization.materialize_in_destination %copy in %room : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  bufferization.dealloc_tensor %copy : tensor<2xi32>
  return %before, %buffer, %clone, %moved : tensor<2xi32>, memref<2xi32>, memref<2xi32>, tensor<2xi32>
}

func.func @ownership() -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %kept = memref.alloc() : memref<2xi32>
  %foreign = memref.alloc() : memref<2xi32>
  %twice = memref.alloc() : memref<2xi32>
  %owns:2 = bufferization.dealloc (%kept, %foreign, %twice, %twice : memref<2xi32>, memref<2xi32>, memref<2xi32>, memref<2xi32>)
    if (%true, %false, %true, %true) retain (%kept, %foreign : memref<2xi32>, memref<2xi32>)
  memref.dealloc %kept : memref<2xi32>
  memref.dealloc %foreign : memref<2xi32>
  return %owns#0, %owns#1 : i1, i1
}

func.func @freed_twice() {
  %true = arith.constant true
  %buffer = memref.alloc() : memref<2xi32>
  bufferization.dealloc (%buffer : memref<2xi32>) if (%true)
  memref.dealloc %buffer : memref<2xi32>
  return
}

func.func @a_destination_of_another_size() {
  %c3 = arith.constant 3 : index
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %room = bufferization.alloc_tensor(%c3) : tensor<?xi32>
  %0 = bufferization.materialize_in_destination %x in %room : (tensor<2xi32>, tensor<?xi32>) -> tensor<?xi32>
  return
}
