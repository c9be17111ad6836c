// PIPELINE: tosa-attach-target{profiles=pro_int,pro_fp extensions=int16,int4,variable}, tosa-validate

func.func @whole() {
  %c = "tosa.const"() <{values = dense_resource<data> : tensor<2xi48>}> : () -> tensor<2xi48>
  return
}
{-# dialect_resources: {builtin: {data: "0x04000000010101010101010101010101"}} #-}

// -----

func.func @short() {
  %c = "tosa.const"() <{values = dense_resource<data> : tensor<2xf32>}> : () -> tensor<2xf32>
  return
}
{-# dialect_resources: {builtin: {data: "0x0400000000000000"}} #-}

// -----

func.func @long() {
  %c = "tosa.const"() <{values = dense_resource<data> : tensor<2xi8>}> : () -> tensor<2xi8>
  return
}
{-# dialect_resources: {builtin: {data: "0x04000000000000"}} #-}

// -----

func.func @of_another_dialect() {
  %c = arith.constant dense_resource<data> : tensor<2xf16>
  return
}
{-# dialect_resources: {builtin: {data: "0x040000000000"}} #-}

// -----

func.func @weights() {
  %c = "tosa.const"() <{values = dense<[-7, 7]> : tensor<2xi4>}> : () -> tensor<2xi4>
  return
}

// -----

func.func @least_weight() {
  %c = "tosa.const"() <{values = dense<[-8, 7]> : tensor<2xi4>}> : () -> tensor<2xi4>
  return
}

// -----

tosa.variable @short = dense_resource<data> : tensor<2xf32>
{-# dialect_resources: {builtin: {data: "0x0400000000000000"}} #-}

// -----

tosa.variable @other_shape {initial_value = dense<1.0> : tensor<3xf32>} : tensor<2xf32>

// -----

tosa.variable @other_elements {initial_value = dense<1> : tensor<2xi8>} : tensor<2xf32>

// -----

tosa.variable @empty : tensor<2x0xf32>

// -----

tosa.variable @unsigned : tensor<2xui8>
