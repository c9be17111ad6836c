// PIPELINE: affine-loop-normalize{promote-single-iter remarks}

func.func @steps(%a: memref<64x64xf32>, %x: f32, %n: index) {
  affine.for %i = 2 to 32 step 4 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to %n step 2 {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @once(%v: memref<64xf32>, %x: f32) {
  affine.for %i = 3 to 4 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @parallel(%a: memref<64x64xf32>, %x: f32, %n: index) {
  affine.parallel (%i, %j) = (1, 2) to (9, symbol(%n)) step (2, 3) {
    affine.store %x, %a[%i, %j] : memref<64x64xf32>
  }
  return
}

// -----

func.func @two_starts(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = max affine_map<()[n] -> (n, 2)>()[%n] to 9 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @parallel_with_two_ends(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (1) to (min(9, symbol(%n))) {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @far_apart() {
  affine.parallel (%i) = (-9000000000000000000) to (9000000000000000000) step (4000000000000000000) {
    "other.show"(%i) : (index) -> ()
  }
  return
}
