// PIPELINE: affine-loop-interchange

func.func @by_columns(%a: memref<64x64xf32>, %x: f32) {
  affine.for %j = 0 to 8 {
    affine.for %i = 0 to 16 {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @by_rows(%a: memref<64x64xf32>, %x: f32) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 8 {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}
