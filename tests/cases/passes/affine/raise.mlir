// PIPELINE: affine-raise-from-memref{remarks}

func.func @sum_and_product(%v: memref<64xf32>, %w: memref<64xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %p = arith.muli %i, %n : index
    %q = arith.addi %p, %i : index
    %y = memref.load %v[%q] : memref<64xf32>
    memref.store %y, %w[%i] : memref<64xf32>
  }
  return
}

// -----

func.func @square(%v: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %p = arith.muli %i, %i : index
    memref.store %x, %v[%p] : memref<64xf32>
  }
  return
}
