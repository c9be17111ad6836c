func.func @ops_of_mlir_24() -> (tensor<1x2xi32>, tensor<1x2x2xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) {
  %x = arith.constant dense<[[[4.0, 1.0], [2.0, 3.0]]]> : tensor<1x2x2xf32>
  %image = arith.constant dense<[[[[4.0], [1.0]], [[2.0], [3.0]]]]> : tensor<1x2x2x1xf32>
  %zero = arith.constant dense<0.0> : tensor<1xf32>
  %two = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %one = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %pad = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  tosa.assert_equal_shape %two, %one allow_broadcast(true) : (!tosa.shape<2>, !tosa.shape<2>) -> ()
  %least = tosa.argmin %x axis(2) : (tensor<1x2x2xf32>) -> tensor<1x2xi32>
  %product = tosa.matmul_t %x, %x, %zero, %zero : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %mean = tosa.avg_pool2d_adaptive %image, %zero, %zero, %two, %two, %pad acc_type(f32) : (tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x1x1x1xf32>
  %most = tosa.max_pool2d_adaptive %image, %two, %one, %pad : (tensor<1x2x2x1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x1x1x1xf32>
  return %least, %product, %mean, %most : tensor<1x2xi32>, tensor<1x2x2xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>
}
