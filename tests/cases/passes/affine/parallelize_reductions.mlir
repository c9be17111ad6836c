// PIPELINE: affine-parallelize{parallel-reductions remarks}

func.func @sum(%v: memref<64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 5 iter_args(%s = %x) -> f32 {
    %y = affine.load %v[%i] : memref<64xf32>
    %t = arith.addf %s, %y : f32
    affine.yield %t : f32
  }
  return %r : f32
}

// -----

func.func @difference(%v: memref<64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 5 iter_args(%s = %x) -> f32 {
    %y = affine.load %v[%i] : memref<64xf32>
    %t = arith.subf %s, %y : f32
    affine.yield %t : f32
  }
  return %r : f32
}
