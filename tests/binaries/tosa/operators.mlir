// Every operator that a file can hold, with attributes that would show if two slots were swapped.

func.func @unary(%f: tensor<2xf32>, %i: tensor<2xi32>, %b: tensor<2xi1>) {
  %v0 = tosa.erf %f : (tensor<2xf32>) -> tensor<2xf32>
  %v1 = tosa.sigmoid %f : (tensor<2xf32>) -> tensor<2xf32>
  %v2 = tosa.tanh %f : (tensor<2xf32>) -> tensor<2xf32>
  %v3 = tosa.ceil %f : (tensor<2xf32>) -> tensor<2xf32>
  %v4 = tosa.cos %f : (tensor<2xf32>) -> tensor<2xf32>
  %v5 = tosa.exp %f : (tensor<2xf32>) -> tensor<2xf32>
  %v6 = tosa.floor %f : (tensor<2xf32>) -> tensor<2xf32>
  %v7 = tosa.log %f : (tensor<2xf32>) -> tensor<2xf32>
  %v8 = tosa.reciprocal %f : (tensor<2xf32>) -> tensor<2xf32>
  %v9 = tosa.rsqrt %f : (tensor<2xf32>) -> tensor<2xf32>
  %v10 = tosa.sin %f : (tensor<2xf32>) -> tensor<2xf32>
  %v11 = tosa.identity %f : (tensor<2xf32>) -> tensor<2xf32>
  %v12 = tosa.abs %i : (tensor<2xi32>) -> tensor<2xi32>
  %v13 = tosa.bitwise_not %i : (tensor<2xi32>) -> tensor<2xi32>
  %v14 = tosa.clz %i : (tensor<2xi32>) -> tensor<2xi32>
  %v15 = tosa.logical_not %b : (tensor<2xi1>) -> tensor<2xi1>
  %v16 = tosa.cast %i : (tensor<2xi32>) -> tensor<2xf32>
  return
}

