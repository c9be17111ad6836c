func.func @load_from_a_tensor(%t: tensor<f32>) {
  memref.load %t[] : tensor<f32>
  return
}

// -----

func.func @load_type(%m: memref<f32>) {
  "memref.load"(%m) : (memref<f32>) -> i32
  return
}

// -----

func.func @load_indices(%m: memref<2xf32>) {
  memref.load %m[] : memref<2xf32>
  return
}

// -----

func.func @load_alignment(%m: memref<f32>) {
  "memref.load"(%m) <{alignment = 3}> : (memref<f32>) -> f32
  return
}

// -----

func.func @store_type(%m: memref<f32>, %x: i32) {
  "memref.store"(%x, %m) : (i32, memref<f32>) -> ()
  return
}

// -----

func.func @store_indices(%m: memref<2xf32>, %x: f32) {
  memref.store %x, %m[] : memref<2xf32>
  return
}

// -----

func.func @prefetch_indices(%m: memref<2xf32>) {
  memref.prefetch %m[], read, locality<1>, data : memref<2xf32>
  return
}

// -----

func.func @prefetch_locality(%m: memref<f32>) {
  memref.prefetch %m[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @copy_elements(%a: memref<2xf32>, %b: memref<2xi32>) {
  memref.copy %a, %b : memref<2xf32> to memref<2xi32>
  return
}

// -----

func.func @copy_shapes(%a: memref<2xf32>, %b: memref<3xf32>) {
  memref.copy %a, %b : memref<2xf32> to memref<3xf32>
  return
}

// -----

func.func @dim_of_rank_0(%m: memref<f32>, %i: index) {
  memref.dim %m, %i : memref<f32>
  return
}
