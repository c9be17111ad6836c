// PIPELINE: tosa-attach-target{specification_version=1.1.draft profiles=pro_fp extensions=shape,bf16}, tosa-validate

func.func @open_batch(%x: tensor<?x2x3xf32>) {
  %s = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  return
}

// -----

func.func @known_from_the_input(%x: tensor<4x2x3xf32>) {
  %s = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<4x2x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  return
}

// -----

func.func @known_from_the_result(%x: tensor<?x2x3xf32>) {
  %s = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<4x6xf32>
  return
}

// -----

func.func @open_end(%x: tensor<?xf32>) {
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %b, %s : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @known_end(%x: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %b, %s : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

func.func @open_start(%x: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %b, %s : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

func.func @past_the_end(%x: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %b, %s : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

func.func @open_multiple(%x: tensor<2xf32>) {
  %s = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.tile %x, %s : (tensor<2xf32>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

func.func @computed_count(%x: tensor<6xf32>) {
  %a = tosa.const_shape {values = dense<[3, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @computed_minus_one(%x: tensor<6xf32>) {
  %a = tosa.const_shape {values = dense<[3, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----

func.func @computed_padding(%x: tensor<6xf32>) {
  %a = tosa.const_shape {values = dense<[3, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.pad %x, %s, %z : (tensor<6xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @computed_padding_of_rank_4(%x: tensor<1x4x4x1xf32>) {
  %a = tosa.const_shape {values = dense<[1, 1, 1, 1, 1, 1, 1, 1]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %b = tosa.const_shape {values = dense<[1, 1, 1, 1, 1, 1, 1, 1]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %s = tosa.sub_shape %a, %b : (!tosa.shape<8>, !tosa.shape<8>) -> !tosa.shape<8>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.pad %x, %s, %z : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return
}

// -----

func.func @computed_scale(%x: tensor<1x4x4x1xf32>) {
  %a = tosa.const_shape {values = dense<[1, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %b = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s = tosa.add_shape %a, %b : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x1xf32>
  return
}

// -----

func.func @computed_scale_for_another_result(%x: tensor<1x4x4x1xf32>) {
  %a = tosa.const_shape {values = dense<[1, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %b = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s = tosa.add_shape %a, %b : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x7x1xf32>
  return
}

// -----

func.func @computed_scale_of_zero(%x: tensor<1x4x4x1xf32>) {
  %a = tosa.const_shape {values = dense<[1, 2, 1, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %b = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s = tosa.sub_shape %a, %b : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @division_by_zero() {
  %a = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.div_floor_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

func.func @too_large_for_the_level() {
  %a = tosa.const_shape {values = dense<[65536]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[32768]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.mul_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

func.func @too_long_for_the_level() {
  %a = tosa.const_shape {values = dense<[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]> : tensor<17xindex>} : () -> !tosa.shape<17>
  %b = tosa.const_shape {values = dense<[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]> : tensor<17xindex>} : () -> !tosa.shape<17>
  %s = tosa.sub_shape %a, %b : (!tosa.shape<17>, !tosa.shape<17>) -> !tosa.shape<17>
  return
}

// -----

func.func @empty_part() {
  %a = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %b = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.concat_shape %a, %b : (!tosa.shape<0>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

func.func @size_of_an_extension_type(%x: tensor<2xbf16>) {
  %r = tosa.dim %x {axis = 0 : i32} : (tensor<2xbf16>) -> !tosa.shape<1>
  return
}
