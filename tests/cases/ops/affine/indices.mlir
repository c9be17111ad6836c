func.func @maps(%i: index, %n: index) {
  %both = affine.apply affine_map<(i)[n] -> (i * 3 - n ceildiv 4)>(%i)[%n]
  %symbols = affine.apply affine_map<()[n] -> (n * 9 + 2)>()[%n] {demo.note}
  %nothing = affine.apply affine_map<() -> (7)>()[]
  %least = affine.min affine_map<(i)[n] -> (i, n - i, 32)>(%i)[%n]
  %greatest = affine.max affine_map<(i)[n] -> (i, n)>(%i, %n)
  return
}

func.func @digits(%linear: index, %width: index) {
  %bounded:3 = affine.delinearize_index %linear into (2, %width, 16) : index, index, index
  %open:2 = affine.delinearize_index %linear into (%width) {demo.note} : index, index
  %joined = affine.linearize_index disjoint [%bounded#0, %bounded#1, %bounded#2] by (2, %width, 16) : index
  %loose = affine.linearize_index [%open#1, %open#0] by (5) : index
  %zero = affine.linearize_index [] by () : index
  return
}

func.func @branches(%n: index, %yes: f32, %no: f32) {
  affine.for %i = 0 to %n {
    affine.if affine_set<(i)[n] : (i >= 2, i <= n - 3)>(%i)[%n] {
    }
    affine.if affine_set<(i) : (i mod 2 == 0)>(%i) {
    } else {
    } {demo.likely}
    %chosen = affine.if affine_set<() : ()>() -> f32 {
      affine.yield %yes : f32
    } else {
      affine.yield %no : f32
    }
  }
  return
}
