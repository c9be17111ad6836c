func.func @then_argument_count(%go: tensor<i1>, %x: tensor<2xf32>) {
  %0 = "tosa.cond_if"(%go, %x) ({
    tosa.yield %x : tensor<2xf32>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @else_argument_element(%go: tensor<i1>, %x: tensor<2xf32>) {
  %0 = "tosa.cond_if"(%go, %x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }, {
  ^bb0(%b0: tensor<2xf16>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @then_result_shape(%go: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) {
  %0 = "tosa.cond_if"(%go, %x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %y : tensor<3xf32>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @else_result_count(%go: tensor<i1>, %x: tensor<2xf32>) {
  %0 = "tosa.cond_if"(%go, %x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x, %x : tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @two_conditions(%both: tensor<2xi1>, %x: tensor<2xf32>) {
  %0 = "tosa.cond_if"(%both, %x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<2xi1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @loop_result_shape(%x: tensor<2xf32>, %go: tensor<i1>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %go : tensor<i1>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @condition_argument(%x: tensor<2xf32>, %go: tensor<i1>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%b0: tensor<3xf32>):
    tosa.yield %go : tensor<i1>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @body_argument(%x: tensor<2xf32>, %go: tensor<i1>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %go : tensor<i1>
  }, {
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @body_result(%x: tensor<2xf32>, %go: tensor<i1>, %h: tensor<2xf16>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %go : tensor<i1>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %h : tensor<2xf16>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @condition_count(%x: tensor<2xf32>, %go: tensor<i1>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %go, %go : tensor<i1>, tensor<i1>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @condition_size(%x: tensor<2xf32>, %both: tensor<2xi1>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %both : tensor<2xi1>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @condition_element(%x: tensor<2xf32>, %byte: tensor<i8>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %byte : tensor<i8>
  }, {
  ^bb0(%b0: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @no_else(%go: tensor<i1>) {
  %0 = tosa.cond_if %go : tensor<i1> -> tensor<i1> {
    tosa.yield %go : tensor<i1>
  }
  return
}
