// PIPELINE: lower-affine

func.func @kinds(%f: f32, %i: i8, %n: index, %v: vector<2xi8>) {
  %r:6 = affine.parallel (%j) = (0) to (4) reduce ("maxnumf", "minnumf", "xori", "maxs", "mins", "minu")
      -> (f32, f32, i8, i8, index, vector<2xi8>) {
    affine.yield %f, %f, %i, %i, %n, %v : f32, f32, i8, i8, index, vector<2xi8>
  }
  return
}

// -----

func.func @no_lowered_form(%signed: si8, %finite: f8E4M3FN) {
  %a = affine.parallel (%j) = (0) to (4) reduce ("maxs") -> si8 {
    affine.yield %signed : si8
  }
  %b = affine.parallel (%j) = (0) to (4) reduce ("maximumf") -> f8E4M3FN {
    affine.yield %finite : f8E4M3FN
  }
  return
}
