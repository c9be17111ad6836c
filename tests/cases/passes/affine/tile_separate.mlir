// PIPELINE: affine-loop-tile{tile-size=8 separate remarks}

func.func @rest(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @long_step(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n step 2 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}
