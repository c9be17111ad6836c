// PIPELINE: affine-print-dependences

func.func @skewed(%a: memref<64x64xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %y = affine.load %a[%i, %j + 1] : memref<64x64xf32>
      affine.store %y, %a[%i + 1, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @within_a_turn_and_at_any_distance(%v: memref<64xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %y = affine.load %v[0] : memref<64xf32>
    affine.store %y, %v[0] : memref<64xf32>
  }
  return
}

// -----

func.func @unknown_op(%v: memref<64xf32>, %x: f32) {
  affine.store %x, %v[0] : memref<64xf32>
  "other.stir"() : () -> ()
  return
}
