// PIPELINE: affine-loop-unroll{unroll-factor=2 remarks}

func.func @one_left_over(%v: memref<64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 5 iter_args(%s = %x) -> f32 {
    %y = affine.load %v[%i] : memref<64xf32>
    %t = arith.addf %s, %y : f32
    affine.yield %t : f32
  }
  return %r : f32
}

// -----

func.func @count_may_be_negative(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @yields_its_counter(%v: memref<64xf32>, %x: f32, %n: index) -> index {
  %r = affine.for %i = 0 to 4 iter_args(%s = %n) -> index {
    affine.store %x, %v[%i] : memref<64xf32>
    affine.yield %i : index
  }
  return %r : index
}

// -----

func.func @short(%v: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 1 {
    affine.store %x, %v[%i] : memref<64xf32>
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

func.func @two_ends(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 9)>()[%n] {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @carried_symbol(%n: index) {
  %r = affine.for %i = 0 to 4 iter_args(%s = %n) -> index {
    %t = affine.apply affine_map<()[s] -> (s + 1)>()[%s]
    "other.show"(%t) : (index) -> ()
    affine.yield %i : index
  }
  return
}
