func.func @constant_of_two_axes() {
  %0 = tosa.const_shape {values = dense<1> : tensor<2x2xindex>} : () -> !tosa.shape<4>
  return
}

// -----

func.func @constant_count() {
  %0 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<3>
  return
}

// -----

func.func @operand_ranks() {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.add_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

// -----

func.func @result_rank() {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.exp2_shape %c0 : (!tosa.shape<2>) -> !tosa.shape<1>
  return
}

// -----

func.func @argument(%a: !tosa.shape<2>) {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.mul_shape %c0, %a : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

func.func @concat_sum() {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.concat_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<4>
  return
}

// -----

func.func @dim_count(%a: tensor<2xf32>) {
  %0 = tosa.dim %a {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<2>
  return
}

// -----

func.func @dim_axis(%a: tensor<2xf32>) {
  %0 = tosa.dim %a {axis = 1 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @slice_start() {
  %c0 = tosa.const_shape {values = dense<[4, 5, 6]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.slice_shape %c0, %c1, %c2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @slice_size() {
  %c0 = tosa.const_shape {values = dense<[4, 5, 6]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.slice_shape %c0, %c1, %c1 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<0>
  return
}

// -----

func.func @slice_rank() {
  %c0 = tosa.const_shape {values = dense<[4, 5, 6]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.slice_shape %c0, %c1, %c2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @slice_end() {
  %c0 = tosa.const_shape {values = dense<[4, 5, 6]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.slice_shape %c0, %c1, %c1 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

func.func @past_the_limit(%a: tensor<*xf32>) {
  %ones = tosa.const_shape {values = dense<1> : tensor<1025xindex>} : () -> !tosa.shape<1025>
  %0 = tosa.reshape %a, %ones : (tensor<*xf32>, !tosa.shape<1025>) -> tensor<*xf32>
  return
}
