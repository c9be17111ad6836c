func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [0] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [-4] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [2] inner_tiles = [4] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t outer_dims_perm = [0, 0] inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2, 2, 2] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4, 2] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x24xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8x6xf32> -> tensor<2x24xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x2xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8x6xf32> -> tensor<2x6x2xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<3x6x4xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8x6xf32> -> tensor<3x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<7x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<7x6xf32> -> tensor<2x6x4xf32>
  return
}

// -----
func.func @f(%t: tensor<8x6xf32>, %p: tensor<2x6x4xf32>, %n: i32) {
  %q = linalg.pack %t padding_value(%n : i32) inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return
}
