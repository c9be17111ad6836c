// PIPELINE: affine-loop-interchange{permutation=1,0 remarks}

func.func @swapped(%a: memref<64x64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 2 to %n step 3 {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @backward_distance(%a: memref<64x64xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %y = affine.load %a[%i, %j + 1] : memref<64x64xf32>
      affine.store %y, %a[%i + 1, %j] : memref<64x64xf32>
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

func.func @division(%a: memref<64x64xf32>, %x: f32, %n: index, %m: index) {
  affine.for %i = 0 to %m {
    affine.for %j = 0 to affine_map<()[n, m] -> (n floordiv m)>()[%n, %m] {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}
