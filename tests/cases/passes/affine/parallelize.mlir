// PIPELINE: affine-parallelize{max-nested=1 remarks}

func.func @outer_only(%a: memref<64x64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @inner_only(%a: memref<64x64xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %y = affine.load %a[%i, %j + 1] : memref<64x64xf32>
      affine.store %y, %a[%i + 1, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @even_and_odd(%v: memref<64xf32>) {
  affine.for %i = 0 to 32 {
    %y = affine.load %v[%i * 2 + 1] : memref<64xf32>
    affine.store %y, %v[%i * 2] : memref<64xf32>
  }
  return
}

// -----

func.func @sum(%v: memref<64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 5 iter_args(%s = %x) -> f32 {
    %y = affine.load %v[%i] : memref<64xf32>
    %t = arith.addf %s, %y : f32
    affine.yield %t : f32
  }
  return %r : f32
}

// -----

func.func @call() {
  affine.for %i = 0 to 8 {
    "other.show"(%i) : (index) -> ()
  }
  return
}
