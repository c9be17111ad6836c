// PIPELINE: canonicalize

func.func @allocations(%x: f32, %i: index) -> f32 {
  %four = arith.constant 4 : index
  %unread = memref.alloc(%i) : memref<?xf32>
  memref.store %x, %unread[%i] : memref<?xf32>
  memref.dealloc %unread : memref<?xf32>
  %0 = memref.alloca_scope -> f32 {
    %buffer = memref.alloca(%four) : memref<?xf32>
    memref.copy %buffer, %buffer : memref<?xf32> to memref<?xf32>
    %loaded = memref.load %buffer[%i] : memref<?xf32>
    memref.alloca_scope.return %loaded : f32
  }
  return %0 : f32
}

func.func @views(%m: memref<8x8xf32>, %i: index) -> (memref<?xf32, strided<[1], offset: ?>>, memref<8x8xf32>, memref<?xf32>) {
  %two = arith.constant 2 : index
  %0 = memref.subview %m[%two, 0] [1, %two] [1, 1] : memref<8x8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<8x8xf32> to memref<8x8xf32, strided<[1, 8]>>
  %1 = memref.transpose %turned (i, j) -> (j, i) : memref<8x8xf32, strided<[1, 8]>> to memref<8x8xf32>
  %vague = memref.cast %m : memref<8x8xf32> to memref<?x8xf32>
  %2 = memref.collapse_shape %vague [[0, 1]] : memref<?x8xf32> into memref<?xf32>
  return %0, %1, %2 : memref<?xf32, strided<[1], offset: ?>>, memref<8x8xf32>, memref<?xf32>
}

func.func @metadata(%m: memref<4x?xf32>) -> (index, memref<?x?xf32, strided<[?, ?], offset: ?>>) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
    : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1]
    : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %sizes#0, %0 : index, memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

func.func @f(%z: memref<8xf32, strided<[?]>>, %i: index) -> vector<4xf32> {
 %y = memref.cast %z : memref<8xf32, strided<[?]>> to memref<8xf32>
 %e = vector.load %y[%i] : memref<8xf32>, vector<4xf32>
 return %e : vector<4xf32>
}

// -----

func.func @f(%z: memref<64xi8, strided<[1], offset: ?>>, %i: index) -> memref<4xf32> {
 %y = memref.cast %z : memref<64xi8, strided<[1], offset: ?>> to memref<64xi8>
 %e = memref.view %y[%i][] : memref<64xi8> to memref<4xf32>
 return %e : memref<4xf32>
}

// -----

func.func @f(%m: memref<4xf32>) -> memref<8xf32> {
 %v = memref.cast %m : memref<4xf32> to memref<?xf32>
 %w = memref.cast %v : memref<?xf32> to memref<8xf32>
 return %w : memref<8xf32>
}
