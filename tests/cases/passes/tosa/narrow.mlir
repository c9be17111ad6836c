// PIPELINE: tosa-narrow-i64-to-i32

func.func @moved(%x: tensor<4xi64>) -> (tensor<8xi64>) {
  %c = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi64>}> : () -> tensor<4xi64>
  %0 = tosa.concat %x, %c {axis = 0 : i32} : (tensor<4xi64>, tensor<4xi64>) -> tensor<8xi64>
  return %0 : tensor<8xi64>
}

// -----

func.func @sum(%x: tensor<4xi64>) -> (tensor<4xi64>) {
  %0 = tosa.add %x, %x : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  return %0 : tensor<4xi64>
}
