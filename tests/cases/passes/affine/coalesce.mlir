// PIPELINE: affine-loop-coalescing{remarks}

func.func @counts_may_be_negative(%a: memref<64x64xf32>, %x: f32, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @scf() {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %end = arith.constant 9 : i32
  scf.for %i = %one to %end step %two : i32 {
    scf.for %j = %two to %end step %one : i32 {
      "other.show"(%i, %j) : (i32, i32) -> ()
    }
  }
  return
}

// -----

func.func @long_step(%a: memref<64x64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 step 2 {
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @empty(%a: memref<64x64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 0 {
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

// -----

func.func @narrow_counters() {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %end = arith.constant 20 : i8
  scf.for %i = %zero to %end step %one : i8 {
    scf.for %j = %zero to %end step %one : i8 {
      "other.show"(%i, %j) : (i8, i8) -> ()
    }
  }
  return
}
