// PIPELINE: cse
func.func @loads(%m: memref<4xf32>, %other: memref<4xf32>, %i: index) -> (f32, f32, f32, f32) {
  %0 = memref.load %m[%i] : memref<4xf32>
  %unused = memref.alloc() : memref<4xf32>
  %1 = memref.load %m[%i] : memref<4xf32>
  memref.copy %other, %m : memref<4xf32> to memref<4xf32>
  %2 = memref.load %m[%i] : memref<4xf32>
  %old = memref.atomic_rmw addf %0, %m[%i] : (f32, memref<4xf32>) -> f32
  %3 = memref.load %m[%i] : memref<4xf32>
  memref.dealloc %other : memref<4xf32>
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// -----

func.func @allocations() -> (memref<f32>, memref<f32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  return %0, %1 : memref<f32>, memref<f32>
}
