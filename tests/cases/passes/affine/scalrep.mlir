// PIPELINE: affine-scalrep

func.func @forwarded(%x: f32) -> f32 {
  %cell = memref.alloc() : memref<f32>
  affine.store %x, %cell[] : memref<f32>
  "other.stir"() : () -> ()
  %r = affine.load %cell[] : memref<f32>
  return %r : f32
}

// -----

func.func @loaded_twice_and_overwritten(%v: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %y = affine.load %v[%i] : memref<64xf32>
    affine.store %x, %v[%i + 1] : memref<64xf32>
    %z = affine.load %v[%i] : memref<64xf32>
    %sum = arith.addf %y, %z : f32
    affine.store %sum, %v[%i + 1] : memref<64xf32>
  }
  return
}

// -----

func.func @may_be_the_same_element(%v: memref<64xf32>, %x: f32, %n: index) -> f32 {
  affine.store %x, %v[0] : memref<64xf32>
  %y = arith.negf %x : f32
  affine.store %y, %v[symbol(%n)] : memref<64xf32>
  %r = affine.load %v[0] : memref<64xf32>
  return %r : f32
}

// -----

func.func @read_in_a_branch(%v: memref<64xf32>, %w: memref<64xf32>, %x: f32, %n: index) {
  affine.store %x, %v[0] : memref<64xf32>
  affine.if affine_set<()[n] : (n >= 0)>()[%n] {
  } else {
    %y = affine.load %v[symbol(%n) + 1] : memref<64xf32>
    affine.store %y, %w[0] : memref<64xf32>
  }
  affine.store %x, %v[0] : memref<64xf32>
  return
}
