func.func @moves() -> (tensor<6xi8>, tensor<2x6xi8>, tensor<1x2xi8>, tensor<1x4xi8>, tensor<3x2xi8>, tensor<2x3xi8>, tensor<3x4xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %filler = arith.constant dense<9> : tensor<1xi8>
  %flat = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %start = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %padding = tosa.const_shape {values = dense<[0, 1, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %reshaped = tosa.reshape %x, %flat : (tensor<2x3xi8>, !tosa.shape<1>) -> tensor<6xi8>
  %joined = tosa.concat %x, %x {axis = 1 : i32} : (tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<2x6xi8>
  %sliced = tosa.slice %x, %start, %size : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi8>
  %tiled = tosa.tile %sliced, %size : (tensor<1x2xi8>, !tosa.shape<2>) -> tensor<1x4xi8>
  %transposed = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %reversed = tosa.reverse %x {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %padded = tosa.pad %x, %padding, %filler : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x4xi8>
  return %reshaped, %joined, %sliced, %tiled, %transposed, %reversed, %padded : tensor<6xi8>, tensor<2x6xi8>, tensor<1x2xi8>, tensor<1x4xi8>, tensor<3x2xi8>, tensor<2x3xi8>, tensor<3x4xi8>
}

func.func @reductions() -> (tensor<1x3xi32>, tensor<2x1xi32>, tensor<2x1xf32>, tensor<1x2xf32>, tensor<2x1xi1>, tensor<2x1xi1>, tensor<2xi32>, tensor<2xi32>) {
  %x = arith.constant dense<[[1, 7, 7], [-4, 5, 2]]> : tensor<2x3xi32>
  %y = arith.constant dense<[[1.5, 0x7FC00000], [2.0, 3.0]]> : tensor<2x2xf32>
  %truths = arith.constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
  %sum = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %most = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %least = tosa.reduce_min %y {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %product = tosa.reduce_product %y {axis = 0 : i32} : (tensor<2x2xf32>) -> tensor<1x2xf32>
  %all = tosa.reduce_all %truths {axis = 1 : i32} : (tensor<2x2xi1>) -> tensor<2x1xi1>
  %any = tosa.reduce_any %truths {axis = 1 : i32} : (tensor<2x2xi1>) -> tensor<2x1xi1>
  %first = tosa.argmax %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2xi32>
  %nan_wins = tosa.argmax %y {axis = 0 : i32} : (tensor<2x2xf32>) -> tensor<2xi32>
  return %sum, %most, %least, %product, %all, %any, %first, %nan_wins : tensor<1x3xi32>, tensor<2x1xi32>, tensor<2x1xf32>, tensor<1x2xf32>, tensor<2x1xi1>, tensor<2x1xi1>, tensor<2xi32>, tensor<2xi32>
}

func.func @rows() -> (tensor<1x2x2xi8>, tensor<1x3x2xi8>) {
  %x = arith.constant dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi8>
  %indices = arith.constant dense<[[2, 0]]> : tensor<1x2xi32>
  %updates = arith.constant dense<[[[7, 7], [8, 8]]]> : tensor<1x2x2xi8>
  %gathered = tosa.gather %x, %indices : (tensor<1x3x2xi8>, tensor<1x2xi32>) -> tensor<1x2x2xi8>
  %scattered = tosa.scatter %x, %indices, %updates : (tensor<1x3x2xi8>, tensor<1x2xi32>, tensor<1x2x2xi8>) -> tensor<1x3x2xi8>
  return %gathered, %scattered : tensor<1x2x2xi8>, tensor<1x3x2xi8>
}

func.func @an_index_is_outside() -> tensor<1x2x1xi8> {
  %x = arith.constant dense<0> : tensor<1x3x1xi8>
  %indices = arith.constant dense<[[0, 3]]> : tensor<1x2xi32>
  %gathered = tosa.gather %x, %indices : (tensor<1x3x1xi8>, tensor<1x2xi32>) -> tensor<1x2x1xi8>
  return %gathered : tensor<1x2x1xi8>
}

func.func @an_index_comes_twice() -> tensor<1x2x1xi8> {
  %x = arith.constant dense<0> : tensor<1x2x1xi8>
  %ones = arith.constant dense<1> : tensor<1x2xi32>
  %indices = tosa.abs %ones : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %scattered = tosa.scatter %x, %indices, %x : (tensor<1x2x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  return %scattered : tensor<1x2x1xi8>
}

func.func @shapes() -> (!tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<1>, !tosa.shape<3>, !tosa.shape<1>) {
  %x = arith.constant dense<0> : tensor<2x5xi8>
  %one = arith.constant dense<1> : tensor<1xi32>
  %a = tosa.const_shape {values = dense<[9, 8]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %sum = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %difference = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %product = tosa.mul_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %up = tosa.div_ceil_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %down = tosa.div_floor_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %rest = tosa.mod_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %most = tosa.max_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %least = tosa.min_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %power = tosa.exp2_shape %b : (!tosa.shape<2>) -> !tosa.shape<2>
  %bits_up = tosa.log2_ceil_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %bits_down = tosa.log2_floor_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %width = tosa.dim %x {axis = 1 : i32} : (tensor<2x5xi8>) -> !tosa.shape<1>
  %joined = tosa.concat_shape %width, %b : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<3>
  %second = tosa.slice_shape %joined, %one, %one : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return %sum, %difference, %product, %up, %down, %rest, %most, %least, %power, %bits_up, %bits_down, %width, %joined, %second : !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<1>, !tosa.shape<3>, !tosa.shape<1>
}
