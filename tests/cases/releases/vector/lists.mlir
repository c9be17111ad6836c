// MLIR 17: lists, and another name for a permutation
func.func @f(%v: vector<2x4xf32>, %row: vector<2xf32>) {
  %0 = "vector.transpose"(%v) <{transp = [1, 0]}> : (vector<2x4xf32>) -> vector<4x2xf32>
  %1 = "vector.shuffle"(%row, %row) <{mask = [3, 0]}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  %2 = "vector.multi_reduction"(%v, %row) <{kind = #vector.kind<maxf>, reduction_dims = [1]}> : (vector<2x4xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----
// MLIR 15: iterators as strings
func.func @f(%row: vector<2xf32>, %x: f32) {
  %0 = "vector.contract"(%row, %row, %x) {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"], kind = #vector.kind<add>
  } : (vector<2xf32>, vector<2xf32>, f32) -> f32
  return
}

// -----
// MLIR 21: a matrix whose order is not known
func.func @f(%v: vector<6xf32>) {
  %0 = vector.flat_transpose %v {rows = 2 : i32, columns = 3 : i32} : vector<6xf32> -> vector<6xf32>
  return
}
