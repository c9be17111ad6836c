func.func @layout(%a: tensor<2x3xf32>, %b: tensor<2x?xf32>, %c: tensor<1xf32>) {
  %0 = tosa.concat %a, %b, %a {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x?xf32>, tensor<2x3xf32>) -> tensor<2x?xf32>
  %c0 = tosa.const_shape {values = dense<[1, 0, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.pad %a, %c0, %c : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x7xf32>
  %c1 = tosa.const_shape {values = dense<[7, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.reshape %1, %c1 : (tensor<3x7xf32>, !tosa.shape<2>) -> tensor<7x3xf32>
  %3 = tosa.reverse %2 {axis = 0 : i32} : (tensor<7x3xf32>) -> tensor<7x3xf32>
  %c2 = tosa.const_shape {values = dense<[2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c3 = tosa.const_shape {values = dense<[4, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.slice %3, %c2, %c3 : (tensor<7x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x3xf32>
  %c4 = tosa.const_shape {values = dense<[1, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %5 = tosa.tile %4, %c4 : (tensor<4x3xf32>, !tosa.shape<2>) -> tensor<4x15xf32>
  %6 = tosa.transpose %5 {perms = array<i32: 1, 0>} : (tensor<4x15xf32>) -> tensor<15x4xf32>
  return
}

func.func @indexing(%a: tensor<2x9x5xf32>, %b: tensor<2x4xi32>, %c: tensor<1x5x5x3xf32>) {
  %0 = tosa.gather %a, %b : (tensor<2x9x5xf32>, tensor<2x4xi32>) -> tensor<2x4x5xf32>
  %1 = tosa.scatter %a, %b, %0 : (tensor<2x9x5xf32>, tensor<2x4xi32>, tensor<2x4x5xf32>) -> tensor<2x9x5xf32>
  %c0 = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c2 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %c, %c0, %c1, %c2 {mode = BILINEAR} : (tensor<1x5x5x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x10x15x3xf32>
  %3 = tosa.resize %c, %c0, %c1, %c1 {mode = NEAREST_NEIGHBOR} : (tensor<1x5x5x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x9x13x3xf32>
  return
}
