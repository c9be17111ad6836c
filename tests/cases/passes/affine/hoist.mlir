// PIPELINE: affine-loop-invariant-code-motion{remarks}

func.func @through_two_loops(%a: memref<64x64xf32>, %v: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %square = arith.mulf %x, %x : f32
      %y = affine.load %v[%i] : memref<64xf32>
      %z = arith.addf %y, %square : f32
      affine.store %z, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @may_not_run(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    %y = arith.negf %x : f32
    affine.store %y, %v[0] : memref<64xf32>
  }
  return
}

// -----

func.func @written_through_a_cast(%v: memref<64xf32>) {
  %cast = memref.cast %v : memref<64xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    %y = affine.load %v[1] : memref<64xf32>
    %z = arith.negf %y : f32
    affine.store %z, %cast[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @trap_after_an_unknown_op(%n: index, %m: index) {
  affine.for %i = 0 to 8 {
    "other.check"(%m) : (index) -> ()
    %y = arith.divsi %n, %m : index
    "other.show"(%y) : (index) -> ()
  }
  return
}
