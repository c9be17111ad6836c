func.func @f(%t: tensor<13x?xf32>, %p: tensor<?x4x4x?xf32>, %z: f32, %n: index) -> tensor<13x?xf32> {
  %q = linalg.pack %t padding_value(%z : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %p : tensor<13x?xf32> -> tensor<?x4x4x?xf32>
  %r = linalg.unpack %q outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %t {note} : tensor<?x4x4x?xf32> -> tensor<13x?xf32>
  return %r : tensor<13x?xf32>
}
