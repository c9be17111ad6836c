// MLIR 17: no output shape
func.func @f(%t: tensor<?xf32>) -> tensor<1x?xf32> {
  %r = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}

// -----
// MLIR 15: lists of padding
func.func @f(%t: tensor<4xf32>, %n: index, %z: f32) -> tensor<?xf32> {
  %r = "tensor.pad"(%t, %n) ({
  ^bb0(%i: index):
    "tensor.yield"(%z) : (f32) -> ()
  }) {operand_segment_sizes = dense<[1, 1, 0]> : vector<3xi32>, static_high = [1], static_low = [-1]} : (tensor<4xf32>, index) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----
// MLIR 19: ops that moved
func.func @f(%t: tensor<8xf32>, %p: tensor<2x4xf32>) -> tensor<8xf32> {
  %q = tensor.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8xf32> -> tensor<2x4xf32>
  %r = tensor.unpack %q inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
