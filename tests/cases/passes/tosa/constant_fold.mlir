// PIPELINE: tosa-layerwise-constant-fold

func.func @lists() -> (tensor<3x2xi32>, tensor<1x3xi32>, tensor<2xf32>) {
  %a = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %b = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %c = "tosa.const"() <{values = dense<[2.0, -0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = tosa.reduce_max %b {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %2 = tosa.reciprocal %c : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %2 : tensor<3x2xi32>, tensor<1x3xi32>, tensor<2xf32>
}

func.func @shared() -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %a = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0, %a : tensor<2x2xi32>, tensor<2x2xi32>
}

// -----

func.func @f() -> (tensor<1xi32>, tensor<3x2xi1>) {
 %c = "tosa.const"() {values = dense<[2147483647, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
 %0 = tosa.reduce_sum %c {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
 %b = "tosa.const"() {values = dense<[[true,false,false],[true,true,false]]> : tensor<2x3xi1>} : () -> tensor<2x3xi1>
 %1 = tosa.transpose %b {perms = array<i32: 1, 0>} : (tensor<2x3xi1>) -> tensor<3x2xi1>
 return %0, %1 : tensor<1xi32>, tensor<3x2xi1>
}