func.func @binary(%i: tensor<2xi32>, %j: tensor<2xi32>, %b: tensor<2xi1>, %c: tensor<2xi1>) {
  %v0 = tosa.add %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v1 = tosa.sub %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v2 = tosa.bitwise_and %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v3 = tosa.bitwise_or %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v4 = tosa.bitwise_xor %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v5 = tosa.intdiv %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v6 = tosa.logical_left_shift %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v7 = tosa.logical_right_shift %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v8 = tosa.logical_and %b, %c : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %v9 = tosa.logical_or %b, %c : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %v10 = tosa.logical_xor %b, %c : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %v11 = tosa.equal %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %v12 = tosa.greater %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %v13 = tosa.greater_equal %i, %j : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %v14 = tosa.select %b, %i, %j : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %v15 = tosa.arithmetic_right_shift %i, %j {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

func.func @numbers(%f: tensor<2xf32>, %g: tensor<2xf32>, %h: tensor<2xbf16>, %q: tensor<2xi8>, %shift: tensor<1xi8>, %zero: tensor<1xf32>, %table: tensor<256xi8>, %m: tensor<2xi16>) {
  %v0 = tosa.pow %f, %g : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %v1 = tosa.mul %f, %g, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %v2 = tosa.negate %f, %zero, %zero : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %v3 = tosa.maximum %f, %g {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %v4 = tosa.minimum %f, %g : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %v5 = tosa.table %q, %table : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  %v6 = tosa.clamp %q {min_val = -100 : i8, max_val = 6 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %v7 = tosa.clamp %h {min_val = -0.5 : bf16, max_val = 6.0 : bf16, nan_mode = IGNORE} : (tensor<2xbf16>) -> tensor<2xbf16>
  %v8 = tosa.rescale %q, %m, %q, %shift, %shift {scale32 = false, rounding_mode = INEXACT_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<2xi16>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %v9:2 = tosa.custom %f, %q {operator_name = "op", domain_name = "domain", implementation_attrs = "\00\FF"} : (tensor<2xf32>, tensor<2xi8>) -> (tensor<2xf32>, tensor<2xi32>)
  return
}

func.func @reductions(%f: tensor<?x3xf32>, %b: tensor<2x3xi1>) {
  %v0 = tosa.reduce_all %b {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  %v1 = tosa.reduce_any %b {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  %v2 = tosa.reduce_sum %f {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x1xf32>
  %v3 = tosa.reduce_product %f {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x1xf32>
  %v4 = tosa.reduce_max %f {axis = 1 : i32, nan_mode = IGNORE} : (tensor<?x3xf32>) -> tensor<?x1xf32>
  %v5 = tosa.reduce_min %f {axis = 1 : i32, nan_mode = IGNORE} : (tensor<?x3xf32>) -> tensor<?x1xf32>
  %v6 = tosa.argmax %f {axis = 1 : i32, nan_mode = IGNORE} : (tensor<?x3xf32>) -> tensor<?xi32>
  return
}

func.func @windows(%x: tensor<1x5x5x1xf32>, %w: tensor<1x1x1x1xf32>, %x3: tensor<1x1x5x5x1xf32>, %w3: tensor<1x1x1x1x1xf32>, %z: tensor<1xf32>, %c: tensor<1x4x4xf32>) {
  %v0 = tosa.conv2d %x, %w, %z, %z, %z {pad = array<i64: 0, 2, 1, 1>, stride = array<i64: 1, 2>, dilation = array<i64: 2, 1>, acc_type = f32, local_bound = true} : (tensor<1x5x5x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x4x1xf32>
  %v1 = tosa.depthwise_conv2d %x, %w, %z, %z, %z {pad = array<i64: 0, 2, 1, 1>, stride = array<i64: 1, 2>, dilation = array<i64: 2, 1>, acc_type = f32, local_bound = true} : (tensor<1x5x5x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x4x1xf32>
  %v2 = tosa.conv3d %x3, %w3, %z, %z, %z {pad = array<i64: 0, 0, 0, 2, 1, 1>, stride = array<i64: 1, 1, 2>, dilation = array<i64: 1, 2, 1>, acc_type = f32} : (tensor<1x1x5x5x1xf32>, tensor<1x1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x7x4x1xf32>
  %v3 = tosa.transpose_conv2d %x, %w, %z, %z, %z {out_pad = array<i64: 0, 1, 0, 2>, stride = array<i64: 1, 2>, acc_type = f32, local_bound = true} : (tensor<1x5x5x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x11x1xf32>
  %v4 = tosa.avg_pool2d %x, %z, %z {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 0, 1, 0, 0>, acc_type = f32} : (tensor<1x5x5x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x2x1xf32>
  %v5 = tosa.max_pool2d %x {kernel = array<i64: 2, 3>, stride = array<i64: 1, 2>, pad = array<i64: 0, 1, 0, 0>, nan_mode = IGNORE} : (tensor<1x5x5x1xf32>) -> tensor<1x5x2x1xf32>
  %v6 = tosa.matmul %c, %c, %z, %z : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
  %v7:2 = tosa.fft2d %c, %c {inverse = true} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  %v8:2 = tosa.rfft2d %c {local_bound = true} : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  return
}

func.func @layout(%m: tensor<2x3xf32>, %z: tensor<1xf32>, %v: tensor<1x4x2xf32>, %i: tensor<1x4xi32>, %x: tensor<1x2x2x1xf32>) {
  %none = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %ones = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %zeros = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %four = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v4 = tosa.concat %m, %m {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  %v5 = tosa.pad %m, %four, %z : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<5x6xf32>
  %v6 = tosa.reshape %z, %none : (tensor<1xf32>, !tosa.shape<0>) -> tensor<f32>
  %v7 = tosa.reverse %m {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %v8 = tosa.slice %m, %zeros, %ones : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xf32>
  %v9 = tosa.tile %m, %ones : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %v10 = tosa.transpose %m {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %v11 = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x4xi32>) -> tensor<1x4x2xf32>
  %v12 = tosa.scatter %v, %i, %v : (tensor<1x4x2xf32>, tensor<1x4xi32>, tensor<1x4x2xf32>) -> tensor<1x4x2xf32>
  %v13 = tosa.resize %x, %four, %zeros, %zeros {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
  return
}

func.func @constants() {
  %v0 = "tosa.const"() <{values = dense<[true, false, true]> : tensor<3xi1>}> : () -> tensor<3xi1>
  %v1 = "tosa.const"() <{values = dense<[-7, 7, -1]> : tensor<3xi4>}> : () -> tensor<3xi4>
  %v2 = "tosa.const"() <{values = dense<-3> : tensor<5xi4>}> : () -> tensor<5xi4>
  %v3 = "tosa.const"() <{values = dense<[-128, 127]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %v4 = "tosa.const"() <{values = dense<[-300, 300]> : tensor<2xi16>}> : () -> tensor<2xi16>
  %v5 = "tosa.const"() <{values = dense<-70000> : tensor<i32>}> : () -> tensor<i32>
  %v6 = "tosa.const"() <{values = dense<[-140737488355328, 1]> : tensor<2xi48>}> : () -> tensor<2xi48>
  %v7 = "tosa.const"() <{values = dense<[0.5, 0x7E01]> : tensor<2xf16>}> : () -> tensor<2xf16>
  %v8 = "tosa.const"() <{values = dense<[-0.0, 1.5]> : tensor<2xbf16>}> : () -> tensor<2xbf16>
  %v9 = "tosa.const"() <{values = dense<1.5> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %v10 = "tosa.const"() <{values = dense<[448.0, -0.5]> : tensor<2xf8E4M3FN>}> : () -> tensor<2xf8E4M3FN>
  %v11 = "tosa.const"() <{values = dense<[0x7C, 1.0]> : tensor<2xf8E5M2>}> : () -> tensor<2xf8E5M2>
  return
}

tosa.variable @count = dense<[1, 2]> : tensor<2xi8>
func.func @state(%n: tensor<i32>) {
  %old = tosa.variable_read @count : tensor<2xi8>
  %last = tosa.while_loop (%i = %n) : (tensor<i32>) -> tensor<i32> {
    %more = tosa.greater %i, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>):
    %yes = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
    %next = tosa.cond_if %yes (%j = %i) : tensor<i1> (tensor<i32>) -> tensor<i32> {
    ^bb0(%j: tensor<i32>):
      %new = "tosa.const"() <{values = dense<[3, 4]> : tensor<2xi8>}> : () -> tensor<2xi8>
      tosa.variable_write @count, %new : tensor<2xi8>
      tosa.yield %j : tensor<i32>
    } else {
    ^bb0(%j: tensor<i32>):
      %size = tosa.abs %j : (tensor<i32>) -> tensor<i32>
      tosa.yield %size : tensor<i32>
    }
    tosa.yield %next : tensor<i32>
  }
  return
}

func.func @draft_shapes(%m: tensor<?x3xf32>) {
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %a = tosa.const_shape {values = dense<[8, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v3 = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v4 = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v5 = tosa.mul_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v6 = tosa.div_ceil_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v7 = tosa.div_floor_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v8 = tosa.mod_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v9 = tosa.max_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v10 = tosa.min_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %v11 = tosa.exp2_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %v12 = tosa.log2_ceil_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %v13 = tosa.log2_floor_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %v14 = tosa.concat_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<4>
  %v15 = tosa.slice_shape %a, %one, %one : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %v16 = tosa.dim %m {axis = 1 : i32} : (tensor<?x3xf32>) -> !tosa.shape<1>
  return
}

func.func @draft_types(%x: tensor<1x1x32xf32>, %d: tensor<1x1x32xf4E2M1FN>, %s: tensor<1x1x1xf8E8M0FNU>) {
  %v0 = "tosa.const"() <{values = dense<[-1, 4294967296]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %v1 = "tosa.const"() <{values = dense<[0.5, -6.0, 1.5]> : tensor<3xf4E2M1FN>}> : () -> tensor<3xf4E2M1FN>
  %v2 = "tosa.const"() <{values = dense<[0.125, -7.5, 1.0, 2.0, -3.0]> : tensor<5xf6E2M3FN>}> : () -> tensor<5xf6E2M3FN>
  %v3 = "tosa.const"() <{values = dense<[28.0, -0.25, 1.0]> : tensor<3xf6E3M2FN>}> : () -> tensor<3xf6E3M2FN>
  %v4 = "tosa.const"() <{values = dense<[1.0, 4.0]> : tensor<2xf8E8M0FNU>}> : () -> tensor<2xf8E8M0FNU>
  %v5:2 = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf32>) -> (tensor<1x1x32x!tosa.mxint8>, tensor<1x1x1xf8E8M0FNU>)
  %v6 = tosa.cast_from_block_scaled %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x32xf32>
  %v7 = tosa.matmul_t_block_scaled %d, %s, %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x1xf32>
  return
}

func.func @draft_windows(%x: tensor<1x8x8x32xf32>, %d: tensor<1x2x2x32xf8E4M3FN>, %s: tensor<1x2x2x1xf8E8M0FNU>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %one = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %two = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pad = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
  tosa.assert_equal_shape %two, %one {allow_broadcast = true} : (!tosa.shape<2>, !tosa.shape<2>) -> ()
  %v0 = tosa.avg_pool2d_adaptive %x, %zero, %zero, %two, %two, %pad {acc_type = f32} : (tensor<1x8x8x32xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x4x32xf32>
  %v1 = tosa.max_pool2d_adaptive %x, %two, %one, %pad {nan_mode = IGNORE} : (tensor<1x8x8x32xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x7x7x32xf32>
  %v2 = tosa.conv2d_block_scaled %d, %s, %d, %s, %zero, %pad, %two, %one {block_size = BLOCK_SIZE_32} : (tensor<1x2x2x32xf8E4M3FN>, tensor<1x2x2x1xf8E8M0FNU>, tensor<1x2x2x32xf8E4M3FN>, tensor<1x2x2x1xf8E8M0FNU>, tensor<1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  return
}

func.func @draft_rows(%x: tensor<1x4x32xf32>, %d: tensor<1x4x32xf8E4M3FN>, %s: tensor<1x4x1xf8E8M0FNU>, %at: tensor<1x1xi32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shape = tosa.const_shape {values = dense<[2, 64]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v0 = tosa.argmin %x {axis = 2 : i32} : (tensor<1x4x32xf32>) -> tensor<1x4xi32>
  %v1 = tosa.matmul_t %x, %x, %zero, %zero : (tensor<1x4x32xf32>, tensor<1x4x32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
  %v2 = tosa.row_gather %x, %at, %two : (tensor<1x4x32xf32>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<1x2x32xf32>
  %v3:2 = tosa.row_gather_block_scaled %d, %s, %at, %two {block_size = BLOCK_SIZE_32} : (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>, tensor<1x1xi32>, tensor<1xi32>) -> (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>)
  %v4:2 = tosa.reshape_block_scaled %d, %s, %shape {block_size = BLOCK_SIZE_32} : (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>)
  return
}

func.func @draft_cast(%x: tensor<4xi8>) {
  %v0 = tosa.cast %x {input_unsigned = true} : (tensor<4xi8>) -> tensor<4xf32>
  return
}
