// PIPELINE: tosa-attach-target{profiles=pro_int,pro_fp extensions=int16,int4,variable}, tosa-validate

func.func @last_row(%v: tensor<1x4x2xf32>) {
  %i = "tosa.const"() <{values = dense<[[0, 3, 3]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}

// -----

func.func @past_the_last_row(%v: tensor<1x4x2xf32>) {
  %i = "tosa.const"() <{values = dense<[[0, 4, 1]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}

// -----

func.func @negative(%v: tensor<1x4x2xf32>) {
  %i = "tosa.const"() <{values = dense<[[0, -1, 1]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}

// -----

func.func @splat(%v: tensor<1x4x2xf32>) {
  %i = "tosa.const"() <{values = dense<4> : tensor<1x200000000xi32>}> : () -> tensor<1x200000000xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x200000000xi32>) -> tensor<1x200000000x2xf32>
  return
}

// -----

func.func @sparse(%v: tensor<1x4x2xf32>) {
  %i = "tosa.const"() <{values = sparse<[[0, 1]], [7]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}

// -----

func.func @resource(%v: tensor<1x4x2xf32>) {
  %i = "tosa.const"() <{values = dense_resource<i> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}
{-# dialect_resources: {builtin: {i: "0x04000000000000000900000001000000"}} #-}

// -----

func.func @elided(%v: tensor<1x4x2xf32>) {
  %i = "tosa.const"() <{values = dense_resource<__elided__> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}

// -----

func.func @constant_of_another_dialect(%v: tensor<1x4x2xf32>) {
  %i = arith.constant dense<[[0, 5, 1]]> : tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}

// -----

func.func @reshaped(%v: tensor<1x4x2xf32>) {
  %c = "tosa.const"() <{values = dense<[0, 6, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %s = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %i = tosa.reshape %c, %s : (tensor<3xi32>, !tosa.shape<2>) -> tensor<1x3xi32>
  %r = tosa.gather %v, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return
}

// -----

func.func @alike_in_different_batches(%v: tensor<2x4x2xf32>, %u: tensor<2x3x2xf32>) {
  %i = "tosa.const"() <{values = dense<[[0, 1, 2], [2, 1, 0]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %r = tosa.scatter %v, %i, %u : (tensor<2x4x2xf32>, tensor<2x3xi32>, tensor<2x3x2xf32>) -> tensor<2x4x2xf32>
  return
}

// -----

func.func @scatter_past_the_last_row(%v: tensor<1x4x2xf32>, %u: tensor<1x3x2xf32>) {
  %i = "tosa.const"() <{values = dense<[[0, 1, 4]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.scatter %v, %i, %u : (tensor<1x4x2xf32>, tensor<1x3xi32>, tensor<1x3x2xf32>) -> tensor<1x4x2xf32>
  return
}

// -----

func.func @twice_in_a_resource(%v: tensor<1x4x2xf32>, %u: tensor<1x3x2xf32>) {
  %i = "tosa.const"() <{values = dense_resource<i> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.scatter %v, %i, %u : (tensor<1x4x2xf32>, tensor<1x3xi32>, tensor<1x3x2xf32>) -> tensor<1x4x2xf32>
  return
}
{-# dialect_resources: {builtin: {i: "0x04000000010000000300000001000000"}} #-}

// -----

func.func @one_gap(%v: tensor<1x4x2xf32>, %u: tensor<1x3x2xf32>) {
  %i = "tosa.const"() <{values = sparse<[[0, 0], [0, 2]], [2, 3]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.scatter %v, %i, %u : (tensor<1x4x2xf32>, tensor<1x3xi32>, tensor<1x3x2xf32>) -> tensor<1x4x2xf32>
  return
}

// -----

func.func @two_gaps(%v: tensor<1x4x2xf32>, %u: tensor<1x3x2xf32>) {
  %i = "tosa.const"() <{values = sparse<[[0, 1]], [2]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.scatter %v, %i, %u : (tensor<1x4x2xf32>, tensor<1x3xi32>, tensor<1x3x2xf32>) -> tensor<1x4x2xf32>
  return
}
