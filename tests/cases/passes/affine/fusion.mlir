// PIPELINE: affine-loop-fusion{remarks}

func.func @transposed(%a: memref<64x64xf32>, %b: memref<64x64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 32 {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  affine.for %j = 0 to 32 {
    affine.for %i = 0 to 64 {
      %y = affine.load %a[%i, %j] : memref<64x64xf32>
      affine.store %y, %b[%j, %i] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @shifted(%v: memref<64xf32>, %w: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 63 {
    %y = affine.load %v[%i + 1] : memref<64xf32>
    affine.store %y, %w[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @reshaped(%a: memref<64x64xf32>, %v: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %y = affine.load %v[%i * 8 + %j] : memref<64xf32>
      affine.store %y, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @siblings(%u: memref<64xf32>, %v: memref<64xf32>, %w: memref<64xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %y = affine.load %u[%i] : memref<64xf32>
    affine.store %y, %v[%i] : memref<64xf32>
  }
  affine.for %i = 0 to %n {
    %y = affine.load %u[%i] : memref<64xf32>
    affine.store %y, %w[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @overwritten_input(%u: memref<64xf32>, %v: memref<64xf32>) {
  affine.for %i = 0 to 64 {
    %y = affine.load %u[63 - %i] : memref<64xf32>
    affine.store %y, %v[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 64 {
    %y = affine.load %v[%i] : memref<64xf32>
    affine.store %y, %u[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @unknown_op_between(%v: memref<64xf32>, %w: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  "other.stir"() : () -> ()
  affine.for %i = 0 to 64 {
    %y = affine.load %v[%i] : memref<64xf32>
    affine.store %y, %w[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @value_between(%v: memref<64xf32>, %w: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  %last = affine.load %v[63] : memref<64xf32>
  affine.for %i = 0 to 64 {
    %y = affine.load %v[%i] : memref<64xf32>
    %z = arith.mulf %y, %last : f32
    affine.store %z, %w[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @other_bounds(%v: memref<64xf32>, %w: memref<64xf32>, %x: f32, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %v[%i] : memref<64xf32>
  }
  affine.for %i = 0 to %m {
    %y = affine.load %v[%i] : memref<64xf32>
    affine.store %y, %w[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @carrying_producer(%v: memref<64xf32>, %w: memref<64xf32>, %x: f32) -> f32 {
  %r = affine.for %i = 0 to 5 iter_args(%s = %x) -> f32 {
    %y = affine.load %v[%i] : memref<64xf32>
    %t = arith.addf %s, %y : f32
    affine.yield %t : f32
  }
  affine.for %i = 0 to 5 {
    %y = affine.load %v[%i] : memref<64xf32>
    affine.store %y, %w[%i] : memref<64xf32>
  }
  return %r : f32
}
