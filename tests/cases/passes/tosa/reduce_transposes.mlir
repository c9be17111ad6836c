// PIPELINE: tosa-reduce-transposes

func.func @cancel(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %c = "tosa.const"() <{values = dense<[[1.0], [2.0], [3.0]]> : tensor<3x1xf32>}> : () -> tensor<3x1xf32>
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %b = tosa.add %a, %c : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
  %d = tosa.tanh %b : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %0 = tosa.transpose %d {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @shared(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %b = tosa.tanh %a : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %0 = tosa.transpose %b {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %0, %b : tensor<2x3xf32>, tensor<3x2xf32>
}

// -----

func.func @f(%a: tensor<?x3xf32>) -> tensor<2x3xf32> {
 %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<?x3xf32>) -> tensor<3x2xf32>
 %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
 return %1 : tensor<2x3xf32>
}
