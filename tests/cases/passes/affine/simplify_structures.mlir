// PIPELINE: affine-simplify-structures

func.func @sets(%v: memref<64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.if affine_set<(i) : (i * 2 - 3 >= 0, i >= 0)>(%i) {
      affine.store %x, %v[%i] : memref<64xf32>
    }
    affine.if affine_set<(i) : (i * 3 - 1 >= 0, 2 - i * 3 >= 0)>(%i) {
      affine.store %x, %v[%i] : memref<64xf32>
    }
  }
  return
}

// -----

func.func @maps(%n: index) {
  affine.for %i = 0 to %n {
    %j = affine.apply affine_map<(i) -> ((i + 1) * 2 - i)>(%i)
    "other.show"(%j) : (index) -> ()
  }
  return
}
