// PIPELINE: affine-loop-fusion{maximal}

func.func @small_producer(%v: memref<64xf32>, %w: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 64 {
    %y = affine.load %v[%i] : memref<64xf32>
    affine.store %y, %w[%i] : memref<64xf32>
  }
  return
}
