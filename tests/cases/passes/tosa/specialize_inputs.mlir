// PIPELINE: tosa-specialize{arg0=4x8x8 arg1=?x8x1}

func.func @fits(%a: tensor<?x?x8xf32>, %b: tensor<*xf32>, %c: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.matmul %a, %b, %c, %c : (tensor<?x?x8xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  %1 = tosa.reduce_max %0 {axis = 2 : i32} : (tensor<?x?x?xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

func.func @inner_sizes(%a: tensor<*xf32>, %b: tensor<?x?x?xf32>, %c: tensor<1xf32>, %d: tensor<4x7x7xf32>) -> tensor<*xf32> {
  %0 = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
  %1 = tosa.matmul %0, %b, %c, %c : (tensor<*xf32>, tensor<?x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %2 = tosa.matmul %1, %d, %c, %c : (tensor<*xf32>, tensor<4x7x7xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

func.func @fixed_result(%a: tensor<?x?x?xf32>, %b: tensor<*xf32>) -> tensor<?x9x?xf32> {
  %0 = tosa.add %a, %b : (tensor<?x?x?xf32>, tensor<*xf32>) -> tensor<?x9x?xf32>
  return %0 : tensor<?x9x?xf32>
}

// -----

func.func @fixed_reshape(%a: tensor<?x?x?xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.add %a, %b : (tensor<?x?x?xf32>, tensor<*xf32>) -> tensor<*xf32>
  %c0 = tosa.const_shape {values = dense<[-1, 7]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %c0 : (tensor<*xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

func.func @contradicts_the_signature(%a: tensor<1x?x?xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.add %a, %b : (tensor<1x?x?xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @too_few_arguments(%a: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @first() { return }
func.func @second() { return }

// -----

func.func private @declared(tensor<?xf32>)
