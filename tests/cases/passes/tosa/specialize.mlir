// PIPELINE: tosa-specialize

func.func @chain(%a: tensor<3x?xf32>) -> tensor<*xi32> {
  %0 = tosa.exp %a : (tensor<3x?xf32>) -> tensor<*xf32>
  %1 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<*xf32>) -> tensor<*xf32>
  %2 = tosa.cast %1 : (tensor<*xf32>) -> tensor<*xi32>
  %3 = tosa.argmax %2 {axis = 1 : i32} : (tensor<*xi32>) -> tensor<*xi32>
  return %3 : tensor<*xi32>
}

// -----

func.func @broadcasts(%a: tensor<4x1xf32>, %b: tensor<1x?xf32>, %c: tensor<?x3xf32>, %d: tensor<*xf32>, %e: tensor<1xi8>, %f: tensor<1x5xi1>) {
  %0 = tosa.add %a, %b : (tensor<4x1xf32>, tensor<1x?xf32>) -> tensor<*xf32>
  %1 = tosa.add %a, %c : (tensor<4x1xf32>, tensor<?x3xf32>) -> tensor<*xf32>
  %2 = tosa.mul %a, %d, %e : (tensor<4x1xf32>, tensor<*xf32>, tensor<1xi8>) -> tensor<*xf32>
  %3 = tosa.select %f, %a, %a : (tensor<1x5xi1>, tensor<4x1xf32>, tensor<4x1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @layout(%a: tensor<2x?xf32>, %b: tensor<3x4xf32>, %c: tensor<1xf32>, %d: tensor<*xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  %c0 = tosa.const_shape {values = dense<[1, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.pad %0, %c0, %c : (tensor<*xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  %c1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.tile %1, %c1 : (tensor<*xf32>, !tosa.shape<2>) -> tensor<*xf32>
  %3 = tosa.transpose %2 {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  %c2 = tosa.const_shape {values = dense<[0, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c3 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.slice %3, %c2, %c3 : (tensor<*xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  %c4 = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %5 = tosa.reshape %4, %c4 : (tensor<*xf32>, !tosa.shape<2>) -> tensor<*xf32>
  %6 = tosa.transpose %d {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @windows(%a: tensor<1x9x9x3xf32>, %b: tensor<6x3x3x3xf32>, %c: tensor<6xf32>, %d: tensor<1xf32>, %e: tensor<2x2x6x2xf32>, %f: tensor<5x2x2x12xf32>, %g: tensor<5xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x9x9x3xf32>, tensor<6x3x3x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %1 = tosa.depthwise_conv2d %0, %e, %d, %d, %d {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<2x2x6x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  %3 = tosa.transpose_conv2d %2, %f, %g, %d, %d {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>, tensor<5x2x2x12xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %c0 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c2 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.resize %3, %c0, %c1, %c2 {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @bias_of_one_is_no_channel_count(%a: tensor<1x4x4x3xf32>, %b: tensor<?x1x1x3xf32>, %c: tensor<1xf32>, %d: tensor<8xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %c, %c {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x3xf32>, tensor<?x1x1x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %1 = tosa.conv2d %a, %b, %d, %c, %c {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x3xf32>, tensor<?x1x1x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @products(%a: tensor<?x3x8xf32>, %b: tensor<2x8x4xf32>, %c: tensor<1xf32>, %d: tensor<2x8xi32>, %e: tensor<?x2xi32>, %f: tensor<*xf32>) {
  %0 = tosa.matmul %a, %b, %c, %c : (tensor<?x3x8xf32>, tensor<2x8x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %1 = tosa.gather %0, %d : (tensor<*xf32>, tensor<2x8xi32>) -> tensor<*xf32>
  %2:2 = tosa.rfft2d %1 : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  %3 = tosa.scatter %2#0, %e, %f : (tensor<*xf32>, tensor<?x2xi32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @block_scaled(%a: tensor<2x64xf32>, %b: tensor<?x?xf4E2M1FN>, %c: tensor<2x2xf8E8M0FNU>) {
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<2x64xf32>) -> (tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>)
  %1 = tosa.cast_from_block_scaled %b, %c {block_size = BLOCK_SIZE_32} : (tensor<?x?xf4E2M1FN>, tensor<2x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @computed_shape(%a: tensor<2x12xf32>) -> tensor<*xf32> {
  %0 = tosa.dim %a {axis = 1 : i32} : (tensor<2x12xf32>) -> !tosa.shape<1>
  %c0 = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.div_ceil_shape %0, %c0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.concat_shape %1, %c1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %3 = tosa.reshape %a, %2 : (tensor<2x12xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

// -----

func.func @branches(%go: tensor<i1>, %x: tensor<2x3xf32>, %y: tensor<2x5xf32>) {
  %0 = tosa.cond_if %go (%a = %x) : tensor<i1> (tensor<2x3xf32>) -> tensor<*xf32> {
  ^bb0(%a: tensor<*xf32>):
    tosa.yield %a : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<*xf32>):
    %1 = tosa.exp %y : (tensor<2x5xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  }
  return
}

// -----

func.func @growing_loop(%go: tensor<i1>, %x: tensor<2x3xf32>) {
  %0 = tosa.while_loop (%a = %x) : (tensor<2x3xf32>) -> tensor<*xf32> {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xf32>):
    %1 = tosa.concat %a, %x {axis = 0 : i32} : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  }
  return
}

// -----

func.func @encoding(%x: tensor<6xf32, "tiled">) {
  %0 = tosa.abs %x : (tensor<6xf32, "tiled">) -> tensor<?xf32, "tiled">
  return
}

// -----

func.func @other_dialects(%x: tensor<6xf32>, %zero: index) -> tensor<?xf32> {
  %0 = tosa.abs %x : (tensor<6xf32>) -> tensor<?xf32>
  %size = tensor.dim %0, %zero : tensor<?xf32>
  %1 = arith.negf %0 : tensor<?xf32>
  %2 = tensor.cast %0 : tensor<?xf32> to tensor<6xf32>
  "other.use"(%2) : (tensor<6xf32>) -> ()
  return %0 : tensor<?xf32>
}

// -----

func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x5xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0 = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %1 = tensor.cast %y : tensor<2x5xf32> to tensor<*xf32>
  %2 = call @shared(%0) : (tensor<*xf32>) -> tensor<*xf32>
  %3 = call @shared(%1) : (tensor<*xf32>) -> tensor<*xf32>
  %4 = call @outside(%3) : (tensor<*xf32>) -> tensor<*xf32>
  return %2, %4 : tensor<*xf32>, tensor<*xf32>
}
func.func private @shared(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.exp %x : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func private @outside(tensor<*xf32>) -> tensor<*xf32>

// -----

func.func @main(%x: tensor<2xf32>) -> tensor<?xf32> {
  %f = constant @taken_as_a_value : (tensor<2xf32>) -> tensor<?xf32>
  %0 = call @recursive(%x) : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func private @taken_as_a_value(%x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func private @recursive(%x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = call @recursive(%x) : (tensor<2xf32>) -> tensor<?xf32>
  %1 = tosa.concat %0, %x {axis = 0 : i32} : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

tosa.variable @state : tensor<8xf32>
func.func @variable() -> tensor<?xf32> {
  %0 = tosa.variable_read @state : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @shapes_that_stay_open(%x: tensor<?x6xf32>, %y: tensor<4x6xf32>) {
  %open = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %open : (tensor<?x6xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  %b = tosa.reshape %y, %open : (tensor<4x6xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?x6xf32>) -> !tosa.shape<1>
  %c = tosa.dim %x {axis = 1 : i32} : (tensor<?x6xf32>) -> !tosa.shape<1>
  %s = tosa.concat_shape %c, %n : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<?x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @quoted_default(%a: tensor<2xf32>) {
  %r = tosa.minimum %a, %a {nan_mode = "PROPAGATE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}
