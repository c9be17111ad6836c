// FOR 21
tosa.variable @state : tensor<2xf32>
func.func @f(%c: tensor<i1>, %x: tensor<2xf32>, %n: i32, %s: i8) -> tensor<2xf32> {
  %m = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %a = tosa.apply_scale %n, %n, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  %p = tosa.cond_if %c : tensor<i1> -> tensor<2xf32> {
    tosa.yield %m : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  %r = tosa.cond_if %c (%y = %p) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  } else {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

// -----
// FOR 21
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_fp], extensions = []>} {
  func.func @f(%x: tensor<2xf32>) {
    %size = tosa.dim %x {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
    return
  }
  func.func private @g(tensor<32x!tosa.mxint8>)
}
