// PIPELINE: affine-loop-unroll-jam{unroll-jam-factor=2 remarks}

func.func @square(%a: memref<64x64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @sum_keeps_its_order(%a: memref<64x64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 4 iter_args(%s = %x) -> f32 {
    %row = affine.for %j = 0 to 8 iter_args(%t = %x) -> f32 {
      %y = affine.load %a[%i, %j] : memref<64x64xf32>
      %z = arith.addf %t, %y : f32
      affine.yield %z : f32
    }
    %p = arith.mulf %s, %row : f32
    affine.yield %p : f32
  }
  return %r : f32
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

func.func @starts_from_the_carried_value(%a: memref<64x64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 4 iter_args(%s = %x) -> f32 {
    %row = affine.for %j = 0 to 8 iter_args(%t = %s) -> f32 {
      %y = affine.load %a[%i, %j] : memref<64x64xf32>
      %z = arith.addf %t, %y : f32
      affine.yield %z : f32
    }
    %p = arith.negf %row : f32
    affine.yield %p : f32
  }
  return %r : f32
}

// -----

func.func @ends_in_a_loop(%a: memref<64x64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 4 iter_args(%s = %x) -> f32 {
    %row = affine.for %j = 0 to 8 iter_args(%t = %x) -> f32 {
      %y = affine.load %a[%i, %j] : memref<64x64xf32>
      %z = arith.addf %t, %y : f32
      affine.yield %z : f32
    }
    affine.yield %row : f32
  }
  return %r : f32
}

// -----

func.func @carries_the_counter() {
  affine.for %i = 0 to 4 {
    %r = affine.for %j = 0 to 4 iter_args(%s = %i) -> index {
      affine.yield %s : index
    }
  }
  return
}
