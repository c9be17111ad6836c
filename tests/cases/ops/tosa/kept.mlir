// What MLIR 22 loses in custom form.

func.func @quoted(%a: tensor<2xf32>) {
  %r = tosa.maximum %a, %a {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @unused_argument_of_another_type(%a: tensor<2xf32>, %c: tensor<i1>) {
  %r = "tosa.while_loop"(%a) ({
  ^bb0(%b: tensor<?xf32>):
    tosa.yield %c : tensor<i1>
  }, {
  ^bb0(%b: tensor<2xf32>):
    tosa.yield %b : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

"tosa.variable"() <{sym_name = "square", type = f32, var_shape = dense<2> : tensor<1x1xindex>}> : () -> ()
