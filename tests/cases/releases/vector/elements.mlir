// MLIR 21: ops on single elements
func.func @f(%v: vector<4xf32>, %z: vector<f32>, %i: i32, %j: index) -> vector<4xf32> {
  %x = vector.extractelement %v[%i : i32] : vector<4xf32>
  %y = vector.extractelement %z[] : vector<f32>
  %s = vector.splat %x : vector<4xf32>
  %r = vector.insertelement %y, %s[%j : index] : vector<4xf32>
  return %r : vector<4xf32>
}

// -----
// MLIR 17: no result type, and the old name of a kind
func.func @f(%v: vector<2x4xf32>) -> f32 {
  %w = vector.extract %v[1] : vector<2x4xf32>
  %r = vector.reduction <maxf>, %w : vector<4xf32> into f32
  return %r : f32
}

// -----
// MLIR 17: lists, and no bounds
func.func @f(%v: vector<2xf32>, %m: memref<?xf32>, %i: index) {
  %x = "vector.extract"(%v) <{position = [1]}> : (vector<2xf32>) -> f32
  %k = "vector.constant_mask"() <{mask_dim_sizes = [1]}> : () -> vector<2xi1>
  %t = "vector.transfer_read"(%m, %i, %x) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, f32) -> vector<2xf32>
  return
}
