func.func @f(%m: memref<8xf32>) {
  %r = affine.load %m[0, 0] : memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  %r = "affine.load"(%m) <{map = affine_map<(i) -> (i)>}> : (memref<8xf32>) -> f32
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  "affine.store"(%x, %m, %n) <{map = affine_map<() -> (0)>}> : (f32, memref<8xf32>, index) -> ()
  return
}

// -----

func.func @f(%w: i32, %m: memref<8xf32>) {
  %r = "affine.load"(%m, %w) <{map = affine_map<(i) -> (i)>}> : (memref<8xf32>, i32) -> f32
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  %r = "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<8xf32>) -> i32
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>) {
  %r = "affine.load"(%m, %n) : (memref<8xf32>, index) -> f32
  return
}

// -----

func.func @f(%w: i32, %m: memref<8xf32>) {
  "affine.store"(%w, %m) <{map = affine_map<() -> (0)>}> : (i32, memref<8xf32>) -> ()
  return
}

// -----

func.func @f(%x: f32) {
  %r = affine.load %x[] : f32
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>) {
  %r = affine.load %m[%n * %n] : memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  %r = affine.vector_load %m[0] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  %r = affine.vector_load %m[0] : memref<8xf32>, f32
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  %v = "demo.opaque"() : () -> vector<4xf16>
  affine.vector_store %v, %m[0] : memref<8xf32>, vector<4xf16>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  affine.prefetch %m[], read, locality<1>, data : memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  "affine.prefetch"(%m) <{map = affine_map<(i) -> (i)>, isWrite = false, isDataCache = true, localityHint = 0 : i32}>
      : (memref<8xf32>) -> ()
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>) {
  "affine.prefetch"(%m, %n, %n) <{map = affine_map<(i) -> (i)>, isWrite = false, isDataCache = true, localityHint = 0 : i32}>
      : (memref<8xf32>, index, index) -> ()
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    affine.prefetch %m[%any], read, locality<1>, data : memref<8xf32>
  }
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  affine.prefetch %m[0], read, locality<4>, data : memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  affine.prefetch %m[0], peek, locality<1>, data : memref<8xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<8xf32>, %t: memref<1xi32>) {
  affine.dma_start %x[0], %m[0], %t[0], %n : f32, memref<8xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<8xf32>, %t: memref<1xi32>) {
  affine.dma_start %m[0], %x[0], %t[0], %n : memref<8xf32>, f32, memref<1xi32>
  return
}

// -----

func.func @f(%n: index, %w: i32, %m: memref<8xf32>) {
  affine.dma_start %m[0], %m[0], %w[0], %n : memref<8xf32>, memref<8xf32>, i32
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>, %t: memref<1xi32>) {
  "affine.dma_start"(%m, %m, %t, %n, %n) {src_map = affine_map<() -> (0)>,
      dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>}
      : (memref<8xf32>, memref<8xf32>, memref<1xi32>, index, index) -> ()
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  "affine.dma_start"(%m) {src_map = affine_map<() -> (0)>,
      dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>}
      : (memref<8xf32>) -> ()
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  "affine.dma_start"(%m) : (memref<8xf32>) -> ()
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>, %t: memref<1xi32>) {
  affine.dma_start %m[0], %m[0], %t[0], %n, %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%n: index, %w: i32, %m: memref<8xf32>, %t: memref<1xi32>) {
  "affine.dma_start"(%m, %w, %m, %t, %n) {src_map = affine_map<(i) -> (i)>,
      dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>}
      : (memref<8xf32>, i32, memref<8xf32>, memref<1xi32>, index) -> ()
  return
}

// -----

func.func @f(%n: index, %w: i32, %m: memref<8xf32>, %t: memref<1xi32>) {
  "affine.dma_start"(%m, %m, %w, %t, %n) {src_map = affine_map<() -> (0)>,
      dst_map = affine_map<(i) -> (i)>, tag_map = affine_map<() -> (0)>}
      : (memref<8xf32>, memref<8xf32>, i32, memref<1xi32>, index) -> ()
  return
}

// -----

func.func @f(%n: index, %w: i32, %m: memref<8xf32>, %t: memref<1xi32>) {
  "affine.dma_start"(%m, %m, %t, %w, %n) {src_map = affine_map<() -> (0)>,
      dst_map = affine_map<() -> (0)>, tag_map = affine_map<(i) -> (i)>}
      : (memref<8xf32>, memref<8xf32>, memref<1xi32>, i32, index) -> ()
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>, %t: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    affine.dma_start %m[%any], %m[0], %t[0], %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>, %t: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    affine.dma_start %m[0], %m[%any], %t[0], %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @f(%n: index, %m: memref<8xf32>, %t: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    affine.dma_start %m[0], %m[0], %t[%any], %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @f(%n: index, %w: i32) {
  affine.dma_wait %w[0], %n : i32
  return
}

// -----

func.func @f(%n: index, %w: i32, %t: memref<1xi32>) {
  "affine.dma_wait"(%t, %w, %n) {tag_map = affine_map<(i) -> (i)>} : (memref<1xi32>, i32, index) -> ()
  return
}

// -----

func.func @f(%n: index, %t: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    affine.dma_wait %t[%any], %n : memref<1xi32>
  }
  return
}

// -----

func.func @f(%t: memref<1xi32>) {
  "affine.dma_wait"(%t) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>) -> ()
  return
}

// -----

func.func @f(%n: index, %t: memref<1xi32>) {
  "affine.dma_wait"(%t, %n, %n) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, index, index) -> ()
  return
}
