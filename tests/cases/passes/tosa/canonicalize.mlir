// PIPELINE: canonicalize

// Only -0 can be added, only +0 subtracted, and a float times zero may be NaN
func.func @zeros(%x: tensor<4xf32>, %i: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>) {
  %plus = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %minus = "tosa.const"() <{values = dense<-0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.add %x, %plus : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.add %x, %minus : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.sub %x, %plus : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = tosa.sub %x, %minus : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %4 = tosa.mul %x, %plus, %shift : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  %5 = tosa.mul %i, %zero, %shift : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>
}

// The sum does not fit
func.func @splats() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) {
  %most = "tosa.const"() <{values = dense<2147483647> : tensor<4xi32>}> : () -> tensor<4xi32>
  %seven = "tosa.const"() <{values = dense<7> : tensor<4xi32>}> : () -> tensor<4xi32>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %half = "tosa.const"() <{values = dense<0.5> : tensor<4xf32>}> : () -> tensor<4xf32>
  %yes = "tosa.const"() <{values = dense<true> : tensor<4xi1>}> : () -> tensor<4xi1>
  %0 = tosa.add %most, %seven : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %1 = tosa.mul %seven, %seven, %two : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %2 = tosa.greater %most, %seven : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %3 = tosa.cast %half : (tensor<4xf32>) -> tensor<4xi1>
  %4 = tosa.cast %yes : (tensor<4xi1>) -> tensor<4xf32>
  %5 = tosa.reciprocal %half : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5 : tensor<4xi32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>, tensor<4xf32>
}

// Negating an i8 saturates
func.func @negations(%x: tensor<4xf32>, %b: tensor<4xi8>) -> (tensor<4xf32>, tensor<4xi8>) {
  %f = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.negate %x, %f, %f : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %0 = tosa.negate %a, %f, %f : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %c = tosa.negate %b, %z, %z : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %1 = tosa.negate %c, %z, %z : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %0, %1 : tensor<4xf32>, tensor<4xi8>
}

func.func @clamps(%i: tensor<4xi32>) -> (tensor<4xi32>) {
  %a = tosa.clamp %i {min_val = 0 : i32, max_val = 9 : i32} : (tensor<4xi32>) -> tensor<4xi32>
  %0 = tosa.clamp %a {min_val = -3 : i32, max_val = 6 : i32} : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

func.func @layout(%x: tensor<2x1x3xf32>, %y: tensor<4xf32>) -> (tensor<2x3x1xf32>, tensor<2x1x3xf32>, tensor<2xf32>, tensor<5xf32>) {
  %start = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %padding = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %first = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %fill = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x1x3xf32>) -> tensor<3x2x1xf32>
  %0 = tosa.transpose %a {perms = array<i32: 1, 0, 2>} : (tensor<3x2x1xf32>) -> tensor<2x3x1xf32>
  %1 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x1x3xf32>) -> tensor<2x1x3xf32>
  %b = tosa.concat %y, %y {axis = 0 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %2 = tosa.slice %b, %start, %size : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  %five = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = tosa.pad %y, %padding, %fill : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
  %3 = tosa.slice %c, %first, %five : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<5xf32>
  return %0, %1, %2, %3 : tensor<2x3x1xf32>, tensor<2x1x3xf32>, tensor<2xf32>, tensor<5xf32>
}

// -inf is less than the padding of the pool
func.func @windows(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %bias: tensor<1xf32>) -> (tensor<1x4x4x1xf32>, tensor<1x4x4x1xf32>) {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %least = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %padding, %zero : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x1xf32>
  %0 = tosa.conv2d %a, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %b = tosa.pad %x, %padding, %least : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x1xf32>
  %1 = tosa.max_pool2d %b {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x1xf32>) -> tensor<1x4x4x1xf32>
  return %0, %1 : tensor<1x4x4x1xf32>, tensor<1x4x4x1xf32>
}

// -----

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
 %0 = tosa.clamp %a {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
 %1 = tosa.clamp %0 {min_val = -0.0 : f32, max_val = 5.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
 return %1 : tensor<4xf32>
}
