// PIPELINE: affine-expand-index-ops-as-affine

func.func @digits(%n: index, %m: index) -> index {
  %d:2 = affine.delinearize_index %n into (4, 8) : index, index
  %r = affine.linearize_index [%d#1, %d#0] by (8, %m) : index
  return %r : index
}

// -----

func.func @used_as_subscripts(%a: memref<64x64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    %d:2 = affine.delinearize_index %i into (8, 8) : index, index
    affine.store %x, %a[%d#0, %d#1] : memref<64x64xf32>
  }
  return
}
