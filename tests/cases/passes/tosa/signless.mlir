// PIPELINE: tosa-convert-integer-type-to-signless

func.func @moved(%x: tensor<4xui8>) -> (tensor<8xui8>) {
  %c = "tosa.const"() <{values = dense<200> : tensor<4xui8>}> : () -> tensor<4xui8>
  %0 = tosa.concat %x, %c {axis = 0 : i32} : (tensor<4xui8>, tensor<4xui8>) -> tensor<8xui8>
  return %0 : tensor<8xui8>
}

// -----

func.func @cast(%x: tensor<4xui8>) -> (tensor<4xf32>) {
  %0 = tosa.cast %x : (tensor<4xui8>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
