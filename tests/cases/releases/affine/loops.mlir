// MLIR 16: bounds of other names, and a basis of operands
func.func @f(%n: index, %x: f32) -> f32 {
  %r = "affine.for"(%n, %x) ({
  ^bb0(%i: index, %sum: f32):
    %p:2 = "affine.delinearize_index"(%i, %n, %n) : (index, index, index) -> (index, index)
    "affine.yield"(%sum) : (f32) -> ()
  }) {lower_bound = affine_map<() -> (0)>, step = 2 : index, upper_bound = affine_map<()[s0] -> (s0)>} : (index, f32) -> f32
  return %r : f32
}

// -----
// MLIR 17: the old name of a reduction
func.func @f(%x: f32) -> f32 {
  %r = affine.parallel (%i) = (0) to (8) reduce ("minf") -> (f32) {
    affine.yield %x : f32
  }
  return %r : f32
}

// -----
// FOR 21
func.func @f(%x: f32) -> f32 {
  %r = affine.parallel (%i) = (0) to (8) reduce ("maximumf") -> (f32) {
    affine.yield %x : f32
  }
  return %r : f32
}
