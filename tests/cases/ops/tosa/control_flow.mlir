func.func @branches(%go: tensor<i1>, %x: tensor<3xf32>) {
  %captured = tosa.cond_if %go : tensor<i1> -> tensor<?xf32> {
    tosa.yield %x : tensor<3xf32>
  } else {
    tosa.yield %x {note} : tensor<3xf32>
  } {likely}
  %passed:2 = tosa.cond_if %go (%a = %x) : tensor<i1> (tensor<3xf32>) -> (tensor<3xf32>, tensor<i1>) {
  ^bb0(%a: tensor<3xf32>):
    tosa.yield %a, %go : tensor<3xf32>, tensor<i1>
  } else {
  ^bb0(%a: tensor<3xf32>):
    tosa.yield %a, %go : tensor<3xf32>, tensor<i1>
  }
  return
}

func.func @without_a_custom_form(%go: tensor<i1>, %x: tensor<3xf32>) {
  tosa.cond_if %go : tensor<i1> -> () {
    "tosa.yield"() : () -> ()
  } else {
    "tosa.yield"() : () -> ()
  }
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%a: tensor<?xf32>):
    %1 = tosa.abs %a : (tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %go : tensor<i1>
  }, {
  ^bb0(%a: tensor<?xf32>):
    tosa.yield %a : tensor<?xf32>
  }) : (tensor<3xf32>) -> tensor<?xf32>
  return
}

func.func @loop(%start: tensor<i32>, %end: tensor<i32>) {
  %last:2 = tosa.while_loop (%i = %start, %step = %start) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>) {
    %more = tosa.greater %end, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %step: tensor<i32>):
    %next = tosa.add %i, %step : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next, %step : tensor<i32>, tensor<i32>
  } attributes {unroll = 2}
  return
}
