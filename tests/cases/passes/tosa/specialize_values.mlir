// PIPELINE: tosa-specialize

func.func @index(%x: tensor<1x4x2xf64>) {
  %i = "tosa.const"() <{values = dense<9> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %r = tosa.gather %x, %i : (tensor<1x4x2xf64>, tensor<1x3xi32>) -> tensor<1x3x2xf64>
  return
}

// -----

func.func @padding(%x: tensor<2xf32>) {
  %p = tosa.const_shape {values = dense<[-1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.pad %x, %p, %v : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @start(%x: tensor<4xf32>) {
  %s = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %s, %n : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

func.func @short_resource() {
  %a = "tosa.const"() <{values = dense_resource<r> : tensor<4xf32>}> : () -> tensor<4xf32>
  return
}
{-# dialect_resources: {builtin: {r: "0x0400000001020304"}} #-}

// -----

func.func @sum() {
  %a = "tosa.const"() <{values = dense<[2147483647, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @contradiction(%x: tensor<2xf32>) {
  %a = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %b = tensor.cast %a : tensor<?xf32> to tensor<3xf32>
  return
}

// -----

func.func @open_or_foreign(%x: tensor<?xf32>, %q: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  %s = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.reshape %x, %s : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %b = tosa.tile %a, %s : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %c = arith.addf %b, %b : tensor<?xf32>
  %t = "tosa.const"() <{values = dense<0> : tensor<256xi8>}> : () -> tensor<256xi8>
  %d = tosa.table %q, %t : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<256xi8>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}
