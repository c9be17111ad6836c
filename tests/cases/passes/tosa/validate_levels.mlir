// PIPELINE: tosa-attach-target{specification_version=1.1.draft extensions=dynamic}, tosa-validate{strict-op-spec-alignment=false}

func.func @ranks(%arg0: tensor<1x1x1x1x1x1xf32>, %arg1: tensor<1x1x1x1x1x1x1xf32>, %arg2: tensor<*xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1x1x1x1xf32>) {
  %0 = tosa.abs %arg0 : (tensor<1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1xf32>
  %1 = tosa.abs %arg1 : (tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32>
  %2 = tosa.abs %arg2 : (tensor<*xf32>) -> tensor<*xf32>
  %shape0 = tosa.const_shape {values = dense<[1, 1, 1, 1, 1, 1, 1]> : tensor<7xindex>} : () -> !tosa.shape<7>
  %3 = tosa.reshape %arg3, %shape0 : (tensor<1xf32>, !tosa.shape<7>) -> tensor<1x1x1x1x1x1x1xf32>
  %shape1 = tosa.const_shape {values = dense<[0, 0, 0, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %4 = tosa.pad %arg4, %shape1, %arg3 : (tensor<1x1x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  %5 = "tosa.const"() {values = dense<0.0> : tensor<1x1x1x1x1x1x1xf32>} : () -> tensor<1x1x1x1x1x1x1xf32>
  %6 = tosa.argmax %arg0 {axis = 0 : i32} : (tensor<1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xi32>
  %7 = tosa.custom %arg1 {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32>
  return
}

// -----

func.func @sizes(%arg0: tensor<536870911xf32>, %arg1: tensor<536870912xf32>, %arg2: tensor<?x536870912xf32>, %arg3: tensor<536870912xi8>) {
  %0 = tosa.abs %arg0 : (tensor<536870911xf32>) -> tensor<536870911xf32>
  %1 = tosa.abs %arg1 : (tensor<536870912xf32>) -> tensor<536870912xf32>
  %2 = tosa.abs %arg2 : (tensor<?x536870912xf32>) -> tensor<?x536870912xf32>
  %3 = tosa.cast %arg3 : (tensor<536870912xi8>) -> tensor<536870912xf32>
  return
}

// -----

func.func @pools(%arg0: tensor<1x?x?x1xf32>, %arg1: tensor<1xf32>) {
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 8192, 1>, pad = array<i64: 8191, 0, 0, 0>, stride = array<i64: 8192, 1>} : (tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32>
  %1 = tosa.max_pool2d %arg0 {kernel = array<i64: 8193, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32>
  %2 = tosa.avg_pool2d %arg0, %arg1, %arg1 {acc_type = f32, kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 8193, 1>} : (tensor<1x?x?x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return
}

// -----

func.func @convolutions(%arg0: tensor<1x?x?x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1x3x1x1xf32>, %arg4: tensor<1x?x?x?x1xf32>, %arg5: tensor<1x3x1x1x1xf32>, %arg6: tensor<1x8193x1x1xf32>, %arg7: tensor<1x1x8193x1xf32>) {
  %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 8193, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %1 = tosa.conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 8193, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %2 = tosa.conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 8193, 1>} : (tensor<1x?x?x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %3 = tosa.conv2d %arg0, %arg3, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 4096, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>, tensor<1x3x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %4 = tosa.depthwise_conv2d %arg0, %arg3, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 1, 4096>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>, tensor<1x3x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %5 = tosa.conv3d %arg4, %arg5, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 4096, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x?x?x?x1xf32>, tensor<1x3x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x?x1xf32>
  %6 = tosa.transpose_conv2d %arg0, %arg6, %arg2, %arg2, %arg2 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>, tensor<1x8193x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %7 = tosa.transpose_conv2d %arg0, %arg7, %arg2, %arg2, %arg2 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>, tensor<1x1x8193x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %8 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, out_pad = array<i64: 8193, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x?x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %9 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 8193, 1>} : (tensor<1x?x?x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return
}

// -----

func.func @transforms(%arg0: tensor<1x16384x2xf32>, %arg1: tensor<1x2x16384xf32>, %arg2: tensor<1x?x?x1xf32>) {
  %0:2 = tosa.fft2d %arg0, %arg0 {inverse = false} : (tensor<1x16384x2xf32>, tensor<1x16384x2xf32>) -> (tensor<1x16384x2xf32>, tensor<1x16384x2xf32>)
  %1:2 = tosa.rfft2d %arg1 : (tensor<1x2x16384xf32>) -> (tensor<1x2x8193xf32>, tensor<1x2x8193xf32>)
  %shape0 = tosa.const_shape {values = dense<[257, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %arg2, %shape0, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %shape2 = tosa.const_shape {values = dense<[1, 1, 514, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %3 = tosa.resize %arg2, %shape2, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return
}

// -----

!t = tensor<1xi1>
!s = !tosa.shape<0>
func.func @lists(%t: !t) {
  %0 = tosa.concat %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t {axis = 0 : i32} : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> tensor<64xi1>
  %1 = tosa.concat %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t {axis = 0 : i32} : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> tensor<65xi1>
  tosa.custom %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> ()
  %2:65 = tosa.custom %t {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (!t) -> (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
  %3:65 = "tosa.cond_if"(%t) ({
    tosa.yield %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t
  }, {
    tosa.yield %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t
  }) : (!t) -> (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
  %4:65 = "tosa.while_loop"(%t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t) ({
  ^bb0(%b0: !t, %b1: !t, %b2: !t, %b3: !t, %b4: !t, %b5: !t, %b6: !t, %b7: !t, %b8: !t, %b9: !t, %b10: !t, %b11: !t, %b12: !t, %b13: !t, %b14: !t, %b15: !t, %b16: !t, %b17: !t, %b18: !t, %b19: !t, %b20: !t, %b21: !t, %b22: !t, %b23: !t, %b24: !t, %b25: !t, %b26: !t, %b27: !t, %b28: !t, %b29: !t, %b30: !t, %b31: !t, %b32: !t, %b33: !t, %b34: !t, %b35: !t, %b36: !t, %b37: !t, %b38: !t, %b39: !t, %b40: !t, %b41: !t, %b42: !t, %b43: !t, %b44: !t, %b45: !t, %b46: !t, %b47: !t, %b48: !t, %b49: !t, %b50: !t, %b51: !t, %b52: !t, %b53: !t, %b54: !t, %b55: !t, %b56: !t, %b57: !t, %b58: !t, %b59: !t, %b60: !t, %b61: !t, %b62: !t, %b63: !t, %b64: !t):
    tosa.yield %t : !t
  }, {
  ^bb0(%b0: !t, %b1: !t, %b2: !t, %b3: !t, %b4: !t, %b5: !t, %b6: !t, %b7: !t, %b8: !t, %b9: !t, %b10: !t, %b11: !t, %b12: !t, %b13: !t, %b14: !t, %b15: !t, %b16: !t, %b17: !t, %b18: !t, %b19: !t, %b20: !t, %b21: !t, %b22: !t, %b23: !t, %b24: !t, %b25: !t, %b26: !t, %b27: !t, %b28: !t, %b29: !t, %b30: !t, %b31: !t, %b32: !t, %b33: !t, %b34: !t, %b35: !t, %b36: !t, %b37: !t, %b38: !t, %b39: !t, %b40: !t, %b41: !t, %b42: !t, %b43: !t, %b44: !t, %b45: !t, %b46: !t, %b47: !t, %b48: !t, %b49: !t, %b50: !t, %b51: !t, %b52: !t, %b53: !t, %b54: !t, %b55: !t, %b56: !t, %b57: !t, %b58: !t, %b59: !t, %b60: !t, %b61: !t, %b62: !t, %b63: !t, %b64: !t):
    tosa.yield %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t, %t : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t
  }) : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t)
  %s = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !s
  %5 = tosa.concat_shape %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s : (!s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s, !s) -> !s
  return
}

// -----

func.func @nesting(%c: tensor<i1>) {
  "tosa.cond_if"(%c) ({
    "tosa.cond_if"(%c) ({
      "tosa.cond_if"(%c) ({
        "tosa.cond_if"(%c) ({
          "tosa.cond_if"(%c) ({
            "tosa.cond_if"(%c) ({
              "tosa.yield"() : () -> ()
            }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
            "tosa.yield"() : () -> ()
          }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
          "tosa.yield"() : () -> ()
        }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
        "tosa.yield"() : () -> ()
      }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
      "tosa.yield"() : () -> ()
    }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
    "tosa.yield"() : () -> ()
  }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
  return
}

// -----

// MLIR wraps these numbers, and accepts them.
func.func @wrapping(%arg0: tensor<1x?x?x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<4294967296x4294967296xf32>) {
  %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 4294967297, 1>} : (tensor<1x?x?x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %1 = tosa.abs %arg3 : (tensor<4294967296x4294967296xf32>) -> tensor<4294967296x4294967296xf32>
  return
}

// -----

// MLIR fails here without a message, as it does not compute the scale.
func.func @computed_scale(%arg0: tensor<1x?x?x1xf32>) {
  %shape0 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.add_shape %shape0, %shape0 : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  %1 = tosa.resize %arg0, %0, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return
}
