// PIPELINE: affine-loop-unroll{unroll-factor=-1 remarks}

func.func @three_turns(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = %n to affine_map<()[n] -> (n + 6)>()[%n] step 2 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @unknown_count(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @vast(%v: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 2000000 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}
