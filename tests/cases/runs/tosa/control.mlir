func.func @powers_of_three_below_fifty() -> (tensor<i32>, tensor<i32>) {
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %fifty = "tosa.const"() <{values = dense<50> : tensor<i32>}> : () -> tensor<i32>
  %last = tosa.while_loop (%x = %one) : (tensor<i32>) -> tensor<i32> {
    %more = tosa.greater %fifty, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%x: tensor<i32>):
    %twice = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %thrice = tosa.add %twice, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %thrice : tensor<i32>
  }
  %is_past = tosa.greater %last, %fifty : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %excess = tosa.cond_if %is_past : tensor<i1> -> tensor<i32> {
    %difference = tosa.sub %last, %fifty : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %difference : tensor<i32>
  } else {
    tosa.yield %one : tensor<i32>
  }
  return %last, %excess : tensor<i32>, tensor<i32>
}

// Every run starts from these.
tosa.variable @total = dense<[1, 2]> : tensor<2xi32>
tosa.variable @unset : tensor<2xi32>

func.func @a_variable_keeps_what_is_written() -> (tensor<2xi32>, tensor<2xi32>) {
  %before = tosa.variable_read @total : tensor<2xi32>
  %twice = tosa.add %before, %before : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  tosa.variable_write @total, %twice : tensor<2xi32>
  %after = tosa.variable_read @total : tensor<2xi32>
  return %before, %after : tensor<2xi32>, tensor<2xi32>
}

func.func @a_variable_has_no_value() -> tensor<2xi32> {
  %value = tosa.variable_read @unset : tensor<2xi32>
  return %value : tensor<2xi32>
}

func.func @weights_are_elided() -> tensor<2xf32> {
  %weights = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
  return %weights : tensor<2xf32>
}
