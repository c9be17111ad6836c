// PIPELINE: affine-loop-tile{tile-sizes=4,16 remarks}

func.func @whole_and_partial_tiles(%a: memref<64x64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to %n step 2 {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @forward_distances(%a: memref<64x64xf32>) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 40 {
      %y = affine.load %a[%i, %j] : memref<64x64xf32>
      affine.store %y, %a[%i + 1, %j + 1] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @backward_distance(%a: memref<64x64xf32>) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %y = affine.load %a[%i, %j + 1] : memref<64x64xf32>
      affine.store %y, %a[%i + 1, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @unknown_effects() {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      "other.show"(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// -----

func.func @triangle(%a: memref<64x64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @carried_value(%v: memref<64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 5 iter_args(%s = %x) -> f32 {
    %y = affine.load %v[%i] : memref<64xf32>
    %t = arith.addf %s, %y : f32
    affine.yield %t : f32
  }
  return %r : f32
}
