func.func @shapes(%t: tensor<?x6xf32>, %shape: tensor<?xindex>, %n: index) {
  %0 = tensor.dim %t, %n : tensor<?x6xf32>
  %1 = tensor.cast %t : tensor<?x6xf32> to tensor<*xf32>
  %2 = tensor.rank %1 : tensor<*xf32>
  %3 = tensor.bitcast %t : tensor<?x6xf32> to tensor<2x6xui32>
  %4 = tensor.reshape %t(%shape) : (tensor<?x6xf32>, tensor<?xindex>) -> tensor<*xf32>
  %5 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 3, 2] : tensor<?x6xf32> into tensor<?x3x2xf32>
  %6 = tensor.collapse_shape %5 [[0, 1], [2]] : tensor<?x3x2xf32> into tensor<?x2xf32>
  return
}
