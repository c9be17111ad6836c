func.func @too_few(%m: memref<f32>) {
  "memref.dma_start"(%m, %m) : (memref<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @source(%m: memref<f32>, %n: index) {
  "memref.dma_start"(%n, %m, %n, %m) : (index, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @too_few_for_the_rank(%m: memref<2xf32>, %n: index) {
  "memref.dma_start"(%m, %n, %n, %n) : (memref<2xf32>, index, index, index) -> ()
  return
}

// -----

func.func @indices(%m: memref<f32>, %tag: memref<1xi8>, %n: index) {
  "memref.dma_start"(%m, %m, %n, %tag, %m) : (memref<f32>, memref<f32>, index, memref<1xi8>, memref<f32>) -> ()
  return
}

// -----

func.func @count(%m: memref<f32>, %n: i32) {
  "memref.dma_start"(%m, %m, %n, %m) : (memref<f32>, memref<f32>, i32, memref<f32>) -> ()
  return
}

// -----

func.func @half_a_stride(%m: memref<f32>, %n: index) {
  "memref.dma_start"(%m, %m, %n, %m, %n) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----

func.func @stride(%m: memref<f32>, %n: index, %s: i8) {
  "memref.dma_start"(%m, %m, %n, %m, %n, %s) : (memref<f32>, memref<f32>, index, memref<f32>, index, i8) -> ()
  return
}

// -----

func.func @wait_indices(%tag: memref<1xi8>, %n: index) {
  memref.dma_wait %tag[], %n : memref<1xi8>
  return
}
